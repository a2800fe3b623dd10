use crate::scripts::*;
use crate::support::*;

fn view(name: &str, columns: &[&str], definition: &str) -> Vec<Value> {
    let mut entities = table(name, columns);
    entities[0] = entities[0].take().with("definition", definition);
    entities
}

fn fleet(database: Database) -> Server {
    let server = start_with_system(database);
    server.upsert(
        ["van", "bike", "drone", "fleet_sheet"]
            .into_iter()
            .flat_map(|name| table(&format!("sys.{name}"), &["id", "seats"])),
    );
    server
}

on_both_databases!(f7_a_views_text_gives_lineage_and_a_new_text_replaces_it);
fn f7_a_views_text_gives_lineage_and_a_new_text_replaces_it(database: Database) {
    let server = fleet(database);
    let crawl = |other: &str| {
        server.upsert(view("sys.v_fleet", &["id"], &format!("select id from VAN union all select id from {other}")))
    };
    crawl("bike");
    assert_eq!(sources(&server, "sys.v_fleet.id"), ["sys.bike.id", "sys.van.id"]);
    server.upsert_as(None, [job("by hand", &["sys.fleet_sheet"], &["sys.v_fleet"])]);
    crawl("drone");
    assert_eq!(sources(&server, "sys.v_fleet"), ["sys.drone", "sys.fleet_sheet", "sys.van"]);
    assert_eq!(sources(&server, "sys.v_fleet.id"), ["sys.drone.id", "sys.van.id"]);
}

#[test]
fn a_views_own_column_names_are_matched_by_place_and_unknown_tables_are_left_out() {
    let server = fleet(Database::Sqlite);
    server.upsert(view("sys.v", &["a", "b"], "select v.seats, m.x from van v, missing m"));
    assert_eq!([sources(&server, "sys.v.a"), sources(&server, "sys.v.b")], [vec!["sys.van.seats"], vec![]]);
    assert_eq!(sources(&server, "sys.v"), ["sys.van"]);
}

#[test]
fn a_jobs_sql_gives_column_lineage_until_its_source_states_some() {
    let server = fleet(Database::Sqlite);
    let load = asset("generic_job", "sys.load")
        .linked("container", &["sys"])
        .linked("inputs", &["sys.van"])
        .linked("outputs", &["sys.bike"]);
    let load = load.with("code", "insert into bike select seats, id + 1 from van where id > 0");
    server.upsert([load.clone()]);
    assert_eq!(sources(&server, "sys.bike.id"), ["sys.van.seats"]);
    assert_eq!(each(&server.upsert([load]), "outcome"), ["UNCHANGED"]);
    assert_eq!(
        server.query(
            "derivations",
            json!({ "id": server.id("sys.bike.seats") }),
            "job { name version } expression filters { expression }"
        ),
        json!([{ "job": { "name": "load", "version": 1 }, "expression": "id + 1", "filters": [{ "expression": "id > 0" }] }])
    );

    let stated = asset("generic_column_job", "sys.load.id").linked("job", &["sys.load"]);
    server.upsert([stated.linked("inputs", &["sys.van.id"]).linked("outputs", &["sys.bike.id"])]);
    assert_eq!([sources(&server, "sys.bike.id"), sources(&server, "sys.bike.seats")], [vec!["sys.van.id"], vec![]]);
}
