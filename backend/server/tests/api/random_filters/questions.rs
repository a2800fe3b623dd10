use std::cmp::Ordering;

use rand::RngExt;
use rand::rngs::StdRng;

use super::catalog::*;
use crate::support::*;

/// One question, in three forms. The language cannot ask them all.
pub struct Question {
    pub filter: Value,
    pub language: Option<String>,
    pub holds: Box<dyn Fn(&Value) -> bool>,
}

fn asked(filter: Value, language: Option<String>, holds: impl Fn(&Value) -> bool + 'static) -> Question {
    Question { filter, language, holds: Box::new(holds) }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn has_name(entities: &Value, name: &str) -> bool {
    list(entities).iter().any(|entity| entity["name"] == name)
}

pub fn values<'a>(entity: &'a Value, path: &str) -> Vec<&'a Value> {
    match path.split_once('.') {
        Some(("container", rest)) => values(&entity["parent"], rest),
        Some(("columns", rest)) => {
            list(&entity["columns"]["nodes"]).iter().flat_map(|column| values(column, rest)).collect()
        }
        Some((map, key)) => values(entity, map).into_iter().filter_map(|entries| entries.get(key)).collect(),
        None => {
            let found = list(&entity["attributes"])
                .iter()
                .filter(|attribute| attribute["name"] == path)
                .map(|attribute| &attribute["json"]);
            found.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)).collect()
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_lowercase)
}

fn compare(a: &Value, b: &Value) -> Ordering {
    a.as_f64().zip(b.as_f64()).map_or_else(|| text(a).cmp(&text(b)), |(a, b)| a.total_cmp(&b))
}

fn about_value(random: &mut StdRng) -> Question {
    let path = pick(
        random,
        &["word", "word", "size", "ratio", "seen", "flag", "notes", "extras.k.1", "columns.name", "container.name"],
    );
    let mut operand = || match path {
        "columns.name" => pick(random, &["id", "Card"]).into(),
        "container.name" => pick(random, &PLACES).into(),
        _ => value(random, path),
    };
    let (a, b) = (operand(), operand());
    let is_text = !["size", "ratio", "seen", "flag"].contains(&path);
    let make = |test: &str, operand: Value, written: String, passes: Box<dyn Fn(&Value) -> bool>| {
        let filter = json!({ "attributes": [{ "name": path, test: operand }] });
        asked(filter, Some(format!("{path} {written}")), move |entity| values(entity, path).into_iter().any(&passes))
    };
    let (part, bound) = (text(&a), a.clone());
    match random.random_range(0..if is_text { 10 } else { 7 }) {
        0 => make("isSet", true.into(), "is not null".into(), Box::new(|_| true)),
        1 => make(
            "in",
            json!([a, b]),
            format!("in ({a}, {b})"),
            Box::new(move |one| compare(one, &bound).is_eq() || compare(one, &b).is_eq()),
        ),
        test @ 2..7 => {
            let tests = [
                ("equals", "=", Ordering::is_eq as fn(Ordering) -> bool),
                ("lessThan", "<", Ordering::is_lt),
                ("atMost", "<=", Ordering::is_le),
                ("atLeast", ">=", Ordering::is_ge),
                ("greaterThan", ">", Ordering::is_gt),
            ];
            let (name, sign, passes) = tests[test - 2];
            make(name, a.clone(), format!("{sign} {a}"), Box::new(move |one| passes(compare(one, &bound))))
        }
        7 => make("contains", a, format!("like '*{part}*'"), Box::new(move |one| text(one).contains(&part))),
        8 => make("startsWith", a, format!("like '{part}*'"), Box::new(move |one| text(one).starts_with(&part))),
        _ => make("endsWith", a, format!("like '*{part}'"), Box::new(move |one| text(one).ends_with(&part))),
    }
}

fn about_context(random: &mut StdRng) -> Question {
    let (tag, term, place, domain, team) = (
        pick(random, &TAGS),
        pick(random, &TERMS),
        pick(random, &PLACES),
        pick(random, &DOMAINS),
        pick(random, &TEAMS),
    );
    let tagged = move |entity: &Value, passes: &dyn Fn(&Value) -> bool| {
        list(&entity["classifications"]).iter().any(|held| held["typeName"] == tag && passes(held))
    };
    let (direct, level) = (random.random_bool(0.5), random.random_range(1..4));
    match random.random_range(0..11) {
        0 => asked(json!({ "classifications": [tag] }), Some(format!("isa {tag}")), move |entity| {
            tagged(entity, &|_| true)
        }),
        1 => asked(
            json!({ "tags": [{ "type": tag, "held": if direct { "DIRECT" } else { "PROPAGATED" }, "attributes": [{ "name": "level", "atLeast": level }] }] }),
            None,
            move |entity| {
                tagged(entity, &|held| held["direct"] == direct && held["values"]["level"].as_i64() >= Some(level))
            },
        ),
        2 => asked(
            json!({ "attributes": [{ "name": format!("{tag}.level"), "equals": level }] }),
            Some(format!("{tag}.level = {level}")),
            move |entity| tagged(entity, &|held| held["values"]["level"] == level),
        ),
        3 => asked(
            json!({ "containing": { "classifications": [tag] } }),
            Some(format!("columns isa {tag}")),
            move |entity| list(&entity["columns"]["nodes"]).iter().any(|column| tagged(column, &|_| true)),
        ),
        4 => asked(json!({ "terms": [term] }), Some(format!("hasTerm '{term}@G'")), move |entity| {
            has_name(&entity["terms"], term)
        }),
        5 => asked(json!({ "owners": [team] }), None, move |entity| has_name(&entity["owners"], team)),
        6 => asked(json!({ "domains": [domain] }), None, move |entity| {
            entity["domain"]["name"] == domain || has_name(&entity["domain"]["ancestors"], domain)
        }),
        7 => asked(json!({ "within": [place] }), None, move |entity| has_name(&entity["ancestors"], place)),
        8 => asked(json!({ "systems": ["other"] }), None, |entity| has_name(&entity["ancestors"], "other")),
        9 => asked(json!({ "labels": ["Hot"] }), Some("__labels = 'hot'".into()), |entity| {
            list(&entity["labels"]).iter().any(|label| text(label) == "hot")
        }),
        _ => asked(json!({ "lifecycles": ["DRAFT"] }), Some("generic_lifecycle.state = 'DRAFT'".into()), |entity| {
            entity["lifecycle"]["state"] == "DRAFT"
        }),
    }
}

pub fn question(random: &mut StdRng, depth: usize) -> Question {
    match random.random_range(0..if depth == 0 { 3 } else { 7 }) {
        0 | 1 => about_value(random),
        2 => about_context(random),
        3 => {
            let Question { filter, language, holds } = question(random, depth - 1);
            asked(json!({ "not": filter }), language.map(|inner| format!("not ({inner})")), move |entity| {
                !holds(entity)
            })
        }
        choice => {
            let (a, b, joint) =
                (question(random, depth - 1), question(random, depth - 1), if choice == 4 { "or" } else { "and" });
            let language = a.language.zip(b.language).map(|(a, b)| format!("({a}) {joint} ({b})"));
            asked(json!({ joint: [a.filter, b.filter] }), language, move |entity| match joint {
                "or" => (a.holds)(entity) || (b.holds)(entity),
                _ => (a.holds)(entity) && (b.holds)(entity),
            })
        }
    }
}
