//! The sources that are crawled, and their runs.

use gazetteer_model::{Guid, Millis, Result, TenantId};

use crate::Store;
use crate::cell::{Cell, Row, damaged};

const SOURCE: &str = "tenant, id, name, definition, secret, next_at";
const RUN: &str =
    "tenant, id, source, due_at, attempt, started_by, allow_deletes, state, claims, started_at, ended_at, report";

#[derive(Clone)]
pub struct SourceRow {
    pub tenant: TenantId,
    pub id: Guid,
    pub name: String,
    pub definition: String,
    pub secret: Vec<u8>,
    pub next_at: Option<Millis>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum RunState {
    Waiting,
    Running,
    Done,
    PartlyFailed,
    Failed,
    NeedsConfirmation,
    Cancelled,
}

#[derive(Debug, Clone)]
pub struct RunRow {
    pub tenant: TenantId,
    pub id: Guid,
    pub source: Guid,
    pub due_at: Millis,
    pub attempt: u32,
    /// None for a scheduled one.
    pub started_by: Option<String>,
    pub allow_deletes: bool,
    pub state: RunState,
    /// How often a server has taken it. Only the last to do so can change it.
    pub claims: u32,
    pub started_at: Option<Millis>,
    pub ended_at: Option<Millis>,
    pub report: String,
}

fn time(row: &mut Row) -> Result<Option<Millis>> {
    Ok(Some(row.get()?).filter(|time| *time > 0))
}

fn source(row: &mut Row) -> Result<SourceRow> {
    Ok(SourceRow {
        tenant: TenantId(row.u32()?),
        id: row.guid()?,
        name: row.get()?,
        definition: row.get()?,
        secret: row.get()?,
        next_at: time(row)?,
    })
}

fn run(row: &mut Row) -> Result<RunRow> {
    Ok(RunRow {
        tenant: TenantId(row.u32()?),
        id: row.guid()?,
        source: row.guid()?,
        due_at: row.get()?,
        attempt: row.u32()?,
        started_by: Some(row.get::<String>()?).filter(|name| !name.is_empty()),
        allow_deletes: row.flag()?,
        state: row.get::<String>()?.parse().map_err(damaged)?,
        claims: row.u32()?,
        started_at: time(row)?,
        ended_at: time(row)?,
        report: row.get()?,
    })
}

impl Store {
    pub async fn sources(&self, tenant: TenantId) -> Result<Vec<SourceRow>> {
        self.read()
            .query(&format!("SELECT {SOURCE} FROM source WHERE tenant = $1 ORDER BY name"), [Cell::int(tenant)], source)
            .await
    }

    pub async fn source(&self, tenant: TenantId, id: Guid) -> Result<Option<SourceRow>> {
        let sql = format!("SELECT {SOURCE} FROM source WHERE tenant = $1 AND id = $2");
        Ok(self.read().query(&sql, [Cell::int(tenant), id.into()], source).await?.pop())
    }

    /// False if a new one's name is taken, or an old one is gone.
    pub async fn put_source(&self, row: &SourceRow, is_new: bool) -> Result<bool> {
        let sql = match is_new {
            true => &format!("INSERT INTO source ({SOURCE}) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING"),
            false => {
                "UPDATE source SET name = $3, definition = $4, secret = $5, next_at = $6 WHERE tenant = $1 AND id = $2"
            }
        };
        let (name, definition, secret) =
            (row.name.as_str().into(), row.definition.as_str().into(), Cell::Bytes(row.secret.clone()));
        let cells = [Cell::int(row.tenant), row.id.into(), name, definition, secret, row.next_at.unwrap_or(0).into()];
        Ok(self.write().execute(sql, cells).await? == 1)
    }

    /// Its runs go with it.
    pub async fn remove_source(&self, tenant: TenantId, id: Guid) -> Result<()> {
        self.write()
            .execute("DELETE FROM source WHERE tenant = $1 AND id = $2", [Cell::int(tenant), id.into()])
            .await
            .map(drop)
    }

    /// Of all tenants.
    pub async fn due_sources(&self, now: Millis) -> Result<Vec<SourceRow>> {
        self.read()
            .query(&format!("SELECT {SOURCE} FROM source WHERE next_at > 0 AND next_at <= $1"), [now.into()], source)
            .await
    }

    /// It does nothing if another server, or a change of the schedule, came first.
    pub async fn advance_source(&self, row: &SourceRow, next_at: Option<Millis>) -> Result<()> {
        let sql = "UPDATE source SET next_at = $3 WHERE tenant = $1 AND id = $2 AND next_at = $4";
        let cells =
            [Cell::int(row.tenant), row.id.into(), next_at.unwrap_or(0).into(), row.next_at.unwrap_or(0).into()];
        self.write().execute(sql, cells).await.map(drop)
    }

    /// Latest first.
    pub async fn runs(&self, tenant: TenantId, source: Guid, most: i64) -> Result<Vec<RunRow>> {
        let sql = format!("SELECT {RUN} FROM source_run WHERE tenant = $1 AND source = $2 ORDER BY id DESC LIMIT $3");
        self.read().query(&sql, [Cell::int(tenant), source.into(), most.into()], run).await
    }

    /// False if the source has an open run, has had this one, or is gone. Only its `kept` latest stay.
    pub async fn add_run(&self, row: &RunRow, kept: i64) -> Result<bool> {
        let sql = format!(
            "INSERT INTO source_run ({RUN}, lease_until) SELECT tenant, $2, id, $4, $5, $6, $7, 'waiting', 0, 0, 0, '{{}}', 0 \
             FROM source WHERE tenant = $1 AND id = $3 ON CONFLICT DO NOTHING"
        );
        let (tenant, started_by) = (Cell::int(row.tenant), row.started_by.as_deref().unwrap_or_default().into());
        let cells = [
            tenant.clone(),
            row.id.into(),
            row.source.into(),
            row.due_at.into(),
            Cell::int(row.attempt),
            started_by,
            Cell::int(row.allow_deletes),
        ];
        let is_added = self.write().execute(&sql, cells).await? == 1;
        let sql = "DELETE FROM source_run WHERE tenant = $1 AND source = $2 AND ended_at > 0 AND id NOT IN \
                   (SELECT id FROM source_run WHERE tenant = $1 AND source = $2 ORDER BY id DESC LIMIT $3)";
        self.write().execute(sql, [tenant, row.source.into(), kept.into()]).await?;
        Ok(is_added)
    }

    /// Of all tenants: those whose time has come, and those whose server has fallen silent.
    pub async fn due_runs(&self, now: Millis) -> Result<Vec<RunRow>> {
        let sql = format!(
            "SELECT {RUN} FROM source_run WHERE ended_at = 0 AND due_at <= $1 AND lease_until < $1 ORDER BY due_at"
        );
        self.read().query(&sql, [now.into()], run).await
    }

    /// Whether this server got it.
    pub async fn claim_run(&self, row: &RunRow, now: Millis, lease_until: Millis) -> Result<bool> {
        let sql = "UPDATE source_run SET state = 'running', claims = claims + 1, started_at = $4, lease_until = $5 \
                   WHERE tenant = $1 AND id = $2 AND claims = $3 AND ended_at = 0 AND lease_until < $4";
        let cells = [Cell::int(row.tenant), row.id.into(), Cell::int(row.claims), now.into(), lease_until.into()];
        Ok(self.write().execute(sql, cells).await? == 1)
    }

    /// Stores its state, end and report. False if it was cancelled, or another server has taken it.
    pub async fn update_run(&self, row: &RunRow, lease_until: Millis) -> Result<bool> {
        let sql = "UPDATE source_run SET state = $4, ended_at = $5, report = $6, lease_until = $7 \
                   WHERE tenant = $1 AND id = $2 AND claims = $3 AND ended_at = 0";
        let (state, report) = (<&str>::from(row.state).into(), row.report.as_str().into());
        let cells = [
            Cell::int(row.tenant),
            row.id.into(),
            Cell::int(row.claims),
            state,
            row.ended_at.unwrap_or(0).into(),
            report,
            lease_until.into(),
        ];
        Ok(self.write().execute(sql, cells).await? == 1)
    }

    /// Whether it had an open run. With `only_waiting`, one that has started goes on.
    pub async fn cancel_run(&self, tenant: TenantId, source: Guid, now: Millis, only_waiting: bool) -> Result<bool> {
        let sql = "UPDATE source_run SET state = 'cancelled', ended_at = $3 \
                   WHERE tenant = $1 AND source = $2 AND ended_at = 0 AND (state = 'waiting' OR $4 = 0)";
        Ok(self.write().execute(sql, [Cell::int(tenant), source.into(), now.into(), Cell::int(only_waiting)]).await?
            == 1)
    }
}
