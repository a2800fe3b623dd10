use crate::governed::*;
use crate::support::*;

on_both_databases!(
    a_tag_reaches_all_downstream_and_edits_and_removal_follow,
    new_lineage_carries_tags_at_once_and_previews_say_so_first,
    deletes_retract_unless_another_path_remains,
    f13_a_cycle_keeps_no_tag_alive,
    every_holder_says_why_and_a_table_reports_its_columns,
    links_and_their_types_steer_tags_and_one_tag_can_be_blocked,
    types_limit_who_holds_a_tag_and_subtypes_count_in_search,
    all_hits_of_a_search_are_tagged_in_one_call,
    f17_a_tag_lasts_while_one_reason_does,
    f19_parallel_tagging_loses_nothing,
);

/// file -> table -> view1 and view2.
fn picture(database: Database) -> Server {
    let server = start_with_tags(database, &["PII", "Gold"]);
    server.upsert(tables(&["file", "table", "view1", "view2"]));
    server.upsert([
        job("load", &["file"], &["table"]),
        job("make1", &["table"], &["view1"]),
        job("make2", &["table"], &["view2"]),
    ]);
    server
}

const ALL: [&str; 4] = ["file", "table", "view1", "view2"];
const NONE: [&str; 0] = [];

fn a_tag_reaches_all_downstream_and_edits_and_removal_follow(database: Database) {
    let server = picture(database);
    server.tag_with("file", json!({ "type": "PII", "values": { "level": 1 } }));
    server.tag_with("table", json!({ "type": "Gold", "propagate": false }));
    assert_eq!((server.holders("PII"), server.holders("Gold")), (ALL.map(String::from).into(), vec!["table".into()]));

    server.tag_with(
        "file",
        json!({ "type": "PII", "values": { "level": 2 }, "validity": [{ "end": "2020-01-01T00:00:00Z" }] }),
    );
    assert_eq!(
        server.read("view2", "classifications { values direct validNow validity { start end } }")["classifications"],
        json!([{ "values": { "level": 2 }, "direct": false, "validNow": false, "validity": [{ "start": null, "end": "2020-01-01T00:00:00+00:00" }] }])
    );
    server.untag("view1", "PII");
    assert_eq!(server.holders("PII"), ALL);
    server.untag("file", "PII");
    assert_eq!(server.holders("PII"), NONE);
}

fn new_lineage_carries_tags_at_once_and_previews_say_so_first(database: Database) {
    let server = picture(database);
    let effect = "effect { retaggedCount classifications { typeName gained lost } }";
    let tried = server.mutate(
        "entitiesClassify",
        json!({ "entities": [named("table")], "classifications": [{ "type": "PII" }], "dryRun": true }),
        effect,
    );
    assert_eq!(
        tried["effect"],
        json!({ "retaggedCount": 5, "classifications": [{ "typeName": "PII", "gained": 5, "lost": 0 }] })
    );
    assert_eq!(server.holders("PII"), NONE);

    server.upsert(tables(&["raw"]));
    server.tag("raw", "PII");
    let link = job("fetch", &["raw"], &["file"]);
    assert_eq!(
        server.mutate("entitiesUpsert", json!({ "entities": [link], "dryRun": true }), effect)["effect"]["retaggedCount"],
        8
    );
    assert_eq!(server.holders("PII"), ["raw"]);
    server.upsert([link]);
    assert_eq!(server.holders("PII").len(), 5);
    server.upsert([job("fetch", &[], &["file"])]);
    assert_eq!(server.holders("PII"), ["raw"]);
}

fn deletes_retract_unless_another_path_remains(database: Database) {
    let server = picture(database);
    server.upsert([job("shortcut", &["file"], &["view2"])]);
    server.tag("file", "PII");
    server.tag_with("file", json!({ "type": "Gold", "outlivesDelete": true }));
    let table = server.delete("table");
    assert_eq!(server.holders("PII"), ["file", "view2"]);
    server.restore(&table);
    assert_eq!(server.holders("PII"), ALL);

    let file = server.delete("file");
    assert_eq!((server.holders("PII").len(), server.holders("Gold").len()), (0, 3));
    server.mutate("entitiesPurge", json!({ "entities": [{ "id": file }] }), "");
    assert_eq!(server.holders("Gold"), NONE);
}

fn f13_a_cycle_keeps_no_tag_alive(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    server.upsert(tables(&["posting", "balance", "summary", "feed"]));
    server.upsert([
        job("pb", &["posting"], &["balance"]),
        job("bp", &["balance"], &["posting"]),
        job("bs", &["balance"], &["summary"]),
    ]);
    server.tag("posting", "PII");
    assert_eq!(server.holders("PII"), ["balance", "posting", "summary"]);
    server.untag("posting", "PII");
    assert_eq!(server.holders("PII"), NONE);

    server.upsert([job("fp", &["feed"], &["posting"])]);
    server.tag("feed", "PII");
    server.delete("fp");
    assert_eq!(server.holders("PII"), ["feed"]);
}

fn every_holder_says_why_and_a_table_reports_its_columns(database: Database) {
    let server = picture(database);
    server.tag("file", "PII");
    server.tag("table", "PII");
    assert_eq!(server.paths_to("view1"), ["table>make1>view1", "file>load>table>make1>view1"]);
    assert_eq!(server.paths_to("table"), ["table", "file>load>table"]);

    server.upsert([table("a", &["x"]), table("b", &["y", "z"]), vec![job("copy", &["a.x"], &["b.z"])]].concat());
    server.tag("a.x", "Gold");
    assert_eq!(
        server.read("b", "classifications { typeName } columnClassifications { typeName columns { nodes { name } } }"),
        json!({ "classifications": [], "columnClassifications": [{ "typeName": "Gold", "columns": { "nodes": [{ "name": "z" }] } }] })
    );
}

fn links_and_their_types_steer_tags_and_one_tag_can_be_blocked(database: Database) {
    let server = picture(database);
    server.upsert(table("table", &["c"]));
    server.tag("file", "PII");
    server.tag("file", "Gold");
    let link = |from: &str, to: &str| json!({ "from": named(from), "to": named(to) });
    let block = json!({ "link": link("table", "make1"), "classification": { "source": named("file"), "type": "PII" } });
    server.mutate("classificationBlock", block.clone(), "");
    assert_eq!(
        (server.holders("PII").join(" "), server.holders("Gold").join(" ")),
        ("file table view2".into(), ALL.join(" "))
    );
    let edges = server.read(
        "make1",
        "related(name: \"inputs\") { edges { link { propagation blocked { typeName source { name } } } } }",
    );
    assert_eq!(
        edges["related"]["edges"][0]["link"],
        json!({ "propagation": "TWO_TO_ONE", "blocked": [{ "typeName": "PII", "source": { "name": "file" } }] })
    );
    server.mutate("classificationUnblock", block, "");
    assert_eq!(server.holders("PII"), ALL);
    let not_the_source =
        json!({ "link": link("table", "make1"), "classification": { "source": named("table"), "type": "PII" } });
    assert!(
        server.refused("classificationBlock", not_the_source)[0]
            .ends_with("has no PII of its own; name the entity that the tag comes from")
    );

    server.mutate(
        "relationshipPropagationSet",
        json!({ "relationship": "generic_columns", "propagation": "#ONE_TO_TWO" }),
        "",
    );
    assert_eq!(server.holders("PII"), ["file", "table", "table.c", "view1", "view2"]);
    server.mutate("linkPropagationSet", json!({ "link": link("table.c", "table"), "propagation": "#TWO_TO_ONE" }), "");
    assert_eq!(server.holders("PII"), ALL);
    server.untag("file", "Gold");
    server.tag("table.c", "Gold");
    assert_eq!(server.holders("Gold"), ["table", "table.c", "view1", "view2"]);
    server.mutate("linkPropagationSet", json!({ "link": link("table.c", "table"), "propagation": "#NONE" }), "");
    assert_eq!(server.holders("Gold"), ["table.c"]);
}

fn types_limit_who_holds_a_tag_and_subtypes_count_in_search(database: Database) {
    let server = picture(database);
    server.define(
        json!([{ "name": "Phone", "category": "#CLASSIFICATION", "superTypes": ["PII"], "entityTypes": ["DataSet"] }]),
    );
    server.tag_with("file", json!({ "type": "Phone", "values": { "level": 3 } }));
    assert_eq!(sorted(server.hits(json!({ "filter": { "classifications": ["PII"] } }))), ALL);
    assert_eq!(server.paths_to("view1"), ["file>load>table>make1>view1"]);
    let facets = server.query("search", json!({}), "facets { values { value count } }");
    assert_eq!(
        facets["facets"][2]["values"],
        json!([{ "value": "PII", "count": 4 }, { "value": "Phone", "count": 4 }])
    );
    assert_eq!(
        server.refused(
            "entitiesClassify",
            json!({ "entities": all_named(&["load"]), "classifications": [{ "type": "Phone" }] })
        ),
        ["INVALID_VALUE : Phone is not for Process \"load\"; widen its entity types first"]
    );
    let backwards =
        json!([{ "type": "PII", "validity": [{ "start": "2021-01-01T00:00:00Z", "end": "2020-01-01T00:00:00Z" }] }]);
    assert_eq!(
        server.refused("entitiesClassify", json!({ "entities": all_named(&ALL), "classifications": backwards })),
        ["INVALID_VALUE : a validity period must end after it starts"]
    );
}

fn all_hits_of_a_search_are_tagged_in_one_call(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    server.upsert((0..60).flat_map(|number| table(&format!("t{number}"), &["phone", "size"])));
    let search = json!({ "text": "phone", "filter": { "roles": ["#COLUMN"] } });
    let done = server.mutate(
        "entitiesClassify",
        json!({ "search": search, "classifications": [{ "type": "PII" }] }),
        "effect { changed { totalCount } }",
    );
    assert_eq!(done["effect"]["changed"]["totalCount"], 60);
    assert_eq!(server.query("type", json!({ "name": "PII" }), "entityCount")["entityCount"], 60);

    let mut stated = table("t0", &["phone", "size"]);
    stated[1]["classifications"] = json!([{ "type": "PII" }]);
    server.upsert(stated.clone());
    server.mutate("entitiesUnclassify", json!({ "search": search, "classifications": ["PII"] }), "");
    server.upsert(stated);
    assert_eq!(server.holders("PII"), NONE, "a source cannot bring back what people took off");
}

fn f17_a_tag_lasts_while_one_reason_does(database: Database) {
    let server = start_with_tags(database, &["Restricted"]);
    server.upsert([table("t", &["a", "b", "c", "after_a"]), vec![job("copy", &["t.a"], &["t.after_a"])]].concat());
    let glossary = server.glossary("Travel");
    for term in ["Passport", "Visa"] {
        server.term(&glossary, term, json!({}));
        server.tag(&format!("{term}@Travel"), "Restricted");
    }
    server.assign("Passport@Travel", &["t.a", "t.b", "t.c"]);
    server.assign("Visa@Travel", &["t.b"]);
    server.tag("t.c", "Restricted");
    assert_eq!(server.holders("Restricted"), ["t.a", "t.after_a", "t.b", "t.c"]);

    server.mutate(
        "entitiesTermsUnassign",
        json!({ "entities": all_named(&["t.a", "t.b", "t.c"]), "terms": [named("Passport@Travel")] }),
        "",
    );
    assert_eq!(server.holders("Restricted"), ["t.b", "t.c"]);
    assert_eq!([server.paths_to("t.b"), server.paths_to("t.c")], [["Visa@Travel>t.b"], ["t.c"]]);
}

fn f19_parallel_tagging_loses_nothing(database: Database) {
    let names: Vec<String> = (0..20).map(|number| format!("Tag{number}")).collect();
    let server = start_with_tags(database, &names.iter().map(String::as_str).chain(["Core"]).collect::<Vec<_>>());
    server.upsert(tables(&["hub"]));
    server.tag("hub", "Core");
    let client: &Client = &server;
    std::thread::scope(|scope| names.iter().for_each(|name| drop(scope.spawn(move || client.tag("hub", name)))));
    let hub = server
        .read("hub", "classifications { typeName } history(filter: { kinds: [TAG_ADDED] }) { nodes { detailCount } }");
    assert_eq!(each(&hub["classifications"], "typeName").len(), 21);
    assert_eq!(each(&hub["history"]["nodes"], "detailCount"), ["1"; 21]);
}
