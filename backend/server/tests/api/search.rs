use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::governed::*;
use crate::support::*;

on_both_databases!(
    f1_chinese_is_found_inside_sentences_in_either_script_and_by_sound,
    f2_the_exact_name_comes_first_and_names_rank_above_descriptions,
    people_type_what_they_know,
    the_glossary_teaches_search,
    certified_and_much_used_rise_and_deprecated_sink,
    suggestions_come_by_kind,
    f4_browsing_and_searching_page_to_the_very_end,
    f5_a_deleted_container_leaves_no_hit,
    f16_a_deep_field_is_found_by_name_description_and_term,
    a_search_never_misses_the_write_before_it,
);

fn described(name: &str, description: &str) -> Value {
    table(name, &[]).remove(0).with("description", description)
}

/// Each hit's matches, as `PLACE text` with brackets around what is highlighted.
fn marked(server: &Server, text: &str) -> Vec<String> {
    let found =
        server.query("search", json!({ "text": text }), "edges { matches { place text highlights { start end } } }");
    let mark = |found: &Value| {
        let mut units: Vec<u16> = found["text"].as_str().unwrap().encode_utf16().collect();
        for span in found["highlights"].as_array().unwrap().iter().rev() {
            units.insert(span["end"].as_u64().unwrap() as usize, b']'.into());
            units.insert(span["start"].as_u64().unwrap() as usize, b'['.into());
        }
        format!("{} {}", found["place"].as_str().unwrap(), String::from_utf16(&units).unwrap())
    };
    found["edges"].as_array().unwrap().iter().flat_map(|edge| edge["matches"].as_array().unwrap()).map(mark).collect()
}

fn f1_chinese_is_found_inside_sentences_in_either_script_and_by_sound(database: Database) {
    let server = start_with_system(database);
    server.upsert([
        described("ship_addr", "客户收货地址"),
        described("tile_kind", "地板材质"),
        described("backups", "🍵數據庫的備份ＩＤ"),
        described("bank", "").with("displayName", "银行订单明细"),
    ]);
    for (text, shown) in [
        ("地址", "DESCRIPTION 客户收货[地址]"),
        ("收货", "DESCRIPTION 客户[收货]地址"),
        ("收貨地址", "DESCRIPTION 客户[收货地址]"),
        ("客户的收货地址", "DESCRIPTION [客户收货地址]"),
        ("备份 id", "DESCRIPTION 🍵數據庫的[備份ＩＤ]"),
        ("資料庫", "DESCRIPTION 🍵[數據庫]的備份ＩＤ"),
        ("dingdan", "OTHER_NAME 银行[订单]明细"),
        ("yinhang", "OTHER_NAME [银行]订单明细"),
        ("ddmx", "OTHER_NAME 银行[订单明细]"),
    ] {
        assert_eq!(marked(&server, text), [shown], "{text}");
    }
}

fn f2_the_exact_name_comes_first_and_names_rank_above_descriptions(database: Database) {
    let server = start_with_system(database);
    server.upsert((1..=50).map(|number| described(&format!("dw_f_parcel_{number}"), &"parcel scan ".repeat(number))));
    server.upsert(tables(&["dw_f_parcel_scan_bak", "dw_f_parcel_scan"]));
    for text in ["DW_F_PARCEL_SCAN", "parcel scan"] {
        assert_eq!(server.find(text)[..2], ["dw_f_parcel_scan", "dw_f_parcel_scan_bak"]);
    }
    assert_eq!(
        marked(&server, "parcel scan")[1..4],
        ["NAME dw_f_[parcel_scan]_bak", "NAME dw_f_[parcel]_1", "DESCRIPTION parcel [scan] "]
    );
    assert_eq!(server.find("\"(*:"), [""; 0]);
}

fn people_type_what_they_know(database: Database) {
    let server = start_with_system(database);
    server.upsert(
        [table("pg.shop.customer_orders", &["postCode"]), tables(&["pg.old.customer_orders", "pg.shop.membership"])]
            .concat(),
    );
    server.mutate(
        "entitiesLabelsAdd",
        json!({ "entities": [named("pg.shop.membership")], "labels": ["quarterly"] }),
        "",
    );
    for (text, first) in [
        ("post_code", "pg.shop.customer_orders.postCode"),
        ("POSTCODE", "pg.shop.customer_orders.postCode"),
        ("shop customerOrders", "pg.shop.customer_orders"),
        ("\"Old\".\"Customer_Orders\";", "pg.old.customer_orders"),
        ("[server].[old].[customer_orders]", "pg.old.customer_orders"),
        ("urn:li:dataset:(urn:li:dataPlatform:postgres,main.old.customer_orders,PROD)", "pg.old.customer_orders"),
        ("memb", "pg.shop.membership"),
        ("bership", "pg.shop.membership"),
        ("membreship", "pg.shop.membership"),
        ("quarterly", "pg.shop.membership"),
    ] {
        assert_eq!(server.find(text).first().map(String::as_str), Some(first), "{text}");
    }
    assert_eq!(marked(&server, "membreship"), ["NAME [membership]"]);
    let is_loose = |text: &str| server.query("search", json!({ "text": text }), "approximate")["approximate"].take();
    assert_eq!([is_loose("membership"), is_loose("membreship")], [false, true]);
}

fn the_glossary_teaches_search(database: Database) {
    let server = start_with_system(database);
    server.upsert(table("t", &["amt_01", "other"]));
    let glossary = server.glossary("G");
    let term = server.term(
        &glossary,
        "Net revenue",
        json!({ "abbreviation": "NR", "translations": [{ "language": "zh", "name": "净收入" }] }),
    );
    server.mutate(
        "termRelate",
        json!({ "id": term, "kind": "#SYNONYMS", "other": server.term(&glossary, "Takings", json!({})) }),
        "",
    );
    server.assign("Net revenue@G", &["t.amt_01"]);
    for text in ["net revenue", "nr", "淨收入", "takings"] {
        let found = server.query(
            "search",
            json!({ "text": text, "filter": { "roles": ["#COLUMN"] } }),
            "edges { node { name } matchedTerms { name } }",
        );
        assert_eq!(
            found["edges"],
            json!([{ "node": { "name": "amt_01" }, "matchedTerms": [{ "name": "Net revenue" }] }]),
            "{text}"
        );
    }
}

fn certified_and_much_used_rise_and_deprecated_sink(database: Database) {
    let server = start_with_system(database);
    server.upsert([tables(&["sales_old", "sales_one", "sales_two"]), table("sales_vouched", &["sales_id"])].concat());
    server.upsert([job("reader", &["sales_two"], &[])]);
    for (name, state) in [("sales_old", "#DEPRECATED"), ("sales_vouched", "#CERTIFIED")] {
        server.mutate(
            "entitiesLifecycleSet",
            json!({ "entities": [named(name)], "lifecycle": { "state": state } }),
            "",
        );
    }
    assert_eq!(
        server.find("sales"),
        ["sales_vouched", "sales_two", "sales_one", "sales_old", "sales_vouched.sales_id"]
    );
}

fn suggestions_come_by_kind(database: Database) {
    let server = start_with_system(database);
    server.upsert((0..9).flat_map(|number| table(&format!("route_{number}"), &["route_id"])));
    let groups = server.query("suggestions", json!({ "text": "rou", "first": 2 }), "role hits { node { name } }");
    assert_eq!(each(&groups, "role"), ["TABLE", "COLUMN"]);
    assert_eq!(groups[0]["hits"], json!([{ "node": { "name": "route_0" } }, { "node": { "name": "route_1" } }]));
}

fn f4_browsing_and_searching_page_to_the_very_end(database: Database) {
    let server = start_with_system(database);
    server.upsert((0..12_345).map(|number| described(&format!("t{number}"), "One of many")));
    let facets = server.query("search", json!({}), "facets { field values { value count } }");
    assert_eq!(
        facets["facets"][0],
        json!({ "field": "ROLE", "values": [{ "value": "TABLE", "count": 12_345 }, { "value": "SYSTEM", "count": 1 }] })
    );
    for text in ["one of many", ""] {
        let (mut seen, mut after) = (HashSet::new(), Value::Null);
        for page in 1..=25 {
            let given = json!({ "text": text, "filter": { "types": ["generic_table"] }, "first": 500, "after": after });
            let found = server.query("search", given, "totalCount nodes { id } pageInfo { hasNextPage endCursor }");
            assert_eq!((&found["totalCount"], &found["pageInfo"]["hasNextPage"]), (&json!(12_345), &json!(page < 25)));
            assert!(each(&found["nodes"], "id").into_iter().all(|id| seen.insert(id)));
            after = found["pageInfo"]["endCursor"].clone();
        }
        assert_eq!(seen.len(), 12_345);
    }
    let typo = server.send(r#"{ search(filter: { types: ["generic_tabel"] }) { totalCount } }"#, json!({}));
    assert_eq!(failure(&typo), "UNKNOWN_TYPE: there is no type \"generic_tabel\"; did you mean generic_table?");
}

fn f5_a_deleted_container_leaves_no_hit(database: Database) {
    let mut server = start_with_system(database);
    server.upsert([table("vans", &["plate", "seats", "fuel"]), table("drivers", &["name", "phone"])].concat());
    server.delete("sys");
    for _ in 0..2 {
        assert_eq!([server.find("vans"), server.find("plate"), server.find("")], [[""; 0]; 3]);
        assert_eq!(server.hits(json!({ "text": "plate", "filter": { "includeDeleted": true } })), ["vans.plate"]);
        server.kill();
        server.start_again();
    }
}

fn f16_a_deep_field_is_found_by_name_description_and_term(database: Database) {
    let server = start_with_system(database);
    let field =
        |name: &str, parent: &str| asset("generic_column", &format!("{parent}.{name}")).linked("parent", &[parent]);
    server.upsert(
        [
            table("trip", &["stops"]),
            vec![field("place", "trip.stops"), field("geohash", "trip.stops.place").with("description", "grid cell")],
        ]
        .concat(),
    );
    let term = server.term(&server.glossary("G"), "Location", json!({}));
    server.assign("Location@G", &["trip.stops.place.geohash"]);
    for given in
        [json!({ "text": "geohash" }), json!({ "text": "grid cell" }), json!({ "filter": { "terms": [term] } })]
    {
        let found = server.query("search", given, "nodes { name ancestors { name } }")["nodes"].take();
        assert_eq!(
            (each(&found, "name"), each(&found[0]["ancestors"], "name").join(".")),
            (vec!["geohash".into()], "sys.trip.stops.place".into())
        );
    }
    assert_eq!(server.read("trip", "columns { totalCount }")["columns"]["totalCount"], 1);
}

fn a_search_never_misses_the_write_before_it(database: Database) {
    let (server, busy) = (start_with_system(database), AtomicBool::new(true));
    let client: &Client = &server;
    // Ten at once, so that they share the index's commits, and each has the others for company.
    let misses = |writer: usize| {
        let missed = |round: &usize| {
            let (name, word) = (format!("t{writer}"), format!("w{writer}r{round}x"));
            client.try_upsert(Some("crawl"), [described(&name, &word)]);
            client.find(&word) != [name]
        };
        (0..100).filter(missed).count()
    };
    let missed: Vec<_> = std::thread::scope(|scope| {
        scope.spawn(|| {
            (0..)
                .take_while(|_| busy.load(SeqCst))
                .for_each(|round| drop(client.upsert(tables(&[&format!("noise{round}")]))))
        });
        let writers: Vec<_> = (0..10).map(|writer| scope.spawn(move || misses(writer))).collect();
        let missed = writers.into_iter().map(|writer| writer.join().ok()).collect();
        busy.store(false, SeqCst);
        missed
    });
    assert_eq!(missed, [Some(0); 10]);
}

#[test]
fn plurals_spacing_and_a_last_word_for_the_kind_are_understood() {
    let server = start_with_system(Database::Sqlite);
    server.upsert([described("shop_category", "Customers' address books"), described("daily", "订单汇总")]);
    server.upsert([asset("generic_dashboard", "daily_board").linked("container", &["sys"])]);
    assert_eq!(marked(&server, "categories book"), ["NAME shop_[category]", "DESCRIPTION Customers' address [books]"]);
    server.upsert([
        described("postcode", ""),
        described("zip_code", ""),
        described("对账单", ""),
        described("t_2023", ""),
        described("t_now", ""),
    ]);
    for (text, shown) in [
        ("post code", "NAME [postcode]"),
        ("zipcode", "NAME [zip_code]"),
        ("對帳", "NAME [对账]单"),
        ("dui zhang", "NAME [对账]单"),
        ("t -2023", "NAME [t]_now"),
    ] {
        assert_eq!(marked(&server, text), [shown], "{text}");
    }
    assert_eq!(server.find("daily dashboard"), ["daily_board"]);
    assert_eq!(marked(&server, "订单表"), ["DESCRIPTION [订单]汇总"]);
}

#[test]
fn lifecycle_also_orders_hits_by_term_and_by_clause_alone() {
    let server = start_with_system(Database::Sqlite);
    server.upsert(tables(&["a", "b", "c"]));
    server.term(&server.glossary("G"), "Meaning", json!({ "state": "#DRAFT" }));
    server.assign("Meaning@G", &["a", "b", "c"]);
    for (name, state) in [("a", "#DEPRECATED"), ("c", "#CERTIFIED")] {
        server.mutate(
            "entitiesLifecycleSet",
            json!({ "entities": [named(name)], "lifecycle": { "state": state } }),
            "",
        );
    }
    assert_eq!(server.find("meaning type:table"), ["c", "b", "a"]);
    assert_eq!(server.find("type:table"), ["c", "b", "a"]);
    assert_eq!(server.find("is:draft"), ["Meaning@G"]);
}
