//! The types that tables are written as, and how each builds qualified names.

use gazetteer_model::step;
use gazetteer_model::types::Type;
use gazetteer_model::types::well_known::{GENERIC_TABLE, HIVE_TABLE};
use gazetteer_sql_lineage::{Column, Table, TableKind};
use serde_json::{Value, json};

use super::home::Home;
use crate::plan::{Placed, name_within};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Generic,
    /// Named as Atlas's hook names them, so that it finds the same entities.
    Hive,
}

impl Family {
    pub fn of_home(home: &Home) -> Self {
        if matches!(home, Home::Cluster(_)) { Self::Hive } else { Self::Generic }
    }

    pub fn of_type(table: &Type) -> Option<Self> {
        [(GENERIC_TABLE, Self::Generic), (HIVE_TABLE, Self::Hive)]
            .into_iter()
            .find_map(|(id, family)| table.is_a(id).then_some(family))
    }

    pub fn within(outer: &Placed) -> Self {
        if ["hive_db", "hive_table"].contains(&outer.type_name.as_str()) { Self::Hive } else { Self::Generic }
    }

    fn choose<T>(self, generic: T, hive: T) -> T {
        if self == Self::Generic { generic } else { hive }
    }

    pub fn table_type(self) -> &'static str {
        self.choose("generic_table", "hive_table")
    }

    pub fn column_type(self) -> &'static str {
        self.choose("generic_column", "hive_column")
    }

    pub fn parent_end(self) -> &'static str {
        self.choose("container", "db")
    }

    pub fn column_end(self, column: &Column) -> &'static str {
        if self == Self::Hive && column.partition { "partitionKeys" } else { "columns" }
    }

    pub fn column_ends(self) -> &'static [&'static str] {
        self.choose(&["columns"][..], &["columns", "partitionKeys"])
    }

    pub fn name_within(self, outer: &str, name: &str) -> String {
        match outer.rsplit_once('@').filter(|_| self == Self::Hive) {
            Some((path, cluster)) => format!("{path}.{}@{cluster}", step(&name.to_lowercase())),
            None => name_within(outer, name),
        }
    }

    pub fn table_values(self, table: &Table) -> Value {
        let kind = match table.kind {
            TableKind::Table => {
                self.choose(if table.partition_of.is_some() { "PARTITION" } else { "TABLE" }, "MANAGED_TABLE")
            }
            TableKind::View => self.choose("VIEW", "VIRTUAL_VIEW"),
            TableKind::MaterializedView => self.choose("MATERIALIZED VIEW", "MATERIALIZED_VIEW"),
        };
        let (comment, definition) = self.choose(("description", "definition"), ("comment", "viewOriginalText"));
        json!({ "tableType": kind, comment: table.comment, definition: table.definition })
    }

    /// A query often does not tell a column's type, and then one that is known stays.
    pub fn column_values(self, column: &Column) -> Value {
        let mut values = self.choose(
            json!({
                "description": column.comment,
                "nullable": column.not_null.then_some(false),
                "primaryKey": column.primary_key.then_some(true),
                "partitionKey": column.partition.then_some(true),
            }),
            json!({ "comment": column.comment }),
        );
        if let Some(data_type) = &column.data_type {
            values[self.choose("dataType", "type")] = data_type.as_str().into();
        }
        values
    }
}
