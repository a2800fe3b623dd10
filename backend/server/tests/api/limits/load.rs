//! The limits on requests at work and on their bodies are tried in `operating/overload.rs`.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use gazetteer_testing::Peer;

use super::*;
use crate::operating::begin_post;

#[test]
fn a_client_that_trickles_or_does_not_read_is_dropped() {
    let trial = Trial::start(CAP, &["--client-timeout-seconds", "1"]);
    // No pause is long enough to count as a stall.
    let mut slow = begin_post(&trial.server, KIB);
    slow.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    let mut status = [0; 12];
    (0..KIB - 1).find(|_| slow.write_all(b" ").and_then(|()| slow.read_exact(&mut status)).is_ok()).unwrap();
    assert_eq!(&status, b"HTTP/1.1 408");

    if cfg!(target_os = "linux") {
        let id = trial.upsert([asset("Process", "long").with("description", text(MIB))])[0]["id"].clone();
        let copies = joined(16, " ", |name| format!("{name}: description"));
        let body = json!({ "query": format!("{{ entity(id: {id}) {{ {copies} }} }}") }).to_string();
        let mut deaf = begin_post(&trial.server, body.len());
        deaf.write_all(body.as_bytes()).unwrap();
        deaf.read_exact(&mut status).unwrap();
        // Once the server has let go, what is sent to it is refused.
        eventually(|| deaf.write_all(b" ").err());
    }
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_number_of_connections() {
    if !may_be_large() {
        return;
    }
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::start(BINARY, Database::Sqlite, &["--client-timeout-seconds", "600"]);
    let answered = |connection: &mut TcpStream| connection.read_exact(&mut [0]).is_ok();
    let asking = || {
        let mut connection = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        connection.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
        connection.write_all(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n").unwrap();
        connection
    };
    let mut open = vec![asking()];
    while answered(open.last_mut().unwrap()) && open.len() <= 10_000 {
        open.push(asking());
    }
    // The tests' own client may hold one.
    assert!((10_000..=10_001).contains(&open.len()), "{} were taken", open.len() - 1);
    assert!(!answered(open.last_mut().unwrap()) && memory::take_peak(server.process_id()) < CAP);
    open.remove(0);
    assert!(answered(open.last_mut().unwrap()));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_waits_for_the_database() {
    let Some(peer) = may_be_large().then(Peer::postgres).flatten() else { return };
    let trial = Trial::start(CAP, &["--database-url", &peer.url()]);
    let (client, lock): (&Client, _) = (&trial, peer.hold("begin; lock table saved_search"));
    let ask = || failure(&client.send("{ savedSearches { id } }", json!({})));
    let (holders, late) = std::thread::scope(|scope| {
        let holders = [(); 16].map(|()| scope.spawn(ask));
        sleep(Duration::from_secs(5));
        let late = ask();
        (holders.map(|holder| holder.join().unwrap()), late)
    });
    assert!(
        late.starts_with("UNAVAILABLE") && holders.iter().all(|told| told.starts_with("UNAVAILABLE")),
        "{late} {holders:?}"
    );
    drop(lock);
    eventually(|| trial.graphql("{ savedSearches { id } }").ok());
}
