//! The writes for scripts and their queries, and the end of what their earlier imports said.

use std::collections::{BTreeMap, BTreeSet};

use gazetteer_catalog::View;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS, SCRIPT_ALTERATIONS, SCRIPT_QUERIES, SCRIPT_TABLES};
use gazetteer_model::{EndMode, EndWrite, EntityKey, EntityRef, Result, say};
use gazetteer_sql_lineage::{ColumnName, Load, TableKind, TableName};
use serde_json::json;

use super::earlier::{Earlier, file_name, path_of, queries_filling, tables_of};
use super::held::rows;
use super::home::Home;
use super::job_writes::{Entities, QUERY, Query};
use super::table_writes::PlacedTables;
use super::{Reading, origin};
use crate::plan::{Placed, Plan};

impl Entities for PlacedTables {
    fn table(&self, name: &TableName) -> Option<EntityRef> {
        Some(self.get(name)?.0.reference())
    }

    fn column(&self, name: &ColumnName) -> Option<EntityRef> {
        Some(self.get(&name.table)?.1.get(&*name.column)?.reference())
    }
}

impl Earlier {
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
        let by_script = |by_table: &BTreeMap<TableName, BTreeSet<usize>>| {
            let mut lists = vec![Vec::new(); reading.scripts.len()];
            by_table.iter().for_each(|(name, scripts)| {
                scripts.iter().for_each(|script| lists[*script].extend(tables.table(name)))
            });
            lists
        };
        let links = by_script(&summary.created).into_iter().zip(by_script(&summary.altered));
        for ((place, script), (defines, alters)) in reading.scripts.iter().enumerate().zip(links) {
            let new = || Placed::new("generic_sql_script", format!("{}:{}", reading.home.name(), script.path));
            let placed = self.same[place].as_ref().map_or_else(new, |old| Placed::of(view, old));
            let values = if placed.key.is_none() { json!({ "path": script.path }) } else { json!({}) };
            let mut write =
                placed.write(file_name(&script.path), values).with_end("defines", EndMode::Replace, defines);
            // Run a second time, an alteration finds nothing left to do.
            write = write.with_end("alters", EndMode::Add, alters);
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
        let scripts = self.ending(prune);
        let views = summary
            .tables
            .iter()
            .filter(|table| table.kind != TableKind::Table && summary.created.contains_key(&table.name));
        let emptied = views
            .filter_map(|table| reading.table_entity(&table.name))
            .map(|table| table.key)
            .chain(plan.deletes.iter().copied());
        let of_scripts =
            Vec::from_iter(scripts.iter().flat_map(|script| snapshot.graph.neighbours(*script, SCRIPT_QUERIES)));
        let outputs =
            rows(view, Vec::from_iter(of_scripts.iter().flat_map(|query| snapshot.graph.neighbours(*query, OUTPUTS))))
                .await?;
        let is_in_doubt = |query: &EntityKey| {
            snapshot
                .graph
                .neighbours(*query, OUTPUTS)
                .filter_map(|table| outputs.get(&table))
                .any(|table| reading.is_in_doubt(table))
        };
        let of_scripts = of_scripts.into_iter().filter(|query| !is_in_doubt(query));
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
            && [SCRIPT_TABLES, SCRIPT_ALTERATIONS]
                .into_iter()
                .flat_map(|way| snapshot.graph.neighbours(*table, way.back()))
                .all(|script| scripts.contains(&script))
            && jobs.all(|job| plan.deletes.contains(&job) || plan.restated.contains(&job))
    };
    let unsaid = Vec::from_iter(scripts.iter().flat_map(|script| tables_of(snapshot, *script)).filter(is_unsaid));
    for table in rows(view, unsaid).await?.into_values() {
        let is_only_ours = table.provenance.is_stated_by(&origin())
            && table.provenance.origins().all(|source| [origin(), gazetteer_model::Origin::People].contains(source));
        if is_only_ours && !reading.is_in_doubt(&table) && plan.deletes.insert(table.key) {
            plan.warnings.push(say!(
                "{} goes, since its script no longer states it",
                table.qualified_name().unwrap_or_default()
            ));
        }
    }
    Ok(())
}
