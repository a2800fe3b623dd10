//! Reads scripts against the catalog, and tells which of its tables and columns theirs are.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gazetteer_catalog::{SearchView, View};
use gazetteer_model::types::Role;
use gazetteer_model::{Entity, ErrorCode, Fault, Result, excerpt, limits, say};
use gazetteer_sql_lineage::{
    ColumnName, Dialect, Names, Script, Settings, Summary, TableName, recognise, run_together, survey,
};

use super::clues::{Clues, ends_in};
use super::earlier::{Earlier, system_of_paths};
use super::held::{Held, Holdings, Located, locate, look_up, with_columns};
use super::home::{Home, Homes};
use super::table_writes::TableWriter;
use super::{origin, parsing};
use crate::plan::Plan;

/// A statement that fails for want of a table hides the tables after it, until that one is known.
const LOOK_UPS: usize = 4;

/// What is left out is worked out from the scripts and the catalog.
#[derive(Debug, Clone, Default)]
pub struct SqlOptions {
    pub dialect: Option<Dialect>,
    pub system: Option<String>,
    pub namespace: Option<String>,
    pub variables: BTreeMap<String, String>,
}

pub struct Reading {
    pub scripts: Arc<[Script]>,
    pub settings: Settings,
    pub summary: Summary,
    pub(super) home: Home,
    pub(super) homes: Homes,
    pub(super) held: Holdings,
    /// The databases and schemas of the home that the scripts may name.
    pub(super) namespaces: Vec<Located>,
    /// The statements that were not understood, in lower case.
    troubled: Vec<String>,
}

fn steps<'a>(names: impl IntoIterator<Item = &'a Names>) -> BTreeSet<String> {
    let tables = names.into_iter().flat_map(|names| {
        names.used.iter().chain(&names.created).chain(&names.dropped).chain(&names.dropped_namespaces)
    });
    tables.flat_map(|name| name.0.iter()).map(|part| part.to_lowercase()).collect()
}

async fn surveyed(scripts: &Arc<[Script]>, settings: &Settings) -> Result<Arc<[Names]>> {
    let (scripts, settings) = (scripts.clone(), settings.clone());
    parsing(move || Ok(survey(&scripts, &settings).into())).await
}

async fn dialect_of(scripts: &Arc<[Script]>, options: &SqlOptions, usual: Option<Dialect>) -> Result<Dialect> {
    let (scripts, given) = (scripts.clone(), options.dialect);
    parsing(move || Ok(given.unwrap_or_else(|| recognise(&scripts, usual)))).await
}

impl Reading {
    pub async fn of(index: &SearchView, mut scripts: Vec<Script>, options: &SqlOptions) -> Result<Self> {
        check(&scripts, options)?;
        if !scripts.iter().all(Script::undoes_a_migration) {
            scripts.retain(|script| !script.undoes_a_migration());
        }
        let (scripts, homes) = (Arc::<[Script]>::from(scripts), Homes::read(&index.view).await?);
        let dialect = dialect_of(&scripts, options, None).await?;
        let given =
            options.namespace.as_ref().map(|name| Vec::from_iter(name.split_terminator('.').map(str::to_owned)));
        let mut settings =
            Settings { dialect, namespace: given.clone().unwrap_or_default(), variables: options.variables.clone() };

        let names = surveyed(&scripts, &settings).await?;
        let asked = steps(&*names);
        let located = look_up(index, Vec::from_iter(asked.iter().cloned())).await?;
        let clues = Clues::new(&names, &located, dialect);
        let home = match &options.system {
            Some(name) => homes.called(name.trim()),
            None => match (clues.home(), system_of_paths(&index.view, &scripts).await?.map(|name| homes.called(&name)))
            {
                (Ok(Some(home)), _) => home,
                // Another project may have a folder of the same name, but hardly in the same dialect too.
                (_, Some(home))
                    if homes.dialect(&home) == Some(dialect_of(&scripts, options, homes.dialect(&home)).await?) =>
                {
                    home
                }
                (found, _) => found?.unwrap_or_else(|| homes.called(&dialect.to_string())),
            },
        };
        if let Some(usual) = homes.dialect(&home).filter(|usual| *usual != dialect) {
            settings.dialect = dialect_of(&scripts, options, Some(usual)).await?;
        }
        settings.namespace = match given {
            Some(given) => given,
            None => clues.namespace(&home, &settings.dialect.usual_namespace())?,
        };
        let mut reading = Self {
            scripts,
            settings,
            summary: Summary::default(),
            home,
            homes,
            held: Holdings::default(),
            namespaces: Vec::new(),
            troubled: Vec::new(),
        };
        reading.run(index, asked, located).await?;
        let places =
            BTreeSet::from_iter(reading.summary.problems.iter().map(|(script, problem)| (*script, problem.line)));
        reading.troubled = places
            .into_iter()
            .map(|(script, line)| reading.scripts[script].statement_at(line).to_lowercase())
            .collect();
        Ok(reading)
    }

    async fn run(&mut self, index: &SearchView, mut asked: BTreeSet<String>, mut located: Vec<Located>) -> Result<()> {
        let (dialect, names) = (self.settings.dialect, surveyed(&self.scripts, &self.settings).await?);
        let mut wanted = steps(&*names);
        for _ in 0..LOOK_UPS {
            located.extend(look_up(index, Vec::from_iter(wanted.difference(&asked).cloned())).await?);
            asked.append(&mut wanted);
            self.hold(index, std::mem::take(&mut located), &names).await?;

            // What an earlier import made of a table must not satisfy `IF NOT EXISTS` in the script that makes it.
            let mut known = self.held.tables.clone();
            let remade = names
                .iter()
                .flat_map(|names| &names.created_if_absent)
                .filter_map(|name| self.held.find(dialect, name));
            for held in remade.filter(|held| held.entity.shell || held.entity.provenance.is_stated_by(&origin())) {
                known.remove(&held.table.name);
            }
            let (scripts, names, settings) = (self.scripts.clone(), names.clone(), self.settings.clone());
            let run = move || {
                let run = run_together(&scripts, &names, &settings, &known);
                Ok((steps(run.outcomes.iter().map(|(_, outcome)| &outcome.names)), Summary::of(run, dialect)))
            };
            (wanted, self.summary) = parsing(run).await?;
            if wanted.is_subset(&asked) {
                break;
            }
        }
        Ok(())
    }

    async fn hold(&mut self, index: &SearchView, mut located: Vec<Located>, names: &[Names]) -> Result<()> {
        located.retain(|one| one.home == self.home);
        let (mut tables, namespaces): (Vec<_>, Vec<_>) = located.into_iter().partition(|one| one.is_table);
        let snapshot = index.view.snapshot();
        let is_dropped = |namespace: &&Located| {
            let mut dropped = names.iter().flat_map(|names| &names.dropped_namespaces);
            dropped.any(|name| ends_in(self.settings.dialect, &namespace.name, name))
        };
        let is_table = |key| snapshot.role_of(key) == Some(Role::Table);
        let doomed = snapshot.with_contents(namespaces.iter().filter(is_dropped).map(|one| one.entity.key), is_table);
        tables.extend(locate(&index.view, doomed.into_iter().filter(|key| is_table(*key)).collect()).await?);
        for held in with_columns(&index.view, tables).await? {
            self.held.add(held.table.name.clone(), held);
        }
        self.namespaces.extend(namespaces);
        Ok(())
    }

    /// Whether a statement that was not understood names the table, and so may still make or fill it.
    pub(super) fn is_in_doubt(&self, table: &Entity) -> bool {
        let name = table.text("name").unwrap_or_default().to_lowercase();
        let is_in_name = |next: Option<char>| next.is_some_and(|next| next.is_alphanumeric() || next == '_');
        let names_it = |text: &String| {
            text.match_indices(&name).any(|(at, _)| {
                !is_in_name(text[..at].chars().next_back()) && !is_in_name(text[at + name.len()..].chars().next())
            })
        };
        self.troubled.iter().any(names_it)
    }

    pub(super) async fn plan(&self, view: &View, folders: &[String], prune: bool) -> Result<Plan> {
        let mut plan = Plan::default();
        let earlier = Earlier::read(view, self, folders).await?;
        let placed = TableWriter {
            view,
            reading: self,
            plan: &mut plan,
            ending: earlier.ending(prune),
            namespaces: BTreeMap::new(),
        }
        .write_all();
        earlier.write_scripts(view, self, &placed, &mut plan, prune).await?;
        Ok(plan)
    }

    pub fn system(&self) -> &str {
        self.home.name()
    }

    /// The catalog's table of that name, or else the one that was renamed to it. A name that is still in use keeps its
    /// entity, so that people's work stays with a table that is swapped for a new copy.
    pub(super) fn held_as(&self, name: &TableName) -> Option<&Held> {
        let dialect = self.settings.dialect;
        let first =
            self.summary.renamed.get(name).filter(|first| self.summary.tables.find(dialect, &first.0).is_none());
        self.held.find(dialect, name).or_else(|| self.held.find(dialect, first?))
    }

    /// Likewise.
    pub fn column_entity(&self, name: &ColumnName) -> Option<&Entity> {
        let (held, table) =
            (self.held_as(&name.table)?, self.summary.tables.find(self.settings.dialect, &name.table.0)?);
        let first = self.summary.renamed_columns.get(name).filter(|first| table.place_of(first).is_none());
        held.column(&name.column).or_else(|| held.column(first?))
    }

    pub fn table_entity(&self, name: &TableName) -> Option<&Entity> {
        Some(&self.held_as(name)?.entity)
    }

    /// The catalog's tables that the scripts drop for good.
    pub(super) fn dropped(&self) -> Vec<&Held> {
        let kept = BTreeSet::from_iter(
            self.summary.tables.iter().filter_map(|table| Some(self.held_as(&table.name)?.entity.key)),
        );
        let given_up = self.summary.given_up.iter().filter_map(|name| self.held.find(self.settings.dialect, name));
        given_up.filter(|held| !kept.contains(&held.entity.key)).collect()
    }
}

fn check(scripts: &[Script], options: &SqlOptions) -> Result<(), Fault> {
    let mut paths = BTreeSet::new();
    if let Some(script) = scripts.iter().find(|script| !paths.insert(&script.path)) {
        let message = say!("two scripts are called {}; rename one, or import their folder", excerpt(&script.path));
        return Err(Fault::new(ErrorCode::InvalidValue, message));
    }
    if options.system.as_ref().is_some_and(|name| name.trim().is_empty() || name.chars().count() > limits::NAME_LENGTH)
    {
        return Err(Fault::new(
            ErrorCode::InvalidValue,
            say!("a system's name has from 1 to {} characters", limits::NAME_LENGTH),
        ));
    }
    Ok(())
}
