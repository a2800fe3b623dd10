//! A PostgreSQL server that one test has to itself, and so may crash.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Database;

const ATTENDANT: &str = r#"echo "$GAZETTEER_TEST_POSTGRES"; while read -r _; do sh -c "$GAZETTEER_TEST_POSTGRES_RESTART" && echo up || exit; done"#;

pub struct OwnPostgres {
    script: Child,
    said: BufReader<ChildStdout>,
    url: String,
}

impl OwnPostgres {
    pub fn start() -> Self {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/with-postgres"));
        command.env_remove("GAZETTEER_TEST_POSTGRES").args(["sh", "-c", ATTENDANT]);
        let mut script = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the script starts");
        let said = BufReader::new(script.stdout.take().expect("its output is piped"));
        let mut own = Self { script, said, url: String::new() };
        own.url = own.next_line();
        own
    }

    fn next_line(&mut self) -> String {
        (&mut self.said).lines().next().and_then(Result::ok).expect("PostgreSQL starts")
    }

    /// It must be dropped before this is.
    pub fn database(&self) -> Database {
        Database::on(self.url.clone())
    }

    /// It stops without a checkpoint or a word to its clients. This returns once it has recovered.
    pub fn crash(&mut self) {
        writeln!(self.script.stdin.as_ref().expect("its input is piped")).expect("the script listens");
        self.next_line();
    }
}

impl Drop for OwnPostgres {
    fn drop(&mut self) {
        // Waiting closes its input, and that ends it.
        drop(self.script.wait());
    }
}
