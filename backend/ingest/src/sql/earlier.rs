//! What the catalog has from earlier imports of the same scripts.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gazetteer_catalog::View;
use gazetteer_graph::Snapshot;
use gazetteer_model::types::Way;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS, SCRIPT_QUERIES, SCRIPT_TABLES, SQL_QUERY, SQL_SCRIPT};
use gazetteer_model::{Entity, EntityKey, Result};
use gazetteer_sql_lineage::Script;

use super::Reading;
use super::held::rows;

pub(super) struct Earlier {
    /// For each script of the reading.
    pub same: Vec<Option<Entity>>,
    /// Those of a folder that came whole, which are no longer in it.
    pub missing: Vec<Entity>,
    pub queries: HashMap<EntityKey, Entity>,
}

pub(super) fn path_of(script: &Entity) -> &str {
    script.text("path").unwrap_or_default()
}

fn system_of(script: &Entity) -> Option<&str> {
    script.qualified_name()?.strip_suffix(path_of(script))?.strip_suffix(':')
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(super) fn queries_filling(snapshot: &Snapshot, table: EntityKey) -> impl Iterator<Item = EntityKey> {
    snapshot.graph.neighbours(table, OUTPUTS.back()).filter(|job| snapshot.is_a(*job, SQL_QUERY))
}

/// The tables that a script made, filled or read.
pub(super) fn tables_of(snapshot: &Snapshot, script: EntityKey) -> BTreeSet<EntityKey> {
    let along = |from: EntityKey, way: Way| snapshot.graph.neighbours(from, way);
    let linked = along(script, SCRIPT_QUERIES).flat_map(|query| along(query, OUTPUTS).chain(along(query, INPUTS)));
    linked.chain(along(script, SCRIPT_TABLES)).collect()
}

async fn all_scripts(view: &View) -> Result<Vec<Entity>> {
    view.entities(&Vec::from_iter(view.snapshot().live_instances(SQL_SCRIPT).iter().map(EntityKey))).await
}

/// The one system that scripts of these paths went to.
pub(super) async fn system_of_paths(view: &View, scripts: &[Script]) -> Result<Option<String>> {
    let (paths, all) =
        (BTreeSet::from_iter(scripts.iter().map(|script| script.path.as_str())), all_scripts(view).await?);
    let systems = BTreeSet::from_iter(all.iter().filter(|old| paths.contains(path_of(old))).filter_map(system_of));
    Ok(systems.first().filter(|_| systems.len() == 1).map(ToString::to_string))
}

impl Earlier {
    pub async fn read(view: &View, reading: &Reading, folders: &[String]) -> Result<Self> {
        let (snapshot, summary) = (view.snapshot(), &reading.summary);
        let held = BTreeSet::from_iter(reading.held.iter().map(|held| held.entity.key));
        // Its tables may have been merged into this system's.
        let is_own = |script: &Entity| {
            system_of(script) == Some(reading.system()) || !tables_of(snapshot, script.key).is_disjoint(&held)
        };
        let own = all_scripts(view).await?.into_iter().filter(is_own);
        let mut by_path = BTreeMap::from_iter(own.map(|script| (path_of(&script).to_owned(), script)));
        let mut same = Vec::from_iter(reading.scripts.iter().map(|script| by_path.remove(&script.path)));

        // A file may come alone, in its folder or in one above. Its name and a table tell that it is the same.
        let mut subjects = vec![BTreeSet::new(); same.len()];
        let made = summary.created.iter().flat_map(|(name, makers)| makers.iter().map(move |script| (*script, name)));
        let loaded = summary.loads.iter().flat_map(|load| {
            let read = load.flow.inputs.iter().filter(|_| load.target.is_none());
            load.target.iter().chain(read).map(|name| (load.script, name))
        });
        for (script, name) in made.chain(loaded) {
            subjects[script].extend(reading.table_entity(name).map(|table| table.key));
        }
        let mut by_file = BTreeMap::<&str, Vec<&Entity>>::new();
        by_path.values().for_each(|script| by_file.entry(file_name(path_of(script))).or_default().push(script));
        let ends_in = |long: &str, short: &str| long.strip_suffix(short).is_some_and(|outer| outer.ends_with('/'));
        for ((script, found), subjects) in
            reading.scripts.iter().zip(&mut same).zip(subjects).filter(|((_, found), _)| found.is_none())
        {
            let is_same = |old: &mut &Entity| {
                (ends_in(path_of(old), &script.path) || ends_in(&script.path, path_of(old)))
                    && !tables_of(snapshot, old.key).is_disjoint(&subjects)
            };
            *found = by_file
                .get_mut(file_name(&script.path))
                .and_then(|alike| alike.extract_if(.., is_same).next())
                .cloned();
        }
        let missing =
            by_file.into_values().flatten().filter(|old| folders.iter().any(|folder| path_of(old).starts_with(folder)));

        let of_scripts = same.iter().flatten().flat_map(|script| snapshot.graph.neighbours(script.key, SCRIPT_QUERIES));
        let of_tables = reading.held.iter().flat_map(|held| queries_filling(snapshot, held.entity.key));
        let queries = rows(view, Vec::from_iter(of_scripts.chain(of_tables))).await?;
        Ok(Self { missing: missing.cloned().collect(), same, queries })
    }

    /// The scripts that the import replaces, or removes.
    pub fn ending(&self, prune: bool) -> BTreeSet<EntityKey> {
        self.same.iter().flatten().chain(self.missing.iter().filter(|_| prune)).map(|script| script.key).collect()
    }
}
