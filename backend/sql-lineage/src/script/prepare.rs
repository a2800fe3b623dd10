//! What a client does to a script before its server sees it. Every line keeps its number.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::{Dialect, SCRIPT_BYTES, Settings};

/// An unbound variable's characters are moved here, so that it is read as one word.
const PRIVATE: u32 = 0xF_0000;
const VARIABLE_BYTES: usize = 200;
const BRACKETS: [(&str, &str); 2] = [("${", "}"), ("{{", "}}")];

pub(super) fn is_hidden(character: char) -> bool {
    (PRIVATE..PRIVATE + 128).contains(&character.into())
}

fn hide(text: &str) -> String {
    text.chars().map(|one| char::from_u32(PRIVATE + u32::from(one)).filter(|_| one.is_ascii()).unwrap_or(one)).collect()
}

pub(crate) fn restore(text: &str) -> String {
    text.chars().map(|one| if is_hidden(one) { char::from((u32::from(one) - PRIVATE) as u8) } else { one }).collect()
}

pub(crate) fn is_unbound(word: &str) -> bool {
    BRACKETS.iter().any(|(open, _)| word.starts_with(open))
}

fn without_namespace(name: &str) -> &str {
    ["hivevar:", "hiveconf:", "var:"].iter().find_map(|namespace| name.strip_prefix(namespace)).unwrap_or(name)
}

fn substitute(line: &str, variables: &BTreeMap<String, String>, text: &mut String) {
    let mut rest = line;
    while let Some(start) = rest.find(['$', '{']) {
        text.push_str(&rest[..start]);
        rest = &rest[start..];
        let near = &rest[..rest.floor_char_boundary(VARIABLE_BYTES)];
        let variable = BRACKETS.iter().find_map(|(open, close)| {
            let (name, _) = near.strip_prefix(open)?.split_once(close)?;
            // PostgreSQL writes arrays as '{{1,2},{3,4}}'.
            (!name.contains('{')).then_some((name.trim(), open.len() + name.len() + close.len()))
        });
        match variable.map(|(name, _)| variables.get(without_namespace(name))) {
            Some(Some(value)) if text.len() < SCRIPT_BYTES * 2 => text.push_str(value),
            Some(_) => text.push_str(&hide(&rest[..variable.map_or(1, |(_, length)| length)])),
            None => text.push_str(&rest[..1]),
        }
        rest = &rest[variable.map_or(1, |(_, length)| length)..];
    }
    text.push_str(rest);
}

fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.trim_start().split_once(char::is_whitespace)?;
    first.eq_ignore_ascii_case(word).then(|| rest.trim())
}

/// The name and value in Hive's `SET name=value;`.
fn setting(line: &str) -> Option<(&str, &str)> {
    let (name, value) = after_word(line, "set")?.split_once(';')?.0.split_once('=')?;
    Some((without_namespace(name.trim()), value.trim()))
}

/// Whether the line starts the part of a migration that undoes it, or the part that does it.
fn starts_undoing(line: &str) -> Option<bool> {
    let marker = String::from_iter(line.trim().strip_prefix("--")?.split_whitespace().take(2)).to_lowercase();
    match ["+goose", "+migrate", "migrate:", "//@"].iter().find_map(|tool| marker.strip_prefix(tool))? {
        "down" | "undo" => Some(true),
        "up" => Some(false),
        _ => None,
    }
}

/// Snowflake's `IDENTIFIER($name)`, once `SET name = 'text';` has been read.
fn with_constants(line: &str, constants: &BTreeMap<String, String>) -> String {
    static USE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\( *\$([A-Za-z_][A-Za-z0-9_]*) *\)").expect("it is a pattern"));
    let value = |found: &Captures| {
        constants.get(&found[1].to_lowercase()).map_or(found[0].to_owned(), |text| format!("({text})"))
    };
    USE.replace_all(line, value).into_owned()
}

pub(crate) fn prepare(script: &str, settings: &Settings) -> String {
    let given =
        settings.variables.iter().map(|(name, value)| (without_namespace(name).to_owned(), value.replace('\n', " ")));
    let (mut variables, mut delimiter) = (BTreeMap::from_iter(given), ";");
    let (mut text, mut constants, mut is_undoing) = (String::with_capacity(script.len()), BTreeMap::new(), false);
    for line in script.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')) {
        let start = text.len();
        is_undoing = starts_undoing(line).unwrap_or(is_undoing);
        match (settings.dialect, after_word(line, "delimiter")) {
            _ if is_undoing => {}
            (Dialect::MySql, Some(new)) if !new.is_empty() && !new.contains(char::is_alphanumeric) => delimiter = new,
            // psql's own commands.
            (Dialect::Postgres, _) if line.starts_with('\\') && line[1..].starts_with(char::is_alphabetic) => {}
            _ => match line.trim_end().strip_suffix(delimiter).filter(|_| delimiter != ";") {
                Some(statement) => substitute(&format!("{statement};"), &variables, &mut text),
                None => substitute(line, &variables, &mut text),
            },
        }
        if let Some((name, value)) = setting(&text[start..]).filter(|_| settings.dialect.is_hive_like()) {
            let is_plain =
                !name.contains(' ') && text[start..].matches(';').count() == 1 && text.trim_end().ends_with(';');
            variables.insert(name.to_owned(), value.to_owned());
            // Its value is not SQL, and may hold a lone quote.
            if is_plain && text[start..].matches('\'').count() == 1 {
                text.truncate(start);
            }
        }
        if settings.dialect == Dialect::Snowflake {
            let constant = setting(&text[start..]).filter(|(_, value)| {
                value.starts_with('\'') && value.ends_with('\'') && value.matches('\'').count() == 2
            });
            constants.extend(
                constant
                    .filter(|(_, value)| value.len() <= VARIABLE_BYTES)
                    .map(|(name, value)| (name.to_lowercase(), value.to_owned())),
            );
            if !constants.is_empty() {
                let line = with_constants(&text.split_off(start), &constants);
                text.push_str(&line);
            }
        }
        text.push('\n');
    }
    text
}
