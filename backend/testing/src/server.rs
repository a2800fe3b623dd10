//! The real binary, on a free loopback port, with a data folder of its own.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::time::{Duration, Instant};

use reqwest::blocking::RequestBuilder;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Database;

/// That of the user `admin`.
pub const PASSWORD: &str = "a password for tests";
const PATIENCE: Duration = Duration::from_secs(600);

/// It acts as the administrator's [`Client`].
pub struct Server {
    running: Option<(Child, BufReader<ChildStdout>)>,
    admin: Client,
    binary: PathBuf,
    flags: Vec<String>,
    folder: TempDir,
    _database: Database,
    database_url: Option<String>,
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub http: reqwest::blocking::Client,
    credentials: Option<(String, String)>,
    token: Option<String>,
}

impl Server {
    pub fn start(binary: impl Into<PathBuf>, database: Database, flags: &[&str]) -> Self {
        let mut server = Self::new(binary, database, flags);
        server.start_again();
        server
    }

    /// Another server with the same flags and PostgreSQL database. It must be dropped before this is.
    pub fn replica(&self) -> Self {
        let mut other = Self::new(&self.binary, Database::Sqlite, &[]);
        (other.flags, other.database_url) = (self.flags.clone(), self.database_url.clone());
        other.start_again();
        other
    }

    /// It is not started.
    pub fn new(binary: impl Into<PathBuf>, database: Database, flags: &[&str]) -> Self {
        let (flags, database_url) = (flags.iter().map(ToString::to_string).collect(), database.url());
        // A test of TLS checks the certificate with a client of its own.
        let http = reqwest::blocking::Client::builder()
            .no_proxy()
            .tls_danger_accept_invalid_certs(true)
            .timeout(PATIENCE)
            .build()
            .expect("a client is made");
        let admin =
            Client { url: String::new(), http, credentials: Some(("admin".into(), PASSWORD.into())), token: None };
        let folder = TempDir::new().expect("a temporary folder is made");
        Self { running: None, admin, binary: binary.into(), flags, folder, _database: database, database_url }
    }

    /// Returns when it is ready.
    pub fn start_again(&mut self) {
        self.start_under(&[]);
    }

    /// `wrapper` is a command that ends by running its further arguments.
    pub fn start_under(&mut self, wrapper: &[&str]) {
        let mut command =
            self.local_command(wrapper, &["serve", "--listen", "127.0.0.1:0", "--admin-password", PASSWORD]);
        let mut child = command.args(&self.flags).stdout(Stdio::piped()).spawn().expect("the binary starts");
        let output = BufReader::new(child.stdout.take().expect("its output is piped"));
        self.running = Some((child, output));
        self.await_start();
    }

    /// Returns when it next says that it listens, and is ready.
    pub fn await_start(&mut self) {
        self.admin.url = self.printed_after("Listening on ");
        let began = Instant::now();
        while !self.http.get(format!("{}/readyz", self.url)).send().is_ok_and(|reply| reply.status().is_success()) {
            assert!(began.elapsed() < PATIENCE, "the server never became ready");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Reads on until a line holds `start`, and returns the rest of that line.
    pub fn printed_after(&mut self, start: &str) -> String {
        let (_, output) = self.running.as_mut().expect("the server is running");
        let found = output.lines().map_while(Result::ok).find_map(|line| Some(line.split_once(start)?.1.to_owned()));
        found.unwrap_or_else(|| panic!("the server ended without printing \"{start}\""))
    }

    /// The address of its next `--metastore-listen`, as `thrift://HOST:PORT`.
    pub fn next_metastore(&mut self) -> String {
        self.printed_after("The metastore is at ")
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        if let Some((mut child, _)) = self.running.take() {
            child.kill().and_then(|()| child.wait()).expect("the server can be killed");
        }
    }

    /// Sends SIGTERM, and expects a clean exit.
    pub fn stop(&mut self) {
        assert!(self.stops_cleanly(), "the server did not stop cleanly");
    }

    /// Sends SIGTERM, and waits for the exit.
    pub fn stops_cleanly(&mut self) -> bool {
        let sent = Command::new("sh").args(["-c", "kill $0", &self.process_id().to_string()]).status();
        assert!(sent.is_ok_and(|status| status.success()));
        let (mut child, _output) = self.running.take().expect("the server is running");
        child.wait().is_ok_and(|status| status.success())
    }

    pub fn process_id(&self) -> u32 {
        self.running.as_ref().expect("the server is running").0.id()
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The binary, with none of the developer's own settings.
    pub fn command(&self) -> Command {
        self.command_under(&[])
    }

    fn command_under(&self, wrapper: &[&str]) -> Command {
        let words = Vec::from_iter(wrapper.iter().map(Path::new).chain([&*self.binary]));
        let mut command = Command::new(words[0]);
        command.args(&words[1..]);
        let settings = std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GAZETTEER_"));
        for (name, _) in settings {
            command.env_remove(name);
        }
        command
    }

    fn local_command(&self, wrapper: &[&str], arguments: &[&str]) -> Command {
        let mut command = self.command_under(wrapper);
        command.args(arguments).arg("--data-dir").arg(self.folder());
        command.args(self.database_url.iter().flat_map(|url| ["--database-url", url]));
        command
    }

    /// A command on this server's folder and database.
    pub fn run_local(&self, arguments: &[&str]) -> Output {
        self.local_command(&[], arguments).output().expect("the binary starts")
    }

    /// Returns what `gazetteer check` says of the first catalog.
    #[track_caller]
    pub fn assert_clean(&self) -> Value {
        let Output { status, stdout, stderr } = self.run_local(&["check", "--json"]);
        assert!(status.success(), "{}", String::from_utf8_lossy(&[stdout, stderr].concat()));
        serde_json::from_slice::<Value>(&stdout).expect("it is JSON")["catalogs"][0].take()
    }

    pub fn database_url(&self) -> Option<String> {
        self.database_url.clone()
    }

    /// Behind the server's back.
    pub fn run_sql(&self, script: &str) {
        let file = || format!("sqlite://{}/gazetteer.db", self.folder().display());
        crate::database::execute(&self.database_url().unwrap_or_else(file), script);
    }

    /// A client command, set up to reach this server as the administrator.
    pub fn client_command(&self, name: &str) -> Command {
        let mut command = self.command();
        command.arg(name).env("GAZETTEER_URL", &self.url).env("GAZETTEER_PASSWORD", PASSWORD);
        command
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.admin
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Client {
    pub fn as_user(&self, name: &str, password: &str) -> Self {
        Self { credentials: Some((name.into(), password.into())), token: None, ..self.clone() }
    }

    pub fn anonymous(&self) -> Self {
        Self { credentials: None, token: None, ..self.clone() }
    }

    pub fn bearing(&self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self.anonymous() }
    }

    pub fn in_catalog(&self, name: &str) -> Self {
        Self { url: format!("{}/catalogs/{name}", self.url), ..self.clone() }
    }

    pub fn post(&self) -> RequestBuilder {
        self.post_to("/graphql")
    }

    pub fn post_to(&self, path: &str) -> RequestBuilder {
        self.request("POST", path)
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let request = self.http.request(method.parse().expect("it is a method"), format!("{}{path}", self.url));
        match (&self.credentials, &self.token) {
            (Some((name, password)), _) => request.basic_auth(name, Some(password)),
            (_, Some(token)) => request.bearer_auth(token),
            _ => request,
        }
    }

    /// The whole reply, errors and all.
    pub fn send(&self, query: &str, variables: Value) -> Value {
        let reply = self.post().json(&json!({ "query": query, "variables": variables })).send();
        reply.and_then(|reply| reply.json()).unwrap_or_else(|cause| panic!("{query}: {cause:?}"))
    }

    /// The value of the query's first field. There must be no errors.
    #[track_caller]
    pub fn ask(&self, query: &str, variables: Value) -> Value {
        let mut reply = self.send(query, variables);
        assert!(reply.get("errors").is_none(), "{query}\n{:#}", reply["errors"]);
        reply["data"].as_object_mut().and_then(|data| data.values_mut().next()).expect("it has a field").take()
    }

    /// The payload of a mutation, which must succeed.
    #[track_caller]
    pub fn change(&self, mutation: &str, variables: Value) -> Value {
        let payload = self.ask(mutation, variables);
        assert_eq!(payload["userErrors"], json!([]), "{mutation}");
        payload
    }
}
