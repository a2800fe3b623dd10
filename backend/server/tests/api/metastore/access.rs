//! Tenants, tokens and policies at the metastore's door.

use super::*;
use crate::access::{hide, mask, user};

on_both_databases!(two_catalogs_hold_one_name_without_meeting);

fn token(admin: &Client, name: &str, roles: &[&str]) -> Value {
    user(admin, name, roles).mutate("apiTokenCreate", json!({ "name": "engine" }), "apiToken { id secret }")["apiToken"]
        .take()
}

fn two_catalogs_hold_one_name_without_meeting(database: Database) {
    let Served { mut server, mut hive, .. } = serve_with(database, &["--metastore-listen", "0=second"]);
    server.mutate("catalogCreate", json!({ "name": "second", "settings": { "isOpen": true } }), "");
    let mut second = Thrift::connect(&server.next_metastore());
    second.run("create_database", fields![fields!["fleet"]]);
    let (ours, theirs) = (create(&mut hive, "fleet.trip", "a int", ""), create(&mut second, "fleet.trip", "b int", ""));
    assert_eq!(hive.table("@second#fleet", "trip"), Table { catalog: Some("second".into()), ..theirs.clone() });
    assert_eq!(hive.table("@hive#fleet", "trip"), ours);
    assert!(second.refused("get_table", fields!["@default#fleet", "trip"]).1.contains("serves only"));
    assert!(
        [&mut hive, &mut second]
            .into_iter()
            .all(|one| one.ask::<LockState>("lock", lock_request(3, Some("trip"), 0)).is_held())
    );
    assert_eq!(server.in_catalog("second").find("type:column"), ["fleet.trip.b@primary"]);

    // Each names the other's directory as its own, and drops it.
    for (client, others) in [(&mut hive, &theirs), (&mut second, &ours)] {
        client.run("create_table", fields![Table { table_name: "thief".into(), ..others.clone() }]);
        client.run("drop_table", fields!["fleet", "thief", true]);
        assert!(directory(&others.sd).exists());
    }
    server.mutate("catalogDelete", json!({ "name": "second", "confirmation": "second" }), "");
    assert_eq!(hive.table("fleet", "trip"), ours);
}

#[test]
fn an_untrusted_client_needs_a_token_that_is_still_good() {
    let Served { server, mut hive, address } = serve_with(Database::Sqlite, &["--metastore-trust", "nobody"]);
    assert!(hive.refused("set_ugi", fields!["admin"]).1.contains("SASL PLAIN"));
    assert!(Thrift::sign_in(&address, PASSWORD).err().unwrap().contains("token is wrong"));
    let token = token(&server, "spark", &["editor"]);
    let mut hive = Thrift::sign_in(&address, token["secret"].as_str().unwrap()).unwrap();
    hive.run("set_ugi", fields!["admin"]);
    create(&mut hive, "fleet.trip", "id int", "");
    assert_eq!(server.read("fleet.trip@primary", "createdBy")["createdBy"], "spark");
    server.as_user("spark", PASSWORD).mutate("apiTokenRevoke", json!({ "id": token["id"] }), "");
    assert!(hive.refused("get_table", fields!["fleet", "trip"]).1.contains("revoked"));
}

#[test]
fn policies_hide_a_table_and_refuse_one_that_is_partly_concealed() {
    let Served { server, mut hive, address } = serve(Database::Sqlite);
    for name in ["cnrytable", "halved", "masked", "open"] {
        create(
            &mut hive,
            &format!("fleet.{name}"),
            if name == "halved" { "id int, cnrycolumn int" } else { "id int" },
            "h int",
        );
    }
    let lock: LockState = hive.ask("lock", lock_request(3, Some("cnrytable"), 0));
    hide(
        &server,
        json!({ "containers": [named("fleet.cnrytable@primary"), named("fleet.halved.cnrycolumn@primary")] }),
    );
    mask(&server, &["location"], json!({ "containers": [named("fleet.masked@primary")] }));
    // Its SQL is masked now, but it has none.
    server.upsert([job("load", &["fleet.cnrytable@primary"], &["fleet.open@primary"])]);
    user(&server, "analyst", &["editor"]);
    let mut limited = Thrift::connect(&address);
    limited.run("set_ugi", fields!["analyst"]);

    let all = texts(&["cnrytable", "halved", "masked", "open"]);
    assert_eq!(limited.ask::<Vec<String>>("get_all_tables", fields!["fleet"]), all[1..]);
    assert_eq!(
        limited.ask::<Vec<Table>>("get_table_objects_by_name", fields!["fleet", all]),
        [hive.table("fleet", "open")]
    );
    assert_eq!(
        limited.refused("get_table", fields!["fleet", "cnrytable"]),
        (2, "fleet.cnrytable table not found".into())
    );
    for (name, call) in ["halved", "masked"]
        .into_iter()
        .flat_map(|name| ["get_table", "get_fields", "get_partitions", "drop_table"].map(|call| (name, call)))
    {
        assert!(limited.refused(call, fields!["fleet", name]).1.contains("hidden or masked"), "{call} {name}");
    }
    assert!(limited.refused("drop_database", fields!["fleet", true, true]).1.contains("hidden or masked"));
    assert!(limited.refused("unlock", fields![fields![lock.id]]).1.contains("may not"));
    hive.run("set_ugi", fields!["admin"]);
    let halved = hive.table("fleet", "halved");
    hive.run("update_table_column_statistics", fields![long_figures(&halved, "cnrycolumn", [0; 4])]);
    let seen = server.as_user("analyst", PASSWORD).read("fleet.halved@primary", "attributes { json }");
    assert!(seen.to_string().contains("transient_lastDdlTime") && !seen.to_string().contains("cnry"), "{seen}");
    let sd = StorageDescriptor { cols: columns("id int"), ..halved.sd.clone() };
    hive.run("alter_table", fields!["fleet", "halved", Table { sd, ..halved }]);
    assert_eq!(limited.table("fleet", "halved").sd.cols, columns("id int"));
    assert_eq!(
        [&mut hive, &mut limited]
            .map(|one| one.ask::<Only<Vec<LockState>>>("show_locks", fields![fields![]]).only.len()),
        [1, 0]
    );
}

/// What the calls that tell nothing of a catalog begin with.
const OPEN: [&str; 13] = [
    "set_ugi",
    "flushCache",
    "get_config_value",
    "getMetaConf",
    "get_catalogs",
    "get_role",
    "list_",
    "get_privilege_set",
    "partition_name_",
    "get_foreign_keys",
    "get_unique_constraints",
    "get_default_constraints",
    "get_check_constraints",
];

#[test]
fn every_call_refuses_one_who_has_no_role_and_no_write_is_open_to_a_viewer() {
    let Served { server, mut hive, address } = serve(Database::Sqlite);
    let table = create(&mut hive, "fleet.trip", "id int", "h int");
    let (partition, figures) = (new_partition(&table, &["1"]), long_figures(&table, "id", [0; 4]));
    let function = Function { name: "f".into(), db_name: "fleet".into(), ..Function::default() };
    hive.run("add_partition", fields![partition]);
    let arguments = |call: &str| match call {
        "create_table_req" => fields![fields![table]],
        "add_partitions" => fields![vec![partition.clone()]],
        "create_function" => fields![function],
        "get_database_req" | "drop_database_req" | "get_functions_req" => fields![fields!["fleet"]],
        "alter_partitions" | "alter_partitions_with_environment_context" => fields!["fleet", "trip"],
        "heartbeat" => fields![fields![1_i64]],
        "drop_partitions_req" => fields![fields!["fleet", "trip", fields![texts(&["h=1"])]]],
        "add_partitions_req" => fields![fields!["fleet", "trip"]],
        "drop_partition_req" => fields![fields![(), "fleet", "trip", "h=1"]],
        _ if call.starts_with("create_table") => fields![table],
        _ if call.starts_with("add_partition") => fields![partition],
        _ if call == "set_aggr_stats_for" || (call.starts_with("update") && call.ends_with("_req")) => {
            fields![fields![vec![figures.clone()]]]
        }
        _ if call.starts_with("update") => fields![figures],
        _ if call.ends_with("_req") => fields![fields![(), "fleet", "trip"]],
        _ => fields!["fleet", "trip", texts(&["1"])],
    };
    let [mut roleless, mut viewer] = [("roleless", &[][..]), ("viewer", &["viewer"])].map(|(name, roles)| {
        Thrift::sign_in(&address, token(&server, name, roles)["secret"].as_str().unwrap()).unwrap()
    });
    let calls = Vec::from_iter(gazetteer_metastore::call_names());
    assert!(calls.len() >= 79);
    let is_refused = |client: &mut Thrift, call: &str| {
        client.attempt::<()>(call, arguments(call)).is_err_and(|(_, why)| why.contains("may not"))
    };
    let wrong = calls.into_iter().filter(|call| !OPEN.iter().any(|open| call.starts_with(open))).filter(|call| {
        let reads = ["get_", "fetch_", "show_"].iter().any(|start| call.starts_with(start));
        !is_refused(&mut roleless, call) || is_refused(&mut viewer, call) == reads
    });
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
    let log = server.query("securityLog", json!({ "first": 1000 }), "nodes { detail }");
    assert!(each(&log["nodes"], "detail").contains(&"metastore drop_table".to_owned()));
}
