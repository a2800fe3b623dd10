//! Lineage from SQL: a preview of scripts, the impact of a change, and how a column is derived.

mod impact;
mod preview;

use std::collections::BTreeMap;

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use gazetteer_catalog::SearchView;
use gazetteer_ingest::sql::{self, Problem, Reading, Script};
use gazetteer_model::EntityRef;

use self::impact::SqlImpact;
use self::preview::SqlLineage;
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::scope::{Entity, Scope};

/// A system's own way of writing SQL.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "sql::Dialect", rename_items = "UPPERCASE")]
pub(crate) enum SqlDialect {
    /// Apache Hive.
    Hive,
    /// Apache Spark and Databricks.
    Spark,
    /// PostgreSQL.
    Postgres,
    /// MySQL, MariaDB, StarRocks and Doris.
    MySql,
    /// Trino, Presto and Athena.
    Trino,
    /// Snowflake.
    Snowflake,
    /// Google BigQuery.
    BigQuery,
    /// SQLite.
    Sqlite,
    /// DuckDB.
    DuckDb,
}

/// How to read scripts. What is left out is worked out from them and from the catalog.
#[derive(InputObject, Default)]
pub(crate) struct SqlOptions {
    /// The dialect that they are in.
    dialect: Option<SqlDialect>,
    /// The system, or Hive cluster, that their tables lie in. An import makes one that is not there.
    system: Option<String>,
    /// Where unqualified tables lie, such as `public` or `sales.public`.
    default_namespace: Option<String>,
    /// Values for `${name}`.
    variables: Option<BTreeMap<String, String>>,
}

impl From<SqlOptions> for sql::SqlOptions {
    fn from(SqlOptions { dialect, system, default_namespace, variables }: SqlOptions) -> Self {
        Self {
            dialect: dialect.map(Into::into),
            system,
            namespace: default_namespace,
            variables: variables.unwrap_or_default(),
        }
    }
}

/// A file of SQL.
#[derive(InputObject)]
struct SqlScriptInput {
    /// With `/` between folders. A script that was imported under this path counts as replaced.
    path: String,
    /// Its SQL.
    text: String,
}

/// Something in a script that was not understood, so that edges may be missing.
#[derive(SimpleObject)]
struct SqlProblem<'a> {
    /// The script's path.
    path: &'a str,
    /// From 1.
    line: u64,
    /// What is wrong, and the way out.
    message: &'a str,
}

fn problems<'a>(
    scripts: &'a [Script],
    found: impl IntoIterator<Item = &'a (usize, Problem)>,
) -> impl Iterator<Item = SqlProblem<'a>> {
    found.into_iter().map(|(script, problem)| SqlProblem {
        path: &scripts[*script].path,
        line: problem.line,
        message: &problem.message,
    })
}

/// An expression or a condition, with its place.
#[derive(SimpleObject)]
struct SqlClause {
    /// What later expressions call it. For a filter: `join`, `filter`, `group` or `sort`.
    name: String,
    /// Its SQL.
    expression: String,
    /// From 1.
    line: u64,
}

fn clauses(clauses: impl IntoIterator<Item = sql::Clause>) -> Vec<SqlClause> {
    clauses.into_iter().map(|sql::Clause { name, expression, line }| SqlClause { name, expression, line }).collect()
}

/// How one job fills a column.
#[derive(SimpleObject)]
struct Derivation {
    /// The job. Null for an edge that was drawn between columns alone.
    job: Option<Entity>,
    /// What the job's source gives as the column's expression.
    expression: Option<String>,
    /// The expressions on the way to the column, the last one first. A plain copy has none.
    steps: Vec<SqlClause>,
    /// The clauses that decide which rows there are.
    filters: Vec<SqlClause>,
    /// The columns whose values flow in.
    sources: Vec<Entity>,
    /// The columns that only choose or order its values, as in `CASE WHEN` or `OVER`.
    influences: Vec<Entity>,
    /// The imported script that lines count in. Without one they count in the job's `code`.
    file: Option<String>,
    /// Where its expression, or else its statement, starts.
    line: Option<u64>,
}

async fn read(ctx: &Context<'_>, scripts: Vec<Script>, options: Option<SqlOptions>) -> Result<(SearchView, Reading)> {
    ctx.spend(limits::SQL_COST)?;
    let index = ctx.request().search_view().await?;
    let reading = Reading::of(&index, scripts, &options.unwrap_or_default().into()).await?;
    Ok((index, reading))
}

#[derive(Default)]
pub(crate) struct SqlQuery;

#[Object]
impl SqlQuery {
    /// The table and column lineage of a script, with the catalog's tables known. Nothing is written.
    async fn sql_lineage(&self, ctx: &Context<'_>, text: String, options: Option<SqlOptions>) -> Result<SqlLineage> {
        let (index, reading) = read(ctx, vec![Script { path: String::new(), text }], options).await?;
        Ok(SqlLineage::new(Scope::new(index.view), reading))
    }

    /// What the scripts would break if they ran, and which tags they would carry to new places. Nothing is written.
    async fn sql_impact(
        &self,
        ctx: &Context<'_>,
        scripts: Vec<SqlScriptInput>,
        options: Option<SqlOptions>,
    ) -> Result<SqlImpact> {
        let scripts = scripts.into_iter().map(|SqlScriptInput { path, text }| Script { path, text }).collect();
        let names_its_system = options.as_ref().is_some_and(|options| options.system.is_some());
        let (index, reading) = read(ctx, scripts, options).await?;
        let impact = sql::Impact::of(&*ctx.request().tenant().await?, &index.view, &reading, names_its_system).await?;
        Ok(SqlImpact { scope: Scope::new(index.view), reading: reading.into(), impact })
    }

    /// One hop upstream of a column: for each job that fills it, the expressions, filters and sources.
    async fn derivations(&self, ctx: &Context<'_>, id: ID) -> Result<Vec<Derivation>> {
        ctx.spend(limits::SCAN_COST)?;
        let scope = ctx.request().scope().await?;
        let column = scope.require(&EntityRef::Id(guid(&id)?)).await?.row.key;
        let mut derivations = Vec::new();
        for one in ctx.listed(sql::derivations(scope.view(), column).await?)? {
            derivations.push(Derivation {
                job: scope.entity(one.job).await?,
                expression: one.expression,
                steps: ctx.listed(clauses(one.steps))?,
                filters: ctx.listed(clauses(one.filters))?,
                sources: scope.entities(ctx, &one.sources).await?,
                influences: scope.entities(ctx, &one.influences).await?,
                file: one.file,
                line: one.line,
            });
        }
        Ok(derivations)
    }
}
