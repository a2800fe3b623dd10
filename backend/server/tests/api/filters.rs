use crate::governed::*;
use crate::support::*;
use crate::warehouse::*;

on_both_databases!(
    f3_filters_ignore_letter_case_and_hits_keep_theirs,
    the_box_takes_clauses_and_tells_which_columns_matched,
    filters_take_names_and_combine,
    each_facet_count_is_what_its_filter_finds,
    sorted_hits_page_to_the_end_and_export,
    searches_are_saved_and_shared,
);

fn filtered(server: &Server, filter: Value) -> String {
    sorted(server.hits(json!({ "filter": filter }))).join(" ")
}

/// The hits in the order of their names, each with its matched columns.
fn with_columns(server: &Server, given: Value) -> String {
    let found = server.query("search", given, "edges { node { qualifiedName } matchedColumns { nodes { name } } }");
    let told = |edge: &Value| {
        format!(
            "{}({})",
            edge["node"]["qualifiedName"].as_str().unwrap(),
            each(&edge["matchedColumns"]["nodes"], "name").join(",")
        )
    };
    sorted(found["edges"].as_array().unwrap().iter().map(told).collect()).join(" ").replace("()", "")
}

fn with_context(database: Database) -> Server {
    let server = start_warehouse(database);
    server.upsert([
        asset("generic_domain", "Selling").with("displayName", "销售"),
        asset("generic_domain", "Online").linked("parentDomain", &["Selling"]),
        asset("generic_layer", "DWD"),
        asset("generic_team", "Finance Analytics"),
        asset("generic_person", "Admin").linked("teams", &["Finance Analytics"]),
    ]);
    let set = |mutation: &str, entity: &str, argument: &str, value: Value| {
        server.mutate(mutation, json!({ "entities": [named(entity)], argument: value }), "");
    };
    set("entitiesDomainSet", "crm", "domain", named("Online"));
    set("entitiesDomainSet", "crm.ordinals", "domain", named("Selling"));
    set("entitiesLayerSet", "erp", "layer", named("DWD"));
    set("entitiesOwnersAdd", "erp.q1_sales", "owners", all_named(&["Finance Analytics"]));
    set("entitiesLifecycleSet", "crm.orders", "lifecycle", json!({ "state": "#CERTIFIED", "note": "Audited" }));
    set("entitiesLabelsAdd", "crm.orders", "labels", json!(["Gold"]));
    set("entitiesLabelsAdd", "erp.q1_sales", "labels", json!(["gold", "big"]));
    server.edit(
        "crm.ordinals",
        json!({ "attributes": { "viewOriginalText": "select 1", "description": "Out of date, paid" } }),
    );
    server
}

fn f3_filters_ignore_letter_case_and_hits_keep_theirs(database: Database) {
    let server = start_warehouse(database);
    let all_three = "crm.orders(Freight) crm.ordinals(FREIGHT) erp.q1_sales(freight)";
    for name in ["freight", "FREIGHT"] {
        let by_name = json!({ "attributes": [{ "name": "name", "equals": name }] });
        assert_eq!(with_columns(&server, json!({ "filter": { "containing": by_name } })), all_three);
        assert_eq!(with_columns(&server, json!({ "text": format!("column:{name}") })), all_three);
        assert_eq!(filtered(&server, by_name), sorted(server.find(name)).join(" "));
    }
}

fn the_box_takes_clauses_and_tells_which_columns_matched(database: Database) {
    let server = with_context(database);
    for (text, hits) in [
        ("tag:secret type:table", "crm.orders(card) crm.ordinals(iban) erp.q1_sales(card)"),
        ("tag:\"Top Secret\"", "crm.ordinals.iban"),
        ("type:table -tag:\"top secret\"", "crm.orders erp.q1_sales"),
        ("term:Churn@Sales type:table", "crm.orders erp.q1_sales(card)"),
        ("category:customers type:column", "erp.q1_sales.card"),
        ("owner:finance type:table", "erp.q1_sales"),
        ("owner:ana -type:view", "crm crm.orders"),
        ("type:view type:database owner:ana", "crm crm.ordinals"),
        ("paid out", "crm.orders crm.ordinals"),
        ("\"paid out\"", "crm.orders"),
        ("“out of” paid", "crm.ordinals"),
        ("paid -daily", "crm.ordinals"),
        ("主题域：销售 类型：表", "crm.orders crm.ordinals"),
        ("domain:Online card", "crm.orders.card"),
        ("layer:dwd type:table", "erp.q1_sales"),
        ("in:crm.ordinals", "crm.ordinals.FREIGHT crm.ordinals.iban"),
        ("system:erp is:deleted", "erp.gone"),
        ("is:certified,draft label:GOLD", "crm.orders"),
        ("is:mine type:table", "erp.q1_sales"),
        ("downstream:crm.orders", "copy erp.q1_sales"),
        ("iban tag:", "crm.ordinals.iban"),
        ("ｔｙｐｅ：table 標籤:Secret -q1", "crm.orders(card) crm.ordinals(iban)"),
        ("type:table is:tagged -owner:ana", "erp.q1_sales(card)"),
        ("in:prod.erp.q1_sales card", "erp.q1_sales.card"),
    ] {
        assert_eq!(with_columns(&server, json!({ "text": text })), hits, "{text}");
    }
    let by_facet = json!({ "text": "tag:Secret", "filter": { "roles": ["#TABLE"] } });
    assert_eq!(with_columns(&server, by_facet), "crm.orders(card) crm.ordinals(iban) erp.q1_sales(card)");
    for (text, mistake) in [
        ("tag:Secert", "UNKNOWN_TYPE: there is no tag \"Secert\"; did you mean Secret?"),
        ("type:tabel", "UNKNOWN_TYPE: there is no type \"tabel\"; did you mean table?"),
        ("owner:finanse", "NOT_FOUND: there is no owner \"finanse\"; did you mean Finance Analytics?"),
    ] {
        assert_eq!(
            failure(
                &server.send("query ($text: String) { search(text: $text) { totalCount } }", json!({ "text": text }))
            ),
            mistake
        );
    }
}

fn filters_take_names_and_combine(database: Database) {
    let server = with_context(database);
    let high = json!([{ "name": "level", "equals": "high" }]);
    for (filter, hits) in [
        (json!({ "tags": [{ "type": "Secret", "held": "#DIRECT" }] }), "crm.orders crm.orders.card crm.ordinals.iban"),
        (
            json!({ "tags": [{ "type": "Secret", "held": "#PROPAGATED", "attributes": high }] }),
            "copy_card erp.q1_sales.card",
        ),
        (json!({ "terms": ["Churn@Other"] }), "crm.ordinals"),
        (json!({ "terms": [server.id("Churn@Sales")] }), "crm.orders erp.q1_sales.card"),
        (json!({ "categories": ["Customers"], "roles": ["#TABLE"] }), "crm.orders"),
        (json!({ "attributes": [{ "name": "retention", "greaterThan": 7, "atMost": 30 }] }), "crm.orders"),
        (json!({ "attributes": [{ "name": "generic_lifecycle.note", "startsWith": "aud" }] }), "crm.orders"),
        (json!({ "types": ["hive_db"], "attributes": [{ "name": "owner", "isSet": false }] }), "a"),
        (
            json!({ "roles": ["#TABLE"], "or": [{ "layers": ["DWD"] }, { "described": true, "not": { "labels": ["gold"] } }] }),
            "crm.ordinals erp.q1_sales",
        ),
        (json!({ "upstreamOf": { "entity": "erp.q1_sales.card", "depth": 1 } }), "copy_card crm.orders.card"),
    ] {
        assert_eq!(filtered(&server, filter.clone()), hits, "{filter}");
    }
    for search in [json!({ "text": "type:table tag:" }), json!({ "filter": { "terms": [] } })] {
        let mistakes = server.refused("entitiesLabelsAdd", json!({ "search": search, "labels": ["x"] }));
        assert!(mistakes[0].contains("so it would change too much"), "{mistakes:?}");
    }
    let tagged = json!({ "search": { "text": "layer:DWD type:table" }, "classifications": [{ "type": "Top Secret" }] });
    assert_eq!(
        server.mutate("entitiesClassify", tagged, "effect { changed { totalCount } }")["effect"]["changed"]["totalCount"],
        1
    );
}

fn each_facet_count_is_what_its_filter_finds(database: Database) {
    let server = with_context(database);
    let facets =
        server.query("search", json!({}), "facets { field values { value count entity { name } } }")["facets"].take();
    let filters = [
        "roles",
        "types",
        "classifications",
        "terms",
        "owners",
        "domains",
        "layers",
        "systems",
        "lifecycles",
        "labels",
    ];
    for (facet, filter) in facets.as_array().unwrap().iter().zip(filters) {
        assert_ne!(facet["values"], json!([]), "{filter}");
        for value in facet["values"].as_array().unwrap() {
            let query = "query ($filter: SearchFilter) { search(filter: $filter) { totalCount } }";
            assert_eq!(
                server.ask(query, json!({ "filter": { filter: [value["value"]] } }))["totalCount"],
                value["count"],
                "{value}"
            );
        }
    }
    assert_eq!(each(&facets[5]["values"], "count"), ["8", "5"]);
    assert_eq!(each(&facets[9]["values"], "value"), ["Gold", "big"]);
}

fn sorted_hits_page_to_the_end_and_export(database: Database) {
    let server = with_context(database);
    let made = |number: usize| {
        table(&format!("t{number}"), &[])
            .remove(0)
            .with("rowCount", (!number.is_multiple_of(7)).then_some(number * 37 % 50))
    };
    server.upsert([asset("generic_system", "sys")].into_iter().chain((0..330).map(made)));
    for descending in [false, true] {
        let (mut counts, mut after) = (Vec::new(), Value::Null);
        while counts.len() < 330 {
            let given = json!({ "text": "type:generic_table", "sort": { "attribute": "rowCount", "descending": descending }, "first": 47, "after": after });
            let mut page = server.query(
                "search",
                given,
                "nodes { name value(name: \"rowCount\") } pageInfo { endCursor hasNextPage }",
            );
            counts.extend(
                page["nodes"].as_array().unwrap().iter().map(|node| (node["value"].as_i64(), node["name"].to_string())),
            );
            assert_eq!(page["pageInfo"]["hasNextPage"], counts.len() < 330);
            after = page["pageInfo"]["endCursor"].take();
        }
        assert!(counts.is_sorted_by_key(|(count, _)| (
            count.is_none(),
            count.map(|count| if descending { -count } else { count })
        )));
        assert_eq!(std::collections::HashSet::<_>::from_iter(&counts).len(), 330);
    }
    let given =
        json!({ "text": "tag:Secret type:table", "sort": { "attribute": "name", "descending": true }, "first": 1 });
    let text = csv_text(&server.query("search", given, "csv(language: CHINESE) { base64 }")["csv"]);
    let lines = Vec::from_iter(text.lines());
    assert!(lines[0].starts_with("\u{feff}名称,匹配的字段,限定名,"));
    assert!(
        lines[1].starts_with("q1_sales,card,erp.q1_sales,hive_table,,,Finance Analytics,,DWD,,,,ACTIVE,"),
        "{text}"
    );
    assert!(
        lines[3].starts_with("orders,card,crm.orders,hive_table,,Paid out daily,ana,Online,,CERTIFIED,Secret,Churn,"),
        "{text}"
    );
}

fn searches_are_saved_and_shared(database: Database) {
    let mut server = start_warehouse(database);
    server.mutate("userCreate", json!({ "name": "vi", "password": PASSWORD, "roles": ["viewer"] }), "");
    let viewer = |server: &Server| server.as_user("vi", PASSWORD);
    let search = json!({ "text": "card", "filter": { "tags": [{ "type": "Secret" }], "attributes": [{ "name": "table.retention", "in": [30] }, { "name": "updatedAt", "atLeast": "2001-01-01" }] }, "sort": { "attribute": "name" } });
    let id = server.mutate("savedSearchCreate", json!({ "name": "Cards", "search": search }), "savedSearch { id }")["savedSearch"]["id"].take();
    viewer(&server).mutate("savedSearchCreate", json!({ "name": "Cards", "search": { "query": "hive_db" } }), "");
    assert_eq!(each(&viewer(&server).query("savedSearches", json!({}), "savedBy"), "savedBy"), ["vi"]);
    assert_eq!(
        server.refused("savedSearchCreate", json!({ "name": " Cards ", "search": {} })),
        ["ALREADY_EXISTS name: a search is already saved as \"Cards\"; choose another name, or change that one"]
    );
    assert!(
        server.refused("savedSearchCreate", json!({ "name": "x", "search": { "query": "hive_bd" } }))[0]
            .starts_with("UNKNOWN_TYPE search:")
    );

    server.mutate("savedSearchUpdate", json!({ "id": id, "name": "All cards", "shared": true }), "");
    server.stop();
    server.start_again();
    let saved = viewer(&server).query("savedSearches", json!({}), "text filter sort")[0].take();
    let again = "query ($text: String, $filter: SearchFilter, $sort: SearchSort) { search(text: $text, filter: $filter, sort: $sort) { nodes { qualifiedName } } }";
    assert_eq!(each(&viewer(&server).ask(again, saved)["nodes"], "qualifiedName"), ["crm.orders.card"]);
    let delete = format!("mutation {{ savedSearchDelete(id: {id}) {{ deletedId }} }}");
    assert!(failure(&viewer(&server).send(&delete, json!({}))).starts_with("FORBIDDEN: it belongs to admin"));
    server.mutate("savedSearchDelete", json!({ "id": id }), "");
    assert_eq!(server.query("savedSearches", json!({}), "name"), json!([]));
}

#[test]
fn the_search_command_prints_lines_json_and_csv() {
    let server = start_warehouse(Database::Sqlite);
    server.mutate(
        "savedSearchCreate",
        json!({ "name": "Owners", "search": { "query": "hive_table groupby(owner)" } }),
        "",
    );
    let print = |arguments: &[&str]| {
        let output = server.client_command("search").args(arguments).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
            + if output.status.success() { "" } else { "failed" }
    };
    assert_eq!(
        print(&["tag:Secret", "type:table", "--sort", "name", "--limit", "2"]),
        "crm.orders\thive_table\tPaid out daily\tcard\ncrm.ordinals\thive_table\t\tiban\n2 of 3. --limit or --all prints more.\n"
    );
    assert_eq!(print(&["--saved", "Owners"]), "owner\tcount()\nana\t2\nbo\t1\n");
    assert_eq!(print(&["--query", "hive_db where owner = 'x' select name", "--json"]), "{\"name\":\"b\"}\n");
    assert_eq!(print(&["--csv", "--", "type:table", "-owner:ana"]).lines().count(), 2);
    assert_eq!(print(&["--saved", "Owner"]), "error: there is no saved search \"Owner\"; did you mean Owners?\nfailed");
}
