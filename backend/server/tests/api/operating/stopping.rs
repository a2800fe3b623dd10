use gazetteer_testing::Peer;

use super::*;

#[test]
fn sigterm_ends_a_start_that_waits_for_the_database() {
    let Some(peer) = Peer::postgres() else { return };
    let mut server = Server::start(BINARY, Database::Sqlite, &["--database-url", &peer.url()]);
    server.upsert([asset("generic_system", "sys")]);
    let _lock = peer.hold("update tenant set epoch = uuid_send(gen_random_uuid()); begin; lock table seaql_migrations");
    // It notices the other history, starts again within its process, and waits there.
    assert!(failure(&server.send("{ latestCursor }", json!({}))).contains("put back to an earlier state"));
    crate::crawls::blocked_crawl(&peer);
    server.stop();
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_wait_for_a_write_that_hangs_ends_all_the_same() {
    let Some(peer) = crate::limits::may_be_large().then(Peer::postgres).flatten() else { return };
    let mut server = Server::start(BINARY, Database::Sqlite, &["--database-url", &peer.url()]);
    let (lock, mut write) = (peer.hold("begin; lock table entity in share mode"), server.post());
    let given = json!({ "entities": [asset("generic_system", "sys")] });
    write = write.json(&json!({ "query": format!("mutation {{ {} }}", call("entitiesUpsert", &given, ERRORS)) }));
    let writing = std::thread::spawn(|| write.send());
    crate::crawls::blocked_crawl(&peer);
    assert!(!server.stops_cleanly() && writing.join().unwrap().is_err());
    drop(lock);
    server.start_again();
    assert_eq!(server.read("sys", "id"), Value::Null);
    succeed(server.run_local(&["check", "--database-url", &peer.url()]));
}
