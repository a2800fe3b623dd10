use crate::scripts::*;
use crate::support::*;

const ORDERS: &str =
    "create table ods.orders (id bigint, amount decimal(12,2) comment '金额', paid boolean, phone string)
    comment '订单' partitioned by (dt string) stored as orc";
const SALE: &str = "create table if not exists dwd.sale (id bigint, net decimal(12,2)) stored as orc;
insert overwrite table dwd.sale
select id, if(paid, amount, 0)
from ods.orders where dt = '${day}';";
const REPORT: &str = "create view ads.report as select * from dwd.sale";

fn warehouse() -> Folder {
    Folder::with(&[("ads/report.sql", REPORT), ("dwd/sale.hql", SALE), ("ods/orders.sql", ORDERS), ("notes.md", "x")])
}

on_both_databases!(a_folder_in_any_order_gives_tables_and_lineage_and_twice_changes_nothing);
fn a_folder_in_any_order_gives_tables_and_lineage_and_twice_changes_nothing(database: Database) {
    let (server, folder) = (start(database), warehouse());
    let rehearsed = folder.import(&server, &["--dry-run"]);
    assert!(!is_live(&server, "hive"));
    let report = folder.import(&server, &[]);
    assert_eq!(
        (&report["dialect"], &report["system"], &report["problems"]),
        (&json!("HIVE"), &json!("hive"), &json!([]))
    );
    assert_eq!(changes(&rehearsed), changes(&report));
    assert_eq!(columns(&server, "hive.ods.orders"), ["id", "amount", "paid", "phone", "dt"]);
    assert_eq!(
        server.read("hive.ods.orders.amount", "description dataType parent { description }"),
        json!({ "description": "金额", "dataType": "decimal(12,2)", "parent": { "description": "订单" } })
    );
    assert_eq!(sources(&server, "hive.ads.report.net"), ["hive.dwd.sale.net"]);
    let selection =
        "file line steps { expression } filters { name expression line } sources { name } influences { name }";
    assert_eq!(
        server.query("derivations", json!({ "id": server.id("hive.dwd.sale.net") }), selection),
        json!([{
            "file": "etl/dwd/sale.hql", "line": 3, "steps": [{ "expression": "if(paid, amount, 0)" }],
            "filters": [{ "name": "filter", "expression": "dt = '${day}'", "line": 4 }],
            "sources": [{ "name": "amount" }], "influences": [{ "name": "paid" }],
        }])
    );
    assert_eq!(changes(&folder.import(&server, &[])), [0, 0, 0]);
    assert_eq!(changes(&import(&server, &folder.path("dwd/sale.hql"), &[])), [0, 0, 0]);
}

#[test]
fn a_tag_follows_values_and_not_conditions() {
    let server = start(Database::Sqlite);
    warehouse().import(&server, &[]);
    server.define(
        json!([{ "name": "Money", "category": "#CLASSIFICATION" }, { "name": "Flag", "category": "#CLASSIFICATION" }]),
    );
    for (column, tag) in
        [("hive.ods.orders.amount", "Money"), ("hive.ods.orders.paid", "Flag"), ("hive.ods.orders.dt", "Flag")]
    {
        server.mutate(
            "entitiesClassify",
            json!({ "entities": [named(column)], "classifications": [{ "type": tag }] }),
            "",
        );
    }
    assert_eq!(
        sorted(server.find("tag:Money")),
        ["hive.ads.report.net", "hive.dwd.sale.net", "hive.ods.orders.amount"]
    );
    assert_eq!(sorted(server.find("tag:Flag")), ["hive.ods.orders.dt", "hive.ods.orders.paid"]);
}

#[test]
fn a_changed_script_replaces_what_it_said_and_keeps_peoples_work() {
    let (server, folder) = (start(Database::Sqlite), warehouse());
    folder.write(
        "dwd/extra.sql",
        "create table dwd.extra as select o.id, t.x from ods.orders o join ods.typo t on t.id = o.id",
    );
    folder.import(&server, &[]);
    server.edit("hive.dwd.sale.net", json!({ "description": "After refunds" }));
    let net = server.id("hive.dwd.sale.net");

    folder.write(
        "dwd/sale.hql",
        "create table if not exists dwd.sale (net decimal(12,2), buyer string);
        insert overwrite table dwd.sale select id, phone from ods.orders",
    );
    folder.write("dwd/extra.sql", "-- retired");
    folder.import(&server, &[]);
    assert_eq!(columns(&server, "hive.ads.report"), ["net", "buyer"]);
    assert_eq!(
        server.read("hive.dwd.sale.net", "id description"),
        json!({ "id": net, "description": "After refunds" })
    );
    assert_eq!(sources(&server, "hive.dwd.sale.net"), ["hive.ods.orders.id"]);
    assert_eq!(["hive.dwd.sale.id", "hive.dwd.extra", "hive.ods.typo"].map(|name| is_live(&server, name)), [false; 3]);

    std::fs::remove_file(folder.path("ads/report.sql")).unwrap();
    let report = folder.import(&server, &[]);
    assert!(each(&report["warnings"], "message")[0].contains("(1, such as etl/ads/report.sql); --prune"));
    assert!(is_live(&server, "hive.ads.report"));
    folder.import(&server, &["--prune"]);
    assert!(!is_live(&server, "hive.ads.report"));
}

#[test]
fn migrations_alter_rename_and_drop_what_is_there() {
    let server = start(Database::Sqlite);
    let folder = Folder::with(&[(
        "V1__start.sql",
        "create table item (id int, lable text, old text); create table gone (id int)",
    )]);
    let flags = ["--dialect", "postgres", "--system", "shop"];
    folder.import(&server, &flags);
    let ids = ["shop.public.item", "shop.public.item.lable"].map(|name| server.id(name));

    folder.write(
        "V2__mend.sql",
        "alter table item rename column lable to label; alter table item drop column old; drop table gone",
    );
    folder.write(
        "V10__rename.sql",
        "alter table item rename to product; comment on column product.label is 'Shown to buyers'",
    );
    for _ in 0..2 {
        assert_eq!(folder.import(&server, &flags)["problems"], json!([]));
        assert_eq!(["shop.public.product", "shop.public.product.label"].map(|name| server.id(name)), ids);
        assert_eq!(columns(&server, "shop.public.product"), ["id", "label"]);
        assert_eq!(server.read("shop.public.product.label", "description")["description"], "Shown to buyers");
        assert_eq!(["shop.public.item", "shop.public.gone"].map(|name| is_live(&server, name)), [false; 2]);
    }
}

#[test]
fn a_table_that_is_made_and_dropped_is_traced_through_and_a_swapped_one_stays_itself() {
    let server = start(Database::Sqlite);
    warehouse().import(&server, &[]);
    let swap = "create table dwd.work as select id, amount * 2 as twice from ods.orders where paid;
        create table dwd.next as select id, twice + 1 as net from dwd.work;
        drop table dwd.work; drop table dwd.sale; alter table dwd.next rename to dwd.sale;";
    let (folder, sale) = (Folder::with(&[("dwd/sale.hql", swap)]), server.id("hive.dwd.sale"));
    folder.import(&server, &[]);
    assert_eq!(server.id("hive.dwd.sale"), sale);
    assert_eq!(["hive.dwd.work", "hive.dwd.next"].map(|name| is_live(&server, name)), [false; 2]);
    assert_eq!(
        server.query(
            "derivations",
            json!({ "id": server.id("hive.dwd.sale.net") }),
            "steps { expression } filters { expression } sources { name }"
        ),
        json!([{ "steps": [{ "expression": "twice + 1" }, { "expression": "amount * 2" }], "filters": [{ "expression": "paid" }], "sources": [{ "name": "amount" }] }])
    );
}

#[test]
fn what_is_not_understood_is_named_and_the_rest_goes_on() {
    let (server, folder) = (start(Database::Sqlite), warehouse());
    folder.write("bad.sql", "\n\nselec 1;\ncreate table dwd.kept as select id from ods.orders");
    let report = folder.import(&server, &[]);
    assert_eq!(each(&report["problems"], "place"), ["etl/bad.sql:3"]);
    assert_eq!(sources(&server, "hive.dwd.kept.id"), ["hive.ods.orders.id"]);

    let refusal = |text: &[u8]| {
        folder.write("bad.sql", text);
        let output = run(&server, "import", &folder.path("bad.sql"), &[]);
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal(b"Dear all").contains("none of its statements was understood"));
    let chinese = encoding_rs::GB18030.encode("create table dwd.订单 (金额 int)").0;
    assert!(refusal(&chinese).contains("etl/bad.sql: it is not text in UTF-8"));
    import(&server, &folder.path("bad.sql"), &["--encoding", "gb18030", "--system", "hive"]);
    assert_eq!(columns(&server, "hive.dwd.订单"), ["金额"]);
}

#[test]
fn queries_that_only_read_raise_their_tables_in_a_search() {
    let server = start(Database::Sqlite);
    let folder = Folder::with(&[("tables.sql", "create table a.parcel (id int); create table b.parcel (id int)")]);
    for schema in ["a", "b"] {
        folder.write("reports.sql", format!("select count(*) from {schema}.parcel;").repeat(3));
        folder.import(&server, &["--dialect", "mysql"]);
        assert_eq!(server.find("parcel type:table")[0], format!("mysql.{schema}.parcel"));
    }
}

#[test]
fn scripts_find_the_system_that_has_their_tables_and_use_its_types() {
    let server = Server::start(BINARY, Database::Sqlite, &["--demo"]);
    let script = "create table ads.copy as select * from dwd_trade_order_line; alter table dwd.dwd_trade_order_line add columns (note string)";
    let before = columns(&server, "dwd.dwd_trade_order_line@warehouse");
    let report = Folder::with(&[("copy.sql", script)]).import(&server, &[]);
    assert_eq!((&report["system"], &report["problems"]), (&json!("warehouse"), &json!([])));
    assert_eq!(server.read("ads.copy@warehouse", "typeName")["typeName"], "hive_table");
    assert_eq!(columns(&server, "ads.copy@warehouse"), before);
    assert_eq!(
        sources(&server, &format!("ads.copy.{}@warehouse", before[0])),
        [format!("dwd.dwd_trade_order_line.{}@warehouse", before[0])]
    );
    assert_eq!(columns(&server, "dwd.dwd_trade_order_line@warehouse").len(), before.len() + 1);
}

#[test]
fn tables_that_two_systems_have_are_not_guessed() {
    let (server, folder) = (start(Database::Sqlite), warehouse());
    folder.import(&server, &["--system", "test"]);
    folder.import(&server, &["--system", "live"]);
    let reply = server.send(r#"{ sqlLineage(text: "select * from ods.orders") { system } }"#, json!({}));
    assert_eq!(
        failure(&reply),
        "AMBIGUOUS: both live and test have its tables; name the system with --system (system in the API)"
    );
    let given =
        json!({ "text": "create view v as select amount + 1 as more from ORDERS", "options": { "system": "live" } });
    assert_eq!(
        server.query("sqlLineage", given, "defaultNamespace tables { name isCreated entity { qualifiedName } } loads { target columns { sources { table column } } }"),
        json!({
            "defaultNamespace": "ods",
            "tables": [
                { "name": "orders", "isCreated": false, "entity": { "qualifiedName": "live.ods.orders" } },
                { "name": "v", "isCreated": true, "entity": null },
            ],
            "loads": [{ "target": 1, "columns": [{ "sources": [{ "table": 0, "column": "amount" }] }] }],
        })
    );
}

#[test]
fn f7_a_redefined_view_loses_its_old_edges_and_keeps_peoples() {
    let server = start(Database::Sqlite);
    let tables = "create table van (id int); create table bike (id int); create table drone (id int); create table fleet_sheet (id int)";
    let view =
        |other: &str| format!("create or replace view v_fleet as select id from van union all select id from {other}");
    let folder = Folder::with(&[("tables.sql", tables), ("view.sql", &view("bike"))]);
    folder.import(&server, &["--dialect", "sqlite"]);
    server.upsert_as(None, [job("by hand", &["sqlite.fleet_sheet"], &["sqlite.v_fleet"])]);
    import(&server, &Folder::with(&[("later.sql", &view("drone"))]).path("later.sql"), &[]);
    assert_eq!(sources(&server, "sqlite.v_fleet"), ["sqlite.drone", "sqlite.fleet_sheet", "sqlite.van"]);
    assert_eq!(sources(&server, "sqlite.v_fleet.id"), ["sqlite.drone.id", "sqlite.van.id"]);
}

#[test]
fn f11_separators_inside_names_make_distinct_tables() {
    let server = start(Database::Sqlite);
    let tables = [
        (r#""north,south""#, "north,south", "db.public.north,south"),
        (r#""rate:2030""#, "rate:2030", "db.public.rate:2030"),
        (r#""运单 明细""#, "运单 明细", "db.public.运单 明细"),
        (r#"a."b.c""#, "b.c", r#"db.a."b.c""#),
        (r#""a.b".c"#, "c", r#"db."a.b".c"#),
    ];
    let statements = tables
        .iter()
        .enumerate()
        .map(|(n, (sql, ..))| format!("create table {sql} (id int); create view v{n} as select * from {sql};"));
    let (folder, flags) =
        (Folder::with(&[("all.sql", &String::from_iter(statements))]), ["--dialect", "postgres", "--system", "db"]);
    folder.import(&server, &flags);
    for (n, (_, name, qualified_name)) in tables.iter().enumerate() {
        assert_eq!(server.read(qualified_name, "name")["name"], *name);
        assert_eq!(sources(&server, &format!("db.public.v{n}.id")), [format!("{qualified_name}.id")]);
    }
    assert_eq!(changes(&folder.import(&server, &flags)), [0, 0, 0]);
}

#[test]
fn f12_letter_case_counts_as_the_dialect_says() {
    let server = start(Database::Sqlite);
    Folder::with(&[("t.sql", "create table Depot (PostCode text)")]).import(&server, &["--dialect", "sqlite"]);
    Folder::with(&[("v.sql", "CREATE VIEW v AS SELECT postcode AS pc FROM DEPOT")])
        .import(&server, &["--dialect", "sqlite"]);
    assert_eq!(sources(&server, "sqlite.v.pc"), ["sqlite.Depot.PostCode"]);
    assert_eq!(server.find("depot type:table"), ["sqlite.Depot"]);

    let flags = ["--dialect", "postgres", "--system", "pg"];
    Folder::with(&[("t.sql", r#"create table "Depot" (id int); create table depot (id int)"#)]).import(&server, &flags);
    Folder::with(&[("v.sql", r#"create view v as select * from "Depot""#)]).import(&server, &flags);
    assert_eq!(sources(&server, "pg.public.v"), ["pg.public.Depot"]);
    assert!(is_live(&server, "pg.public.depot"));
}

#[test]
fn pagila_and_sakila_give_their_counts_with_no_flags() {
    let Some(data) = shared("data/sql") else { return };
    let expected = [
        ("pagila", "postgres", [15, 7, 7, 1, 87, 42, 44, 36, 43]),
        ("sakila", "mysql", [16, 0, 7, 0, 89, 0, 42, 22, 37]),
    ];
    for (folder, system, counts) in expected {
        let server = start(Database::Sqlite);
        assert_eq!(import(&server, &data.join(folder), &[])["system"], system);
        assert_eq!(schema_counts(&server), counts, "{folder}");
        assert_eq!(changes(&import(&server, &data.join(folder), &[])), [0, 0, 0], "{folder}");
    }
}

#[test]
fn one_file_of_a_folder_undoes_nothing_of_the_others() {
    let server = start(Database::Sqlite);
    let folder = Folder::with(&[
        ("1.up.sql", "create table t (id serial , nm text); create table old (id int)"),
        ("1.down.sql", "drop table t"),
        ("2.up.sql", "drop table if exists c; alter table t rename nm to name; alter table old rename to new"),
        ("3.up.sql", "create table c (id int)"),
    ]);
    folder.import(&server, &[]);
    let names = ["postgres.public.t.name", "postgres.public.new", "postgres.public.c"];
    let ids = names.map(|name| server.id(name));
    let report = import(&server, &folder.path("1.up.sql"), &["--prune"]);
    assert_eq!(
        each(&report["warnings"], "message"),
        ["other scripts alter public.t, so it keeps its columns; import them together"]
    );
    assert_eq!(names.map(|name| server.id(name)), ids);
    folder.import(&server, &[]);
    assert_eq!(names.map(|name| server.id(name)), ids);
    assert_eq!(columns(&server, "postgres.public.t"), ["id", "name"]);
    assert!(!is_live(&server, "postgres.public.old"));
}

#[test]
fn a_typo_keeps_the_lineage_that_was_there_and_a_script_keeps_its_system() {
    let (server, folder) = (start(Database::Sqlite), warehouse());
    folder.import(&server, &["--system", "lake"]);
    folder.write("dwd/sale.hql", SALE.replace("select id", "selec id"));
    folder.write("ads/report.sql", REPORT.replace("select *", "select * * *"));
    assert_eq!(folder.import(&server, &[])["invalid"], 2);
    assert_eq!(sources(&server, "lake.dwd.sale.net"), ["lake.ods.orders.amount"]);
    assert_eq!(sources(&server, "lake.ads.report.net"), ["lake.dwd.sale.net"]);

    let emptied = Folder::with(&[("ads/report.sql", "select 1")]).import(&server, &[]);
    assert!(
        each(&emptied["warnings"], "message")
            .contains(&"lake.ads.report goes, since its script no longer states it".into()),
        "{emptied}"
    );
}

/// Tables, partitions, views and materialized views; the columns of the first, the second and the last two; foreign keys;
/// and edges into views.
pub fn schema_counts(server: &Server) -> [usize; 9] {
    let selection = "nodes { qualifiedName attributes { name json } children { totalCount } }";
    let found = server.query("search", json!({ "filter": { "types": ["generic_table"] }, "first": 100 }), selection);
    let attribute = |table: &Value, name: &str| {
        table["attributes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["name"] == name)
            .map_or(Value::Null, |one| one["json"].clone())
    };
    let tables = found["nodes"].as_array().unwrap();
    let of = |kinds: &[&str]| {
        Vec::from_iter(tables.iter().filter(|table| kinds.iter().any(|kind| attribute(table, "tableType") == *kind)))
    };
    let width =
        |kinds: &[&str]| of(kinds).iter().map(|table| table["children"]["totalCount"].as_u64().unwrap() as usize).sum();
    let views = ["VIEW", "MATERIALIZED VIEW"];
    let foreign_keys = tables.iter().map(|table| attribute(table, "foreignKeys").as_array().map_or(0, Vec::len)).sum();
    let edges = of(&views).iter().map(|view| sources(server, view["qualifiedName"].as_str().unwrap()).len()).sum();
    let [plain, partitions, ordinary, materialized] =
        ["TABLE", "PARTITION", views[0], views[1]].map(|kind| of(&[kind]).len());
    assert_eq!(tables.len(), plain + partitions + ordinary + materialized, "there is no other table");
    [
        plain,
        partitions,
        ordinary,
        materialized,
        width(&["TABLE"]),
        width(&["PARTITION"]),
        width(&views),
        foreign_keys,
        edges,
    ]
}

#[test]
fn tpcds_queries_find_the_tables_of_their_own_folder_and_not_their_namesakes() {
    let Some(data) = shared("data/sql") else { return };
    let server = start(Database::Sqlite);
    import(&server, &data.join("pagila"), &[]);
    let report = import(&server, &data.join("tpcds"), &[]);
    assert_eq!((&report["system"], &report["problems"]), (&json!("hive"), &json!([])));
    assert!(report["byType"].as_array().unwrap().contains(&json!({ "typeName": "generic_sql_query", "count": 103 })));
}
