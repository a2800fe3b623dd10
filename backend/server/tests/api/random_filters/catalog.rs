use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::governed::*;
use crate::support::*;

/// More than are read as rows, so that the index answers too.
const TABLES: usize = 420;
pub const PLACES: [&str; 5] = ["sys", "s0", "s1", "s2", "other"];
pub const DOMAINS: [&str; 3] = ["d0", "d1", "d2"];
pub const TEAMS: [&str; 3] = ["p0", "p1", "p2"];
pub const TAGS: [&str; 2] = ["Red", "Blue"];
pub const TERMS: [&str; 2] = ["Alpha", "Beta"];

pub fn pick<T: Copy>(random: &mut StdRng, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

/// Some are longer than the index keeps, and differ only after that.
pub fn word(random: &mut StdRng) -> String {
    let start = pick(random, &["", "", "", "a", "Ab", "ab", "订单", &"长x".repeat(64), &"y".repeat(255)]).to_owned();
    start + pick(random, &["a", "B", "b", "单", "ab c", "z"])
}

pub fn value(random: &mut StdRng, attribute: &str) -> Value {
    match attribute {
        "size" => pick(random, &[-1000, -3, 0, 1, 9, 10, 11, 100, 4_000_000_000_i64]).into(),
        "ratio" => pick(random, &[-2.5, -0.25, 0.0, 0.1, 0.25, 3.0, 1e21]).into(),
        "seen" => format!("20{}-0{}-15T00:00:00Z", pick(random, &[19, 24]), random.random_range(1..4)).into(),
        "flag" => random.random_bool(0.5).into(),
        _ => word(random).into(),
    }
}

fn values(random: &mut StdRng) -> Value {
    let mut all = json!({});
    for name in ["word", "size", "ratio", "seen", "flag"] {
        all[name] = if random.random_bool(0.8) { value(random, name) } else { Value::Null };
    }
    all["notes"] = (0..random.random_range(0..3)).map(|_| word(random)).collect();
    all["extras"] = json!({ pick(random, &["k.1", "k2"]): word(random) });
    all
}

fn any_table(random: &mut StdRng) -> String {
    format!("t{}", random.random_range(0..TABLES))
}

pub fn start(database: Database, random: &mut StdRng) -> Server {
    let server = start_with_tags(database, &TAGS);
    let declared = [
        ("word", "string"),
        ("size", "long"),
        ("ratio", "double"),
        ("seen", "date"),
        ("flag", "boolean"),
        ("notes", "array<string>"),
        ("extras", "map<string,string>"),
    ];
    let attributes = declared.map(|(name, type_name)| json!({ "name": name, "typeName": type_name }));
    server.define(
        json!([{ "name": "probe", "category": "#ENTITY", "superTypes": ["generic_table"], "attributes": attributes }]),
    );
    server.upsert([asset("generic_system", "other"), asset("generic_domain", "d0"), asset("generic_domain", "d2")]);
    server.upsert([asset("generic_domain", "d1").linked("parentDomain", &["d0"])]);
    server.upsert(["s0", "s1", "s2"].map(|name| asset("generic_schema", name).linked("container", &["sys"])));
    server.upsert(TEAMS.map(|name| asset("generic_team", name)));
    let glossary = server.glossary("G");
    TERMS.iter().for_each(|term| drop(server.term(&glossary, term, json!({}))));
    let mut all = Vec::new();
    for number in 0..TABLES {
        let mut made = table(&format!("t{number}"), &[pick(random, &["id", "ID", "card"])]);
        (made[0]["type"], made[0]["links"][0]) = ("probe".into(), link("container", &[pick(random, &PLACES)]));
        made[0]["attributes"].as_object_mut().unwrap().extend(values(random).as_object().unwrap().clone());
        all.extend(made);
    }
    all.extend((0..150).map(|number| job(&format!("j{number}"), &[&any_table(random)], &[&any_table(random)])));
    server.upsert(all);
    server
}

/// An edit that names something deleted is refused, which is as good as any other.
pub fn edit(server: &Server, random: &mut StdRng) {
    for _ in 0..30 {
        let tables = Value::from_iter((0..random.random_range(1..30)).map(|_| named(&any_table(random))));
        let holders = if random.random_bool(0.5) { tables.clone() } else { all_named(&[pick(random, &PLACES)]) };
        let (one, team) = (tables[0].clone(), all_named(&[pick(random, &TEAMS)]));
        let tag = json!([{ "type": pick(random, &TAGS), "values": { "level": random.random_range(1..4) } }]);
        let (mutation, given) = match random.random_range(0..12) {
            0 => (
                "entitiesDomainSet",
                json!({ "entities": holders, "domain": random.random_bool(0.8).then(|| named(pick(random, &DOMAINS))) }),
            ),
            1 => ("entitiesOwnersAdd", json!({ "entities": holders, "owners": team })),
            2 => ("entitiesOwnersRemove", json!({ "entities": holders, "owners": team })),
            3 => ("entitiesClassify", json!({ "entities": tables, "classifications": tag })),
            4 => (
                "entitiesClassify",
                json!({ "search": { "text": format!("type:column card t{}", random.random_range(0..TABLES)) }, "classifications": tag }),
            ),
            5 => (
                "entitiesTermsAssign",
                json!({ "entities": tables, "terms": [named(&format!("{}@G", pick(random, &TERMS)))] }),
            ),
            6 => {
                ("entitiesLabelsAdd", json!({ "entities": tables, "labels": [pick(random, &["hot", "HOT", "cold"])] }))
            }
            7 => (
                "entitiesLifecycleSet",
                json!({ "entities": tables, "lifecycle": { "state": pick(random, &["#DRAFT", "#CERTIFIED"]) } }),
            ),
            8 => (
                "entityUpdate",
                json!({ "entity": one, "change": { "links": [link("container", &[pick(random, &PLACES)])] } }),
            ),
            9 => (
                "entityUpdate",
                json!({ "entity": named(pick(random, &PLACES[1..4])), "change": { "links": [link("container", &[pick(random, &["sys", "other"])])] } }),
            ),
            10 if random.random_bool(0.3) => ("entitiesDelete", json!({ "entities": [one] })),
            _ => {
                let update = "mutation ($one: EntityReference!, $values: JSON) { entityUpdate(entity: $one, change: { attributes: $values }) { userErrors { code } } }";
                server.ask(update, json!({ "one": one, "values": values(random) }));
                continue;
            }
        };
        let mistakes = server.refused(mutation, given);
        assert!(mistakes.iter().all(|mistake| mistake.starts_with("NOT_FOUND")), "{mistakes:?}");
    }
    // While a domain or a team is deleted, its assets fall back on their containers'.
    let id = server.delete(pick(random, &["d1", "d2", "p0"]));
    server.find("t1");
    server.restore(&id);
}
