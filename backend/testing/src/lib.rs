//! What tests and benchmarks share: real files from outside the repository, real databases and the real binary.

mod broker;
mod crashes;
mod database;
mod kafka;
mod own_postgres;
mod peers;
mod server;
pub mod thrift;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use broker::Broker;
pub use crashes::{Survived, survive_crashes};
pub use database::Database;
pub use kafka::Kafka;
pub use own_postgres::OwnPostgres;
pub use peers::{Peer, Session, peer, spark_sql, spark_sql_with};
pub use server::{Client, PASSWORD, Server};

/// A file or folder under `../shared`, beside the repository. Without that folder the test is named as left out;
/// in CI it fails.
pub fn shared(path: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    if folder.is_dir() { Some(folder.join(path)) } else { left_out(&format!("../shared/{path} is absent")) }
}

/// Names the test as not run; in CI it fails.
pub fn left_out<T>(why: &str) -> Option<T> {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{test} cannot run: {why}");
    // Written past the test harness, which would swallow the output of a test that passes.
    writeln!(std::io::stderr(), "\n!!! NOT RUN: {test}, because {why}").expect("standard error is open");
    None
}
