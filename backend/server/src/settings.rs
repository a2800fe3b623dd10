//! Lets every flag also come from a `GAZETTEER_*` variable, or from a TOML file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches};
use gazetteer_model::did_you_mean;

use crate::cli::Cli;

/// By flag, without its dashes.
type Settings = BTreeMap<String, String>;

pub fn parse() -> Result<Cli> {
    // The file may hold a flag that is required.
    let optional =
        |command: Command| command.mut_args(|flag| if flag.is_positional() { flag } else { flag.required(false) });
    let first_look = command(&Settings::new()).mut_subcommands(optional).try_get_matches().ok();
    let settings = match first_look.as_ref().and_then(|matches| matches.get_one::<PathBuf>("config")) {
        Some(file) => read(file).with_context(|| format!("the settings in {}", file.display()))?,
        None => Settings::new(),
    };
    Ok(Cli::from_arg_matches(&command(&settings).get_matches())?)
}

fn command(settings: &Settings) -> Command {
    let with_sources = |command: Command| command.mut_args(|flag| with_sources(flag, settings));
    with_sources(Cli::command()).mut_subcommands(with_sources)
}

fn with_sources(mut flag: Arg, settings: &Settings) -> Arg {
    let Some(name) = flag.get_long().map(str::to_owned) else { return flag };
    if matches!(flag.get_action(), ArgAction::SetTrue) {
        flag = flag.value_parser(BoolishValueParser::new());
    }
    if let Some(value) = settings.get(&name).filter(|value| !value.is_empty()) {
        flag = flag.default_value(value).required(false);
    }
    let variable = format!("GAZETTEER_{}", name.replace('-', "_").to_uppercase());
    // A template whose value was missing leaves a variable empty, and means it to be unset.
    if std::env::var_os(&variable).is_some_and(|value| value.is_empty()) {
        return flag;
    }
    // Some hold passwords.
    flag.env(variable).hide_env_values(true)
}

fn read(file: &Path) -> Result<Settings> {
    let text = std::fs::read_to_string(file)?;
    // The parser's own message would quote the line, which may hold a password.
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
        anyhow::anyhow!("line {line} is not TOML: {}", error.message())
    })?;
    let root = Cli::command();
    let flags = root.get_subcommands().chain([&root]).flat_map(Command::get_arguments);
    let known: Vec<&str> = flags.filter_map(Arg::get_long).collect();
    let setting = |(key, value): (String, toml::Value)| {
        let name = key.replace('_', "-").to_lowercase();
        match value {
            _ if !known.contains(&name.as_str()) => {
                bail!("there is no setting {key}{}", did_you_mean(&name, known.clone()))
            }
            toml::Value::String(text) => Ok((name, text)),
            toml::Value::Boolean(_) | toml::Value::Integer(_) => Ok((name, value.to_string())),
            toml::Value::Array(items) if items.iter().all(toml::Value::is_str) => {
                Ok((name, Vec::from_iter(items.iter().filter_map(toml::Value::as_str)).join(",")))
            }
            _ => bail!("{key} takes a text, a list of texts, a number, true or false"),
        }
    };
    table.into_iter().map(setting).collect()
}
