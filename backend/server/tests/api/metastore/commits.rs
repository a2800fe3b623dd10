//! Locks, transactions, and Iceberg's two ways to commit.

use super::*;

on_both_databases!(locks_are_fair_and_transactions_hold_them, no_commit_is_lost);

fn locks_are_fair_and_transactions_hold_them(database: Database) {
    let Served { server: _server, mut hive, .. } = serve(database);
    let asked =
        [(1, Some("trip")), (2, Some("Trip")), (3, Some("TRIP")), (1, Some("trip")), (3, Some("other")), (1, None)];
    let locks = asked.map(|(lock_type, table)| hive.ask::<LockState>("lock", lock_request(lock_type, table, 0)));
    assert_eq!(locks.each_ref().map(LockState::is_held), [true, true, false, false, true, false]);
    let holds = |hive: &mut Thrift, place: usize| {
        hive.ask::<LockState>("check_lock", fields![fields![locks[place].id]]).is_held()
    };
    locks[..2].iter().for_each(|lock| hive.run("unlock", fields![fields![lock.id]]));
    assert_eq!([holds(&mut hive, 2), holds(&mut hive, 3)], [true, false]);
    assert_eq!(hive.refused("check_lock", fields![fields![locks[0].id]]).0, 3);

    let ids = hive.ask::<Only<Vec<i64>>>("open_txns", fields![fields![2, "me", "here"]]).only;
    hive.run("unlock", fields![fields![locks[5].id]]);
    let within = [ids[0], ids[0], ids[1]].map(|id| hive.ask::<LockState>("lock", lock_request(3, Some("van"), id)));
    assert_eq!(within.each_ref().map(LockState::is_held), [true, true, false]);
    assert_eq!(hive.refused("unlock", fields![fields![within[0].id]]).0, 2);
    hive.run("abort_txn", fields![fields![ids[0]]]);
    assert!(hive.ask::<LockState>("check_lock", fields![fields![within[2].id]]).is_held());
    assert_eq!(hive.refused("commit_txn", fields![fields![ids[0]]]).0, 2);
    hive.run("commit_txn", fields![fields![ids[1]]]);
    assert_eq!(hive.refused("heartbeat", fields![fields![(), ids[1]]]).0, 2);
}

#[test]
fn a_lock_lapses_without_heartbeats() {
    let Served { server: _server, mut hive, .. } = serve_with(Database::Sqlite, &["--metastore-lease-seconds", "1"]);
    let silent: LockState = hive.ask("lock", lock_request(3, Some("trip"), 0));
    eventually(|| {
        let next: LockState = hive.ask("lock", lock_request(3, Some("trip"), 0));
        hive.run("unlock", fields![fields![next.id]]);
        next.is_held().then_some(())
    });
    assert_eq!(hive.refused("heartbeat", fields![fields![silent.id]]).0, 1);
}

/// Each commit adds one to a count. On PostgreSQL, half go through a second server.
fn no_commit_is_lost(database: Database) {
    let url = database.url();
    let Served { server: _server, mut hive, address } = serve(database);
    let mut replica =
        url.map(|url| Server::start(BINARY, Database::Sqlite, &["--database-url", &url, "--metastore-listen", "0"]));
    let addresses = [address.clone(), replica.as_mut().map_or(address, Server::next_metastore)];
    for name in ["locked", "swapped"] {
        hive.run(
            "create_table",
            fields![with_parameter(new_table(&format!("fleet.{name}"), "id int", ""), "metadata_location", "0")],
        );
    }
    let next = |hive: &mut Thrift, name: &str| {
        let table = hive.table("fleet", name);
        let count: u32 = table.parameters["metadata_location"].parse().unwrap();
        (count.to_string(), with_parameter(table, "metadata_location", &(count + 1).to_string()))
    };
    let commit_twice = |hive: &mut Thrift| {
        let id = hive.ask::<LockState>("lock", lock_request(3, Some("locked"), 0)).id;
        eventually(|| hive.ask::<LockState>("check_lock", fields![fields![id]]).is_held().then_some(()));
        let (_, table) = next(hive, "locked");
        hive.run("alter_table", fields!["fleet", "locked", table]);
        hive.run("unlock", fields![fields![id]]);
        loop {
            let (read, table) = next(hive, "swapped");
            let expected =
                context(&[("expected_parameter_key", "metadata_location"), ("expected_parameter_value", &read)]);
            match hive
                .attempt::<()>("alter_table_with_environment_context", fields!["fleet", "swapped", table, expected])
            {
                Ok(()) => break,
                Err((id, why)) => assert!(
                    id == 2
                        && why.starts_with(
                            "The table has been modified. The parameter value for key 'metadata_location' is"
                        ),
                    "{why}"
                ),
            }
        }
    };
    std::thread::scope(|scope| {
        for address in addresses.iter().cycle().take(8) {
            scope.spawn(|| {
                let mut hive = Thrift::connect(address);
                (0..4).for_each(|_| commit_twice(&mut hive));
            });
        }
    });
    assert_eq!(["locked", "swapped"].map(|name| next(&mut hive, name).0), ["32", "32"]);
}
