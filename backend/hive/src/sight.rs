//! Whether a caller may be shown an object. It comes whole or not at all: an engine could not work with a part of a
//! table, and what it wrote back would lose the rest.

use gazetteer_graph::Masked;
use gazetteer_model::{EntityKey, ErrorCode, Result, say};

use crate::tables::StoredTable;
use crate::{Engine, refusal};

const PARTS: [&str; 2] = ["hive_column", "hive_storagedesc"];

impl Engine {
    /// Masks are laid on whatever might have a value, so only those count that cover something in the object.
    fn conceals(&self, part: EntityKey, has_sql: bool, has_statistics: bool) -> bool {
        let of_type = self.view.unveiled().type_of(part);
        let covers = |masked: &Masked| match masked {
            Masked::Attribute(name) if name.starts_with("view") => has_sql,
            Masked::Attribute(name) => of_type.is_some_and(|of_type| of_type.attributes.contains_key(name)),
            Masked::Statistics => has_statistics,
            Masked::Aspect(..) => false,
        };
        self.view.hides(part) || self.view.masks().on(part).any(covers)
    }

    pub(crate) fn check_sees_database(&self, entity: EntityKey) -> Result<()> {
        check(self.conceals(entity, false, false))
    }

    pub(crate) fn check_sees_table(&self, entity: EntityKey, stored: &StoredTable) -> Result<()> {
        if self.view.sees_everything() {
            return Ok(());
        }
        let (snapshot, table) = (self.view.unveiled(), &stored.table);
        let has_sql =
            [&table.view_original_text, &table.view_expanded_text].into_iter().flatten().any(|text| !text.is_empty());
        // Its partitions may have some.
        let has_statistics = !stored.statistics.is_empty() || !table.partition_keys.is_empty();
        let parts = snapshot.with_owned([entity], |part| {
            snapshot.graph.is_live(part)
                && snapshot.type_of(part).is_some_and(|of_type| PARTS.contains(&of_type.name()))
        });
        check(parts.into_iter().any(|part| self.conceals(part, has_sql, has_statistics)))
    }
}

fn check(is_concealed: bool) -> Result<()> {
    match is_concealed {
        true => Err(refusal(
            ErrorCode::Forbidden,
            say!("a part of it is hidden or masked for you; ask someone who sees all of it"),
        )),
        false => Ok(()),
    }
}
