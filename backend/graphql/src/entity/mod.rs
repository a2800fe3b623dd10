//! Reads entities: their own facts here, and what hangs on them in the modules below.

mod attribute;
mod connection;
mod link;
mod query;
mod relations;

use async_graphql::{Context, Enum, ID, Json, Object};
use chrono::{DateTime, Utc};
use gazetteer_model::{self as model};
use serde_json::Value;

pub(crate) use self::attribute::{Attribute, cost_of, json_of_all};
pub(crate) use self::connection::EntityConnection;
pub(crate) use self::link::BlockedClassification;
pub(crate) use self::query::EntityQuery;
use crate::access::EntityAccess;
use crate::business::BusinessContext;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::glossary::GlossaryViews;
use crate::history::EntityHistory;
use crate::runs::RunFields;
use crate::scalars::time;
use crate::scope::Entity;
use crate::stewardship::StewardshipFields;
use crate::tags::HeldTags;
use crate::types::{EntityRole, TypeDefinition};

/// Whether something is in use.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::Status")]
pub(crate) enum Status {
    /// It is live.
    Active,
    /// It was deleted, and can still be read and restored.
    Deleted,
}

/// Anything in the catalog: a table, a column, a job, a term, or a thing of a type of your own.
#[Object]
impl Entity {
    /// A GUID that never changes.
    pub async fn id(&self) -> ID {
        self.row.guid.into()
    }

    /// What its own system calls it. An entity with no name of any kind goes by its type's.
    async fn name(&self, ctx: &Context<'_>) -> Result<&str> {
        Ok(ctx.priced(Some(self.row.name(self.of_type())))?.unwrap_or_default())
    }

    /// Its full name, which no other live entity of its type has.
    async fn qualified_name(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.row.qualified_name())
    }

    /// Other systems' names for it. `entity(alias:)` finds it by each.
    async fn aliases(&self, ctx: &Context<'_>) -> Result<Vec<&str>> {
        self.row.aliases.iter().map(|alias| Ok(ctx.priced(Some(alias))?.unwrap_or_default())).collect()
    }

    /// The name of its type.
    async fn type_name(&self) -> &str {
        self.of_type().name()
    }

    /// Its type.
    #[graphql(name = "type")]
    async fn definition(&self) -> TypeDefinition {
        TypeDefinition::new(self.scope.snapshot(), self.row.type_id)
    }

    /// What it is to people. Null when its type declares no role.
    async fn role(&self) -> Option<EntityRole> {
        self.of_type().presentation.role.map(Into::into)
    }

    /// Whether it is live or deleted.
    async fn status(&self) -> Status {
        self.row.status().into()
    }

    /// True for a dropped staging table, and what went with it: lineage and tags still pass through.
    async fn still_carries(&self) -> bool {
        self.row.carrying
    }

    /// Counts its changes, from 1. Send it as `expectedVersion` so as not to overwrite someone else's.
    async fn version(&self) -> u32 {
        self.row.version
    }

    /// True while it is known only by a reference to it, so that required values may be missing.
    async fn incomplete(&self) -> bool {
        self.row.shell
    }

    /// What it means, in Markdown: people's text, or else its source's, such as a Hive comment.
    async fn description(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.row.description(self.of_type()))
    }

    /// A column's type, as its system spells it.
    async fn data_type(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.row.data_type(self.of_type()))
    }

    /// A job's SQL, a view's definition or a column job's expression.
    async fn code(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.row.code(self.of_type()))
    }

    /// Its owner as the source system names it. `owners` has those that the catalog knows.
    async fn owner_name(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.row.text("owner"))
    }

    /// When it was made. An import keeps the time in its file.
    async fn created_at(&self) -> DateTime<Utc> {
        time(self.row.stamps.created_at)
    }

    /// Who made it.
    async fn created_by(&self) -> &str {
        &self.row.stamps.created_by
    }

    /// When it last changed.
    async fn updated_at(&self) -> DateTime<Utc> {
        time(self.row.stamps.updated_at)
    }

    /// Who last changed it.
    async fn updated_by(&self) -> &str {
        &self.row.stamps.updated_by
    }

    /// The attributes that are set, in the order of their type.
    async fn attributes(&self, ctx: &Context<'_>) -> Result<Vec<Attribute>> {
        Attribute::all(ctx, &self.scope, self.of_type(), &self.row.values, Some(&self.row.provenance))
    }

    /// One attribute's value, written as `Attribute.json` is. Null when it is not set, or the type has none so named.
    async fn value(&self, ctx: &Context<'_>, name: String) -> Result<Option<Json<Value>>> {
        let found = self.of_type().attributes.get(&name).zip(self.row.values.get(&name));
        found.map(|(declared, value)| attribute::json(ctx, &self.scope, &declared.data_type, value)).transpose()
    }

    #[graphql(flatten)]
    async fn with_relations(&self) -> relations::Relations<'_> {
        relations::Relations(self)
    }

    #[graphql(flatten)]
    async fn with_access(&self) -> EntityAccess<'_> {
        EntityAccess(self)
    }

    #[graphql(flatten)]
    async fn with_tags(&self) -> HeldTags<'_> {
        HeldTags(self)
    }

    #[graphql(flatten)]
    async fn with_context(&self) -> BusinessContext<'_> {
        BusinessContext(self)
    }

    #[graphql(flatten)]
    async fn with_stewardship(&self) -> StewardshipFields<'_> {
        StewardshipFields(self)
    }

    #[graphql(flatten)]
    async fn with_runs(&self) -> RunFields<'_> {
        RunFields(self)
    }

    #[graphql(flatten)]
    async fn with_glossary(&self) -> GlossaryViews<'_> {
        GlossaryViews(self)
    }

    #[graphql(flatten)]
    async fn with_history(&self) -> EntityHistory<'_> {
        EntityHistory(self)
    }
}
