//! The metastore's writes of tables, each followed by the column lineage that a view's SQL gives.

use gazetteer_formats::hive::{Table, sql_of_view};
use gazetteer_hive::{Alteration, Constraints, Engine, ServedTable};
use gazetteer_model::{EntityKey, Result};

use crate::sql::derive_column_lineage;

fn has_sql(table: &Table) -> bool {
    [&table.view_original_text, &table.view_expanded_text].into_iter().any(|text| sql_of_view(text).is_some())
}

/// The write stands whatever comes of this.
async fn trace(engine: &Engine, view: EntityKey) {
    if let Err(error) = derive_column_lineage(engine.tenant(), engine.caller(), engine.author(), &[view]).await {
        tracing::warn!(%error, "no column lineage was derived from a view's SQL");
    }
}

/// Returns its entity.
pub async fn create_table(engine: &Engine, new: Table, constraints: Constraints) -> Result<EntityKey> {
    let is_a_view = has_sql(&new);
    let entity = engine.create_table(new, constraints).await?;
    if is_a_view {
        trace(engine, entity).await;
    }
    Ok(entity)
}

pub async fn alter_table(old: &ServedTable, new: Table, how: &Alteration) -> Result<()> {
    let is_a_view = has_sql(&new) || has_sql(&old.table());
    old.alter(new, how).await?;
    if is_a_view {
        trace(old.engine(), old.entity()).await;
    }
    Ok(())
}
