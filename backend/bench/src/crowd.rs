//! Many clients at once.

use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gazetteer_testing::Server;
use serde_json::{Value, json};

use crate::calls::{LINEAGE, STRIDE, TABLE, UPDATE, id_of};
use crate::measure::{figure, timed};
use crate::warehouse::{WORDS, Warehouse};

const WRITERS: usize = 32;
const READERS: usize = 100;
const IMPORTED_TABLES: usize = 15_000;
const LENGTH: Duration = Duration::from_secs(15);

/// Each client makes one call after another. No two calls get the same number.
fn run(what: &str, clients: usize, call: impl Fn(usize) + Sync) {
    let (began, next) = (Instant::now(), AtomicUsize::new(0));
    let client = || {
        let one = || (began.elapsed() < LENGTH).then(|| timed(|| call(next.fetch_add(1, Relaxed))).1);
        Vec::from_iter(std::iter::from_fn(one))
    };
    let mut times = std::thread::scope(|scope| {
        let all = Vec::from_iter((0..clients).map(|_| scope.spawn(client)));
        Vec::from_iter(all.into_iter().flat_map(|client| client.join().expect("no request failed")))
    });
    times.sort_unstable();
    let rate = times.len() as f64 / began.elapsed().as_secs_f64();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
    figure(what, format!("{rate:.0} requests/s   p50 {median:.1} ms   p99 {slow:.1} ms"));
}

pub fn writers(server: &Server, warehouse: &Warehouse) {
    run(&format!("{WRITERS} clients update one table each time"), WRITERS, |call| {
        server.change(
            UPDATE,
            json!({ "name": warehouse.table(call % 5, call * STRIDE), "values": { "rowCount": call } }),
        );
    });
}

/// Of ten requests, six read a table, three walk its lineage, and one searches.
pub fn readers_beside_an_import(server: &Server, warehouse: &Warehouse) {
    let starts = Vec::from_iter((0..100).map(|number| id_of(server, &warehouse.table(4, number * STRIDE))));
    let search =
        "query ($text: String) { search(text: $text, first: 20) { totalCount nodes { id name description } } }";
    let read = |call: usize| {
        let table = warehouse.table(call / 10 % 5, call * STRIDE);
        drop(match call % 10 {
            0 => server.ask(search, json!({ "text": format!("{} {}", WORDS[call / 10 % 18], call * STRIDE % 1_000) })),
            1..=3 => server.ask(LINEAGE, json!({ "id": starts[call / 10 % starts.len()], "direction": "UPSTREAM" })),
            _ => server.ask(TABLE, json!({ "name": table })),
        })
    };
    run(&format!("{READERS} readers"), READERS, read);

    let folder = tempfile::tempdir().expect("a folder is made");
    let file = folder.path().join("more.listing.json");
    std::fs::write(&file, listing().to_string()).expect("it is written");
    let cursor = || server.ask("{ latestCursor }", json!({}));
    let before = cursor();
    let mut import = server.client_command("import").arg(&file).stdout(Stdio::null()).spawn().expect("it runs");
    let mut is_running = || import.try_wait().is_ok_and(|status| status.is_none());
    while cursor() == before && is_running() {
        std::thread::sleep(Duration::from_millis(100));
    }
    run("the same, while an import writes", READERS, read);
    assert!(is_running(), "the import ended too soon");
    assert!(import.wait().is_ok_and(|status| status.success()));
}

/// What a crawl of another database would send.
fn listing() -> Value {
    let columns = Value::from_iter((0..20).map(|number| json!({ "name": format!("c{number}"), "dataType": "text" })));
    let tables = Value::from_iter(
        (0..IMPORTED_TABLES).map(|number| json!({ "name": format!("t{number}"), "kind": "table", "columns": columns })),
    );
    json!({ "system": "more", "platform": "postgresql", "namespaces": [{ "name": "public", "tables": tables }] })
}
