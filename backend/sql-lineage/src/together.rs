//! Runs scripts that come in no order.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Names, Outcome, Settings, TableName, Tables, analyse};

/// Each round knows the tables that the last one ended with.
const ROUNDS: usize = 3;

#[derive(Debug, Clone)]
pub struct Script {
    pub path: String,
    pub text: String,
}

pub struct Run {
    pub tables: Tables,
    /// In the order in which they ran, each with its place among the scripts.
    pub outcomes: Vec<(usize, Outcome)>,
}

impl Run {
    fn problems(&self) -> usize {
        self.outcomes.iter().map(|(_, outcome)| outcome.problems.len()).sum()
    }
}

impl Script {
    /// By the naming of golang-migrate, Diesel and Flyway.
    pub fn undoes_a_migration(&self) -> bool {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        let is_flyways = name
            .strip_prefix('U')
            .and_then(|rest| rest.split_once("__"))
            .is_some_and(|(version, _)| version.starts_with(|first: char| first.is_ascii_digit()));
        is_flyways || name == "down.sql" || name.ends_with(".down.sql")
    }

    /// The statement that the line lies in, as far as semicolons tell.
    pub fn statement_at(&self, line: u64) -> &str {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1) as usize).map(str::len).sum();
        let end = self.text[start..].find('\n').map_or(self.text.len(), |length| start + length);
        let end = if self.text[..end].trim_end().ends_with(';') {
            end
        } else {
            self.text[end..].find(';').map_or(self.text.len(), |length| end + length)
        };
        &self.text[self.text[..start].rfind(';').map_or(0, |before| before + 1)..end]
    }
}

/// The tables that each script names, with nothing known.
pub fn survey(scripts: &[Script], settings: &Settings) -> Vec<Names> {
    scripts.iter().map(|script| analyse(&script.text, settings, &mut Tables::default()).names).collect()
}

/// Runs them in the order of their paths, which is that of numbered migrations, but a table's maker before its users.
/// `names` is their survey.
pub fn run_together(scripts: &[Script], names: &[Names], settings: &Settings, known: &Tables) -> Run {
    let mut preferred = Vec::from_iter(0..scripts.len());
    preferred.sort_by(|a, b| alphanumeric_sort::compare_str(&scripts[*a].path, &scripts[*b].path));
    let run = |preferred: &[usize], mut tables: Tables| {
        let one = |place: usize| (place, analyse(&scripts[place].text, settings, &mut tables));
        Run { outcomes: makers_first(names, preferred).into_iter().map(one).collect(), tables }
    };
    let made_if_absent = BTreeSet::from_iter(names.iter().flat_map(|names| &names.created_if_absent));
    let mut best = run(&preferred, known.clone());
    for _ in 1..ROUNDS {
        // It may lack a column that a later script adds, or a table that a dump defines below its functions.
        let troubled = best.outcomes.iter().filter(|(_, outcome)| !outcome.problems.is_empty());
        let troubled = BTreeSet::from_iter(troubled.map(|(place, _)| *place));
        if troubled.is_empty() {
            break;
        }
        preferred.sort_by_key(|place| troubled.contains(place));
        let mut tables = known.clone();
        for table in best.tables.iter().filter(|table| !table.has_unknown_columns) {
            if known.find(settings.dialect, &table.name.0).is_none() && !made_if_absent.contains(&table.name) {
                tables.put((**table).clone());
            }
        }
        match run(&preferred, tables) {
            next if next.problems() < best.problems() => best = next,
            _ => break,
        }
    }
    best
}

fn makers_first(names: &[Names], preferred: &[usize]) -> Vec<usize> {
    let folded = |name: &TableName| Vec::from_iter(name.0.iter().map(|part| part.to_lowercase()));
    let mut makers = BTreeMap::new();
    for &place in preferred.iter().rev() {
        makers.extend(names[place].created.iter().map(|name| (folded(name), place)));
    }
    let (mut order, mut met) = (Vec::new(), vec![false; names.len()]);
    let mut waiting = Vec::from_iter(preferred.iter().rev().map(|place| (*place, false)));
    while let Some((place, is_ready)) = waiting.pop() {
        if is_ready {
            order.push(place);
        } else if !std::mem::replace(&mut met[place], true) {
            waiting.push((place, true));
            let borrowed = names[place].used.difference(&names[place].created);
            waiting.extend(borrowed.filter_map(|name| Some((*makers.get(&folded(name))?, false))));
        }
    }
    order
}
