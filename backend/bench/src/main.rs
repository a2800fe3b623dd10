//! Measures a real server over HTTP. `docs/performance.md` has the method and the present figures.

mod access;
mod browser;
mod calls;
mod crawl;
mod crowd;
mod faults;
mod feeds;
mod hooks;
mod measure;
mod metastore;
mod scenarios;
mod search;
mod shapes;
mod soak;
mod sql;
mod tags;
mod warehouse;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use gazetteer_testing::{Database, Server};

/// The product's, since its SQL library is timed in this process.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Scenario {
    /// Start-up and memory with nothing stored
    Empty,
    /// The import of a real Atlas export
    Archive,
    /// Ingest, reads, writes, search, the web app, restart and tags on a generated warehouse
    Warehouse,
    /// The same ingest and reads, and then many writers, and many readers beside an import
    Crowd,
    /// A very wide table, a very large schema, a hub, a long chain and a long history
    Shapes,
    /// One tag that reaches everything, and a cycle through everything
    Web,
    /// Lineage from SQL beside sqlglot, and the import of a folder of scripts
    Sql,
    /// A crawl of a large PostgreSQL database
    Crawl,
    /// The Hive hook's messages, through Kafka
    Hooks,
    /// OpenLineage's events over HTTP, and a real dbt project
    Feeds,
    /// Ten thousand catalogs, each used once
    Catalogs,
    /// Search under 100 policies
    Policies,
    /// The Thrift calls, beside the real metastore that scripts/with-metastore starts
    Metastore,
    /// Servers are killed, and PostgreSQL crashes, beside writers; it runs only when named
    Faults,
    /// Memory under a long mixed load; it runs only when named
    Soak,
}

#[derive(Parser)]
struct Options {
    /// The release binary to measure
    binary: PathBuf,
    /// About how many entities to generate
    #[arg(long, default_value_t = 100_000)]
    size: usize,
    /// Use the PostgreSQL server that GAZETTEER_TEST_POSTGRES names
    #[arg(long)]
    postgres: bool,
    /// Run only these
    #[arg(long, value_delimiter = ',')]
    only: Vec<Scenario>,
    /// For faults
    #[arg(long, default_value_t = 200)]
    kills: usize,
    /// For soak
    #[arg(long, default_value_t = 30)]
    minutes: u64,
    /// For faults and soak
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Options {
    fn start(&self) -> Server {
        self.start_with(&[])
    }

    fn start_with(&self, flags: &[&str]) -> Server {
        let database =
            if self.postgres { Database::postgres().expect("a PostgreSQL server is named") } else { Database::Sqlite };
        Server::start(&self.binary, database, flags)
    }
}

fn main() {
    let options = Options::parse();
    let is_usual = |one: &Scenario| options.only.is_empty() && ![Scenario::Faults, Scenario::Soak].contains(one);
    for scenario in Scenario::value_variants().iter().filter(|one| is_usual(one) || options.only.contains(one)) {
        match scenario {
            Scenario::Empty => scenarios::empty(&options),
            Scenario::Archive => scenarios::archive(&options),
            Scenario::Warehouse => scenarios::warehouse(&options),
            Scenario::Crowd => scenarios::crowd(&options),
            Scenario::Shapes => shapes::awkward(&options),
            Scenario::Web => tags::in_web(&options),
            Scenario::Crawl => crawl::postgres(&options),
            Scenario::Hooks => hooks::from_kafka(&options),
            Scenario::Feeds => {
                feeds::openlineage(&options);
                feeds::dbt(&options);
            }
            Scenario::Catalogs => access::catalogs(&options),
            Scenario::Policies => access::policies(&options),
            Scenario::Metastore => metastore::beside_hive(&options),
            Scenario::Faults => faults::crashes(&options),
            Scenario::Soak => soak::mixed(&options),
            Scenario::Sql => {
                sql::beside_sqlglot();
                sql::folder(&options);
            }
        }
    }
}
