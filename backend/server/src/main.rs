//! The `gazetteer` command.

mod arrival;
mod cli;
mod client;
mod data_folder;
mod demo;
mod events;
mod listen;
mod metastore;
mod origins;
mod serve;
mod settings;
mod sign_on;
mod sql_lineage;
mod web;

use std::io::IsTerminal;
use std::process::ExitCode;

use gazetteer_allocator::Allocator;
use tracing_subscriber::EnvFilter;

use cli::Command;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// Unoptimized, GraphQL's generated resolvers come close to the usual 2 MiB. What is not touched costs no memory.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    let runtime = tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build();
    runtime.map_err(anyhow::Error::from).and_then(|runtime| runtime.block_on(run())).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

async fn run() -> anyhow::Result<ExitCode> {
    let cli = settings::parse()?;
    // Our libraries bring two providers, and LDAP's leaves the choice to the program.
    drop(tokio_rustls::rustls::crypto::aws_lc_rs::default_provider().install_default());
    // The index warns of ordinary races between its merges and commits, Kafka's client of each try to connect,
    // and the listener of each stranger who does not speak TLS.
    let log = tracing_subscriber::fmt().with_env_filter(EnvFilter::try_new(format!(
        "tantivy=error,librdkafka=off,rdkafka=off,tls_listener=off,{}",
        cli.log
    ))?);
    log.with_writer(std::io::stderr).with_ansi(std::io::stderr().is_terminal()).init();
    match cli.command {
        Command::Serve(options) => serve::run(*options).await?,
        Command::Import(options) => return client::import(options).await,
        Command::Export(options) => return client::export(options).await,
        Command::Impact(options) => return Ok(client::impact(options).await),
        Command::Search(options) => return client::search(options).await,
        Command::SqlLineage(options) => return sql_lineage::run(options),
        Command::ResetPassword { storage, name } => serve::reset_password(&storage, &name).await?,
        Command::Schema => print!("{}", gazetteer_graphql::schema_text()),
    }
    Ok(ExitCode::SUCCESS)
}
