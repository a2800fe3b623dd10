use crate::scripts::*;
use crate::support::*;

fn warehouse() -> Server {
    let server = start(Database::Sqlite);
    let script =
        "create table ods.orders (id bigint, amount double, paid boolean, phone string, spare string) stored as orc;
        create table ods.item (id bigint, label string);
        create table dwd.item_copy (id bigint, label string);
        insert overwrite table dwd.item_copy select * from ods.item;
        create view dwd.sale as select id, amount * 0.9 as net from ods.orders where paid;
        create view ads.revenue as select sum(net) as total from dwd.sale;
        create view ads.ids as select id from dwd.sale;";
    Folder::with(&[("all.sql", script)]).import(&server, &[]);
    server.upsert([
        asset("generic_team", "Finance"),
        asset("generic_dashboard", "hive.board").linked("container", &["hive"]).linked("owners", &["Finance"]),
        job("refresh", &["hive.ads.revenue"], &["hive.board"]),
    ]);
    server
}

/// The exit status, and what was printed.
fn check(server: &Server, change: &str, flags: &[&str]) -> (i32, String) {
    let output = run(server, "impact", &Folder::with(&[("change.sql", change)]).path("change.sql"), flags);
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// The exit status, and the data that is reached. What only may break has a `?`.
fn reached(server: &Server, change: &str) -> (i32, Vec<String>) {
    let (status, printed) = check(server, change, &["--json"]);
    let report: Value = serde_json::from_str(&printed).expect(&printed);
    let affected = report["affected"].as_array().unwrap().iter().filter(|one| one["entity"]["role"] != "JOB");
    let name = |one: &Value| {
        format!(
            "{}{}",
            &one["entity"]["qualifiedName"].as_str().unwrap()[5..],
            if one["breaks"] == true { "" } else { "?" }
        )
    };
    (status, sorted(affected.map(name).collect()))
}

#[test]
fn a_change_reaches_what_uses_it_and_nothing_else() {
    let server = warehouse();
    let by_amount = ["ads.revenue", "ads.revenue.total", "board?", "dwd.sale", "dwd.sale.net"];
    let cases: [(&str, i32, &[&str]); 17] = [
        ("alter table ods.item change id id bigint after label", 1, &["dwd.item_copy"]),
        ("alter table dwd.item_copy add columns (colour string)", 1, &["dwd.item_copy?"]),
        ("alter table ods.item set schema elsewhere", 1, &["dwd.item_copy", "dwd.item_copy.id", "dwd.item_copy.label"]),
        ("drop table ods.item; create table ods.item (id bigint, label string)", 0, &[]),
        (
            "alter table ods.orders change amount gross double; create or replace view dwd.sale as select id, amount as net from ods.orders",
            1,
            &by_amount,
        ),
        ("alter table ods.orders drop column amount", 1, &by_amount),
        ("alter table ods.orders change amount gross double", 1, &by_amount),
        ("alter table ods.orders drop column paid", 1, &["ads.ids", "ads.revenue", "board", "dwd.sale"]),
        ("drop view dwd.sale", 1, &["ads.ids", "ads.ids.id", "ads.revenue", "ads.revenue.total", "board"]),
        (
            "create or replace view dwd.sale as select id from ods.orders",
            1,
            &["ads.revenue", "ads.revenue.total", "board?"],
        ),
        ("alter table ods.item add columns (colour string)", 1, &["dwd.item_copy"]),
        (
            "alter table ods.orders change amount amount string",
            0,
            &["ads.revenue.total?", "ads.revenue?", "board?", "dwd.sale.net?", "dwd.sale?"],
        ),
        ("alter table ods.orders change amount amount decimal(12,2)", 0, &[]),
        ("alter table ods.orders drop column spare", 0, &[]),
        ("alter table ods.orders add columns (note string)", 0, &[]),
        ("drop view ads.ids", 0, &[]),
        (
            "alter table ods.orders change amount gross double;
             create or replace view dwd.sale as select id, gross as net from ods.orders",
            0,
            &[],
        ),
    ];
    for (change, status, expected) in cases {
        assert_eq!(
            reached(&server, change),
            (status, expected.iter().map(|name| name.to_string()).collect()),
            "{change}"
        );
    }
    assert_eq!(reached(&server, "drop database dwd cascade").0, 1);
    assert_eq!(columns(&server, "hive.ods.orders"), ["id", "amount", "paid", "phone", "spare"]);
}

#[test]
fn a_change_that_cannot_be_checked_does_not_pass() {
    let server = warehouse();
    assert_eq!(
        check(&server, "drop table if exists ods.orders", &["--system", "hiv"]),
        (2, "error: there is no system \"hiv\"; did you mean hive?\n".into())
    );
    for (change, why) in [
        ("alter table ods.orders drop column amout", "ods.orders.amout is not known"),
        ("drop table if exists ${db}.orders", "${db}.orders is not known"),
        ("drop table ods.ordres", "ods.ordres is not known"),
        ("altr table ods.orders drop column amount", "starts with altr"),
    ] {
        let (status, printed) = check(&server, change, &[]);
        assert!(status == 2 && printed.contains(why) && printed.contains("etl/change.sql:1"), "{printed}");
    }
}

#[test]
fn it_names_owners_and_newly_exposed_tags_for_a_viewer_too() {
    let server = warehouse();
    server.define(json!([{ "name": "PII", "category": "#CLASSIFICATION" }]));
    server.mutate(
        "entitiesClassify",
        json!({ "entities": [named("hive.ods.orders.phone")], "classifications": [{ "type": "PII" }] }),
        "",
    );
    server.mutate("userCreate", json!({ "name": "ci", "password": PASSWORD, "roles": ["viewer"] }), "");
    let change = "create or replace view dwd.sale as select phone as id, amount as net, phone as `a|b` from ods.orders";
    let (status, printed) = check(&server, change, &["--user", "ci", "--format", "markdown"]);
    let link = |name: &str| format!("[{name}]({}/asset/{})", server.url, server.id(name).as_str().unwrap());
    for row in [link("hive.dwd.sale.id"), link("hive.ads.ids.id"), r"hive.dwd.sale.a\|b (new)".into()] {
        assert!(status == 0 && printed.contains(&format!("| PII | {row} |")), "{printed}");
    }
    assert_eq!(check(&server, change, &["--strict"]).0, 1);
    assert_eq!(server.find("tag:PII"), ["hive.ods.orders.phone"]);

    let (_, printed) = check(&server, "drop view ads.revenue", &[]);
    let lines = Vec::from_iter(printed.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    assert!(lines.contains(&"dashboard hive.board Finance revenue dropped".to_owned()), "{printed}");
    assert_eq!(lines.last().unwrap(), "2 things break. Read as hive, against hive.");
}

#[test]
fn a_column_that_another_sources_job_only_filters_by_is_found_in_its_sql() {
    let server = start_with_system(Database::Sqlite);
    server.upsert([table("sys.van", &["id", "retired"]), table("sys.fleet", &["id"])].concat());
    let load = asset("generic_job", "sys.load")
        .linked("container", &["sys"])
        .linked("inputs", &["sys.van"])
        .linked("outputs", &["sys.fleet"]);
    server.upsert([load.with("code", "insert into fleet select id from van where not retired")]);
    let (status, printed) = check(&server, "alter table van drop column retired", &[]);
    assert!(
        status == 1
            && printed.contains("no table of the statement has a column retired")
            && printed.contains("sys.fleet"),
        "{printed}"
    );
}
