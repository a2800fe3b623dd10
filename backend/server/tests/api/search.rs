use std::collections::HashSet;

use crate::support::*;

on_both_databases!(
    names_rank_above_descriptions,
    filters_facets_and_pages_agree,
    a_write_is_found_at_once_and_a_delete_is_gone
);

fn described(name: &str, description: &str) -> Value {
    table(name, &[]).remove(0).with("description", description)
}

fn names_rank_above_descriptions(database: Database) {
    let server = start_with_system(database);
    server.upsert([
        described("other", "Each parcel scan, again"),
        described("parcel_scan_bak", ""),
        described("parcel_scan", ""),
        described("ship_addr", "客户收货地址"),
        described("tile_kind", "地板材质"),
    ]);
    assert_eq!(server.find("PARCEL_SCAN"), ["parcel_scan", "parcel_scan_bak", "other"]);
    assert_eq!(server.find("parc"), ["parcel_scan", "parcel_scan_bak"]);
    assert_eq!(server.find("地址"), ["ship_addr"]);
    assert_eq!(server.find("\"(*:"), [""; 0]);
}

fn filters_facets_and_pages_agree(database: Database) {
    let server = start_with_system(database);
    server.upsert((0..120).flat_map(|number| table(&format!("leg_{number}"), &["leg_id"])));
    let facets = server.query("search", json!({ "text": "leg" }), "facets { field values { value count } }");
    assert_eq!(
        facets["facets"][0],
        json!({ "field": "ROLE", "values": [{ "value": "COLUMN", "count": 120 }, { "value": "TABLE", "count": 120 }] })
    );
    for text in ["leg", ""] {
        let (mut seen, mut after) = (HashSet::new(), Value::Null);
        for more in [true, true, false] {
            let given = json!({ "text": text, "filter": { "types": ["generic_table"] }, "after": after });
            let page = server.query("search", given, "totalCount nodes { id } pageInfo { hasNextPage endCursor }");
            assert_eq!((&page["totalCount"], &page["pageInfo"]["hasNextPage"]), (&json!(120), &json!(more)));
            seen.extend(each(&page["nodes"], "id"));
            after = page["pageInfo"]["endCursor"].clone();
        }
        assert_eq!(seen.len(), 120);
    }
    let typo = server.send(r#"{ search(filter: { types: ["generic_tabel"] }) { totalCount } }"#, json!({}));
    assert_eq!(failure(&typo), "UNKNOWN_TYPE: there is no type \"generic_tabel\"; did you mean generic_table?");
}

fn a_write_is_found_at_once_and_a_delete_is_gone(database: Database) {
    let server = start_with_system(database);
    for round in 0..10 {
        server.upsert([described("t", &format!("word{round}"))]);
        assert_eq!(server.find(&format!("word{round}")), ["t"]);
    }
    assert_eq!(server.find("word0"), [""; 0]);
    server.delete("sys");
    assert_eq!(server.find("word9"), [""; 0]);
    assert_eq!(server.hits(json!({ "text": "word9", "filter": { "includeDeleted": true } })), ["t"]);
}
