//! How imports stand.

use gazetteer_model::{Guid, Millis, Result, TenantId};

use crate::Store;
use crate::cell::{Cell, Row};

const IMPORT: &str = "id, file_name, started_by, dry_run, heard_at, report";
const LISTED: usize = 100;

pub struct ImportRow {
    pub id: Guid,
    pub file_name: String,
    pub started_by: String,
    pub dry_run: bool,
    pub heard_at: Millis,
    pub report: String,
}

fn import(row: &mut Row) -> Result<ImportRow> {
    Ok(ImportRow {
        id: row.guid()?,
        file_name: row.get()?,
        started_by: row.get()?,
        dry_run: row.flag()?,
        heard_at: row.get()?,
        report: row.get()?,
    })
}

impl Store {
    pub async fn put_import(&self, tenant: TenantId, row: ImportRow) -> Result<()> {
        let (file_name, started_by) = (row.file_name.as_str().into(), row.started_by.as_str().into());
        let cells = vec![
            row.id.into(),
            file_name,
            started_by,
            Cell::int(row.dry_run),
            row.heard_at.into(),
            Cell::Text(row.report),
        ];
        self.write().upsert(tenant, "import", (IMPORT, 1), vec![cells]).await
    }

    pub async fn import(&self, tenant: TenantId, id: Guid) -> Result<Option<ImportRow>> {
        let sql = format!("SELECT {IMPORT} FROM import WHERE tenant = $1 AND id = $2");
        Ok(self.read().query(&sql, [Cell::int(tenant), id.into()], import).await?.pop())
    }

    /// The latest, newest first.
    pub async fn imports(&self, tenant: TenantId) -> Result<Vec<ImportRow>> {
        let sql = format!("SELECT {IMPORT} FROM import WHERE tenant = $1 ORDER BY id DESC LIMIT {LISTED}");
        self.read().query(&sql, [Cell::int(tenant)], import).await
    }

    pub async fn forget_imports_before(&self, time: Millis) -> Result<()> {
        self.write().execute("DELETE FROM import WHERE heard_at < $1", [time.into()]).await.map(drop)
    }
}
