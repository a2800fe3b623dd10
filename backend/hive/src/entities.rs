//! The entities of a database or a table, named as Atlas's hook names them.

use std::collections::HashSet;

use gazetteer_catalog::View;
use gazetteer_formats::hive::{Database, Table};
use gazetteer_model::types::well_known::{OUTPUTS, SQL_QUERY};
use gazetteer_model::{
    EndMode, EntityKey, EntityRef, EntityWrite, Identity, Operation, QUALIFIED_NAME, Rename, WriteMode, step,
};
use gazetteer_sources::{Column, hive_columns};
use serde_json::{Value, json};

use crate::values;

const OWNER_TYPES: [&str; 3] = ["USER", "ROLE", "GROUP"];
const STORAGE: &str = "storage";

fn named(qualified_name: String, mut values: Value) -> Value {
    values[QUALIFIED_NAME] = qualified_name.into();
    values
}

/// `entity` is none for a new one, which takes the place of any that a hook or a script has made.
fn write(type_name: &str, entity: Option<EntityKey>, values: Value) -> EntityWrite {
    let values = values.as_object().cloned().unwrap_or_default();
    let write = match entity {
        Some(key) => EntityWrite::new(Identity::Existing(EntityRef::Key(key)), values),
        None => EntityWrite::upsert(type_name, values),
    };
    EntityWrite { mode: WriteMode::Replace, ..write }
}

pub(crate) fn of_database(database: &Database, cluster: &str, entity: Option<EntityKey>) -> Vec<Operation> {
    let values = json!({
        "qualifiedName": format!("{}@{cluster}", database.name),
        "name": database.name,
        "description": database.description.as_ref().filter(|text| !text.is_empty()),
        "clusterName": cluster,
        "location": database.location,
        "managedLocation": database.managed_location,
        "parameters": values::shown(&database.parameters),
        "owner": database.owner,
        "ownerType": OWNER_TYPES.iter().zip(1..).find(|(_, code)| database.owner_type == Some(*code)).map(|(name, _)| name),
    });
    vec![Operation::Put(vec![write("hive_db", entity, values)])]
}

/// The query that was derived from a view's SQL, and that no script states.
fn query_of(view: &View, table: EntityKey) -> Option<EntityKey> {
    let snapshot = view.snapshot();
    snapshot
        .graph
        .neighbours(table, OUTPUTS.back())
        .find(|job| snapshot.is_a(*job, SQL_QUERY) && snapshot.parent(*job).is_none())
}

pub(crate) fn deletion(view: &View, dropped: &[EntityKey]) -> Operation {
    let queries = dropped.iter().filter_map(|table| query_of(view, *table));
    Operation::Delete(dropped.iter().copied().chain(queries).map(|key| EntityRef::Key(key).into()).collect())
}

pub(crate) struct TableEntities<'a> {
    table: &'a Table,
    cluster: &'a str,
    pub columns: Vec<Column>,
}

impl<'a> TableEntities<'a> {
    pub fn new(table: &'a Table, cluster: &'a str) -> Self {
        let (mut columns, mut seen) = (hive_columns(table), HashSet::new());
        columns.retain(|column| !column.name.trim().is_empty() && seen.insert(column.name.to_lowercase()));
        Self { table, cluster, columns }
    }

    pub fn name(&self) -> String {
        format!("{}.{}@{}", self.table.db_name, self.table.table_name, self.cluster)
    }

    fn name_of(&self, column: &Column) -> String {
        format!(
            "{}.{}.{}@{}",
            self.table.db_name,
            self.table.table_name,
            step(&column.name.to_lowercase()),
            self.cluster
        )
    }

    /// A view's query follows, or the next view of the old name would take it.
    pub fn renames(&self, view: &View, entity: EntityKey) -> Vec<Operation> {
        let rename = |key, name: String| {
            let subject = EntityRef::Key(key).into();
            Operation::Rename(Rename { subject, name: Some(self.table.table_name.clone()), qualified_name: Some(name) })
        };
        let of_query = query_of(view, entity).map(|query| rename(query, format!("{}:query", self.name())));
        [rename(entity, self.name())].into_iter().chain(of_query).collect()
    }

    /// Hive renames a column by sending all of them again. That shows as just one new name, in an old one's place.
    pub fn renamed_column(&self, old: &Self) -> Option<(EntityRef, Rename)> {
        let mut differing =
            old.columns.iter().zip(&self.columns).filter(|(old, new)| self.name_of(old) != self.name_of(new));
        let (before, after) =
            differing.next().filter(|_| old.columns.len() == self.columns.len() && differing.next().is_none())?;
        let subject = EntityRef::named("hive_column", &self.name_of(before)).into();
        let rename = Rename { subject, name: Some(after.name.clone()), qualified_name: Some(self.name_of(after)) };
        Some((EntityRef::named("hive_column", &old.name_of(before)), rename))
    }

    /// The storage, then each column, and last the table.
    pub fn put(&self, entity: Option<EntityKey>, database: Option<EntityKey>) -> Operation {
        let storage = named(format!("{}_storage", self.name()), values::of_storage(&self.table.sd));
        let mut writes =
            vec![EntityWrite { placeholder: Some(STORAGE.into()), ..write("hive_storagedesc", None, storage) }];
        writes.extend(self.columns.iter().enumerate().map(|(place, column)| {
            let values = named(self.name_of(column), values::of_column(column, place));
            EntityWrite { placeholder: Some(place.to_string()), ..write("hive_column", None, values) }
        }));

        let values = named(self.name(), values::of_table(self.table));
        let columns = |are_keys: bool| {
            let own = self.columns.iter().enumerate().filter(move |(_, column)| column.partition_key == are_keys);
            own.map(|(place, _)| EntityRef::Placeholder(place.to_string()))
        };
        let own = write("hive_table", entity, values)
            .with_end("sd", EndMode::Replace, [EntityRef::Placeholder(STORAGE.into())])
            .with_end("columns", EndMode::Replace, columns(false))
            .with_end("partitionKeys", EndMode::Replace, columns(true));
        writes.push(
            database.into_iter().fold(own, |own, key| own.with_end("db", EndMode::Replace, [EntityRef::Key(key)])),
        );
        Operation::Put(writes)
    }
}
