//! A job's SQL, to be read against just the tables that the job is known to read and write.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use gazetteer_catalog::View;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS};
use gazetteer_model::{Entity, EntityKey, Result};
use gazetteer_sql_lineage::{Dialect, Effect, Flow, Outcome, Settings, Table, analyse};
use regex::Regex;

use super::dialect_of;
use super::held::{Held, Holdings, locate, rows, with_columns};
use super::home::Homes;

pub(super) struct JobCode {
    pub job: Entity,
    code: String,
    /// Left open when neither the job nor its system says.
    dialect: Option<Dialect>,
    pub tables: Vec<Held>,
    pub outputs: BTreeSet<EntityKey>,
}

/// Names a query's columns for those of the table that it fills: by name if all fit, and otherwise by place.
pub(super) fn fitted(mut flow: Flow, table: &Table) -> Flow {
    let all_fit = flow.columns.iter().all(|column| table.place_of(&column.column).is_some());
    if !all_fit && flow.columns.len() == table.columns.len() {
        flow.columns.iter_mut().zip(&table.columns).for_each(|(own, column)| own.column.clone_from(&column.name));
    }
    flow
}

impl JobCode {
    /// Those of the jobs that have code.
    pub async fn read(view: &View, jobs: Vec<EntityKey>) -> Result<Vec<Self>> {
        let snapshot = view.snapshot();
        let mut jobs = Vec::from_iter(rows(view, jobs).await?.into_values());
        jobs.retain(|job| job.code(&snapshot.types[job.type_id]).is_some());
        if jobs.is_empty() {
            return Ok(Vec::new());
        }
        jobs.sort_by_key(|job| job.key);
        let linked = |job: &Entity| {
            Vec::from_iter([OUTPUTS, INPUTS].into_iter().flat_map(|way| snapshot.graph.neighbours(job.key, way)))
        };
        let located = locate(view, Vec::from_iter(BTreeSet::from_iter(jobs.iter().flat_map(linked)))).await?;
        let homes = Homes::read(view).await?;
        let dialects =
            HashMap::<_, _>::from_iter(located.iter().map(|table| (table.entity.key, homes.dialect(&table.home))));
        let held = HashMap::<_, _>::from_iter(
            with_columns(view, located).await?.into_iter().map(|held| (held.entity.key, held)),
        );
        let one = |job: Entity| {
            let of_type = &snapshot.types[job.type_id];
            let stated =
                job.text("dialect").or(of_type.definition.service.as_deref()).and_then(|name| name.parse().ok());
            Self {
                code: job.code(of_type).unwrap_or_default().to_owned(),
                dialect: stated.or_else(|| *dialects.get(linked(&job).first()?)?),
                tables: linked(&job).iter().filter_map(|key| held.get(key)).cloned().collect(),
                outputs: snapshot.graph.neighbours(job.key, OUTPUTS).collect(),
                job,
            }
        };
        Ok(jobs.into_iter().map(one).collect())
    }

    pub fn dialect(&self) -> Dialect {
        dialect_of(&self.code, self.dialect)
    }

    pub fn analyse(&self, dialect: Dialect, holdings: &Holdings) -> Outcome {
        let settings = Settings { dialect, namespace: Vec::new(), variables: Default::default() };
        // Whichever database a variable stands for, the table is one of the job's own.
        static VARIABLE_DATABASE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"[A-Za-z0-9_]*(\$\{[^}\n]*\}|\{\{[^}\n]*\}\})[A-Za-z0-9_]*\.").expect("it is a pattern")
        });
        analyse(&VARIABLE_DATABASE.replace_all(&self.code, ""), &settings, &mut holdings.tables.clone())
    }

    /// What it writes to each of its outputs. A lone query fills its only output.
    pub fn flows(&self, dialect: Dialect, holdings: &Holdings) -> Vec<(&Held, Flow)> {
        let effects = Vec::from_iter(
            self.analyse(dialect, holdings).statements.into_iter().flat_map(|statement| statement.effects),
        );
        let outputs = Vec::from_iter(self.tables.iter().filter(|held| self.outputs.contains(&held.entity.key)));
        if let ([Effect::Read(flow)], [only, ..]) = (&effects[..], &outputs[..])
            && self.outputs.len() == 1
        {
            return vec![(only, fitted(flow.clone(), &only.table))];
        }
        let mut flows = Vec::<(&Held, Flow)>::new();
        for effect in effects {
            let Effect::Write(write) = effect else { continue };
            let target = holdings.find(dialect, &write.target).map(|held| held.entity.key);
            match flows.iter_mut().find(|(held, _)| Some(held.entity.key) == target) {
                Some((_, flow)) => flow.absorb(&write.flow),
                None => flows.extend(
                    outputs.iter().find(|held| Some(held.entity.key) == target).map(|held| (*held, write.flow)),
                ),
            }
        }
        flows
    }
}
