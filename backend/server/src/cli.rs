//! The commands and their flags.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use gazetteer_sql_lineage::Dialect;

/// A metadata catalog in one binary.
///
/// Every flag is also an environment variable and a key of the settings file; they count in that order.
#[derive(Parser)]
#[command(name = "gazetteer", version)]
pub struct Cli {
    /// A TOML file of settings, such as: listen = "0.0.0.0:21000"
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// What to log: error, warn, info or debug, for all or by module
    #[arg(long, global = true, default_value = "warn", value_name = "LEVEL")]
    pub log: String,
    /// text, or json for one object on each line
    #[arg(long, global = true, value_enum, default_value = "text", ignore_case = true, hide_possible_values = true)]
    pub log_format: LogFormat,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Subcommand)]
pub enum Command {
    /// Runs the catalog, its API and its web app
    Serve(Box<Serve>),
    /// Sends a database's schemas, Atlas exports (.zip), sheets (.csv, .xlsx) and SQL scripts to a running catalog
    Import(Import),
    /// Saves a running catalog, or a part of it, as an archive that Atlas reads too
    Export(Export),
    /// Lists what a change in SQL would break; exits with 1 on a break, and with 2 if it could not tell
    Impact(Impact),
    /// Searches a running catalog, or runs a query on it
    Search(Search),
    /// Prints the table and column lineage of SQL scripts, with no server
    SqlLineage(SqlLineage),
    /// Compares the database, the graph, the tags and the search index; exits with 1 if they disagree
    Check {
        #[command(flatten)]
        storage: Storage,
        /// Prints one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Saves all catalogs and users in one file, while servers go on running
    Backup {
        #[command(flatten)]
        storage: Storage,
        /// The file to write, such as monday.backup
        file: PathBuf,
    },
    /// Puts a backup into an empty data folder, or an empty PostgreSQL database
    Restore {
        #[command(flatten)]
        storage: Storage,
        /// A file that backup wrote
        file: PathBuf,
    },
    /// Copies all of a stopped server's SQLite database into an empty PostgreSQL database
    Copy {
        #[command(flatten)]
        storage: Storage,
        /// postgres://USER:PASSWORD@HOST/DATABASE
        #[arg(long, value_name = "URL")]
        to: String,
    },
    /// Gives a user a new password, and prints it; run it where the database is
    ResetPassword {
        #[command(flatten)]
        storage: Storage,
        /// The user's name
        #[arg(default_value = gazetteer_accounts::FIRST_USER)]
        name: String,
    },
    /// Prints the GraphQL schema
    Schema,
    /// Prints a script with which a shell completes commands and flags
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Storage {
    /// The folder for the SQLite database and the search index
    #[arg(long, default_value = "gazetteer-data", value_name = "DIR")]
    pub data_dir: PathBuf,
    /// postgres://USER:PASSWORD@HOST/DATABASE, in place of SQLite
    #[arg(long, value_name = "URL")]
    pub database_url: Option<String>,
}

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    pub storage: Storage,
    #[command(flatten)]
    pub network: Network,
    /// Loads a demo company, and prints a link that signs you in
    #[arg(long)]
    pub demo: bool,
    /// The first password of the user admin; without it, the first start prints one
    #[arg(long, value_name = "PASSWORD")]
    pub admin_password: Option<String>,
    /// Other sites whose pages may call the API, such as https://app.example.com, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = crate::http::origins::parse)]
    pub allowed_origins: Vec<String>,
    /// At least 32 random characters that encrypt sources' passwords; without it, secret.key in the data folder
    #[arg(long, value_name = "TEXT")]
    pub secret_key: Option<String>,
    /// Environment variables that sources may take their passwords from, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub source_secrets: Vec<String>,
    /// The only hosts that sources may name, such as *.db.example.com or 10.0.0.5:5432, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub source_hosts: Vec<String>,
    /// The only folders in which sources may name files, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub source_folders: Vec<PathBuf>,
    /// Answers Atlas's POST lineage/{guid}, as Atlas does with atlas.lineage.on.demand.enabled
    #[arg(long)]
    pub atlas_lineage_on_demand: bool,
    /// How long an unused catalog stays in memory
    #[arg(long, default_value_t = 300, value_name = "SECONDS")]
    pub catalog_idle_seconds: u64,
    /// How long the security log keeps an event
    #[arg(long, default_value_t = 365, value_name = "DAYS", value_parser = clap::value_parser!(u32).range(1..))]
    pub security_log_days: u32,
    /// How long the history of changes is kept; without it, for ever
    #[arg(long, value_name = "DAYS", value_parser = clap::value_parser!(u32).range(1..))]
    pub history_days: Option<u32>,
    /// How long a job's run is kept after the last news of it
    #[arg(long, default_value_t = 90, value_name = "DAYS", value_parser = clap::value_parser!(u32).range(1..))]
    pub run_days: u32,
    #[command(flatten)]
    pub events: Events,
    #[command(flatten)]
    pub metastore: crate::metastore::Options,
    #[command(flatten)]
    pub sign_on: crate::sign_on::SignOn,
}

#[derive(Args, Clone)]
pub struct Network {
    /// The address and port to serve on
    #[arg(long, default_value = "127.0.0.1:21000", value_name = "ADDRESS")]
    pub listen: SocketAddr,
    /// A PEM file with the server's certificate and its chain, to serve HTTPS
    #[arg(long, value_name = "FILE")]
    pub tls_certificate: Option<PathBuf>,
    /// A PEM file with that certificate's key
    #[arg(long, value_name = "FILE")]
    pub tls_key: Option<PathBuf>,
    /// Where browsers reach the server, such as https://example.com/catalog; without it, the address that it listens on
    #[arg(long, value_name = "URL", value_parser = crate::http::public_url)]
    pub public_url: Option<reqwest::Url>,
    /// Takes a client's address from X-Forwarded-For; set it only if all requests come through a proxy
    #[arg(long)]
    pub behind_proxy: bool,
    /// How long a client may stall or stay idle before its connection is closed
    #[arg(long, default_value_t = 120, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=3_600))]
    pub client_timeout_seconds: u64,
}

#[derive(Args)]
#[command(next_help_heading = "Atlas's hooks and notifications")]
pub struct Events {
    /// Kafka's brokers as HOST:PORT, with commas between; without them, hooks come only by REST
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub kafka_brokers: Vec<String>,
    /// Settings of librdkafka as NAME=VALUE, such as security.protocol=sasl_ssl, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub kafka_settings: Vec<String>,
    /// The first account's catalog that Kafka's topics belong to
    #[arg(long, default_value = gazetteer_accounts::DEFAULT_CATALOG, value_name = "NAME")]
    pub kafka_catalog: String,
    /// The consumer group; with Atlas's own, reading goes on where Atlas stopped
    #[arg(long, default_value = "atlas", value_name = "NAME")]
    pub kafka_group: String,
    /// The topic that hooks write to; - reads none
    #[arg(long, default_value = "ATLAS_HOOK", value_name = "NAME")]
    pub kafka_hook_topic: String,
    /// The topic that notifications go to; - sends none
    #[arg(long, default_value = "ATLAS_ENTITIES", value_name = "NAME")]
    pub kafka_entities_topic: String,
    /// A topic of OpenLineage's events to read, as the group that --kafka-group names with -lineage after it
    #[arg(long, value_name = "NAME", requires = "kafka_brokers")]
    pub kafka_lineage_topic: Option<String>,
    /// Regular expressions for the qualified names of Hive tables to leave out, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub hook_ignore_tables: Vec<String>,
    /// The same, for tables to take without their columns and storage
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub hook_prune_tables: Vec<String>,
    /// The same, for the names of types to leave out
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub hook_ignore_types: Vec<String>,
    /// The same, for the qualified names of any entities to leave out
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub hook_ignore_names: Vec<String>,
    /// The hosts that webhooks may call, such as *.example.com or 10.0.0.5:8080, with commas between; without it, none
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub webhook_hosts: Vec<String>,
}

#[derive(Args)]
pub struct Export {
    /// The archive to write, such as catalog.zip
    pub file: PathBuf,
    /// The qualified names or ids of the entities to start from; without any, all
    #[arg(value_name = "ENTITY")]
    pub entities: Vec<String>,
    /// full takes all that is linked to them; connected takes their contents, lineage and containers
    #[arg(long, default_value = "connected", value_parser = ["full", "connected"])]
    pub fetch: String,
    /// Takes only what has changed since the export that printed this marker
    #[arg(long, value_name = "MARKER")]
    pub since: Option<i64>,
    /// Leaves out processes
    #[arg(long)]
    pub skip_lineage: bool,
    /// Prints one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub connection: Connection,
}

#[derive(Args)]
pub struct Connection {
    /// The catalog's address
    #[arg(long, default_value = "http://127.0.0.1:21000")]
    pub url: reqwest::Url,
    /// The catalog's name, if it is neither the default nor the token's own
    #[arg(long, value_name = "NAME")]
    pub catalog: Option<String>,
    /// An API token
    #[arg(long)]
    pub token: Option<String>,
    /// A user's name, in place of a token
    #[arg(long, default_value = gazetteer_accounts::FIRST_USER)]
    pub user: String,
    /// That user's password
    #[arg(long)]
    pub password: Option<String>,
}

#[derive(Args)]
pub struct Import {
    /// Files, folders of SQL scripts, and databases such as postgres://user@host/name
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Checks and counts, shows the cells that a sheet would change, and writes nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Takes the good entities of a file that also has bad ones
    #[arg(long)]
    pub skip_invalid: bool,
    /// The encoding of a CSV file or a script that is not UTF-8, such as GB18030
    #[arg(long)]
    pub encoding: Option<String>,
    /// For a sheet: the glossary to fill, or the qualified name of the table or database that it describes
    #[arg(long, value_name = "NAME")]
    pub into: Option<String>,
    #[command(flatten)]
    pub sql: SqlFlags,
    /// Removes what was said by the scripts that a folder had at an earlier import, and has no more
    #[arg(long)]
    pub prune: bool,
    #[command(flatten)]
    pub crawl: CrawlFlags,
    /// An option of Atlas's import, such as transforms={...}; give it once for each
    #[arg(long = "atlas-option", value_name = "NAME=VALUE", value_parser = variable)]
    pub atlas_options: Vec<(String, String)>,
    /// Prints one line of JSON for each file, and one for all the scripts
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub connection: Connection,
}

#[derive(Args)]
pub struct CrawlFlags {
    /// A database's schemas to crawl, with commas between; without it, all that its user may read
    #[arg(long = "schema", value_name = "LIST", value_delimiter = ',')]
    pub schemas: Vec<String>,
    /// A source's password or secret key, if its address has none
    #[arg(long, value_name = "PASSWORD")]
    pub source_password: Option<String>,
    /// Reads up to 10,000 rows of each table, for the statistics of its columns
    #[arg(long)]
    pub profile: bool,
    /// Lets a crawl delete much of what the database had
    #[arg(long)]
    pub allow_deletes: bool,
}

#[derive(Args)]
pub struct SqlFlags {
    /// The scripts' dialect, as for sql-lineage; without it, it is told from their text
    #[arg(long, value_parser = dialect)]
    pub dialect: Option<Dialect>,
    /// The system or Hive cluster that their tables lie in; without it, the one that has the tables which they read
    #[arg(long, value_name = "NAME")]
    pub system: Option<String>,
    /// Where unqualified tables lie, such as public or sales.public
    #[arg(long, value_name = "NAME")]
    pub default_namespace: Option<String>,
    /// A value for ${NAME}; give it once for each
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = variable)]
    pub variables: Vec<(String, String)>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ImpactFormat {
    Text,
    Markdown,
    Json,
}

#[derive(Args)]
pub struct Impact {
    /// The scripts of the change, or folders of them; or dbt's new manifest, or its target folder
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub sql: SqlFlags,
    /// The encoding of scripts that are not UTF-8, such as GB18030
    #[arg(long)]
    pub encoding: Option<String>,
    /// Also exits with 1 if something may break, or would gain a tag
    #[arg(long)]
    pub strict: bool,
    /// How to print it
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: ImpactFormat,
    /// The same as --format json
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub connection: Connection,
}

#[derive(Args)]
pub struct Search {
    /// Words and clauses, such as: refund tag:PII type:table. Put -- before them if one starts with a minus
    #[arg(value_name = "TEXT", conflicts_with_all = ["query", "saved"])]
    pub text: Vec<String>,
    /// A query in place of the text, such as: hive_table groupby(owner)
    #[arg(long, conflicts_with_all = ["saved", "sort"])]
    pub query: Option<String>,
    /// The name of a saved search to run
    #[arg(long, value_name = "NAME")]
    pub saved: Option<String>,
    /// Orders the hits by an attribute, such as name
    #[arg(long, value_name = "ATTRIBUTE")]
    pub sort: Option<String>,
    /// Greatest first
    #[arg(long, requires = "sort")]
    pub descending: bool,
    /// The most to print
    #[arg(long, default_value_t = 20, value_name = "COUNT")]
    pub limit: usize,
    /// Prints all, whatever the limit
    #[arg(long)]
    pub all: bool,
    /// Prints one line of JSON for each
    #[arg(long)]
    pub json: bool,
    /// Prints all as CSV, with owners, tags and terms
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    #[command(flatten)]
    pub connection: Connection,
}

#[derive(Args)]
pub struct SqlLineage {
    /// The scripts, in the order in which they run; - is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// hive, spark, postgres, mysql (also for StarRocks and Doris), trino, snowflake, bigquery, sqlite or duckdb
    #[arg(long, value_parser = dialect)]
    pub dialect: Dialect,
    /// Where unqualified tables lie, such as public or hive.web
    #[arg(long, value_name = "NAME")]
    pub default_namespace: Option<String>,
    /// A JSON file of the tables that exist beforehand: {"db.table": [{"name": "id", "type": "bigint"}]}
    #[arg(long, value_name = "FILE")]
    pub schemas: Option<PathBuf>,
    /// A value for ${NAME}; give it once for each
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = variable)]
    pub variables: Vec<(String, String)>,
    /// Prints the edges and problems as JSON
    #[arg(long)]
    pub json: bool,
}

fn dialect(given: &str) -> Result<Dialect, String> {
    given.parse().map_err(|_| format!("choose one of {}", Dialect::names().join(", ")))
}

fn variable(given: &str) -> Result<(String, String), &'static str> {
    given.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE")
}
