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
    let load = load.with("code", "insert into ${db}.bike select seats, id + 1 from ${db}.van where id > 0");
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

#[test]
fn f12_a_system_of_no_known_dialect_ignores_letter_case() {
    let server = start_with_system(Database::Sqlite);
    server.upsert(
        [
            table("sys.Depot", &["PostCode"]),
            view("sys.v", &["pc"], "CREATE VIEW v AS SELECT postcode AS pc FROM DEPOT"),
        ]
        .concat(),
    );
    assert_eq!(sources(&server, "sys.v.pc"), ["sys.Depot.PostCode"]);
}

#[test]
fn a_view_in_an_atlas_export_gets_column_lineage() {
    let entity = |type_name: &str, name: &str, mut attributes: Value| {
        attributes["qualifiedName"] = format!("{name}@cl").into();
        attributes["name"] = name.rsplit('.').next().into();
        json!({ "typeName": type_name, "guid": format!("00000000-0000-7000-8000-{:012}", name.len()), "attributes": attributes })
    };
    let reference = |entity: &Value| json!({ "guid": entity["guid"], "typeName": entity["typeName"] });
    let db = entity("hive_db", "d", json!({ "clusterName": "cl" }));
    let columns = ["d.t.fare", "d.view.twice"].map(|name| entity("hive_column", name, json!({ "type": "int" })));
    let table = entity("hive_table", "d.t", json!({ "db": reference(&db), "columns": [reference(&columns[0])] }));
    let text = "select fare * 2 as twice from t";
    let view = entity(
        "hive_table",
        "d.view",
        json!({ "db": reference(&db), "columns": [reference(&columns[1])], "viewOriginalText": text }),
    );
    let referred = Value::from_iter(
        [db, table].into_iter().chain(columns).map(|one| (one["guid"].as_str().unwrap().to_owned(), one)),
    );
    let folder = Folder::with(&[("export.zip", "")]);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("export.zip")).unwrap());
    zip.start_file("entities.json", zip::write::SimpleFileOptions::default()).unwrap();
    serde_json::to_writer(&mut zip, &json!([{ "entity": view, "referredEntities": referred }])).unwrap();
    zip.finish().unwrap();
    let server = start(Database::Sqlite);
    import(&server, &folder.path("export.zip"), &[]);
    assert_eq!(sources(&server, "d.view.twice@cl"), ["d.t.fare@cl"]);
}
