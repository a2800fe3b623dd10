//! One change, and its details.

use std::sync::Arc;

use async_graphql::{Context, Enum, ID, Json, Object};
use chrono::{DateTime, Utc};
use gazetteer_catalog::history::{self, Changed};
use gazetteer_model::Position;
use serde_json::Value;

use crate::context::RequestContext;
use crate::entity::cost_of;
use crate::errors::Result;
use crate::limits;
use crate::paging::encode;
use crate::scalars::time;
use crate::scope::{Entity, Scope};

/// The way by which a change came in.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "gazetteer_model::Door")]
pub(crate) enum Door {
    /// This API, which the web app uses too.
    Graphql,
    /// An import, a crawl, or a feed such as OpenLineage's. The reason says which.
    Import,
    /// Atlas's REST API.
    Atlas,
    /// A message of one of Atlas's hooks.
    Hook,
    /// An engine, through the Hive Metastore's protocol.
    Metastore,
    /// The server's own work, such as loading the demo.
    Server,
}

/// What happened.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "history::ChangeKind")]
pub(crate) enum ChangeKind {
    /// The entity was made. The new value is all of its attributes.
    Created,
    /// An attribute changed.
    Updated,
    /// Its name or qualified name changed.
    Renamed,
    /// It was marked as deleted.
    Deleted,
    /// It came back.
    Restored,
    /// It was erased, with all of its history but this.
    Purged,
    /// It was linked to another entity.
    LinkAdded,
    /// A link's attributes, place, direction for tags or blocks changed.
    LinkChanged,
    /// A link ended.
    LinkRemoved,
    /// A term was assigned. The term and the entity both have this.
    TermAssigned,
    /// A term was taken off.
    TermUnassigned,
    /// A tag was put on it.
    TagAdded,
    /// A tag of its own was edited.
    TagChanged,
    /// A tag of its own was taken off.
    TagRemoved,
    /// A tag spread to it.
    TagGained,
    /// A tag that had spread to it was retracted.
    TagLost,
    /// A value of an aspect changed. Labels, properties and translations are the aspects `$labels`, `$properties`,
    /// `$translatedNames` and `$translatedDescriptions`.
    AspectChanged,
    /// A type was defined.
    TypeDefined,
    /// A type's definition changed.
    TypeChanged,
    /// A type was deleted.
    TypeDeleted,
}

pub(crate) struct Change {
    pub scope: Arc<Scope>,
    pub change: history::Change,
}

impl Change {
    fn row(&self) -> Option<&gazetteer_model::Entity> {
        if let Changed::Entity(row) = &self.change.changed { Some(row) } else { None }
    }

    async fn entity_at(&self, ctx: &Context<'_>, position: Position) -> Result<Option<Entity>> {
        let Some(row) = self.row() else { return Ok(None) };
        ctx.spend(limits::PAST_COST)?;
        Ok(Scope::new(self.scope.view().at(position).await?).entity(Some(row.key)).await?)
    }
}

/// What one write did to one entity, or to one type.
#[Object]
impl Change {
    /// Pass it as `after` to get what follows.
    async fn cursor(&self) -> String {
        encode(&self.change.cursor)
    }

    /// When it was written. `asOf` this time sees it.
    async fn time(&self) -> DateTime<Utc> {
        time(self.change.stamp.time)
    }

    /// The user who wrote it.
    async fn actor(&self) -> &str {
        &self.change.stamp.author.actor
    }

    /// The way by which it came.
    async fn door(&self) -> Door {
        self.change.stamp.author.door.into()
    }

    /// The reason that was given, or an import's file.
    async fn reason(&self) -> Option<&str> {
        self.change.stamp.author.reason.as_deref()
    }

    /// The entity's id, even after a purge. Null for a change to a type.
    async fn entity_id(&self) -> Option<ID> {
        match &self.change.changed {
            Changed::Entity(row) => Some(row.guid.into()),
            Changed::Purged(purged) => Some(purged.guid.into()),
            Changed::Type(_) => None,
        }
    }

    /// The entity's type, or the type that changed.
    async fn type_name(&self) -> &str {
        match &self.change.changed {
            Changed::Entity(row) => self.scope.snapshot().types.get(row.type_id).map_or("", |found| found.name()),
            Changed::Purged(purged) => &purged.type_name,
            Changed::Type(name) => name,
        }
    }

    /// The entity's qualified name just after the change.
    async fn qualified_name(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.row().and_then(|row| row.qualified_name()))
    }

    /// The entity as it is now.
    async fn entity(&self) -> Result<Option<Entity>> {
        Ok(self.scope.entity(self.row().map(|row| row.key)).await?)
    }

    /// The entity, and all around it, just before the change. It costs as `asOf` does.
    async fn before(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        self.entity_at(ctx, Position(self.change.cursor.position().0 - 1)).await
    }

    /// The entity, and all around it, just after the change. It costs as `asOf` does.
    async fn after(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        self.entity_at(ctx, self.change.cursor.position()).await
    }

    #[graphql(flatten)]
    async fn with_details(&self) -> Details<'_> {
        Details { scope: &self.scope, details: &self.change.details }
    }
}

pub(crate) struct Details<'a> {
    pub scope: &'a Arc<Scope>,
    pub details: &'a [history::Detail],
}

#[Object]
impl<'a> Details<'a> {
    /// The kinds of its details, each once.
    async fn kinds(&self) -> Vec<ChangeKind> {
        let mut kinds = Vec::new();
        for kind in self.details.iter().map(|detail| detail.kind.into()) {
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
        kinds
    }

    /// How many details it has.
    async fn detail_count(&self) -> usize {
        self.details.len()
    }

    /// Each thing that is different: first its own values, then links, tags and aspects.
    async fn details(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 1000, desc = "At most 1000.")] first: i32,
        #[graphql(default, desc = "How many to pass over.")] skip: u32,
    ) -> Result<Vec<ChangeDetail<'a>>> {
        let shown = self.details.iter().skip(skip as usize).take(limits::bounded("first", first, 0, limits::PAGE)?);
        ctx.listed(shown.map(|detail| ChangeDetail { scope: self.scope, detail }))
    }
}

struct ChangeDetail<'a> {
    scope: &'a Arc<Scope>,
    detail: &'a history::Detail,
}

fn priced<'a>(ctx: &Context<'_>, value: &'a Value) -> Result<Option<Json<&'a Value>>> {
    ctx.spend(cost_of(value))?;
    Ok((!value.is_null()).then_some(Json(value)))
}

/// One thing that is different.
#[Object]
impl ChangeDetail<'_> {
    /// What happened.
    async fn kind(&self) -> ChangeKind {
        self.detail.kind.into()
    }

    /// The attribute, the link, the type of tag, or `aspect.attribute`.
    async fn name(&self) -> Option<&str> {
        self.detail.name.as_deref()
    }

    /// What it was. For a link or a tag, an object of its facts.
    async fn old_value(&self, ctx: &Context<'_>) -> Result<Option<Json<&Value>>> {
        priced(ctx, &self.detail.old)
    }

    /// What it became.
    async fn new_value(&self, ctx: &Context<'_>) -> Result<Option<Json<&Value>>> {
        priced(ctx, &self.detail.new)
    }

    /// The entity at the far end of a link.
    async fn other(&self) -> Result<Option<Entity>> {
        Ok(self.scope.entity(self.detail.other).await?)
    }
}
