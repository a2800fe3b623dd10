//! The log, on standard error.

use std::io::IsTerminal;

use anyhow::Result;
use tracing_subscriber::EnvFilter;

use crate::cli::LogFormat;

/// Libraries log what they send, and warn of ordinary things: the index of races between its merges and commits, and
/// Kafka's client of each try to connect. So a bare level is for our own code, and a library must be named.
fn filter(wanted: &str) -> String {
    let own = |part: &str| match part.trim() {
        level @ ("info" | "debug" | "trace") => format!("warn,gazetteer={level}"),
        other => other.to_owned(),
    };
    format!("tantivy=error,librdkafka=off,rdkafka=off,{}", Vec::from_iter(wanted.split(',').map(own)).join(","))
}

pub fn start(wanted: &str, format: LogFormat) -> Result<()> {
    let filter = EnvFilter::try_new(filter(&wanted.to_lowercase()))?;
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    match format {
        LogFormat::Text => log.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => log.json().flatten_event(true).with_span_list(false).init(),
    }
    Ok(())
}
