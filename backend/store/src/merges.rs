//! Gives an entity the rows beside the log that its duplicate had.

use std::collections::HashMap;

use gazetteer_model::{Check, EntityKey, Result};

use crate::cell::{Cell, Row};
use crate::feeds::{OF_ENTITY, json, parsed};
use crate::rows::cells;
use crate::{Change, TenantLock};

/// The entity is no part of their keys.
const MOVED: [&str; 2] = ["feed_subject", "job_run"];

/// Each with its columns beside tenant and entity. A row that the original has stays.
const OFFERED: [(&str, &str); 4] = [
    ("usage", "written_at, read_at, watched_since, writes, reads"),
    ("column_statistics", "measured_at, looks_like, figures"),
    ("dismissed_suggestion", "tag"),
    ("follow", "follower"),
];

impl TenantLock {
    pub(crate) async fn follow_merges(&self, change: &Change) -> Result<()> {
        let pairs = Vec::from_iter(change.merges());
        if pairs.is_empty() {
            return Ok(());
        }
        let (sql, tenant) = (self.sql(), [Cell::int(self.tenant)]);
        let rows = || pairs.iter().map(|pair| cells(pair)).collect();
        // Feeds write these rows without the tenant's lock, so `Sql::update` would pass over one that is being written.
        for update in MOVED.map(|table| format!("UPDATE {table} SET entity = $3 WHERE tenant = $1 AND entity = $2")) {
            for pair in &pairs {
                sql.execute(&update, tenant.iter().cloned().chain(cells(pair))).await?;
            }
        }
        let offers = OFFERED.map(|(table, columns)| {
            format!(
                "INSERT INTO {table} (tenant, entity, {columns}) SELECT tenant, wanted.c1, {columns} \
                 FROM {{wanted}} CROSS JOIN {table} WHERE {OF_ENTITY} ON CONFLICT DO NOTHING"
            )
        });
        for statement in offers {
            sql.execute_with(&statement, &tenant, rows()).await?;
        }
        let duplicates = pairs.iter().map(|[duplicate, _]| Cell::int(*duplicate)).collect();
        sql.delete(("follow", OF_ENTITY), &tenant, duplicates).await?;
        self.join_checks(&pairs).await
    }

    async fn join_checks(&self, pairs: &[[EntityKey; 2]]) -> Result<()> {
        let read = |row: &mut Row| Ok((EntityKey(row.u32()?), parsed::<Vec<Check>>(row)?));
        let (sql, tenant, wanted) = (self.sql(), [Cell::int(self.tenant)], cells(pairs.as_flattened()));
        let stored = sql.look_up(("entity, checks", "data_check", OF_ENTITY), &tenant, wanted, read);
        let (mut stored, mut joined) = (HashMap::<_, _>::from_iter(stored.await?), HashMap::new());
        for [duplicate, original] in pairs {
            if let Some(checks) = stored.remove(duplicate) {
                joined.entry(*original).or_insert_with(|| stored.remove(original).unwrap_or_default()).extend(checks);
            }
        }
        let rows = joined.into_iter().map(|(entity, checks)| vec![Cell::int(entity), json(&Check::latest(checks))]);
        sql.upsert(self.tenant, "data_check", ("entity, checks", 1), rows.collect()).await
    }
}
