//! Reads what other systems hold, without changing them. It knows nothing of the catalog.

mod address;
mod fields;
mod files;
mod hive;
mod kafka;
mod listing;
mod mysql;
mod postgres;
mod profile;
mod scope;
mod sqlite;

use std::time::Duration;

pub use address::{Address, Place};
use address::{Form, Setting};
use futures_util::future::BoxFuture;
use gazetteer_model::{ErrorCode, Fault, Language, say};
pub use hive::hive_columns;
pub use listing::*;
pub use scope::Scope;

const CONNECTING: Duration = Duration::from_secs(10);
const LISTING: Duration = Duration::from_secs(10 * 60);

/// A kind of system. `docs/sources.md` says how to add one.
trait Source: Sync {
    /// What its addresses start with.
    fn schemes(&self) -> &'static [&'static str];

    fn form(&self) -> Form;

    /// The options that its addresses may have.
    fn settings(&self) -> &'static [Setting] {
        &[]
    }

    /// All that it reads or connects to, for the operator's rules to judge.
    fn places(&self, address: &Address) -> Result<Vec<Place>, Fault> {
        Ok(vec![address.place.clone()])
    }

    /// Whether people may choose among its namespaces.
    fn has_schemas(&self) -> bool {
        false
    }

    /// An error means that nothing may be concluded. What was seen only in part says so in its [`Look`].
    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>>;
}

const SOURCES: [&dyn Source; 7] = [
    &postgres::Postgres,
    &mysql::MySql,
    &sqlite::Sqlite,
    &hive::Metastore,
    &kafka::Kafka,
    &files::Folder,
    &files::Bucket,
];

pub async fn list(address: &Address, scope: &Scope) -> Result<Listing, Fault> {
    if scope.table().is_none() {
        address.check_choice(scope.chosen())?;
    }
    let patience = if scope.profiles() { 2 * LISTING + profile::PROFILING } else { LISTING };
    let mut listing = within(patience, address.source.list(address, scope)).await?;
    listing.system = address.system_name();
    listing.only_table = scope.table().map(str::to_owned);
    if matches!(scope, Scope::Schemas { .. }) && listing.namespaces.iter().all(|one| one.tables.is_empty()) {
        listing.warnings.push(say!("nothing was found there; check the address, and the user's rights").into());
    }
    if !scope.chosen().is_empty() {
        listing.chosen = scope.chosen().to_vec();
    }
    Ok(listing)
}

async fn within<T>(patience: Duration, work: impl Future<Output = Result<T, Fault>>) -> Result<T, Fault> {
    let late = |_| {
        let message = say!("it did not answer in {} seconds; check the address and the network", patience.as_secs());
        Fault::new(ErrorCode::Unavailable, message)
    };
    tokio::time::timeout(patience, work).await.map_err(late)?
}

/// Libraries panic on some damaged files.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Fault> + Send + 'static) -> Result<T, Fault> {
    let language = Language::current();
    let broke = |cause| Fault::new(ErrorCode::InvalidFile, say!("it could not be read ({cause})"));
    tokio::task::spawn_blocking(move || language.speak_now(work)).await.map_err(broke)?
}

/// It follows no redirect, which could lead to a host that the operator does not allow.
fn http_client() -> Result<reqwest::Client, Fault> {
    let client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
    client.connect_timeout(CONNECTING).timeout(Duration::from_secs(60)).build().map_err(unreached)
}

fn unreached(error: impl std::fmt::Display) -> Fault {
    let message = say!("it could not be reached, or hung up ({error}); check the address, and that it is running");
    Fault::new(ErrorCode::Unavailable, message)
}

/// Drivers' messages name the user and the database, and never the password.
fn failure(error: sqlx::Error) -> Fault {
    let Some(refusal) = error.as_database_error() else { return unreached(error) };
    let (state, message) = (refusal.code().unwrap_or_default(), refusal.message());
    // The classes of SQLSTATE for a refused sign-in, a wrong database, and missing rights.
    match state.get(..2) {
        Some("28") => Fault::new(
            ErrorCode::InvalidValue,
            say!("it refused the sign-in ({message}); check the user and the password"),
        ),
        Some("3D" | "42") => Fault::new(
            ErrorCode::InvalidValue,
            say!("it refused ({message}); check the database's name and the user's rights"),
        ),
        _ => failed(message),
    }
}

fn failed(message: &str) -> Fault {
    Fault::new(ErrorCode::Unavailable, say!("it failed ({message}); try again"))
}

fn unless_blank(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}
