//! What a change in SQL would break.

use std::sync::Arc;

use async_graphql::{Context, Enum, Object, SimpleObject};
use gazetteer_ingest::sql::{self, Impact, Reading};
use gazetteer_model::EntityKey;

use super::{SqlDialect, SqlProblem, problems};
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::scope::{Entity, Scope};

pub(super) struct SqlImpact {
    pub scope: Arc<Scope>,
    pub reading: Box<Reading>,
    pub impact: Impact,
}

/// What a script does to a table or a column that the catalog has.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "sql::ChangeKind")]
enum SqlChangeKind {
    /// It is gone.
    Dropped,
    /// `detail` is its new name.
    Renamed,
    /// `detail` is its new type, which is of another kind, as text is from a number.
    Retyped,
    /// The entity is the table, and `detail` the column.
    ColumnAdded,
    /// The entity is the table, whose columns change places.
    Reordered,
}

/// One change to a table or a column.
#[derive(SimpleObject)]
struct SqlChange<'a> {
    /// What happens.
    kind: SqlChangeKind,
    /// The table or column, as it is now.
    entity: Entity,
    /// As `kind` says.
    detail: Option<&'a str>,
}

/// A job, column, table, dashboard or metric that a change reaches.
#[derive(SimpleObject)]
struct SqlAffected<'a> {
    /// What is reached.
    entity: Entity,
    /// If false it may break: only a type changes, or a job on the way does not say which columns it reads.
    breaks: bool,
    /// The jobs on the way from the change.
    distance: usize,
    /// That change's place in `changes`.
    cause: usize,
    /// What a job's SQL would fail with.
    failure: Option<&'a str>,
}

/// A tag that something would hold, and does not now.
#[derive(SimpleObject)]
struct SqlExposure<'a> {
    /// The name of the tag's type.
    type_name: &'a str,
    /// Null for what the scripts create.
    entity: Option<Entity>,
    /// The qualified name of what the scripts create.
    new_name: Option<&'a str>,
}

impl SqlImpact {
    /// The first of the items, each with its entity.
    async fn first<'a, T>(
        &self,
        ctx: &Context<'_>,
        items: &'a [T],
        first: i32,
        key: impl Fn(&T) -> Option<EntityKey>,
    ) -> Result<Vec<(&'a T, Option<Entity>)>> {
        let items = &items[..items.len().min(limits::bounded("first", first, 0, limits::LINEAGE_NODES)?)];
        let rows = self.scope.rows(&Vec::from_iter(items.iter().filter_map(&key))).await?;
        ctx.listed(
            items.iter().map(|item| (item, key(item).and_then(|key| Some(self.scope.wrap(rows.get(&key)?.clone()))))),
        )
    }
}

/// What scripts would do to all that lies downstream.
#[Object]
impl SqlImpact {
    /// The dialect that they were read in.
    async fn dialect(&self) -> SqlDialect {
        self.reading.settings.dialect.into()
    }

    /// The system, or Hive cluster, that their tables were looked for in.
    async fn system(&self) -> &str {
        self.reading.system()
    }

    /// What they do to the catalog's tables and columns.
    async fn changes(&self, ctx: &Context<'_>) -> Result<Vec<SqlChange<'_>>> {
        let changes = &self.impact.changes;
        let entities = self.scope.entities(ctx, &Vec::from_iter(changes.iter().map(|change| change.entity))).await?;
        let changes = changes.iter().zip(entities);
        Ok(changes
            .map(|(change, entity)| SqlChange { kind: change.kind.into(), entity, detail: change.detail.as_deref() })
            .collect())
    }

    /// How many things surely break.
    async fn break_count(&self) -> usize {
        self.impact.affected.iter().filter(|one| one.is_sure).count()
    }

    /// How many things break or may.
    async fn affected_count(&self) -> usize {
        self.impact.affected.len()
    }

    /// What surely breaks comes first, and then the nearest. `first` is at most 10000.
    async fn affected(&self, ctx: &Context<'_>, #[graphql(default = 1000)] first: i32) -> Result<Vec<SqlAffected<'_>>> {
        let listed = self.first(ctx, &self.impact.affected, first, |one| Some(one.entity)).await?.into_iter();
        Ok(Vec::from_iter(listed.filter_map(|(one, entity)| {
            Some(SqlAffected {
                entity: entity?,
                breaks: one.is_sure,
                distance: one.distance,
                cause: one.cause,
                failure: one.failure.as_deref(),
            })
        })))
    }

    /// How many times something would gain a tag.
    async fn exposure_count(&self) -> usize {
        self.impact.exposures.len()
    }

    /// The tags that would reach new places. `first` is at most 10000.
    async fn exposures(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 1000)] first: i32,
    ) -> Result<Vec<SqlExposure<'_>>> {
        let listed = self.first(ctx, &self.impact.exposures, first, |one| one.entity).await?.into_iter();
        Ok(Vec::from_iter(listed.filter_map(|(one, entity)| {
            let type_name = self.scope.snapshot().types.get(one.tag)?.name();
            Some(SqlExposure { type_name, entity, new_name: one.new_name.as_deref() })
        })))
    }

    /// What was not understood, and what the scripts change that the catalog does not have. With any, the answer may be
    /// short.
    async fn problems(&self, ctx: &Context<'_>) -> Result<Vec<SqlProblem<'_>>> {
        let Reading { summary, scripts, .. } = &*self.reading;
        ctx.listed(problems(scripts, summary.problems.iter().chain(&summary.absent)))
    }
}
