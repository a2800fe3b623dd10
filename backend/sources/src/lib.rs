//! Reads what other systems hold, without changing them. It knows nothing of the catalog.

mod address;
mod listing;
mod mysql;
mod postgres;
mod sqlite;

use std::time::Duration;

pub use address::{Address, Place};
use futures_util::future::BoxFuture;
use gazetteer_model::{ErrorCode, Fault, say};
pub use listing::*;

const CONNECTING: Duration = Duration::from_secs(10);
const LISTING: Duration = Duration::from_secs(10 * 60);

/// A kind of system. `docs/sources.md` says how to add one.
trait Source: Sync {
    /// What its addresses start with.
    fn schemes(&self) -> &'static [&'static str];

    /// None for a kind whose addresses name a file.
    fn usual_port(&self) -> Option<u16>;

    /// An error means that nothing may be concluded. What was seen only in part says so in its [`Look`].
    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>>;
}

const SOURCES: [&dyn Source; 3] = [&postgres::Postgres, &mysql::MySql, &sqlite::Sqlite];

/// How much to look at.
#[derive(Debug, Clone)]
pub enum Scope {
    /// The schemas, without their tables.
    Names,
    /// All of them, if it is empty.
    Schemas(Vec<String>),
    Table {
        schema: Option<String>,
        name: String,
    },
}

impl Scope {
    /// Empty when it takes all.
    fn chosen(&self) -> &[String] {
        match self {
            Self::Names => &[],
            Self::Schemas(names) => names,
            Self::Table { schema, .. } => schema.as_slice(),
        }
    }

    fn takes(&self, schema: &str) -> bool {
        self.chosen().is_empty() || self.chosen().iter().any(|name| name == schema)
    }

    fn table(&self) -> Option<&str> {
        if let Self::Table { name, .. } = self { Some(name) } else { None }
    }
}

pub async fn list(address: &Address, scope: &Scope) -> Result<Listing, Fault> {
    let mut listing = within(LISTING, address.source.list(address, scope)).await?;
    listing.system = address.system_name();
    listing.only_table = scope.table().map(str::to_owned);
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

/// Drivers' messages name the user and the database, and never the password.
fn failure(error: sqlx::Error) -> Fault {
    let Some(refusal) = error.as_database_error() else {
        return Fault::new(
            ErrorCode::Unavailable,
            say!("it could not be reached, or hung up ({error}); check the address, and that it is running"),
        );
    };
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
        _ => Fault::new(ErrorCode::Unavailable, say!("it failed ({message}); try again")),
    }
}

fn unless_blank(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}
