//! Real databases to crawl, set up through their own command-line clients.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use reqwest::Url;

use crate::Database;

/// Where one of the servers of `make test-clients` is.
pub fn peer(name: &str) -> Option<String> {
    let variable = format!("GAZETTEER_TEST_{name}");
    std::env::var(&variable)
        .ok()
        .or_else(|| crate::left_out(&format!("{variable} is not set; run `make test-clients`")))
}

/// Runs statements in a real Spark, against the metastore of `make test-clients`.
#[track_caller]
pub fn spark_sql(script: &str) -> String {
    spark_sql_with(&[], script)
}

/// The variables may name another metastore and warehouse.
#[track_caller]
pub fn spark_sql_with(variables: &[(&str, &str)], script: &str) -> String {
    let mut spark = Command::new("scripts/with-python");
    spark
        .envs(variables.iter().copied())
        .args(["--clients", "python", "peers/spark_sql.py"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    fed(spark.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the script is there"), script)
}

/// Returns what it printed.
#[track_caller]
fn fed(mut client: Child, script: &str) -> String {
    client.stdin.take().expect("it is piped").write_all(script.as_bytes()).expect("the client reads the script");
    let output = client.wait_with_output().expect("the client ends");
    assert!(output.status.success(), "the script failed");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// A database, or for MariaDB a whole server.
pub struct Peer {
    url: Url,
    _database: Option<Database>,
}

/// A client that stays connected, with its locks, until it is dropped.
pub struct Session(Child);

impl Peer {
    pub fn postgres() -> Option<Self> {
        let database = Database::postgres()?;
        Some(Self { url: database.url()?.parse().ok()?, _database: Some(database) })
    }

    pub fn mariadb() -> Option<Self> {
        Some(Self { url: peer("MARIADB")?.parse().expect("it is a URL"), _database: None })
    }

    pub fn url(&self) -> String {
        self.url.to_string()
    }

    pub fn url_as(&self, user: &str, password: &str) -> String {
        let mut url = self.url.clone();
        url.set_username(user).and_then(|()| url.set_password(Some(password))).expect("it has a host");
        url.into()
    }

    /// Empty for MariaDB.
    pub fn database(&self) -> &str {
        self.url.path().trim_matches('/')
    }

    fn client(&self) -> Child {
        let mut command = Command::new(if self.url.scheme() == "mysql" { "mariadb" } else { "psql" });
        match self.url.port().filter(|_| self.url.scheme() == "mysql") {
            Some(port) => command.args([
                "--no-defaults",
                "--host=127.0.0.1",
                "--user=root",
                "--default-character-set=utf8mb4",
                "-BNn",
                &format!("--port={port}"),
            ]),
            None => command.args(["-XqAt", "--set=ON_ERROR_STOP=1", self.url.as_str()]).env("PGCLIENTENCODING", "UTF8"),
        };
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the database's own client is installed")
    }

    /// Returns what it printed.
    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        fed(self.client(), script)
    }

    /// Returns when the script has run.
    pub fn hold(&self, script: &str) -> Session {
        let mut client = self.client();
        writeln!(client.stdin.as_mut().expect("it is piped"), "{script}; select 'held';")
            .expect("the client reads the script");
        let mut lines = BufReader::new(client.stdout.as_mut().expect("it is piped")).lines().map_while(Result::ok);
        assert!(lines.any(|line| line == "held"), "the script failed");
        Session(client)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // It closes the client's input, which ends it.
        drop(self.0.wait());
    }
}
