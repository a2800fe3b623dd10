//! One server under a memory cap, on which many limits are tried. Each call is a row of a table: one that fails does
//! not stop the others, and all are told at the end.

use std::cell::RefCell;
use std::panic::Location;
use std::time::Instant;

use super::*;

/// The log's position, and what is kept beside the log.
const STATE: &str = "{ latestCursor savedSearches { id } sources { id } webhooks { id } apiTokens { id } roles { name }
    groups { name } workspaces { name } users { totalCount } catalogs { totalCount } tagRules { typeName }
    followed { totalCount } hiveLocks { __typename } }";

pub struct Trial {
    pub server: Server,
    /// Of the server's resident memory, in bytes.
    pub cap: usize,
    /// The administrator's session, which outlasts a bar on passwords.
    pub token: String,
    client: Client,
    failures: RefCell<Vec<String>>,
}

fn states(message: &str, limit: usize) -> bool {
    message.split(|one: char| !one.is_ascii_digit()).any(|number| number == limit.to_string())
        || (limit.is_multiple_of(MIB) && message.contains(&format!(" {} MiB", limit / MIB)))
}

impl Trial {
    /// With the system `sys`.
    pub fn start(cap: usize, flags: &[&str]) -> Self {
        let server = Server::start(BINARY, Database::Sqlite, flags);
        let given = json!({ "name": "admin", "password": PASSWORD });
        let session = server.anonymous().mutate("signIn", given, "session { token }");
        let token = session["session"]["token"].as_str().unwrap().to_owned();
        let client = server.bearing(&token);
        client.upsert([asset("generic_system", "sys")]);
        Self { server, cap, token, client, failures: RefCell::default() }
    }

    /// One more than `limit` is refused, in a message that states it. `refusal` is the code, a colon, and words of
    /// that message.
    #[track_caller]
    pub fn past(&self, limit: usize, refusal: &str, attempt: impl FnOnce(usize) -> Outcome) {
        self.refusing(Some(limit), refusal, || attempt(limit + 1));
    }

    /// And `limit` itself is accepted.
    #[track_caller]
    pub fn edge(&self, limit: usize, refusal: &str, attempt: impl Fn(usize) -> Outcome) {
        self.past(limit, refusal, &attempt);
        self.accepts(|| attempt(limit));
    }

    /// For things that are added one by one, from the number `first` on: the one after `limit` is refused.
    #[track_caller]
    pub fn fills(&self, first: usize, limit: usize, refusal: &str, add: impl Fn(usize) -> Outcome) {
        self.accepts(|| (first..=limit).try_for_each(&add));
        self.past(limit, refusal, add);
    }

    /// For what is cut short instead of refused: of one more than `limit`, just `limit` are kept.
    #[track_caller]
    pub fn cuts(&self, limit: usize, kept_of: impl FnOnce(usize) -> usize) {
        self.row(|| match kept_of(limit + 1) {
            kept if kept == limit => Ok(()),
            kept => Err(format!("{kept} were kept")),
        });
    }

    /// For a refusal that states no limit.
    #[track_caller]
    pub fn refuses(&self, refusal: &str, attempt: impl FnOnce() -> Outcome) {
        self.refusing(None, refusal, attempt);
    }

    #[track_caller]
    pub fn accepts(&self, attempt: impl FnOnce() -> Outcome) {
        self.row(|| attempt().map_err(|told| format!("it was refused with {told}")));
    }

    #[track_caller]
    fn refusing(&self, limit: Option<usize>, refusal: &str, attempt: impl FnOnce() -> Outcome) {
        let (code, words) = refusal.split_once(": ").unwrap();
        let before = self.state();
        self.row(|| match attempt() {
            Ok(()) => Err("it was accepted".into()),
            Err(told) if !told.starts_with(code) || !told.contains(words) => Err(format!("it was told {told}")),
            Err(told) if limit.is_some_and(|limit| !states(&told, limit)) => Err(format!("no limit is in {told}")),
            Err(_) if self.state() != before => Err("something was written".into()),
            Err(_) => Ok(()),
        });
    }

    fn state(&self) -> Value {
        let reply = self.send(STATE, json!({}));
        assert_eq!(reply.get("errors"), None);
        reply
    }

    #[track_caller]
    fn row(&self, check: impl FnOnce() -> Outcome) {
        let (place, began) = (Location::caller(), Instant::now());
        let (outcome, peak) = (check(), memory::take_peak(self.server.process_id()));
        println!("{place}: {} ms, {} MiB", began.elapsed().as_millis(), peak / MIB);
        let over = (peak > self.cap).then(|| format!("the server took {} MiB, over its cap", peak / MIB));
        let told = outcome.err().into_iter().chain(over).map(|why| format!("{place}: {why:.400}"));
        self.failures.borrow_mut().extend(told);
    }
}

impl std::ops::Deref for Trial {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        let failures = self.failures.take();
        failures.iter().for_each(|failure| println!("FAILED {failure}"));
        assert!(failures.is_empty() || std::thread::panicking(), "{} of the rows failed", failures.len());
    }
}
