//! Column lineage for the SQL that other sources bring with a view or a job, when they state none themselves.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::BoxFuture;
use gazetteer_catalog::{Tenant, View};
use gazetteer_graph::Snapshot;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{COLUMN_JOBS, INPUTS, OUTPUTS, SCRIPT_QUERIES, SQL_COLUMN_JOB, SQL_QUERY};
use gazetteer_model::{Author, Batch, Caller, Entity, EntityKey, EntityRef, Origin, Result, say};
use gazetteer_sql_lineage::{ColumnName, Dialect, Effect, Settings, TableName, Tables, analyse};

use super::earlier::queries_filling;
use super::held::{Held, Holdings, locate, look_up, rows, with_columns};
use super::home::{Home, Homes};
use super::job_code::{JobCode, fitted};
use super::job_writes::{Entities, QUERY, Query, column_jobs};
use super::{BATCH_WRITES, dialect_of, origin, parsing};
use crate::plan::{Placed, Plan};

/// Jobs or views whose tables are in memory together.
const AT_ONCE: usize = 2_000;
/// What Trino usually calls a metastore, and what Spark does, before the name of a database.
const ENGINES_CATALOGS: [&str; 2] = ["hive", "spark_catalog"];

struct Known<'a> {
    dialect: Dialect,
    holdings: &'a Holdings,
    target: &'a Held,
}

impl Known<'_> {
    fn held(&self, name: &TableName) -> Option<&Held> {
        if *name == self.target.table.name { Some(self.target) } else { self.holdings.find(self.dialect, name) }
    }
}

impl Entities for Known<'_> {
    fn table(&self, name: &TableName) -> Option<EntityRef> {
        Some(EntityRef::Key(self.held(name)?.entity.key))
    }

    fn column(&self, name: &ColumnName) -> Option<EntityRef> {
        Some(EntityRef::Key(self.held(&name.table)?.column(&name.column)?.key))
    }
}

/// Brings the column lineage of the views and jobs among `written` in line with their SQL. It links only tables and
/// columns that the catalog has, and returns a warning for each view that was not wholly understood.
pub fn derive_column_lineage<'a>(
    tenant: &'a Tenant,
    caller: &'a Caller,
    author: Author,
    written: &'a [EntityKey],
) -> BoxFuture<'a, Result<Vec<String>>> {
    Box::pin(async move {
        // Tags must reach a view from all that it reads, whatever its writer may see.
        let caller = &caller.served();
        let view = tenant.view(caller).await?;
        let (snapshot, mut tables, mut jobs) = (view.snapshot(), BTreeSet::new(), BTreeSet::new());
        for &key in written.iter().filter(|key| snapshot.graph.is_live(**key)) {
            match snapshot.role_of(key) {
                Some(Role::Table) => drop(tables.insert(key)),
                Some(Role::Job | Role::ColumnJob) if !snapshot.is_a(key, SQL_QUERY) => {
                    jobs.extend((snapshot.role_of(key) == Some(Role::Job)).then_some(key));
                    // The source may now state what was derived before.
                    let outputs = snapshot.graph.neighbours(key, OUTPUTS);
                    for table in outputs.filter_map(|output| {
                        if snapshot.role_of(output) == Some(Role::Column) {
                            snapshot.parent(output)
                        } else {
                            Some(output)
                        }
                    }) {
                        tables.extend(queries_filling(snapshot, table).next().map(|_| table));
                        jobs.extend(snapshot.graph.neighbours(table, OUTPUTS.back()).filter(|job| {
                            !snapshot.is_a(*job, SQL_QUERY) && derived_for(snapshot, *job).next().is_some()
                        }));
                    }
                }
                _ => {}
            }
        }
        let mut plan = Plan::default();
        for jobs in Vec::from_iter(jobs).chunks(AT_ONCE) {
            plan = of_jobs(&view, jobs, plan).await?;
        }
        for tables in Vec::from_iter(tables).chunks(AT_ONCE) {
            plan = of_views(tenant, &view, tables, plan).await?;
        }
        if !plan.groups.is_empty() || !plan.deletes.is_empty() {
            for step in plan.steps(BATCH_WRITES) {
                tenant.commit(caller, Batch::new(author.clone(), origin(), step.operations)).await?;
            }
        }
        Ok(plan.warnings)
    })
}

fn derived_for(snapshot: &Snapshot, job: EntityKey) -> impl Iterator<Item = EntityKey> {
    snapshot.graph.neighbours(job, COLUMN_JOBS).filter(|column_job| snapshot.is_a(*column_job, SQL_COLUMN_JOB))
}

/// Those of the tables for whose columns a source states lineage. What people drew does not count.
async fn stated_by_source(view: &View, tables: BTreeSet<EntityKey>) -> Result<BTreeSet<EntityKey>> {
    let snapshot = view.snapshot();
    let stated = |table: EntityKey| {
        let jobs = snapshot
            .all_columns(table)
            .into_iter()
            .flat_map(|column| snapshot.graph.neighbours(column, OUTPUTS.back()));
        jobs.filter(|job| !snapshot.is_a(*job, SQL_COLUMN_JOB))
    };
    let jobs = rows(view, Vec::from_iter(tables.iter().flat_map(|table| stated(*table)))).await?;
    let is_a_sources = |job: EntityKey| jobs.get(&job).is_some_and(|job| job.provenance.origin != Origin::People);
    Ok(tables.into_iter().filter(|table| stated(*table).any(is_a_sources)).collect())
}

async fn of_jobs(view: &View, jobs: &[EntityKey], mut plan: Plan) -> Result<Plan> {
    let snapshot = view.snapshot();
    let derived = Vec::from_iter(jobs.iter().flat_map(|job| derived_for(snapshot, *job)));
    let states_its_own = |job: EntityKey| {
        let children = snapshot.child_edges(job).into_iter().map(|edge| edge.other);
        { children }
            .any(|child| snapshot.role_of(child) == Some(Role::ColumnJob) && !snapshot.is_a(child, SQL_COLUMN_JOB))
    };
    // Loading a table's columns costs far more than this, and many jobs only read files.
    let has_columns =
        |job: EntityKey, way| snapshot.graph.neighbours(job, way).any(|table| !snapshot.child_edges(table).is_empty());
    let is_ours = |job: &EntityKey| has_columns(*job, INPUTS) && has_columns(*job, OUTPUTS) && !states_its_own(*job);
    let codes = JobCode::read(view, jobs.iter().copied().filter(is_ours).collect()).await?;
    let mut stale = BTreeMap::from_iter(
        rows(view, derived)
            .await?
            .into_values()
            .map(|old| (old.qualified_name().unwrap_or_default().to_owned(), old.key)),
    );
    let view = view.clone();
    parsing(move || {
        for code in &codes {
            let (dialect, holdings, job) =
                (code.dialect(), Holdings::by_endings(&code.tables), Placed::of(&view, &code.job));
            for (target, flow) in code.flows(dialect, &holdings) {
                let group =
                    column_jobs(&job, &target.table.name, &flow, &Known { dialect, holdings: &holdings, target });
                group.iter().for_each(|(placed, _)| _ = stale.remove(&placed.qualified_name));
                plan.groups.extend((!group.is_empty()).then_some(group));
            }
        }
        plan.deletes.extend(stale.into_values());
        Ok(plan)
    })
    .await
}

struct BroughtView {
    held: Held,
    home: Home,
    settings: Settings,
    query: Option<Entity>,
}

async fn of_views(tenant: &Tenant, view: &View, tables: &[EntityKey], mut plan: Plan) -> Result<Plan> {
    let views = read_views(view, tables, &mut plan).await?;
    if views.is_empty() {
        return Ok(plan);
    }
    let survey = move || {
        let named = |one: &BroughtView| {
            let names = analyse(
                one.held.table.definition.as_deref().unwrap_or_default(),
                &one.settings,
                &mut Tables::default(),
            )
            .names;
            BTreeSet::from_iter(names.used.iter().map(|name| name.last().to_lowercase()))
        };
        Ok(Vec::from_iter(views.into_iter().map(|one| (named(&one), one))))
    };
    let views = parsing(survey).await?;
    // The tables may have come in bulk batches, which searches do not wait for.
    tenant.settle().await?;
    let index = tenant.search_view(view.caller()).await?;
    let mut located = look_up(&index, views.iter().flat_map(|(names, _)| names.clone()).collect()).await?;
    located.retain(|one| one.is_table);
    let mut by_name = BTreeMap::<(Home, String), Vec<Held>>::new();
    let homes = Vec::from_iter(located.iter().map(|one| one.home.clone()));
    for (home, held) in homes.into_iter().zip(with_columns(&index.view, located).await?) {
        by_name.entry((home, held.table.name.last().to_lowercase())).or_default().push(held);
    }
    let view = view.clone();
    parsing(move || {
        for (names, one) in views {
            let mut holdings = Holdings::default();
            for held in names.into_iter().filter_map(|name| by_name.get(&(one.home.clone(), name))).flatten() {
                holdings.add(held.table.name.clone(), held.clone());
                for catalog in ENGINES_CATALOGS.into_iter().filter(|_| matches!(one.home, Home::Cluster(_))) {
                    let parts = held.table.name.0.iter().map(String::as_str);
                    holdings.add([catalog].into_iter().chain(parts).collect(), held.clone());
                }
            }
            one.write(&view, &holdings, &mut plan);
        }
        Ok(plan)
    })
    .await
}

/// The views whose lineage is ours to derive. The others lose what was derived for them.
async fn read_views(view: &View, tables: &[EntityKey], plan: &mut Plan) -> Result<Vec<BroughtView>> {
    let snapshot = view.snapshot();
    let code = |entity: &Entity| entity.code(&snapshot.types[entity.type_id]).map(str::to_owned);
    let definitions = BTreeMap::from_iter(
        rows(view, tables.to_vec()).await?.into_values().filter_map(|table| Some((table.key, code(&table)?))),
    );
    let writers = |table: &EntityKey| snapshot.graph.neighbours(*table, OUTPUTS.back());
    let jobs = rows(view, Vec::from_iter(definitions.keys().flat_map(writers))).await?;
    let stated = stated_by_source(view, definitions.keys().copied().collect()).await?;
    let has_script = |query: &EntityKey| snapshot.graph.neighbours(*query, SCRIPT_QUERIES.back()).next().is_some();
    let mut ours = Vec::new();
    for table in tables {
        let is_told = |job: EntityKey| match (jobs.get(&job).and_then(code), snapshot.is_a(job, SQL_QUERY)) {
            (Some(text), true) => has_script(&job) && text.contains(&definitions[table]),
            (text, _) => text.is_some(),
        };
        if definitions.contains_key(table) && !stated.contains(table) && !writers(table).any(is_told) {
            ours.push(*table);
            // A view that was merged brought a query of its own.
            plan.deletes.extend(queries_filling(snapshot, *table).skip(1).filter(|query| !has_script(query)));
        } else {
            plan.deletes.extend(queries_filling(snapshot, *table).filter(|query| !has_script(query)));
        }
    }
    if ours.is_empty() {
        return Ok(Vec::new());
    }
    let (located, homes) = (locate(view, ours).await?, Homes::read(view).await?);
    let places = Vec::from_iter(located.iter().map(|one| one.home.clone()));
    let one = |(home, held): (Home, Held)| {
        let dialect = dialect_of(&definitions[&held.entity.key], homes.dialect(&home));
        let settings =
            Settings { dialect, namespace: held.table.name.namespace().to_vec(), variables: Default::default() };
        let query = queries_filling(snapshot, held.entity.key).find_map(|query| jobs.get(&query)).cloned();
        BroughtView { held, home, settings, query }
    };
    Ok(places.into_iter().zip(with_columns(view, located).await?).map(one).collect())
}

impl BroughtView {
    fn write(&self, view: &View, holdings: &Holdings, plan: &mut Plan) {
        let (table, dialect) = (&self.held.table, self.settings.dialect);
        let code = table.definition.clone().unwrap_or_default();
        let outcome = analyse(&code, &self.settings, &mut holdings.tables.clone());
        plan.warnings.extend(
            outcome
                .problems
                .first()
                .map(|problem| say!("the lineage of the view {} may be short: {}", table.name, problem.message)),
        );
        let effects = outcome.statements.into_iter().flat_map(|statement| statement.effects);
        let flow = effects.filter_map(|effect| match effect {
            Effect::Read(flow) => Some(flow),
            Effect::Write(write) => Some(write.flow),
            _ => None,
        });
        let Some(flow) =
            flow.last().filter(|flow| flow.inputs.iter().any(|name| holdings.find(dialect, name).is_some()))
        else {
            return plan.deletes.extend(self.query.as_ref().map(|query| query.key));
        };
        let new = || Placed::new(QUERY, format!("{}:query", Placed::of(view, &self.held.entity).qualified_name));
        let query = Query {
            placed: self.query.as_ref().map_or_else(new, |query| Placed::of(view, query)),
            name: table.name.last().to_owned(),
            code,
            dialect,
            line: 1,
            target: Some(&table.name),
            flow: &fitted(flow, table),
        };
        plan.groups.push(query.writes(&Known { dialect, holdings, target: &self.held }));
    }
}
