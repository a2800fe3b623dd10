use crate::governed::*;
use crate::support::*;

on_both_databases!(
    a_terms_name_is_lawful_and_unique_by_every_way_in,
    qualified_names_follow_renames_and_moves_through_all_descendants,
    f9_renaming_a_glossary_keeps_all_that_hangs_on_its_terms,
    every_relation_has_its_inverse,
    a_term_has_translations_a_steward_a_state_and_may_be_a_metric,
    deleting_a_glossary_first_says_what_is_assigned,
);

fn qualified(server: &Server, ids: &[&Value]) -> String {
    let names = ids.iter().map(|id| server.query("entity", json!({ "id": id }), "qualifiedName")).collect();
    each(&names, "qualifiedName").join(" | ")
}

fn a_terms_name_is_lawful_and_unique_by_every_way_in(database: Database) {
    let server = start(database);
    let (shipping, other) = (server.glossary("Shipping"), server.glossary("Other"));
    server.term(&shipping, "运费", json!({}));
    let twin = server.term(&other, "运费", json!({}));
    let create = |name: &str| server.refused("termCreate", json!({ "glossary": shipping, "name": name })).join("");
    assert_eq!(
        create("v2.1"),
        "INVALID_VALUE : a term's name cannot hold \".\" or \"@\", which separate the parts of qualified names; rename \"v2.1\""
    );
    assert_eq!(create(" "), "INVALID_VALUE : a name cannot be blank");
    assert!(create("运费").starts_with("ALREADY_EXISTS"));
    assert!(server.refused("glossaryCreate", json!({ "name": "Other" }))[0].starts_with("ALREADY_EXISTS"));
    assert!(server.refused("termUpdate", json!({ "id": twin, "glossary": shipping }))[0].starts_with("ALREADY_EXISTS"));
    assert!(
        server.refused("entityRename", json!({ "entity": { "id": twin }, "name": "a@b" }))[0].contains("cannot hold")
    );
    assert!(
        server.refused("termUpdate", json!({ "id": shipping, "name": "x" }))[0]
            .ends_with("and AtlasGlossaryTerm is needed here")
    );
}

fn qualified_names_follow_renames_and_moves_through_all_descendants(database: Database) {
    let server = start(database);
    let (glossary, other) = (server.glossary("G"), server.glossary("H"));
    let top = server.category(&glossary, &Value::Null, "Tariff v2.1");
    let middle = server.category(&glossary, &top, "Road");
    let leaf = server.category(&glossary, &middle, "Night");
    let term = server.term(&glossary, "Express", json!({ "categories": [leaf, top] }));
    let names = || qualified(&server, &[&top, &middle, &leaf, &term]);
    assert_eq!(names(), "Tariff v2.1@G | Road.Tariff v2.1@G | Night.Road.Tariff v2.1@G | Express@G");
    assert_eq!(
        server.query(
            "category",
            json!({ "id": middle }),
            "terms { totalCount } all: terms(descendants: true) { totalCount }"
        ),
        json!({ "terms": { "totalCount": 0 }, "all": { "totalCount": 1 } })
    );

    server.mutate("categoryUpdate", json!({ "id": top, "name": "Rates" }), "");
    server.mutate("entityRename", json!({ "entity": { "id": glossary }, "name": "F" }), "");
    assert_eq!(names(), "Rates@F | Road.Rates@F | Night.Road.Rates@F | Express@F");
    assert!(
        server.refused("categoryMove", json!({ "id": top, "to": leaf }))[0]
            .ends_with("would lie inside itself; choose another place")
    );

    server.mutate("categoryMove", json!({ "id": middle, "to": other }), "");
    assert_eq!(names(), "Rates@F | Road@H | Night.Road@H | Express@F");
    assert_eq!(server.query("category", json!({ "id": leaf }), "glossary { name }")["glossary"]["name"], "H");
    server.mutate("categoryMove", json!({ "id": top, "to": leaf }), "");
    server.mutate("termUpdate", json!({ "id": term, "name": "Rapid", "glossary": other }), "");
    assert_eq!(names(), "Rates.Night.Road@H | Road@H | Night.Road@H | Rapid@H");

    server.mutate("categoryDelete", json!({ "id": middle }), "");
    assert_eq!(qualified(&server, &[&top, &leaf]), "Rates.Night@H | Night@H");
    assert_eq!(
        each(&server.query("glossary", named("H"), "categories { nodes { name } }")["categories"]["nodes"], "name"),
        ["Night"]
    );
    server.restore(&middle);
    assert_eq!(qualified(&server, &[&top]), "Rates.Night.Road@H");
}

fn f9_renaming_a_glossary_keeps_all_that_hangs_on_its_terms(database: Database) {
    let server = start_with_tags(database, &["Personal"]);
    server.upsert(table("parcel", &["to_name"]));
    let glossary = server.glossary("Shipping");
    let (consignee, sender) =
        (server.term(&glossary, "Consignee", json!({})), server.term(&glossary, "Sender", json!({})));
    server.tag("Consignee@Shipping", "Personal");
    server.mutate("termRelate", json!({ "id": consignee, "kind": "#SEE_ALSO", "other": sender }), "");
    server.assign("Consignee@Shipping", &["parcel.to_name"]);
    server.mutate("glossaryUpdate", json!({ "id": glossary, "name": "Logistics" }), "");

    let selection =
        "id glossary { name } relations { terms { qualifiedName } } entity { classifications { typeName } }";
    assert_eq!(
        server.query("term", named("Consignee@Logistics"), selection),
        json!({ "id": consignee, "glossary": { "name": "Logistics" }, "relations": [{ "terms": [{ "qualifiedName": "Sender@Logistics" }] }], "entity": { "classifications": [{ "typeName": "Personal" }] } })
    );
    assert_eq!(server.hits(json!({ "filter": { "terms": [consignee] } })), ["parcel.to_name"]);
    assert_eq!(
        (server.holders("Personal").len(), server.find("Shipping").len(), server.find("Logistics").len()),
        (1, 0, 3)
    );
}

fn every_relation_has_its_inverse(database: Database) {
    let server = start(database);
    let glossary = server.glossary("G");
    let (a, b) = (server.term(&glossary, "a", json!({})), server.term(&glossary, "b", json!({})));
    let kinds =
        |id: &Value| each(&server.query("term", json!({ "id": id }), "relations { kind }")["relations"], "kind");
    for (kind, inverse) in [
        ("SYNONYMS", "SYNONYMS"),
        ("ANTONYMS", "ANTONYMS"),
        ("SEE_ALSO", "SEE_ALSO"),
        ("IS_A", "CLASSIFIES"),
        ("PREFERRED_TERMS", "PREFERRED_TO_TERMS"),
        ("REPLACED_BY", "REPLACEMENT_TERMS"),
        ("TRANSLATED_TERMS", "TRANSLATION_TERMS"),
        ("VALID_VALUES", "VALID_VALUES_FOR"),
    ] {
        server.mutate("termRelate", json!({ "id": a, "kind": format!("#{kind}"), "other": b }), "");
        server.mutate("termRelate", json!({ "id": b, "kind": format!("#{inverse}"), "other": a }), "");
        assert_eq!([kinds(&a), kinds(&b)], [[kind], [inverse]]);
        server.mutate("termUnrelate", json!({ "id": b, "kind": format!("#{inverse}"), "other": a }), "");
        assert_eq!(kinds(&a), [""; 0]);
    }
    assert_eq!(
        server.refused("termRelate", json!({ "id": a, "kind": "#IS_A", "other": a })),
        ["INVALID_VALUE : a term cannot be related to itself; choose another"]
    );
}

fn a_term_has_translations_a_steward_a_state_and_may_be_a_metric(database: Database) {
    let server = start_with_system(database);
    server.upsert([table("daily", &["net"]), vec![asset("generic_team", "finance")]].concat());
    let details = json!({
        "summary": "Sales less refunds", "state": "#APPROVED", "steward": named("finance"),
        "translations": [{ "language": "zh_cn", "name": "净收入", "description": "销售额减去退款" }],
        "metric": { "formula": "sum(paid) - sum(refunded)", "grain": "day", "authority": named("daily.net") },
    });
    let id = server.term(&server.glossary("G"), "Net revenue", details);
    let read = || {
        let entity = "entity { displayName(language: \"zh\") translations { language description } }";
        server.query(
            "term",
            json!({ "id": id }),
            &format!("description state steward {{ name }} metric {{ grain authority {{ name }} }} {entity}"),
        )
    };
    assert_eq!(
        read(),
        json!({ "description": "Sales less refunds", "state": "APPROVED", "steward": { "name": "finance" }, "metric": { "grain": "day", "authority": { "name": "net" } },
            "entity": { "displayName": "净收入", "translations": [{ "language": "zh-CN", "description": "销售额减去退款" }] } })
    );
    server.mutate("termUpdate", json!({ "id": id, "details": { "metric": null, "steward": null } }), "");
    let plain = read();
    assert_eq!(
        [&plain["metric"], &plain["steward"], &plain["state"]],
        [&Value::Null, &Value::Null, &json!("APPROVED")]
    );
}

fn deleting_a_glossary_first_says_what_is_assigned(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    server.upsert(table("t", &["a", "b"]));
    let glossary = server.glossary("G");
    let term = server.term(&glossary, "Name", json!({}));
    server.tag("Name@G", "PII");
    server.assign("Name@G", &["t.a", "t.b"]);
    assert_eq!(
        server.refused("glossaryDelete", json!({ "id": glossary })),
        [
            "CONFIRMATION_NEEDED confirm: it gives meaning to entities, 2 in all: t.a, t.b; to delete it all the same, send confirm: true"
        ]
    );
    server.mutate("glossaryDelete", json!({ "id": glossary, "confirm": true }), "");
    assert_eq!(
        (server.query("term", named("Name@G"), "id"), server.read("t.a", "terms { id }"), server.holders("PII").len()),
        (Value::Null, json!({ "terms": [] }), 0)
    );
    assert_eq!(server.hits(json!({ "filter": { "terms": [term] } })), [""; 0]);
    server.restore(&glossary);
    assert_eq!(server.holders("PII"), ["t.a", "t.b"]);
}
