//! Layers, domains, rules, the glossary and later edits, from `governance.toml`.

use std::collections::BTreeMap;

use gazetteer_governance::glossary::{CATEGORY_TYPE, GLOSSARY_TYPE, TERM_TYPE};
use gazetteer_governance::name_rules::{self, Pattern, RULE_TYPE};
use gazetteer_graph::Assignment;
use gazetteer_model::types::Role;
use gazetteer_model::{Aspect, AspectWrite, EndMode, EntityRef, EntityWrite, Guid, Identity, TagWrite, Values};
use serde::Deserialize;
use serde_json::{Value, json};

use super::stewardship::team;
use super::writes::entity;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Governance {
    layers: Vec<Group>,
    domains: Vec<Group>,
    glossary: Glossary,
    terms: Vec<Term>,
    pub edits: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    key: Option<String>,
    name: String,
    title: String,
    about: Option<String>,
    parent: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Glossary {
    name: String,
    title: String,
    about: String,
    categories: Vec<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Term {
    name: String,
    title: String,
    about: String,
    also: String,
    abbreviation: Option<String>,
    category: String,
    state: Option<String>,
    steward: Option<String>,
    formula: Option<String>,
    grain: Option<String>,
    /// The first is a metric's authority.
    on: Vec<String>,
    tags: Vec<String>,
    related: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pub days_ago: i64,
    pub by: String,
    pub why: String,
    on: Vec<String>,
    about: Option<String>,
    state: Option<String>,
    note: Option<String>,
    successor: Option<String>,
}

fn data_set(qualified_name: impl AsRef<str>) -> EntityRef {
    EntityRef::named("DataSet", qualified_name.as_ref())
}

fn here(kind: &str, name: &str) -> EntityRef {
    EntityRef::Placeholder(format!("{kind} {name}"))
}

fn aspect(name: &str, values: Value) -> AspectWrite {
    AspectWrite::merge(name, if let Value::Object(values) = values { values } else { Values::new() })
}

/// `title` is in Chinese when the name is in English, and the reverse.
fn translated(mut write: EntityWrite, placeholder: EntityRef, title: &str, also: Option<&str>) -> EntityWrite {
    let language = if title.is_ascii() { "en" } else { "zh-CN" };
    write.aspects.extend([
        aspect(Aspect::NAMES, json!({ language: title })),
        aspect(Aspect::DESCRIPTIONS, json!({ language: also })),
    ]);
    write.placeholder = if let EntityRef::Placeholder(name) = placeholder { Some(name) } else { None };
    write
}

/// Its id comes from its pattern, so a load that is repeated makes no second rule.
fn rule(pattern: Pattern, assignment: Assignment, given: EntityRef) -> EntityWrite {
    let guid = Guid::new_v5(&Guid::NAMESPACE_OID, pattern.text.as_bytes());
    let write = EntityWrite::new(Identity::Upsert { type_name: RULE_TYPE.into(), guid: Some(guid) }, pattern.values());
    write.with_end(name_rules::end_name(assignment), EndMode::Replace, [given])
}

impl Governance {
    pub fn read() -> Result<Self, toml::de::Error> {
        toml::from_str(include_str!("../../demo/governance.toml"))
    }

    pub fn groups_and_rules(&self) -> Vec<EntityWrite> {
        let mut writes = Vec::new();
        for (Group { name, title, about, .. }, position) in self.layers.iter().zip(1..) {
            let layer = entity(
                "generic_layer",
                &format!("{name}@layers"),
                name,
                json!({ "description": about, "position": position }),
            );
            writes.push(translated(layer, here("layer", name), title, None));
            let pattern = Pattern::new(&format!("{}*", name.to_lowercase()), false, &[Role::Database, Role::Table]);
            writes.push(rule(pattern, Assignment::Layer, here("layer", name)));
        }
        for Group { key, name, title, about, parent } in &self.domains {
            let domain = entity("generic_domain", &format!("{name}@domains"), name, json!({ "description": about }));
            let domain =
                domain.with_end("parentDomain", EndMode::Replace, parent.iter().map(|parent| here("domain", parent)));
            writes.push(translated(domain, here("domain", name), title, None));
            let patterns = key.iter().flat_map(|key| [format!("???_{key}_*"), format!("{key}_*"), key.clone()]);
            let roles = [Role::Schema, Role::Table];
            writes.extend(
                patterns.map(|pattern| {
                    rule(Pattern::new(&pattern, false, &roles), Assignment::Domain, here("domain", name))
                }),
            );
        }
        writes
    }

    pub fn glossary(&self) -> Vec<EntityWrite> {
        let Glossary { name: book, title, about, categories } = &self.glossary;
        let glossary = translated(
            entity(GLOSSARY_TYPE, book, book, json!({ "shortDescription": about })),
            here("glossary", book),
            title,
            None,
        );
        let category = |Group { name, title, parent, .. }: &Group| {
            let path = [Some(name), parent.as_ref()].into_iter().flatten().cloned().collect::<Vec<_>>().join(".");
            let write = entity(CATEGORY_TYPE, &format!("{path}@{book}"), name, Value::Null);
            let write = write.with_end(
                "parentCategory",
                EndMode::Replace,
                parent.iter().map(|parent| here("category", parent)),
            );
            translated(write, here("category", name), title, None)
        };
        let entries = categories.iter().map(category).chain(self.terms.iter().map(|term| term.write(book)));
        [glossary]
            .into_iter()
            .chain(entries.map(|entry| entry.with_end("anchor", EndMode::Replace, [here("glossary", book)])))
            .collect()
    }
}

impl Term {
    fn write(&self, book: &str) -> EntityWrite {
        let values = json!({ "shortDescription": self.about, "abbreviation": self.abbreviation });
        let mut write = entity(TERM_TYPE, &format!("{}@{book}", self.name), &self.name, values)
            .with_end("categories", EndMode::Add, [here("category", &self.category)])
            .with_end("steward", EndMode::Add, self.steward.as_deref().map(team))
            .with_end("authority", EndMode::Add, self.formula.as_ref().and(self.on.first()).map(data_set))
            .with_end("assignedEntities", EndMode::Add, self.on.iter().map(data_set));
        for (relation, others) in &self.related {
            write = write.with_end(relation, EndMode::Add, others.iter().map(|other| here("term", other)));
        }
        let state = self.state.as_deref().unwrap_or("APPROVED");
        write.aspects.push(aspect(
            Aspect::TERM_DETAILS,
            json!({ "state": state, "formula": self.formula, "grain": self.grain }),
        ));
        write.tags.extend(self.tags.iter().map(|name| TagWrite { type_name: name.clone(), ..TagWrite::default() }));
        translated(write, here("term", &self.name), &self.title, Some(&self.also))
    }
}

impl Edit {
    pub fn writes(&self) -> Vec<EntityWrite> {
        let lifecycle =
            self.state.as_ref().map(|state| aspect(Aspect::LIFECYCLE, json!({ "state": state, "note": self.note })));
        let write = |name: &String| {
            let write = EntityWrite::existing(data_set(name)).with_end(
                "successor",
                EndMode::Add,
                self.successor.iter().map(data_set),
            );
            EntityWrite { description: self.about.clone(), aspects: Vec::from_iter(lifecycle.clone()), ..write }
        };
        self.on.iter().map(write).collect()
    }
}
