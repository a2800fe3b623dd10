//! `gazetteer import ADDRESS`, against real databases. Those that are ignored run in `make test-clients`.

use gazetteer_testing::Peer;

use crate::scripts::*;
use crate::sql_import::schema_counts;
use crate::support::*;

/// Into the system `db`. The report, whether it failed or not.
#[track_caller]
pub fn try_crawl(server: &Server, address: &str, flags: &[&str]) -> Value {
    let output = run(server, "import", address.as_ref(), &[flags, &["--json", "--system", "db"]].concat());
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.success(), report["stage"] == "DONE");
    report
}

#[track_caller]
pub fn crawl(server: &Server, address: &str) -> Value {
    let report = try_crawl(server, address, &[]);
    assert_eq!(report["failure"], Value::Null);
    report
}

pub fn why(report: &Value) -> &str {
    report["failure"]["message"].as_str().unwrap_or("it did not fail")
}

pub fn values(server: &Server, qualified_name: &str) -> Value {
    let all = server.read(qualified_name, "attributes { name json }")["attributes"].take();
    all.as_array().unwrap().iter().map(|one| (one["name"].as_str().unwrap(), one["json"].clone())).collect()
}

/// Each column with its type, and its fields in brackets.
pub fn outline(server: &Server, table: &str) -> String {
    let columns = server.read(table, "children { nodes { name qualifiedName dataType } }")["children"]["nodes"].take();
    let one = |column: &Value| {
        let [name, full, data_type] =
            ["name", "qualifiedName", "dataType"].map(|field| column[field].as_str().unwrap());
        format!("{name} {data_type} ({})", outline(server, full)).replace(" ()", "")
    };
    Vec::from_iter(columns.as_array().unwrap().iter().map(one)).join(", ")
}

/// A database with the script run, and the start of its qualified names.
pub fn postgres_with(script: &str) -> Option<(Peer, String)> {
    let peer = Peer::postgres()?;
    peer.run(script);
    let prefix = format!("db.{}", peer.database());
    Some((peer, prefix))
}

fn last_change(server: &Server) -> Value {
    server.query("changes", json!({ "first": 1 }), "edges { cursor }")
}

on_both_databases!(pagila_gives_its_counts_and_a_second_crawl_writes_nothing);
fn pagila_gives_its_counts_and_a_second_crawl_writes_nothing(database: Database) {
    let Some(file) = shared("data/sql/pagila/pagila-schema.sql") else { return };
    let Some((peer, db)) =
        postgres_with(&std::fs::read_to_string(file).unwrap().replace("TO postgres", "TO CURRENT_USER"))
    else {
        return;
    };
    let server = start(database);
    crawl(&server, &peer.url());
    assert_eq!(schema_counts(&server), [15, 7, 7, 1, 87, 42, 44, 36, 43]);
    let names = ["first_name", "last_name"].map(|column| format!("{db}.public.customer.{column}"));
    assert_eq!(sources(&server, &format!("{db}.public.customer_list.name")), names);
    let before = last_change(&server);
    assert_eq!(changes(&crawl(&server, &peer.url())), [0, 0, 0]);
    assert_eq!(last_change(&server), before);
}

#[test]
#[ignore = "make test-clients"]
fn sakila_gives_its_counts_and_a_second_crawl_writes_nothing() {
    let (Some(file), Some(peer)) = (shared("data/sql/sakila/mysql-sakila-schema.sql"), Peer::mariadb()) else { return };
    peer.run(&std::fs::read_to_string(file).unwrap());
    let (server, address) = (start(Database::Sqlite), peer.url() + "/sakila");
    crawl(&server, &address);
    assert_eq!(schema_counts(&server), [16, 0, 7, 0, 89, 0, 42, 22, 37]);
    assert_eq!(sources(&server, "db.sakila.customer_list.zip code"), ["db.sakila.address.postal_code"]);
    assert_eq!(changes(&crawl(&server, &address)), [0, 0, 0]);
}

#[test]
fn f6_peoples_edits_survive_and_what_comes_back_is_itself() {
    let table = "create type spot as (lat real, lon real); create table other (id int);";
    let route = |km: &str, eta: &str| {
        format!(
            "create table if not exists route (km int primary key, eta time, stops spot[]);
                 comment on column route.km is '{km}'; comment on column route.eta is '{eta}';"
        )
    };
    let Some((peer, db)) = postgres_with(&(table.to_owned() + &route("distance", "arrival"))) else { return };
    let (server, km) = (start(Database::Sqlite), format!("{db}.public.route.km"));
    crawl(&server, &peer.url());
    assert_eq!(columns(&server, &format!("{db}.public.route.stops")), ["lat", "lon"]);
    server.edit(&km, json!({ "description": "Road distance, depot to door" }));
    peer.run(&route("dist", "planned arrival"));
    crawl(&server, &peer.url());
    let edited = server.read(&km, "id description");
    assert_eq!(edited["description"], "Road distance, depot to door");
    assert!(
        server.read(&km, "attributes { json }")["attributes"].as_array().unwrap().contains(&json!({ "json": "dist" }))
    );
    assert_eq!(server.read(&format!("{db}.public.route.eta"), "description")["description"], "planned arrival");
    assert_eq!(changes(&crawl(&server, &peer.url())), [0, 0, 0]);

    peer.run("drop table route");
    assert_eq!(each(&crawl(&server, &peer.url())["schemaChanges"], "kind"), ["REMOVED"]);
    assert!(!is_live(&server, &km));
    peer.run(&route("dist", "planned arrival"));
    crawl(&server, &peer.url());
    assert_eq!(server.read(&km, "id description"), edited);
}

#[test]
fn f7_a_redefined_view_has_only_its_present_sources_and_peoples() {
    let tables =
        String::from_iter(["van", "bike", "drone", "fleet_sheet"].map(|name| format!("create table {name} (id int);")));
    let view =
        |other: &str| format!("create or replace view v_fleet as select id from van union all select id from {other};");
    let Some((peer, db)) = postgres_with(&(tables + &view("bike"))) else { return };
    let (server, name) = (start(Database::Sqlite), |name: &str| format!("{db}.public.{name}"));
    crawl(&server, &peer.url());
    server.upsert_as(None, [job("by hand", &[&name("fleet_sheet")], &[&name("v_fleet")])]);
    peer.run(&view("drone"));
    crawl(&server, &peer.url());
    assert_eq!(sources(&server, &name("v_fleet")), ["drone", "fleet_sheet", "van"].map(name));
    assert_eq!(sources(&server, &name("v_fleet.id")), ["drone.id", "van.id"].map(name));
}

pub const NORTH_AND_SOUTH: &str = "create schema north; create schema south;
    create table north.a (id int); create table north.b (id int); create table north.c (id int);
    create table south.a (id int); create table south.b (id int); create view south.c as select id from south.a;";

#[test]
fn f8_a_schema_that_cannot_be_listed_loses_nothing() {
    let Some((peer, db)) = postgres_with(NORTH_AND_SOUTH) else { return };
    let server = start(Database::Sqlite);
    crawl(&server, &peer.url());
    peer.run("drop table north.c; drop table south.b");
    let _lock = peer.hold("begin; lock table south.a");
    let report = try_crawl(&server, &peer.url(), &[]);
    assert!(why(&report).contains("partly failed: south could not be listed"), "{report}");
    assert_eq!(each(&report["problems"], "place"), ["south"]);
    assert_eq!(
        ["north.b", "north.c", "south.b"].map(|name| is_live(&server, &format!("{db}.{name}"))),
        [true, false, true]
    );
    assert_eq!(sources(&server, &format!("{db}.south.c.id")), [format!("{db}.south.a.id")]);
}

#[test]
fn f11_and_f12_names_are_kept_exactly() {
    let tables =
        [r#""north,south""#, r#""rate:2030""#, r#""运单 明细""#, r#"a."b.c""#, r#""a.b".c"#, r#""Depot""#, "depot"];
    let kept = [
        "public.north,south",
        "public.rate:2030",
        "public.运单 明细",
        r#"a."b.c""#,
        r#""a.b".c"#,
        "public.Depot",
        "public.depot",
    ];
    let made = tables
        .iter()
        .enumerate()
        .map(|(n, table)| format!("create table {table} (id int); create view v{n} as select * from {table};"));
    let Some((peer, db)) =
        postgres_with(&format!(r#"create schema a; create schema "a.b"; {}"#, String::from_iter(made)))
    else {
        return;
    };
    let server = start(Database::Sqlite);
    crawl(&server, &peer.url());
    for (n, name) in kept.iter().enumerate() {
        assert_eq!(sources(&server, &format!("{db}.public.v{n}.id")), [format!("{db}.{name}.id")]);
    }
    assert_eq!(changes(&crawl(&server, &peer.url())), [0, 0, 0]);
}

#[test]
fn f12_a_sqlite_file_ignores_case_and_a_broken_view_fails_alone() {
    let (server, folder) = (start(Database::Sqlite), Folder::with(&[("notes.db", "not a database")]));
    let script = "create table Depot (PostCode text primary key); create table van (home references DEPOT);
        create view v as select postcode as pc from DEPOT; create view broken as select x from gone";
    run_in_sqlite(&folder.path("车队.sqlite"), script);
    import(&server, &folder.path("车队.sqlite"), &[]);
    assert_eq!(sources(&server, "车队.v.pc"), ["车队.Depot.PostCode"]);
    assert_eq!(sorted(server.find("type:table")), ["车队.Depot", "车队.broken", "车队.v", "车队.van"]);
    assert!(
        why(&try_crawl(&server, folder.path("notes.db").to_str().unwrap(), &[])).contains("file is not a database")
    );
}

#[test]
fn a_run_that_would_delete_much_stops_and_asks() {
    let tables = String::from_iter((0..8).map(|number| format!("create table old.t{number} (id int);")));
    let Some((peer, db)) = postgres_with(&format!("create schema old; {tables} create table kept (id int);")) else {
        return;
    };
    let server = start(Database::Sqlite);
    crawl(&server, &peer.url());
    peer.run("drop schema old cascade; alter table kept add column note text");
    assert_eq!(changes(&try_crawl(&server, &peer.url(), &["--schema", "public", "--dry-run"]))[2], 0);
    assert!(why(&try_crawl(&server, &peer.url(), &[])).contains("it would delete 8 of the source's 9 tables"));
    assert_eq!(columns(&server, &format!("{db}.public.kept")), ["id"]);
    try_crawl(&server, &peer.url(), &["--allow-deletes"]);
    assert_eq!(
        ["old", "old.t0", "public.kept.note"].map(|name| is_live(&server, &format!("{db}.{name}"))),
        [false, false, true]
    );
}

/// Waits until a crawl of the database is held up by a lock, and returns its process.
pub fn blocked_crawl(peer: &Peer) -> String {
    let waiting = "select pid from pg_stat_activity where datname = current_database() and application_name = 'gazetteer' and wait_event_type = 'Lock'";
    eventually(|| Some(peer.run(waiting)).filter(|pid| !pid.is_empty()))
}

#[test]
fn a_source_that_dies_in_mid_run_changes_nothing() {
    let Some((peer, _)) = postgres_with(NORTH_AND_SOUTH) else { return };
    let server = start(Database::Sqlite);
    crawl(&server, &peer.url());
    peer.run("drop table north.c");
    let (before, _lock) = (last_change(&server), peer.hold("begin; lock table south.a"));
    let report = std::thread::scope(|scope| {
        scope.spawn(|| peer.run(&format!("select pg_terminate_backend({})", blocked_crawl(&peer))));
        try_crawl(&server, &peer.url(), &[])
    });
    assert!(why(&report).contains("terminating connection"), "{report}");
    assert_eq!(last_change(&server), before);
}

/// A user who must give the password `s3cret/字`, and may use the schemas.
pub fn postgres_reader(peer: &Peer, schemas: &str) -> String {
    let user = format!("reader_{}", peer.database());
    peer.run(&format!(
        "create user {user} password 's3cret/字' in role with_password; grant usage on schema {schemas} to {user}"
    ));
    user
}

#[test]
#[ignore = "make test-clients"]
fn postgres_users_need_their_password_and_show_only_their_schemas() {
    let Some((peer, db)) = postgres_with(NORTH_AND_SOUTH) else { return };
    let (server, user) = (start(Database::Sqlite), postgres_reader(&peer, "north"));
    let report = try_crawl(&server, &peer.url_as(&user, "hunter2"), &[]);
    assert!(
        why(&report).contains("check the user and the password") && !report.to_string().contains("hunter2"),
        "{report}"
    );
    let address = peer.url_as(&user, "s3cret/字");
    assert_eq!(
        each(&crawl(&server, &address)["warnings"], "message"),
        ["the user may not read south, so it was left out"]
    );
    assert_eq!(["north.a", "south"].map(|name| is_live(&server, &format!("{db}.{name}"))), [true, false]);

    peer.run(&format!("revoke usage on schema north from {user}"));
    assert!(why(&try_crawl(&server, &address, &[])).contains("partly failed: north"));
    assert!(is_live(&server, &format!("{db}.north.a")));
}

#[test]
#[ignore = "make test-clients"]
fn what_a_mariadb_users_rights_hide_is_not_deleted() {
    let Some(peer) = Peer::mariadb() else { return };
    let tables = ["east.a", "east.b", "east.c", "west.a", "west.b", "far.a"]
        .map(|name| format!("create table {name} (id int comment '编号', note text);"));
    peer.run(&format!(
        "create database east; create database west; create database far; {} create user reader identified by 's3cret/字';
         grant select on east.* to reader; grant select on west.* to reader; grant select on far.* to reader;",
        tables.concat()
    ));
    let (server, address) = (start(Database::Sqlite), peer.url_as("reader", "s3cret/字"));
    assert!(
        why(&try_crawl(&server, &peer.url_as("reader", "hunter2"), &[])).contains("check the user and the password")
    );
    crawl(&server, &address);
    assert_eq!(server.read("db.east.a.id", "description")["description"], "编号");

    peer.run("drop table east.c; revoke select on west.* from reader; grant select (id) on west.a to reader; revoke select on far.* from reader;");
    let report = try_crawl(&server, &address, &[]);
    assert_eq!(each(&report["problems"], "place"), ["far"]);
    assert_eq!(
        ["east.c", "west.a.note", "west.b", "far.a"].map(|name| is_live(&server, &format!("db.{name}"))),
        [false, true, true, true]
    );
}

#[test]
fn what_people_renamed_stays_itself_and_what_others_put_in_a_dropped_schema_stays() {
    let Some((peer, db)) = postgres_with(NORTH_AND_SOUTH) else { return };
    let server = start(Database::Sqlite);
    crawl(&server, &peer.url());
    let id = server.id(&format!("{db}.north.a.id"));
    for (old, new) in [("north.a.id", "key"), ("north.a", "first"), ("north", "up")] {
        server.mutate("entityRename", json!({ "entity": named(&format!("{db}.{old}")), "name": new }), "");
    }
    server.upsert_as(None, [asset("generic_table", "planned").linked("container", &[&format!("{db}.south")])]);
    peer.run("alter table north.a add note text; drop schema south cascade");
    assert_eq!(changes(&crawl(&server, &peer.url()))[0], 1);
    assert_eq!(server.id(&format!("{db}.up.first.key")), id);
    assert_eq!(columns(&server, &format!("{db}.up.first")), ["key", "note"]);
    assert_eq!(
        [format!("{db}.north"), format!("{db}.south.a"), "planned".into()].map(|name| is_live(&server, &name)),
        [false, false, true]
    );
    assert_eq!(changes(&crawl(&server, &peer.url())), [0, 0, 0]);
}

#[test]
fn a_file_keeps_its_tables_through_a_change_of_case_and_beside_its_namesakes() {
    let (server, folder) = (start(Database::Sqlite), Folder::with(&[("one/app.db", ""), ("two/app.db", "")]));
    let [one, two] = ["one/app.db", "two/app.db"].map(|path| folder.path(path).display().to_string());
    run_in_sqlite(one.as_ref(), "create table Depot (PostCode text)");
    crawl(&server, &one);
    let id = server.id("db.Depot.PostCode");
    run_in_sqlite(one.as_ref(), "drop table Depot; create table depot (postcode text)");
    assert_eq!(changes(&crawl(&server, &one)), [0, 0, 0]);
    assert!(why(&try_crawl(&server, &two, &[])).contains("one/app.db; choose another name"));
    if let Some(peer) = Peer::postgres() {
        assert!(
            why(&try_crawl(&server, &peer.url(), &["--allow-deletes"])).contains("db is sqlite; choose another name")
        );
    }
    assert_eq!(server.id("db.Depot.PostCode"), id);
}
