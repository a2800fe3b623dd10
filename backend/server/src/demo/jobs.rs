//! The writes for lineage: a job for each derived asset, and a column job for each derived column.

use gazetteer_model::{EndMode, EntityRef, EntityWrite};
use serde_json::json;

use super::column::Column;
use super::company::{Asset, Company, HIVE_CLUSTER};
use super::files::{Place, PlaceKind};
use super::query::DAY;
use super::writes::entity;

const SCHEDULER: &str = "scheduler";
/// Hive's processes must say when they ran. A fixed night keeps every load the same.
const LAST_RUN: [&str; 2] = ["2026-03-02T02:00:00+08:00", "2026-03-02T02:06:00+08:00"];

pub fn writes(company: &Company) -> Vec<EntityWrite> {
    let derived = company.assets.values().filter(|asset| !asset.entry.reads.is_empty());
    let mut writes: Vec<EntityWrite> = derived.flat_map(|asset| Job::filling(company, asset).writes()).collect();
    let dashboards = company.places.iter().enumerate().filter(|(_, place)| place.kind == PlaceKind::Dashboard);
    for (index, dashboard) in dashboards {
        let charts = company.assets.values().filter(|asset| asset.place == index);
        writes.push(dashboard_job(dashboard, charts.map(Asset::reference)));
    }
    writes
}

struct Job<'a> {
    company: &'a Company,
    output: &'a Asset,
    place: &'a Place,
    name: String,
    qualified_name: String,
    /// The generic system that runs it. Hive's own queries have none.
    runner: Option<&'a str>,
}

impl<'a> Job<'a> {
    fn filling(company: &'a Company, output: &'a Asset) -> Self {
        let place = &company.places[output.place];
        let reads_hive = output.entry.reads.iter().all(|name| company.assets[name].kind == PlaceKind::Hive);
        let (verb, runner) = match output.kind {
            PlaceKind::Hive if reads_hive => ("build", None),
            PlaceKind::Hive => ("load", Some(SCHEDULER)),
            PlaceKind::Dashboard => ("query", Some(system_of(place))),
            PlaceKind::Models => ("train", Some(SCHEDULER)),
            PlaceKind::Kafka | PlaceKind::Lake => ("stream", Some(SCHEDULER)),
            PlaceKind::System | PlaceKind::Database | PlaceKind::Schema => ("export", Some(SCHEDULER)),
        };
        let name = format!("{verb}_{}", output.entry.name.trim_start_matches('/').replace(['/', '.', '-'], "_"));
        let qualified_name = match runner {
            Some(system) => format!("{system}.{name}"),
            None => format!("{}.{name}@{HIVE_CLUSTER}", place.path),
        };
        Self { company, output, place, name, qualified_name, runner }
    }

    fn writes(&self) -> Vec<EntityWrite> {
        let inputs = self.output.entry.reads.iter().map(|name| self.company.assets[name].reference());
        let mut writes = vec![between(self.job_write(), inputs, [self.output.reference()])];
        let derived = self.output.columns.iter().filter(|column| !column.sources.is_empty());
        writes.extend(derived.map(|column| {
            let sources = column.sources.iter();
            let sources = sources.map(|source| self.company.assets[&source.asset].column_reference(&source.column));
            between(self.column_job_write(column), sources, [self.output.column_reference(&column.name)])
        }));
        writes
    }

    fn job_write(&self) -> EntityWrite {
        if let Some(system) = self.runner {
            let values = json!({ "code": self.code(), "schedule": self.output.entry.schedule });
            return within(entity("generic_job", &self.qualified_name, &self.name, values), system);
        }
        let values = json!({
            "queryText": self.code(),
            "queryId": format!("etl_{}", self.name),
            "queryPlan": "Not recorded",
            "operationType": "QUERY",
            "userName": "etl",
            "startTime": LAST_RUN[0],
            "endTime": LAST_RUN[1],
            "clusterName": HIVE_CLUSTER,
        });
        entity("hive_process", &self.qualified_name, &self.name, values)
    }

    fn column_job_write(&self, column: &Column) -> EntityWrite {
        let name = format!("{}:{}", self.name, column.name);
        let qualified_name = format!("{}:{}", self.qualified_name, column.name);
        let mut values = json!({ "expression": column.copied_name().or(column.expression.as_deref()) });
        let (type_name, job_end, job_type) = if self.runner.is_some() {
            ("generic_column_job", "job", "generic_job")
        } else {
            // The misspelling is Atlas's.
            values["depenendencyType"] = if column.copied_name().is_some() { "SIMPLE" } else { "EXPRESSION" }.into();
            ("hive_column_lineage", "query", "hive_process")
        };
        let job = EntityRef::named(job_type, &self.qualified_name);
        entity(type_name, &qualified_name, &name, values).with_end(job_end, EndMode::Replace, [job])
    }

    fn code(&self) -> Option<String> {
        let (code, table) = (self.output.entry.code.as_ref()?, &self.output.sql_name);
        Some(match self.output.kind {
            _ if self.output.entry.from.is_none() => code.clone(),
            PlaceKind::Dashboard => code.clone(),
            PlaceKind::Hive if self.place.partitioned => {
                format!("INSERT OVERWRITE TABLE {table} PARTITION ({} = {DAY})\n{code}", Column::PARTITION_KEY)
            }
            PlaceKind::Hive => format!("INSERT OVERWRITE TABLE {table}\n{code}"),
            _ => format!("INSERT INTO {table}\n{code}"),
        })
    }
}

/// Holding a chart is not lineage, so without this job no table would lead to a dashboard.
fn dashboard_job(dashboard: &Place, charts: impl Iterator<Item = EntityRef>) -> EntityWrite {
    let (system, name) = (system_of(dashboard), format!("refresh_{}", dashboard.name()));
    let job = entity("generic_job", &format!("{system}.{name}"), &name, json!({ "schedule": "0 6 * * *" }));
    between(within(job, system), charts, dashboard.reference())
}

fn system_of(place: &Place) -> &str {
    place.path.split('.').next().unwrap_or_default()
}

fn within(job: EntityWrite, system: &str) -> EntityWrite {
    job.with_end("container", EndMode::Replace, [EntityRef::named("generic_system", system)])
}

fn between(
    job: EntityWrite,
    inputs: impl IntoIterator<Item = EntityRef>,
    outputs: impl IntoIterator<Item = EntityRef>,
) -> EntityWrite {
    job.with_end("inputs", EndMode::Replace, inputs).with_end("outputs", EndMode::Replace, outputs)
}
