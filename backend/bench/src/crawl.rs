//! A crawl of a large PostgreSQL database.

use gazetteer_testing::Peer;
use serde_json::Value;

use crate::Options;
use crate::measure::{figure, heading, memory, timed};

const TABLES: usize = 10_000;
const COLUMNS: usize = 20;

pub fn postgres(options: &Options) {
    let Some(peer) = Peer::postgres() else { return };
    heading(&format!("{TABLES} PostgreSQL tables of {COLUMNS} columns, through `gazetteer import`"));
    let columns = String::from_iter(
        (1..COLUMNS).map(|number| format!(", c{number} {}", ["bigint", "varchar(40)", "date"][number % 3])),
    );
    let table = |number: usize| {
        let name = format!("s{}.t{number}", number % 20);
        format!("create table {name} (id int not null{columns}); comment on table {name} is 'Table {number}';\n")
    };
    let schemas = String::from_iter((0..20).map(|number| format!("create schema s{number};")));
    peer.run(&format!("set synchronous_commit = off; {schemas}{}", String::from_iter((0..TABLES).map(table))));
    let server = options.start();
    for what in ["crawled and searchable", "the same again"] {
        let (report, took) = timed(|| {
            let output =
                server.client_command("import").args(["--json", &peer.url()]).output().expect("the command runs");
            assert!(output.status.success());
            crate::search::with_facets(&server, "t9999");
            serde_json::from_slice::<Value>(&output.stdout).expect("it prints JSON")
        });
        figure(what, format!("{:.1} s; {} new, {} updated", took.as_secs_f64(), report["created"], report["updated"]));
    }
    memory("memory", &server);
}
