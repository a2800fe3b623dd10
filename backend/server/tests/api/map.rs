use crate::governed::*;
use crate::support::*;
use crate::warehouse::*;

on_both_databases!(
    the_map_nests_assets_and_counts_them,
    impact_lists_all_beyond_by_distance,
    views_are_remembered_and_counted
);

fn drawn(area: &Value) -> String {
    let inner = area["areas"]["nodes"].as_array().filter(|areas| !areas.is_empty());
    let inner = inner.map_or(String::new(), |areas| format!("[{}]", Vec::from_iter(areas.iter().map(drawn)).join(" ")));
    format!("{}:{}/{}{inner}", area["entity"]["name"].as_str().unwrap_or("-"), area["measured"][0], area["assetCount"])
}

fn the_map_nests_assets_and_counts_them(database: Database) {
    let server = start_warehouse(database);
    server.upsert([
        asset("generic_domain", "Selling"),
        asset("generic_domain", "Online").linked("parentDomain", &["Selling"]),
    ]);
    server.mutate("entitiesDomainSet", json!({ "entities": [named("crm")], "domain": named("Online") }), "");
    let map = |by: &str, path: Value, more: &str| {
        let selection = (0..3).fold("entity { name } measured assetCount".to_owned(), |inner, _| {
            format!("entity {{ name }} measured assetCount areas {{ nodes {{ {inner} }} }}")
        });
        server.query(
            "dataMap",
            json!({ "by": by, "path": path, "measures": [{ "tagged": true }] }),
            &format!("{selection} {more}"),
        )
    };
    let by_domain =
        map("#DOMAIN", json!([]), &format!("flows {{ from to count }} pathTo(asset: {})", server.id("erp.q1_sales")));
    assert_eq!(
        drawn(&by_domain),
        "-:1/3[Selling:1/2[Online:1/2[orders:1/1 ordinals:0/1]] -:0/1[erp:0/1[q1_sales:0/1]]]"
    );
    assert_eq!(by_domain["flows"], json!([{ "from": server.id("Selling"), "to": "none", "count": 1 }]));
    assert_eq!(by_domain["pathTo"], json!(["none", server.id("erp")]));
    let zoomed = map(
        "#SYSTEM",
        json!([server.id("crm")]),
        "trail { id } leaves: areas(first: 1) { nodes { columnCount measuredColumns } }",
    );
    assert_eq!(drawn(&zoomed), "crm:1/2[orders:1/1 ordinals:0/1]");
    assert_eq!(zoomed["trail"], json!([{ "id": server.id("crm") }]));
    assert_eq!(zoomed["leaves"]["nodes"], json!([{ "columnCount": 3, "measuredColumns": [1] }]));
}

fn impact_lists_all_beyond_by_distance(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    server.upsert(tables(&["a", "b", "c", "d"]));
    server.upsert([job("j1", &["a"], &["b", "d"]), job("j2", &["b"], &["c", "d"]), job("back", &["c"], &["a"])]);
    let page = |after: &Value| {
        server.query(
            "impact",
            json!({ "id": server.id("a"), "first": 2, "after": after }),
            "totalCount edges { distance node { name } } pageInfo { endCursor } csv { base64 }",
        )
    };
    let (first, reached) =
        (page(&Value::Null), |name: &str, distance: i32| json!({ "distance": distance, "node": { "name": name } }));
    assert_eq!((&first["totalCount"], &first["edges"]), (&json!(3), &json!([reached("b", 1), reached("d", 1)])));
    assert_eq!(page(&first["pageInfo"]["endCursor"])["edges"], json!([reached("c", 2)]));
    assert!(csv_text(&first["csv"]).lines().nth(3).unwrap().starts_with("c,2,c,generic_table,"));

    server.tag("a", "PII");
    server.mutate("classificationBlock", json!({ "link": { "from": named("j2"), "to": named("c") }, "classification": { "source": named("a"), "type": "PII" } }), "");
    let given = json!({ "id": server.id("b"), "direction": "#DOWNSTREAM", "depth": 1, "includeProcesses": false });
    let edges = server.query("lineage", given, "edges { blocked { typeName } }")["edges"].take();
    assert_eq!(edges, json!([{ "blocked": [{ "typeName": "PII" }] }, { "blocked": [] }]));
}

fn views_are_remembered_and_counted(database: Database) {
    let server = start_warehouse(database);
    server.mutate("userCreate", json!({ "name": "vi", "password": PASSWORD, "roles": ["viewer"] }), "");
    let viewer = server.as_user("vi", PASSWORD);
    for (client, name) in [(&viewer, "crm"), (&server, "crm"), (&server, "erp"), (&server, "a"), (&server, "erp")] {
        client.mutate("entityViewRecord", json!({ "id": server.id(name) }), "");
    }
    server.delete("a");
    let names = |list: Value| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|item| item["entity"]["name"].as_str().unwrap().to_owned()))
    };
    assert_eq!(names(server.query("recentlyViewed", json!({}), "entity { name }")), ["erp", "crm"]);
    assert_eq!(names(viewer.query("recentlyViewed", json!({}), "entity { name }")), ["crm"]);
    assert_eq!(names(server.query("mostViewed", json!({}), "entity { name }")), ["crm", "erp"]);
}
