//! The rules that suggest tags, and the suggestions that people have dismissed.

use gazetteer_model::{EntityKey, Result, TenantId};

use crate::Store;
use crate::cell::Cell;

impl Store {
    pub async fn tag_rules(&self, tenant: TenantId) -> Result<Option<String>> {
        let sql = "SELECT rules FROM tag_rules WHERE tenant = $1";
        Ok(self.read().query(sql, [Cell::int(tenant)], |row| row.get()).await?.pop())
    }

    pub async fn set_tag_rules(&self, tenant: TenantId, rules: Option<&str>) -> Result<()> {
        let sql = match rules {
            Some(_) => {
                "INSERT INTO tag_rules (tenant, rules) VALUES ($1, $2) ON CONFLICT (tenant) DO UPDATE SET rules = $2"
            }
            None => "DELETE FROM tag_rules WHERE tenant = $1",
        };
        self.write().execute(sql, [Cell::int(tenant)].into_iter().chain(rules.map(Cell::from))).await.map(drop)
    }

    pub async fn dismissed_suggestions(&self, tenant: TenantId) -> Result<Vec<(EntityKey, String)>> {
        let sql = "SELECT entity, tag FROM dismissed_suggestion WHERE tenant = $1";
        self.read().query(sql, [Cell::int(tenant)], |row| Ok((EntityKey(row.u32()?), row.get()?))).await
    }

    pub async fn dismiss_suggestions(
        &self,
        tenant: TenantId,
        all: &[(EntityKey, String)],
        dismissed: bool,
    ) -> Result<()> {
        let rows = all.iter().map(|(key, tag)| vec![Cell::int(*key), tag.as_str().into()]).collect();
        let undo =
            "DELETE FROM dismissed_suggestion WHERE tenant = $1 AND (entity, tag) IN (SELECT c0, c1 FROM {wanted})";
        match dismissed {
            true => self.write().upsert(tenant, "dismissed_suggestion", ("entity, tag", 2), rows).await,
            false => self.write().execute_with(undo, &[Cell::int(tenant)], rows).await,
        }
    }
}
