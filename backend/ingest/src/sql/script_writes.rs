//! The writes for scripts and their queries, and the end of what their earlier imports said.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gazetteer_catalog::View;
use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS, SCRIPT_QUERIES, SCRIPT_TABLES, SQL_QUERY, SQL_SCRIPT};
use gazetteer_model::{EndMode, EndWrite, Entity, EntityKey, EntityRef, Result, say};
use gazetteer_sql_lineage::{ColumnName, Load, TableKind, TableName};
use serde_json::json;

use super::held::rows;
use super::home::Home;
use super::job_writes::{Entities, QUERY, Query};
use super::plan::{Placed, Plan};
use super::table_writes::PlacedTables;
use super::{Reading, origin};

impl Entities for PlacedTables {
    fn table(&self, name: &TableName) -> Option<EntityRef> {
        Some(self.get(name)?.0.reference())
    }

    fn column(&self, name: &ColumnName) -> Option<EntityRef> {
        Some(self.get(&name.table)?.1.get(&*name.column)?.reference())
    }
}

pub(super) fn queries_filling(snapshot: &Snapshot, table: EntityKey) -> impl Iterator<Item = EntityKey> {
    snapshot.graph.neighbours(table, OUTPUTS.back()).filter(|job| snapshot.is_a(*job, SQL_QUERY))
}

/// What the catalog has from earlier imports into the same home.
pub(super) struct Earlier {
    /// For each script of the reading.
    same: Vec<Option<Entity>>,
    /// Those of an imported folder that are no longer in it.
    missing: Vec<Entity>,
    queries: HashMap<EntityKey, Entity>,
}

fn path_of(script: &Entity) -> &str {
    script.text("path").unwrap_or_default()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn folder(path: &str) -> Option<&str> {
    Some(path.split_once('/')?.0)
}

/// The tables that a script made or filled, and with `ways` those that it read too.
fn tables_of<const N: usize>(
    snapshot: &Snapshot,
    script: EntityKey,
    ways: [gazetteer_model::types::Way; N],
) -> BTreeSet<EntityKey> {
    let queries = snapshot.graph.neighbours(script, SCRIPT_QUERIES);
    let linked = queries.flat_map(|query| ways.into_iter().flat_map(move |way| snapshot.graph.neighbours(query, way)));
    linked.chain(snapshot.graph.neighbours(script, SCRIPT_TABLES)).collect()
}

impl Earlier {
    pub async fn read(view: &View, reading: &Reading) -> Result<Self> {
        let (snapshot, summary) = (view.snapshot(), &reading.summary);
        let prefix = format!("{}:", reading.home.name());
        let all = rows(view, snapshot.live_instances(SQL_SCRIPT).iter().map(EntityKey)).await?.into_values();
        let own = all.filter(|script| {
            script.qualified_name().and_then(|name| name.strip_prefix(&prefix)) == Some(path_of(script))
        });
        let mut by_path = BTreeMap::from_iter(own.map(|script| (path_of(&script).to_owned(), script)));
        let mut same = Vec::from_iter(reading.scripts.iter().map(|script| by_path.remove(&script.path)));

        // A file may come alone, in its folder or in one above. Its name and a table tell that it is the same.
        let mut writes = vec![BTreeSet::new(); same.len()];
        let made = summary.created.iter().flat_map(|(name, makers)| makers.iter().map(move |script| (*script, name)));
        let filled = summary.loads.iter().flat_map(|load| {
            load.target
                .iter()
                .chain(load.flow.inputs.iter().filter(|_| load.target.is_none()))
                .map(|name| (load.script, name))
        });
        made.chain(filled)
            .for_each(|(script, name)| writes[script].extend(reading.table_entity(name).map(|table| table.key)));
        let mut by_file = BTreeMap::<&str, Vec<&Entity>>::new();
        by_path.values().for_each(|script| by_file.entry(file_name(path_of(script))).or_default().push(script));
        for (place, script) in reading.scripts.iter().enumerate() {
            let ends_in = |long: &str, short: &str| long.strip_suffix(short).is_some_and(|outer| outer.ends_with('/'));
            let is_same = |old: &mut &Entity| {
                let shares = |tables: BTreeSet<EntityKey>| !tables.is_disjoint(&writes[place]);
                let is_within = ends_in(path_of(old), &script.path) || ends_in(&script.path, path_of(old));
                same[place].is_none() && is_within && shares(tables_of(snapshot, old.key, [OUTPUTS, INPUTS]))
            };
            let found = by_file.get_mut(file_name(&script.path)).and_then(|alike| alike.extract_if(.., is_same).next());
            same[place] = same[place].take().or(found.cloned());
        }
        let folders = BTreeSet::from_iter(reading.scripts.iter().filter_map(|script| folder(&script.path)));
        let missing = by_file
            .into_values()
            .flatten()
            .filter(|old| folder(path_of(old)).is_some_and(|name| folders.contains(name)));

        let of_scripts = same.iter().flatten().flat_map(|script| snapshot.graph.neighbours(script.key, SCRIPT_QUERIES));
        let of_tables = reading.held.iter().flat_map(|held| queries_filling(snapshot, held.entity.key));
        let queries = rows(view, Vec::from_iter(of_scripts.chain(of_tables))).await?;
        Ok(Self { missing: missing.cloned().collect(), same, queries })
    }

    pub async fn write_scripts(
        &self,
        view: &View,
        reading: &Reading,
        tables: &PlacedTables,
        plan: &mut Plan,
        prune: bool,
    ) -> Result<()> {
        let (snapshot, summary) = (view.snapshot(), &reading.summary);
        let mut loads = vec![Vec::new(); reading.scripts.len()];
        summary.loads.iter().for_each(|load| loads[load.script].push(load));
        let mut defines = vec![Vec::new(); reading.scripts.len()];
        for (name, makers) in &summary.created {
            makers.iter().for_each(|script| defines[*script].extend(tables.table(name)));
        }
        for ((place, script), defines) in reading.scripts.iter().enumerate().zip(defines) {
            let new = || Placed::new("generic_sql_script", format!("{}:{}", reading.home.name(), script.path));
            let placed = self.same[place].as_ref().map_or_else(new, |old| Placed::of(view, old));
            let values = if placed.key.is_none() { json!({ "path": script.path }) } else { json!({}) };
            let mut write =
                placed.write(file_name(&script.path), values).with_end("defines", EndMode::Replace, defines);
            if let Home::System(name) = &reading.home {
                write = write.with_end("system", EndMode::Replace, [EntityRef::named("generic_system", name)]);
            }
            plan.groups.push(vec![(placed.clone(), write)]);
            for number in 0..loads[place].len() {
                let query = self.query(view, reading, tables, &placed, &loads[place], number);
                let mut group = query.writes(tables);
                group.last_mut().into_iter().for_each(|(_, write)| {
                    write.ends.push(EndWrite::new("script", EndMode::Replace, [placed.reference()]))
                });
                plan.restated.extend(query.placed.key);
                plan.groups.push(group);
            }
        }

        if !prune && !self.missing.is_empty() {
            let (count, example) = (self.missing.len(), path_of(&self.missing[0]));
            plan.warnings.push(say!("scripts that an earlier import of the folder had are not in this one ({count}, such as {example}); --prune removes what they said"));
        }
        let pruned = Vec::from_iter(self.missing.iter().filter(|_| prune).map(|script| script.key));
        let scripts = BTreeSet::from_iter(self.same.iter().flatten().map(|script| script.key).chain(pruned.clone()));
        let views = summary
            .tables
            .iter()
            .filter(|table| table.kind != TableKind::Table && summary.created.contains_key(&table.name));
        let emptied = views
            .filter_map(|table| reading.table_entity(&table.name))
            .map(|table| table.key)
            .chain(plan.deletes.iter().copied());
        let of_scripts = scripts.iter().flat_map(|script| snapshot.graph.neighbours(*script, SCRIPT_QUERIES));
        let stale = Vec::from_iter(of_scripts.chain(emptied.flat_map(|table| queries_filling(snapshot, table))));
        plan.deletes.extend(stale.into_iter().filter(|query| !plan.restated.contains(query)).chain(pruned));
        drop_unsaid(view, reading, &scripts, plan).await
    }

    /// A view has one query, whichever script or source states it. A table has one for each script that fills it.
    fn query<'a>(
        &self,
        view: &View,
        reading: &Reading,
        tables: &PlacedTables,
        script: &Placed,
        loads: &[&'a Load],
        number: usize,
    ) -> Query<'a> {
        let (snapshot, load, dialect) = (view.snapshot(), loads[number], reading.settings.dialect);
        let path = &reading.scripts[load.script].path;
        let is_its_own = |query: &EntityKey| {
            snapshot.graph.neighbours(*query, SCRIPT_QUERIES.back()).any(|of| Some(of) == script.key)
        };
        let (old, qualified_name, name) = match &load.target {
            Some(target) => {
                let table = &tables[target].0;
                let is_view =
                    reading.summary.tables.find(dialect, &target.0).is_some_and(|table| table.definition.is_some())
                        && reading.summary.created.get(target).is_some_and(|makers| makers.contains(&load.script));
                let old =
                    table.key.and_then(|key| queries_filling(snapshot, key).find(|query| is_view || is_its_own(query)));
                let name = if loads.len() == 1 {
                    file_name(path).to_owned()
                } else {
                    format!("{} ({})", file_name(path), target.last())
                };
                (
                    old.and_then(|old| self.queries.get(&old)),
                    format!("{}:{}", table.qualified_name, if is_view { "query" } else { path }),
                    name,
                )
            }
            None => {
                let qualified_name = format!("{}:{}", script.qualified_name, number + 1);
                let mut own =
                    script.key.into_iter().flat_map(|script| snapshot.graph.neighbours(script, SCRIPT_QUERIES));
                let old = own.find_map(|key| {
                    self.queries.get(&key).filter(|query| query.qualified_name() == Some(&qualified_name))
                });
                let name = if loads.len() == 1 {
                    file_name(path).to_owned()
                } else {
                    format!("{} ({})", file_name(path), number + 1)
                };
                (old, qualified_name, name)
            }
        };
        Query {
            placed: old.map_or_else(|| Placed::new(QUERY, qualified_name), |old| Placed::of(view, old)),
            name: load.routine.clone().unwrap_or(name),
            code: load.code(),
            dialect,
            line: load.line(),
            target: load.target.as_ref(),
            flow: &load.flow,
        }
    }
}

/// Deletes the tables that only these scripts ever spoke of, and now do not.
async fn drop_unsaid(view: &View, reading: &Reading, scripts: &BTreeSet<EntityKey>, plan: &mut Plan) -> Result<()> {
    let (snapshot, summary) = (view.snapshot(), &reading.summary);
    let named =
        summary.loads.iter().flat_map(|load| load.target.iter().chain(&load.flow.inputs)).chain(summary.created.keys());
    let said = BTreeSet::from_iter(named.filter_map(|name| Some(reading.table_entity(name)?.key)));
    let is_unsaid = |table: &EntityKey| {
        let mut jobs = [INPUTS, OUTPUTS].into_iter().flat_map(|way| snapshot.graph.neighbours(*table, way.back()));
        !said.contains(table)
            && snapshot.graph.neighbours(*table, SCRIPT_TABLES.back()).all(|script| scripts.contains(&script))
            && jobs.all(|job| plan.deletes.contains(&job) || plan.restated.contains(&job))
    };
    let unsaid = Vec::from_iter(
        scripts.iter().flat_map(|script| tables_of(snapshot, *script, [INPUTS, OUTPUTS])).filter(is_unsaid),
    );
    // A statement that was not understood may well be its definition.
    let troubled = BTreeSet::from_iter(summary.problems.iter().map(|(script, _)| *script));
    let troubled = Vec::from_iter(troubled.into_iter().map(|script| reading.scripts[script].text.to_lowercase()));
    for table in rows(view, unsaid).await?.into_values() {
        let sources = table.provenance.said.iter().map(|said| &said.origin).chain([&table.provenance.origin]);
        let is_only_ours = table.provenance.is_stated_by(&origin()) && { sources }
            .all(|source| [origin(), gazetteer_model::Origin::People].contains(source));
        let name = table.text("name").unwrap_or_default().to_lowercase();
        if is_only_ours && !troubled.iter().any(|text| text.contains(&name)) {
            plan.deletes.insert(table.key);
        }
    }
    Ok(())
}
