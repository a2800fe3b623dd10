//! What feeds have said of their subjects, and the runs and checks that they report.

use gazetteer_model::{Check, EntityKey, JobRun, Millis, Result, TenantId, now};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use crate::Store;
use crate::cell::{Cell, Row, damaged};
use crate::rows::cells;

const SUBJECT: &str = "entity, source, name, facts";
pub(crate) const OF_ENTITY: &str = "tenant = $1 AND entity = wanted.c0";

#[derive(Debug, Clone)]
pub struct SubjectRow {
    pub entity: Option<EntityKey>,
    pub source: String,
    pub name: String,
    /// JSON.
    pub facts: String,
}

/// Each row takes the place of the one with its key.
#[derive(Default)]
pub struct FeedChange {
    pub subjects: Vec<SubjectRow>,
    pub runs: Vec<(EntityKey, JobRun)>,
    pub checks: Vec<(EntityKey, Vec<Check>)>,
}

/// Names may be longer than an index takes.
fn hash(name: &str) -> Vec<u8> {
    xxh3_128(name.as_bytes()).to_be_bytes().to_vec()
}

pub(crate) fn json(value: &impl Serialize) -> Cell {
    serde_json::to_string(value).expect("it has only text keys").as_str().into()
}

pub(crate) fn parsed<T: DeserializeOwned>(row: &mut Row) -> Result<T> {
    serde_json::from_str(&row.get::<String>()?).map_err(damaged)
}

fn subject(row: &mut Row) -> Result<SubjectRow> {
    Ok(SubjectRow {
        entity: row.limit()?.map(EntityKey),
        source: row.get()?,
        name: serde_json::from_str(&row.get::<String>()?).map_err(damaged)?,
        facts: row.get()?,
    })
}

impl Store {
    pub async fn feed_subjects(&self, tenant: TenantId, names: Vec<String>) -> Result<Vec<SubjectRow>> {
        let wanted = names.iter().map(|name| Cell::Bytes(hash(name))).collect();
        self.read()
            .look_up((SUBJECT, "feed_subject", "tenant = $1 AND id = wanted.c0"), &[Cell::int(tenant)], wanted, subject)
            .await
    }

    /// By name.
    pub async fn feed_subjects_of(&self, tenant: TenantId, entities: &[EntityKey]) -> Result<Vec<SubjectRow>> {
        let mut rows = self
            .read()
            .look_up((SUBJECT, "feed_subject", OF_ENTITY), &[Cell::int(tenant)], cells(entities), subject)
            .await?;
        rows.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(rows)
    }

    pub async fn job_runs(&self, tenant: TenantId, ids: Vec<&str>) -> Result<Vec<JobRun>> {
        let wanted = ids.into_iter().map(|id| Cell::Bytes(hash(id))).collect();
        self.read()
            .look_up(("details", "job_run", "tenant = $1 AND id = wanted.c0"), &[Cell::int(tenant)], wanted, parsed)
            .await
    }

    /// So many of each entity, in no order.
    pub async fn last_job_runs(
        &self,
        tenant: TenantId,
        entities: &[EntityKey],
        count: usize,
    ) -> Result<Vec<(EntityKey, JobRun)>> {
        let latest = "tenant = $1 AND id IN (SELECT own.id FROM job_run own WHERE own.tenant = $1 AND own.entity = wanted.c0 \
                      ORDER BY own.first_at DESC, own.id DESC LIMIT $2)";
        let read = |row: &mut Row| Ok((EntityKey(row.u32()?), parsed(row)?));
        let given = [Cell::int(tenant), Cell::Int(count as i64)];
        self.read().look_up(("entity, details", "job_run", latest), &given, cells(entities), read).await
    }

    /// Of all tenants.
    pub async fn remove_job_runs_before(&self, time: Millis) -> Result<()> {
        self.write().execute("DELETE FROM job_run WHERE heard_at < $1", [time.into()]).await.map(drop)
    }

    pub async fn checks(&self, tenant: TenantId, entities: &[EntityKey]) -> Result<Vec<(EntityKey, Vec<Check>)>> {
        let read = |row: &mut Row| Ok((EntityKey(row.u32()?), parsed(row)?));
        self.read()
            .look_up(("entity, checks", "data_check", OF_ENTITY), &[Cell::int(tenant)], cells(entities), read)
            .await
    }

    /// All or nothing.
    pub async fn put_feed_change(&self, tenant: TenantId, change: FeedChange) -> Result<()> {
        let subject = |row: SubjectRow| {
            vec![
                Cell::Bytes(hash(&row.name)),
                Cell::int(row.entity.unwrap_or_default()),
                Cell::Text(row.source),
                json(&row.name),
                Cell::Text(row.facts),
            ]
        };
        let run = |(entity, run): (EntityKey, JobRun)| {
            vec![Cell::Bytes(hash(&run.id)), Cell::int(entity), run.first_at.into(), now().into(), json(&run)]
        };
        let checks = |(entity, checks): (EntityKey, Vec<Check>)| vec![Cell::int(entity), json(&checks)];
        let tables = [
            (
                "feed_subject",
                "id, entity, source, name, facts",
                Vec::from_iter(change.subjects.into_iter().map(subject)),
            ),
            ("job_run", "id, entity, first_at, heard_at, details", change.runs.into_iter().map(run).collect()),
            ("data_check", "entity, checks", change.checks.into_iter().map(checks).collect()),
        ];
        if tables.iter().all(|(.., rows)| rows.is_empty()) {
            return Ok(());
        }
        let transaction = self.writers.begin().await?;
        for (table, columns, rows) in tables {
            transaction.sql().upsert(tenant, table, (columns, 1), rows).await?;
        }
        transaction.commit().await
    }
}
