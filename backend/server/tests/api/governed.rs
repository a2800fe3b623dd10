//! Short ways to tag, to build a glossary, and to read both back.

use crate::support::*;

pub fn all_named(names: &[&str]) -> Value {
    names.iter().map(|name| named(name)).collect()
}

/// A catalog with the system `sys` and these classifications, each with the attribute `level`.
pub fn start_with_tags(database: Database, tags: &[&str]) -> Server {
    let server = start_with_system(database);
    let tag = |name: &&str| json!({ "name": name, "category": "#CLASSIFICATION", "attributes": [{ "name": "level", "typeName": "int" }] });
    server.define(tags.iter().map(tag).collect());
    server
}

pub trait Governed: Catalog {
    #[track_caller]
    fn tag_with(&self, entity: &str, tag: Value) {
        self.mutate("entitiesClassify", json!({ "entities": [named(entity)], "classifications": [tag] }), "");
    }

    #[track_caller]
    fn tag(&self, entity: &str, tag: &str) {
        self.tag_with(entity, json!({ "type": tag }));
    }

    #[track_caller]
    fn untag(&self, entity: &str, tag: &str) {
        self.mutate("entitiesUnclassify", json!({ "entities": [named(entity)], "classifications": [tag] }), "");
    }

    /// The live data sets that hold the tag, as a search finds them. Their own pages must agree.
    #[track_caller]
    fn holders(&self, tag: &str) -> Vec<String> {
        let found = sorted(self.hits(json!({ "filter": { "classifications": [tag], "types": ["DataSet"] } })));
        let all = self.query(
            "entities",
            json!({ "type": "DataSet", "first": 1000 }),
            "nodes { qualifiedName classifications { typeName } }",
        );
        let holding = all["nodes"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|one| each(&one["classifications"], "typeName").contains(&tag.to_owned()));
        assert_eq!(found, sorted(each(&holding.cloned().collect(), "qualifiedName")));
        found
    }

    /// Each path by which a tag came, as `a>job>b`.
    #[track_caller]
    fn paths_to(&self, entity: &str) -> Vec<String> {
        let tags = self.read(entity, "classifications { reasons { nodes { path { entity { qualifiedName } } } } }")["classifications"].take();
        let reasons = tags.as_array().unwrap().iter().flat_map(|tag| tag["reasons"]["nodes"].as_array().unwrap());
        let steps =
            |reason: &Value| reason["path"].as_array().unwrap().iter().map(|step| step["entity"].clone()).collect();
        reasons.map(|reason| each(&steps(reason), "qualifiedName").join(">")).collect()
    }

    #[track_caller]
    fn glossary(&self, name: &str) -> Value {
        self.mutate("glossaryCreate", json!({ "name": name }), "glossary { id }")["glossary"]["id"].take()
    }

    #[track_caller]
    fn term(&self, glossary: &Value, name: &str, details: Value) -> Value {
        self.mutate("termCreate", json!({ "glossary": glossary, "name": name, "details": details }), "term { id }")["term"]["id"].take()
    }

    #[track_caller]
    fn category(&self, glossary: &Value, parent: &Value, name: &str) -> Value {
        self.mutate(
            "categoryCreate",
            json!({ "glossary": glossary, "parent": parent, "name": name }),
            "category { id }",
        )["category"]["id"]
            .take()
    }

    #[track_caller]
    fn assign(&self, term: &str, entities: &[&str]) {
        self.mutate("entitiesTermsAssign", json!({ "entities": all_named(entities), "terms": [named(term)] }), "");
    }

    /// The time of the last write. The next one will be later.
    #[track_caller]
    fn moment(&self) -> Value {
        let time = self.query("history", json!({ "first": 1 }), "nodes { time }")["nodes"][0]["time"].take();
        std::thread::sleep(std::time::Duration::from_millis(2));
        time
    }
}

impl Governed for Client {}
