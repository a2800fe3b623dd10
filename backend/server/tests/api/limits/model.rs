use super::*;

fn attribute(name: &str, type_name: &str) -> Value {
    json!({ "name": name, "typeName": type_name })
}

fn define(trial: &Trial, types: Value) -> Outcome {
    trial.put_large("typesCreate(types: $it)", "[TypeInput!]!", types)
}

fn tag_type(name: &str) -> Value {
    json!({ "name": name, "category": "CLASSIFICATION" })
}

#[test]
fn values_and_types() {
    let trial = Trial::start(CAP, &[]);
    let type_count = || trial.query("types", json!({}), "totalCount")["totalCount"].as_u64().unwrap() as usize;
    let built_in = type_count();
    let attributes = [("text", "string"), ("whole", "biginteger"), ("exact", "bigdecimal"), ("next", "Node")];
    let attributes = attributes.map(|(name, type_name)| attribute(name, type_name));
    trial.accepts(|| {
        let node = json!({ "name": "Node", "category": "STRUCT", "attributes": [attribute("next", "Node")] });
        let thing = json!({ "name": "Thing", "category": "ENTITY", "superTypes": ["Asset"], "attributes": attributes });
        define(&trial, json!([node, thing, tag_type("Tag")]))
    });
    let set = |name: &str, value: Value| trial.write([asset("Thing", "a").with(name, value)]);
    let with = |field: &str, value: Value| {
        let mut entity = asset("Thing", field);
        entity[field] = value;
        trial.write([entity])
    };
    let label = |name: &str, labels: Value| {
        trial.put("entitiesLabelsAdd", json!({ "entities": [named(name)], "labels": labels }))
    };
    let structure = |name: &str, attributes: Value| {
        define(&trial, json!([{ "name": name, "category": "STRUCT", "attributes": attributes }]))
    };

    trial.past(50_000, "LIMIT_EXCEEDED: entities in the batch", |n| trial.write(vec![json!({ "type": "Thing" }); n]));
    trial.cuts(1_000, |n| length(&trial.try_upsert(None, vec![json!({ "type": "Absent" }); n])["userErrors"]));
    trial.past(8 * MIB, "LIMIT_EXCEEDED: size in bytes", |n| set("text", text(n).into()));
    trial.past(MIB, "LIMIT_EXCEEDED: size in bytes", |n| set("qualifiedName", text(n).into()));
    trial.past(MIB, "LIMIT_EXCEEDED: an alias's size", |n| with("aliases", json!([text(n)])));
    trial.edge(100, "LIMIT_EXCEEDED: aliases", |n| with("aliases", names(n).into()));
    trial.edge(32, "LIMIT_EXCEEDED: nesting", |n| {
        set("next", (0..n).fold(json!({}), |inner, _| json!({ "next": inner })))
    });
    trial.edge(32, "LIMIT_EXCEEDED: nesting", |n| {
        structure("Deep", json!([attribute("a", &nested("array<", "int", ">", n))]))
    });
    trial.edge(1_000, "INVALID_VALUE: digits", |n| set("whole", "9".repeat(n).into()));
    trial.edge(1_000, "INVALID_VALUE: digits", |n| set("exact", format!("1e-{n}").into()));
    trial.cuts(100_000, |n| {
        let is_found = |length: usize| {
            set("description", format!("{}zebra q", padded("", length - 7)).into()).unwrap();
            trial.find("zebra q") == ["a"]
                && trial.query("search", json!({ "text": "zebra q" }), "approximate")["approximate"] == false
        };
        [n, n - 1].into_iter().find(|length| is_found(*length)).unwrap_or(0)
    });

    trial.edge(255, "INVALID_DEFINITION: characters", |n| define(&trial, json!([tag_type(&text(n))])));
    trial.edge(255, "INVALID_DEFINITION: characters", |n| structure("Long", json!([attribute(&text(n), "int")])));
    trial.edge(255, "INVALID_VALUE: characters", |n| label("a", json!([text(n)])));
    trial.edge(255, "INVALID_VALUE: characters", |n| {
        trial.put("entityUpdate", json!({ "entity": named("a"), "change": { "description": "d" }, "source": text(n) }))
    });
    trial.edge(2_000, "LIMIT_EXCEEDED: reason", |n| {
        trial.put("entityUpdate", json!({ "entity": named("a"), "change": { "description": "e" }, "reason": text(n) }))
    });
    trial.edge(100, "LIMIT_EXCEEDED: validity periods", |n| {
        let period =
            |year| json!({ "start": format!("{year}-01-01T00:00:00Z"), "end": format!("{year}-02-01T00:00:00Z") });
        with("classifications", json!([{ "type": "Tag", "validity": Value::from_iter((2000..2000 + n).map(period)) }]))
    });
    trial.edge(1_000, "LIMIT_EXCEEDED: pattern", |n| {
        trial.put("nameRuleCreate", json!({ "rule": { "pattern": text(n), "staging": true } }))
    });
    trial.edge(1_000, "LIMIT_EXCEEDED: number of", |n| label("sys", names(n).into()));
    trial.edge(1_000, "LIMIT_EXCEEDED: number of", |n| {
        with("properties", names(n).into_iter().map(|name| (name, "v")).collect())
    });
    trial.edge(1_000, "LIMIT_EXCEEDED: attributes", |n| structure("Wide", list(n, |name| attribute(name, "int"))));
    trial.edge(64, "LIMIT_EXCEEDED: supertypes", |n| {
        let heir = |level| json!({ "name": format!("T{level}"), "category": "CLASSIFICATION", "superTypes": [format!("T{}", level - 1)] });
        define(&trial, [tag_type("T0")].into_iter().chain((1..=n).map(heir)).collect())
    });
    let defined = type_count() - built_in;
    trial.past(10_000, "LIMIT_EXCEEDED: number of types is 10001", |n| define(&trial, list(n - defined, tag_type)));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_values_and_blocks() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    trial.accepts(|| trial.write([asset("Process", "a").with("description", text(8 * MIB))]));
    trial.accepts(|| trial.write([asset("Process", "b").with("qualifiedName", text(MIB))]));

    trial.upsert([tables(&["from", "to"]), vec![job("load", &["from"], &["to"])]].concat());
    define(&trial, json!([tag_type("Tag")])).unwrap();
    let tagged = |name: &str| {
        let mut holder = asset("Process", name);
        holder["classifications"] = json!([{ "type": "Tag" }]);
        holder
    };
    trial.write(list(1_001, tagged)).unwrap();
    trial.fills(1, 1_000, "LIMIT_EXCEEDED: blocked", |n| {
        let (link, source) = (json!({ "from": named("from"), "to": named("load") }), named(&format!("n{}", n - 1)));
        trial.put("classificationBlock", json!({ "link": link, "classification": { "source": source, "type": "Tag" } }))
    });
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_changes() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    let start = trial.ask("{ latestCursor }", json!({}));
    // With `sys` itself, 50,001 entities.
    for name in names(50) {
        trial.upsert(wide_table(&name, 999));
    }
    trial.past(50_000, "LIMIT_EXCEEDED: hits is 50001", |_| {
        let search = json!({ "filter": { "types": ["generic_system", "generic_table", "generic_column"] } });
        trial.put("entitiesLabelsAdd", json!({ "search": search, "labels": ["a"] }))
    });
    trial.upsert([asset("generic_system", "other")]);
    trial.past(50_000, "LIMIT_EXCEEDED: holds 50001", |_| {
        trial.put("entityMerge", json!({ "duplicate": named("sys"), "original": named("other") }))
    });
    trial.accepts(|| {
        let given = json!({ "after": start, "filter": { "kinds": ["#RENAMED"] } });
        match trial.query("changes", given, "nodes { cursor } pageInfo { hasNextPage }") {
            page if page == json!({ "nodes": [], "pageInfo": { "hasNextPage": true } }) => Ok(()),
            page => Err(format!("a page that read the whole log: {page}")),
        }
    });
}
