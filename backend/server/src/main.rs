//! The `gazetteer` command.

mod chores;
mod cli;
mod client;
mod data_folder;
mod demo;
mod events;
mod http;
mod local;
mod logging;
mod metastore;
mod output;
mod serve;
mod settings;
mod sign_on;
mod signals;
mod sql_lineage;

use std::process::ExitCode;

use clap::CommandFactory;
use gazetteer_allocator::Allocator;

use cli::{Cli, Command};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// Unoptimized, GraphQL's generated resolvers come close to the usual 2 MiB. What is not touched costs no memory.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    gazetteer_allocator::keep_little_free_memory();
    start().unwrap_or_else(|error| {
        if output::reader_has_left(&error) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {}", output::told(&error));
        ExitCode::FAILURE
    })
}

fn start() -> anyhow::Result<ExitCode> {
    let mut cli = settings::parse()?;
    logging::start(&cli.log, cli.log_format)?;
    // Our libraries bring two providers, and LDAP's leaves the choice to the program.
    drop(tokio_rustls::rustls::crypto::aws_lc_rs::default_provider().install_default());
    if matches!(cli.command, Command::Serve(_)) {
        signals::listen()?;
    }
    loop {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build()?;
        match runtime.block_on(run(cli.command)) {
            // Dropping the runtime ends every task that knew the lost history.
            Err(error) if error.is::<serve::Diverged>() => tracing::error!("{error}"),
            ended => return ended,
        }
        cli = settings::parse()?;
    }
}

async fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Serve(options) => serve::run(*options).await?,
        Command::Import(options) => return client::import(options).await,
        Command::Export(options) => return client::export(options).await,
        Command::Impact(options) => return Ok(client::impact(options).await),
        Command::Search(options) => return client::search(options).await,
        Command::SqlLineage(options) => return sql_lineage::run(options),
        Command::Check { storage, json } => return local::check(&storage, json).await,
        Command::Backup { storage, file } => local::back_up(&storage, &file).await?,
        Command::Restore { storage, file } => local::restore(&storage, &file).await?,
        Command::Copy { storage, to } => local::copy(&storage, &to).await?,
        Command::ResetPassword { storage, name } => local::reset_password(&storage, &name).await?,
        Command::Schema => output::print(gazetteer_graphql::schema_text()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gazetteer", &mut script);
            output::print(String::from_utf8(script)?);
        }
    }
    Ok(ExitCode::SUCCESS)
}
