use crate::support::*;
use crate::warehouse::*;

on_both_databases!(
    every_example_of_atlass_dsl,
    what_atlas_lacks,
    a_mistake_is_placed_and_a_name_is_suggested,
    rows_page_and_export
);

/// Qualified names, or the headings and rows of a table.
pub fn run(server: &Server, text: &str, include_deleted: bool) -> String {
    let selection = "nodes { qualifiedName } columns rows { value entities { name } }";
    let answer =
        server.query("query", json!({ "text": text, "includeDeleted": include_deleted, "first": 1000 }), selection);
    if answer["columns"] == json!([]) {
        return each(&answer["nodes"], "qualifiedName").join(" ");
    }
    let cell = |cell: &Value| match &cell["value"] {
        Value::Null => each(&cell["entities"], "name").join("+"),
        value => value.to_string().replace('"', ""),
    };
    let rows = answer["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| Vec::from_iter(row.as_array().unwrap().iter().map(cell)).join(","));
    let headings = Vec::from_iter(answer["columns"].as_array().unwrap().iter().filter_map(Value::as_str)).join(",");
    Vec::from_iter([headings].into_iter().chain(rows)).join(" | ")
}

fn every_example_of_atlass_dsl(database: Database) {
    let server = start_warehouse(database);
    let all_tables = "crm.orders crm.ordinals erp.q1_sales erp.gone";
    for (query, answer) in [
        ("hive_table", all_tables),
        ("from DataSet where name like '*r*d*'", "crm.orders crm.orders.card crm.ordinals erp.q1_sales.card"),
        ("Secret", "crm.orders crm.orders.card erp.q1_sales.card copy_card"),
        ("`Top Secret`", "crm.ordinals.iban"),
        ("hive_db where name = 'crm'", "crm"),
        ("hive_db name = \"crm\"", "crm"),
        ("hive_db where hive_db.name eq 'crm'", "crm"),
        ("hive_db as d where d.owner = 'ana'", "crm"),
        ("hive_db where owner != 'ana'", "erp a b"),
        ("hive_table where retention != 30", "crm.ordinals erp.q1_sales"),
        ("hive_db where name = ['crm', 'erp']", "crm erp"),
        ("hive_table where name like 'ord*'", "crm.orders crm.ordinals"),
        ("hive_table where name like 'q?_sales'", "erp.q1_sales"),
        ("hive_table where retention >= 30", "crm.orders erp.q1_sales"),
        ("hive_table where temporary = false", "crm.orders erp.q1_sales erp.gone"),
        ("hive_table where createTime > '2024-03-01'", "crm.orders erp.q1_sales"),
        ("hive_table where createTime < '2024-03-01T08:00:00.000Z'", "crm.orders crm.ordinals erp.gone"),
        ("hive_db where name = 'a' or name = 'b' and owner = 'x'", "b"),
        ("hive_db where name = 'a' or (name = 'b' and owner = 'x')", "a b"),
        ("hive_table where db.name = 'crm'", "crm.orders crm.ordinals"),
        ("hive_table where columns.name = 'iban'", "crm.ordinals"),
        ("hive_table has description", "crm.orders"),
        ("hive_column isa Secret", "crm.orders.card erp.q1_sales.card"),
        ("hive_column where hive_column is Secret and name like 'c*'", "crm.orders.card erp.q1_sales.card"),
        ("hive_table isa _CLASSIFIED", "crm.orders"),
        ("hive_table isa _NOT_CLASSIFIED", "crm.ordinals erp.q1_sales erp.gone"),
        ("hive_table where Secret.level = 'high'", "crm.orders"),
        ("Secret where Secret.level = 'high'", "crm.orders crm.orders.card erp.q1_sales.card copy_card"),
        ("hive_table hasTerm 'Churn'", "crm.orders crm.ordinals"),
        ("hive_table hasTerm 'Churn@Sales'", "crm.orders"),
        ("hive_table where __state = 'ACTIVE'", "crm.orders crm.ordinals erp.q1_sales"),
        ("hive_table where __isIncomplete = true", ""),
        ("hive_table where __isIncomplete = false", all_tables),
        ("Asset where __createdBy = 'admin' and __timestamp > '2024-01-01' and name = 'crm'", "crm"),
        ("Asset where __createdBy = 'etl' and __timestamp > '2024-01-01'", ""),
        ("hive_table select name, owner as who", "name,who | orders,ana | ordinals,ana | q1_sales,bo | gone,"),
        ("hive_table select owner", "owner | ana | bo | "),
        ("hive_table where name = 'orders' select columns", "columns | id+card+Freight"),
        ("hive_table select count()", "count() | 4"),
        (
            "hive_table select min(retention), max(retention), sum(retention)",
            "min(retention),max(retention),sum(retention) | 7,365,402",
        ),
        ("hive_table groupby(owner) select owner, count()", "owner,count() | ana,2 | bo,1 | ,1"),
        ("hive_table orderby name desc limit 5", "erp.q1_sales crm.ordinals crm.orders erp.gone"),
        ("hive_table limit 20 offset 40", ""),
        ("hive_table limit 2 offset 1", "crm.ordinals erp.q1_sales"),
        ("FROM hive_db -- all\n WHERE /* but */ name NEQ 'a' AND name LT 'd' and name gte 'b'", "crm b"),
    ] {
        assert_eq!(run(&server, query, true), answer, "{query}");
    }
    assert_eq!(run(&server, "from DataSet select count()", true), "count() | 11");
}

fn what_atlas_lacks(database: Database) {
    let server = start_warehouse(database);
    for (query, answer) in [
        ("hive_table", "crm.orders crm.ordinals erp.q1_sales"),
        ("hive_table where __state = 'deleted'", "erp.gone"),
        ("hive_db where not (name = 'a' or owner = 'x')", "crm erp"),
        ("hive_table where retention in (7, 365)", "crm.ordinals erp.q1_sales"),
        ("hive_db where name not in ('a', 'b') and name not like 'c*'", "erp"),
        ("hive_db where owner is null;", "a"),
        ("hive_table select name，count(columns) limit 2", "name,count(columns) | orders,3 | ordinals,2"),
        ("hive_db select count() limit 5 offset 1", "count() | 4"),
        ("hive_table where name like '(ord.*' or name like '*\\\\*'", ""),
        ("hive_db where owner is not null and tables is null", "b"),
        ("hive_table where parameters.spark.sql.format = 'ORC'", "crm.orders"),
        ("hive_table where columns isa `Top Secret`", "crm.ordinals"),
        (
            "hive_column where table.db has owner and table hasTerm 'Churn@Other'",
            "crm.ordinals.iban crm.ordinals.FREIGHT",
        ),
        ("hive_column where __propagatedClassificationNames = 'Secret'", "erp.q1_sales.card"),
        ("hive_table group by db.name order by count() desc", "db.name,count() | crm,2 | erp,1"),
        (
            "hive_table groupby(db) select db, max(createTime) as last orderby last desc",
            "db,last | erp,2024-03-01T09:00:00Z | crm,2024-03-01T07:00:00Z",
        ),
        (
            "hive_table as t select t, columns.name orderby db.name desc limit 1",
            "t,columns.name | q1_sales,[card,freight]",
        ),
        ("hive_column where name = 'freight' select name", "name | Freight | FREIGHT | freight"),
        ("hive_column groupby(Secret.level)", "Secret.level,count() | ,4 | [high],2 | [low],1"),
        (
            "hive_table where name = 'none' select count(), min(name), sum(retention)",
            "count(),min(name),sum(retention) | 0,,0",
        ),
    ] {
        assert_eq!(run(&server, query, false), answer, "{query}");
    }
}

fn a_mistake_is_placed_and_a_name_is_suggested(database: Database) {
    let server = start_warehouse(database);
    let told = |text: &str| {
        let reply =
            server.send("query ($text: String!) { query(text: $text) { totalCount } }", json!({ "text": text }));
        let (more, units) = (&reply["errors"][0]["extensions"], Vec::from_iter(text.encode_utf16()));
        let at = |end: &str| more[end].as_u64().unwrap_or(0) as usize;
        format!(
            "{} [{}|{}]",
            failure(&reply),
            String::from_utf16_lossy(&units[at("start")..at("end")]),
            more["suggestion"].as_str().unwrap_or("")
        )
    };
    for (query, mistake) in [
        (
            "hive_tabel",
            "UNKNOWN_TYPE: line 1, column 1: there is no entity type or tag \"hive_tabel\"; did you mean hive_table? [hive_tabel|hive_table]",
        ),
        (
            "hive_table where name = '🍵'\n  and db.nmae = 'x'",
            "UNKNOWN_ATTRIBUTE: line 2, column 10: db has no attribute or link \"nmae\"; did you mean name? [nmae|name]",
        ),
        (
            "hive_table were name = 'x'",
            "INVALID_REQUEST: line 1, column 12: expected a keyword, or an attribute and a comparison, but found \"were\"; did you mean where? [were|where]",
        ),
        (
            "hive_table where (name = 'x'",
            "INVALID_REQUEST: line 1, column 29: expected and, or, or ), but the query ends [|]",
        ),
        (
            "hive_table where retention > 'long'",
            "INVALID_VALUE: line 1, column 18: retention: \"long\" is not a number [retention > 'long'|]",
        ),
        (
            "hive_table where db = 'crm'",
            "INVALID_VALUE: line 1, column 18: db is a link; name one of its attributes, such as db.name [db = 'crm'|]",
        ),
        (
            "hive_table hasTerm 'Chrun'",
            "NOT_FOUND: line 1, column 20: there is no term \"Chrun\"; did you mean Churn? ['Chrun'|]",
        ),
        (
            "hive_table orderby columns.name",
            "INVALID_VALUE: line 1, column 20: columns.name may hold several values, which gives no order; sort by a single one [columns.name|]",
        ),
    ] {
        assert_eq!(told(query), mistake);
    }
    for deep in ["(".repeat(40_000), "not ".repeat(20_000), "name = 'a' and name = 'b' or ".repeat(3_000)] {
        assert!(told(&format!("hive_table where {deep} name = 'a'")).starts_with("LIMIT_EXCEEDED"));
    }
    let wide = format!("hive_table where {} name = 'a'", "name = 'a' or ".repeat(2_000));
    assert!(told(&wide).starts_with("LIMIT_EXCEEDED: the number of conditions"));
}

fn rows_page_and_export(database: Database) {
    let server = start_warehouse(database);
    server.edit("crm.orders", json!({ "attributes": { "owner": "=cmd()" } }));
    let page = |after: &Value| {
        let given = json!({ "text": "hive_table select owner, db orderby name", "first": 2, "after": after });
        server.query("query", given, "totalCount rows { value } pageInfo { hasNextPage endCursor } csv { base64 }")
    };
    let first = page(&Value::Null);
    let second = page(&first["pageInfo"]["endCursor"]);
    assert_eq!((&first["totalCount"], &first["pageInfo"]["hasNextPage"]), (&json!(3), &json!(true)));
    assert_eq!(
        (&second["rows"], &second["pageInfo"]["hasNextPage"]),
        (&json!([[{ "value": "bo" }, { "value": null }]]), &json!(false))
    );
    assert_eq!(csv_text(&second["csv"]), "\u{feff}owner,db\r\n'=cmd(),crm\r\nana,crm\r\nbo,erp\r\n");
}
