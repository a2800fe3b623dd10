//! The writes for the tables that scripts create, alter, rename, drop or only name.

use std::collections::{BTreeMap, BTreeSet};

use gazetteer_catalog::View;
use gazetteer_model::types::well_known::SCRIPT_ALTERATIONS;
use gazetteer_model::{EndMode, EntityKey, EntityRef, EntityWrite, Rename, say};
use gazetteer_sql_lineage::{Dialect, Table, TableName};
use serde_json::{Value, json};

use super::family::Family;
use super::held::Held;
use super::home::Home;
use super::{Reading, origin};
use crate::plan::{Group, Placed, Plan};

/// A table, and those of its columns that have an entity.
pub(super) type PlacedTables = BTreeMap<TableName, (Placed, BTreeMap<String, Placed>)>;

pub(super) struct TableWriter<'a> {
    pub view: &'a View,
    pub reading: &'a Reading,
    pub plan: &'a mut Plan,
    /// The scripts of the catalog that the import replaces or removes.
    pub ending: BTreeSet<EntityKey>,
    /// By their names below the home, folded as the dialect compares them.
    pub namespaces: BTreeMap<Vec<String>, Placed>,
}

/// The values of `new` that `old` does not have.
fn differences(mut new: Value, old: &Value) -> Value {
    new.as_object_mut().into_iter().for_each(|new| new.retain(|name, value| old[name] != *value));
    new
}

impl TableWriter<'_> {
    pub fn write_all(mut self) -> PlacedTables {
        let Reading { summary, home, .. } = self.reading;
        self.plan.deletes.extend(self.reading.dropped().into_iter().map(|held| held.entity.key));
        if matches!(home, Home::System(_)) {
            self.namespace(&[], false);
        }
        let placed =
            PlacedTables::from_iter(summary.tables.iter().map(|table| (table.name.clone(), self.table(table))));
        summary.tables.iter().for_each(|table| self.link_tables(table, &placed));
        placed
    }

    /// Makes it if it is not there. The empty name is the system's.
    fn namespace(&mut self, name: &[String], is_innermost: bool) -> Placed {
        let (dialect, home) = (self.reading.settings.dialect, &self.reading.home);
        let folded = Vec::from_iter(
            name.iter().map(|part| if dialect == Dialect::Postgres { part.clone() } else { part.to_lowercase() }),
        );
        if let Some(placed) = self.namespaces.get(&folded) {
            return placed.clone();
        }
        let is_meant = |known: &TableName| {
            known.0.len() == name.len() && name.iter().zip(&*known.0).all(|(a, b)| dialect.refers_to(a, b))
        };
        let known = match name {
            [] => self.reading.homes.system(home),
            _ => self.reading.namespaces.iter().find(|known| is_meant(&known.name)).map(|known| &known.entity),
        };
        // Another family's container cannot hold our tables, so ours then stands beside it.
        let holder = if matches!(home, Home::System(_)) { "members" } else { "clusterName" };
        let known = known.filter(|known| {
            let of_type = &self.view.snapshot().types[known.type_id];
            of_type.ends.contains_key(holder) || of_type.attributes.contains_key(holder)
        });
        let placed = known.map(|known| Placed::of(self.view, known)).unwrap_or_else(|| {
            let (placed, write) = self.new_namespace(name, is_innermost);
            self.plan.groups.push(vec![(placed.clone(), write)]);
            placed
        });
        self.namespaces.insert(folded, placed.clone());
        placed
    }

    fn new_namespace(&mut self, name: &[String], is_innermost: bool) -> (Placed, EntityWrite) {
        let dialect = self.reading.settings.dialect;
        let (placed, own_name, values, outer) = match (&self.reading.home, name.split_last()) {
            (Home::Cluster(cluster), last) => {
                let database = last.map_or("default".to_owned(), |_| name.join(".").to_lowercase());
                (
                    Placed::new("hive_db", format!("{database}@{cluster}")),
                    database,
                    json!({ "clusterName": cluster }),
                    None,
                )
            }
            (Home::System(system), None) => {
                (Placed::new("generic_system", system.clone()), system.clone(), json!({ "platform": dialect }), None)
            }
            (Home::System(_), Some((last, outer))) => {
                let is_schema = is_innermost && (!outer.is_empty() || dialect == Dialect::Postgres);
                let outer = self.namespace(outer, false);
                let type_name = if is_schema { "generic_schema" } else { "generic_database" };
                (
                    Placed::new(type_name, Family::Generic.name_within(&outer.qualified_name, last)),
                    last.clone(),
                    json!({}),
                    Some(outer),
                )
            }
        };
        let write = placed.write(&own_name, values);
        (
            placed,
            outer.iter().fold(write, |write, outer| write.with_end("container", EndMode::Replace, [outer.reference()])),
        )
    }

    fn table(&mut self, table: &Table) -> (Placed, BTreeMap<String, Placed>) {
        let (reading, view) = (self.reading, self.view);
        let held = reading.held_as(&table.name);
        let is_created = reading.summary.created.contains_key(&table.name);
        let family = held.map_or(Some(Family::of_home(&reading.home)), |held| {
            Family::of_type(&view.snapshot().types[held.entity.type_id])
        });
        if let Some(held) = held.filter(|held| family.is_none() || (!is_created && held.table == *table)) {
            let placed = Placed::of(view, &held.entity);
            if held.table != *table {
                self.plan.warnings.push(say!(
                    "{} is of the type {}, which SQL does not alter, so it was left as it is",
                    table.name,
                    placed.type_name
                ));
            }
            let entity = |name: &String| {
                Some((name.clone(), Placed::of(view, reading.column_entity(&table.name.column(name))?)))
            };
            return (placed, table.columns.iter().filter_map(|column| entity(&column.name)).collect());
        }
        let family = family.unwrap_or(Family::Generic);

        let is_moved = reading.held.find(reading.settings.dialect, &table.name).is_none();
        let outer = is_moved.then(|| self.namespace(table.name.namespace(), true));
        let new_name = outer.as_ref().map(|outer| family.name_within(&outer.qualified_name, table.name.last()));
        let mut placed =
            held.map_or_else(|| Placed::new(family.table_type(), String::new()), |held| Placed::of(view, &held.entity));
        if let Some(new_name) = new_name {
            placed.qualified_name = new_name;
            self.rename(&placed, table.name.last());
        }
        let values = match held {
            Some(held) if !is_created => differences(family.table_values(table), &family.table_values(&held.table)),
            None if !is_created && table.comment.is_none() => json!({}),
            _ => family.table_values(table),
        };
        let mut write = EntityWrite { shell: table.has_unknown_columns, ..placed.write(table.name.last(), values) };
        write = outer
            .iter()
            .fold(write, |write, outer| write.with_end(family.parent_end(), EndMode::Replace, [outer.reference()]));

        let mut group = Group::new();
        let columns = self.columns(table, &placed, held.filter(|_| !is_created), family, &mut group);
        let is_ours = is_created
            || held.is_none_or(|held| {
                held.entity.provenance.is_stated_by(&origin()) && held.entity.provenance.said.is_empty()
            });
        let mut alterers =
            held.iter().flat_map(|held| view.snapshot().graph.neighbours(held.entity.key, SCRIPT_ALTERATIONS.back()));
        let is_outdated =
            is_created && table.definition.is_none() && alterers.any(|script| !self.ending.contains(&script));
        if is_outdated {
            self.plan
                .warnings
                .push(say!("other scripts alter {}, so it keeps its columns; import them together", table.name));
        }
        let mode = if is_ours && !table.has_unknown_columns && !is_outdated { EndMode::Replace } else { EndMode::Add };
        for end in family.column_ends() {
            let own = table
                .columns
                .iter()
                .filter(|column| family.column_end(column) == *end)
                .map(|column| &columns[&column.name]);
            write =
                write.with_end(end, mode, own.filter(|column| is_ours || column.key.is_none()).map(Placed::reference));
        }
        group.push((placed.clone(), write));
        self.plan.groups.push(group);
        (placed, columns)
    }

    /// Of an `altered` table only the differences are written, so that what its source says stays its source's.
    fn columns(
        &mut self,
        table: &Table,
        within: &Placed,
        altered: Option<&Held>,
        family: Family,
        group: &mut Group,
    ) -> BTreeMap<String, Placed> {
        let mut columns = BTreeMap::new();
        for column in &table.columns {
            let entity = self.reading.column_entity(&table.name.column(&column.name));
            let mut placed =
                Placed::new(family.column_type(), family.name_within(&within.qualified_name, &column.name));
            if let Some(entity) = entity {
                placed = Placed { qualified_name: placed.qualified_name, ..Placed::of(self.view, entity) };
                if self.reading.held_as(&table.name).is_some_and(|held| held.column(&column.name).is_none()) {
                    self.rename(&placed, &column.name);
                }
            }
            let old = altered.and_then(|held| {
                Some(&held.table.columns[held.columns.iter().position(|old| Some(old.key) == placed.key)?])
            });
            if old != Some(column) {
                let values = family.column_values(column);
                let values = old.map_or(values.clone(), |old| differences(values, &family.column_values(old)));
                let shell = family == Family::Hive && column.data_type.is_none();
                group.push((placed.clone(), EntityWrite { shell, ..placed.write(&column.name, values) }));
            }
            columns.insert(column.name.clone(), placed);
        }
        let kept = BTreeSet::<EntityKey>::from_iter(columns.values().filter_map(|column| column.key));
        self.plan.deletes.extend(
            altered.iter().flat_map(|held| &*held.columns).map(|old| old.key).filter(|key| !kept.contains(key)),
        );
        columns
    }

    fn rename(&mut self, placed: &Placed, name: &str) {
        self.plan.renames.extend(placed.key.map(|key| Rename {
            subject: EntityRef::Key(key).into(),
            name: Some(name.to_owned()),
            qualified_name: Some(placed.qualified_name.clone()),
        }));
    }

    /// Foreign keys and partitions come after all the tables, since they may lead to any.
    fn link_tables(&mut self, table: &Table, placed: &PlacedTables) {
        let Reading { summary, settings, .. } = self.reading;
        let (own, held) = (&placed[&table.name].0, self.reading.held_as(&table.name));
        let is_created = summary.created.contains_key(&table.name);
        let had = held.and_then(|held| held.entity.values.get("foreignKeys")?.as_array());
        let has_none = table.foreign_keys.is_empty() && table.partition_of.is_none();
        if own.type_name != Family::Generic.table_type() || (has_none && !(is_created && had.is_some())) {
            return;
        }
        let reference = |name: &TableName| {
            let (far, _) = &placed[&summary.tables.find(settings.dialect, &name.0)?.name];
            (far.type_name == own.type_name).then(|| far.reference())
        };
        let mut keys = had.filter(|_| !is_created).cloned().unwrap_or_default();
        for key in table.foreign_keys.iter().map(|key| json!({ "columns": key.columns, "table": key.target })) {
            keys.extend((!keys.contains(&key)).then_some(key));
        }
        let mode = if is_created { EndMode::Replace } else { EndMode::Add };
        let write = EntityWrite {
            shell: table.has_unknown_columns,
            ..own.write(table.name.last(), json!({ "foreignKeys": (!keys.is_empty()).then_some(keys) }))
        }
        .with_end("references", mode, table.foreign_keys.iter().filter_map(|key| reference(&key.target)))
        .with_end("partitionOf", mode, table.partition_of.iter().filter_map(reference));
        self.plan.groups.push(vec![(own.clone(), write)]);
    }
}
