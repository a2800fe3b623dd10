//! The catalog's tables as SQL sees them. Roles say what is a table, so any type will do.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use gazetteer_catalog::{SearchView, View};
use gazetteer_model::types::Role;
use gazetteer_model::{Entity, EntityKey, Result};
use gazetteer_sql_lineage::{Column, Dialect, Table, TableKind, TableName, Tables};

use super::home::Home;

/// A table, schema or database.
#[derive(Clone)]
pub(crate) struct Located {
    pub entity: Entity,
    pub home: Home,
    /// Below its home.
    pub name: TableName,
    pub is_table: bool,
}

#[derive(Clone)]
pub(super) struct Held {
    pub entity: Entity,
    pub table: Table,
    /// In the order of the table's.
    pub columns: Arc<[Entity]>,
}

pub(crate) async fn rows(view: &View, keys: impl IntoIterator<Item = EntityKey>) -> Result<HashMap<EntityKey, Entity>> {
    let mut keys = Vec::from_iter(keys);
    keys.sort_unstable();
    keys.dedup();
    Ok(view.entities(&keys).await?.into_iter().map(|entity| (entity.key, entity)).collect())
}

fn own_name(view: &View, entity: &Entity) -> String {
    entity.text("name").unwrap_or_else(|| entity.name(&view.snapshot().types[entity.type_id])).to_owned()
}

/// The live tables, schemas and databases that have one of the names, in any letter case.
pub(super) async fn look_up(index: &SearchView, names: Vec<String>) -> Result<Vec<Located>> {
    let roles = index.view.snapshot().with_role(|role| matches!(role, Role::Table | Role::Schema | Role::Database));
    let within = roles & index.view.snapshot().graph.live();
    let found = index.find(move |finder| finder.with_names(&names, &within)).await?;
    locate(&index.view, found.iter().map(EntityKey).collect()).await
}

pub(crate) async fn locate(view: &View, keys: Vec<EntityKey>) -> Result<Vec<Located>> {
    let snapshot = view.snapshot();
    let rows = rows(view, keys.iter().flat_map(|key| snapshot.ancestors(*key).into_iter().chain([*key]))).await?;
    let located = |key: &EntityKey| {
        let entity = rows.get(key)?;
        let outer = Vec::from_iter(snapshot.ancestors(*key).iter().rev().filter_map(|key| rows.get(key)));
        let has_role =
            |entity: &Entity, roles: &[Role]| snapshot.role_of(entity.key).is_some_and(|role| roles.contains(&role));
        let system = outer.iter().find(|outer| has_role(outer, &[Role::System]));
        let namespaces = outer.iter().copied().filter(|outer| has_role(outer, &[Role::Database, Role::Schema]));
        Some(Located {
            home: system.map_or_else(|| Home::by_suffix(entity), |system| Home::of_system(system)),
            name: namespaces.chain([entity]).map(|step| own_name(view, step)).collect(),
            is_table: !has_role(entity, &[Role::Database, Role::Schema]),
            entity: entity.clone(),
        })
    };
    Ok(keys.iter().filter_map(located).collect())
}

pub(super) async fn with_columns(view: &View, tables: Vec<Located>) -> Result<Vec<Held>> {
    let snapshot = view.snapshot();
    let columns_of = |table: &Located| {
        let children = snapshot.child_edges(table.entity.key).into_iter();
        let columns = children.filter(|edge| snapshot.role_of(edge.other) == Some(Role::Column));
        let mut columns = Vec::from_iter(
            columns.map(|edge| (snapshot.types.near_end(edge.way()).name == "partitionKeys", edge.other)),
        );
        columns.sort_by_key(|(is_partition_key, _)| *is_partition_key);
        columns
    };
    let rows = rows(view, tables.iter().flat_map(columns_of).map(|(_, key)| key)).await?;
    let held = |located: Located| {
        let own = Vec::from_iter(
            columns_of(&located).into_iter().filter_map(|(is_key, key)| Some((is_key, rows.get(&key)?))),
        );
        let column = |(is_partition_key, entity): &(bool, &Entity)| {
            let (of_type, flag) =
                (&snapshot.types[entity.type_id], |name| entity.values.get(name).and_then(|value| value.as_bool()));
            Column {
                name: own_name(view, entity),
                data_type: entity.data_type(of_type).map(str::to_owned),
                comment: entity.description(of_type).map(str::to_owned),
                partition: *is_partition_key || flag("partitionKey") == Some(true),
                not_null: flag("nullable") == Some(false),
                primary_key: flag("primaryKey") == Some(true),
            }
        };
        let (entity, of_type) = (&located.entity, &snapshot.types[located.entity.type_id]);
        let table = Table {
            name: located.name.clone(),
            kind: match entity.text("tableType").unwrap_or_default().to_uppercase() {
                kind if kind.starts_with("MATERIALIZED") => TableKind::MaterializedView,
                kind if kind.ends_with("VIEW") || entity.code(of_type).is_some() => TableKind::View,
                _ => TableKind::Table,
            },
            columns: own.iter().map(column).collect(),
            has_unknown_columns: entity.shell || own.is_empty(),
            comment: entity.description(of_type).map(str::to_owned),
            definition: entity.code(of_type).map(str::to_owned),
            ..Table::default()
        };
        Held { table, columns: own.into_iter().map(|(_, entity)| entity.clone()).collect(), entity: located.entity }
    };
    Ok(tables.into_iter().map(held).collect())
}

/// Held tables, by the names that SQL calls them.
#[derive(Default)]
pub(super) struct Holdings {
    pub tables: Tables,
    by_name: BTreeMap<TableName, Held>,
}

impl Holdings {
    pub fn add(&mut self, name: TableName, held: Held) {
        self.tables.put(Table { name: name.clone(), ..held.table.clone() });
        self.by_name.insert(name, held);
    }

    /// For a job's own tables, which may lie in several systems: each goes by every ending that is its alone.
    pub fn by_endings<'a>(tables: impl IntoIterator<Item = &'a Held>) -> Self {
        let mut bearers = BTreeMap::<TableName, BTreeMap<EntityKey, &Held>>::new();
        for held in tables {
            let parts = &held.table.name.0;
            for start in 0..parts.len() {
                bearers.entry(parts[start..].iter().collect()).or_default().insert(held.entity.key, held);
            }
        }
        let mut holdings = Self::default();
        for (name, bearers) in bearers.into_iter().filter(|(_, bearers)| bearers.len() == 1) {
            bearers.into_values().for_each(|held| holdings.add(name.clone(), held.clone()));
        }
        holdings
    }

    pub fn iter(&self) -> impl Iterator<Item = &Held> {
        self.by_name.values()
    }

    pub fn find(&self, dialect: Dialect, name: &TableName) -> Option<&Held> {
        self.by_name.get(&self.tables.find(dialect, &name.0)?.name)
    }
}

impl Held {
    pub fn column(&self, name: &str) -> Option<&Entity> {
        self.columns.get(self.table.place_of(name)?)
    }
}
