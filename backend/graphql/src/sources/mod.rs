//! The databases that the server crawls.

mod live;
mod runs;

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_ingest::sources::{self, Definition, KEPT_RUNS};
use gazetteer_model::{self as model, Caller, TenantId};
use gazetteer_sources::{Listing, Look};

pub(crate) use self::live::{LiveMutation, LiveQuery};
pub(crate) use self::runs::SchemaChange;
use self::runs::SourceRun;
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::scalars::time;
use crate::scope::Entity;

/// When a source is crawled.
#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "ScheduleInput")]
struct Schedule {
    /// Minute, hour, day, month and weekday, as in `30 2 * * *`. Seconds may come first.
    cron: String,
    /// Such as `Asia/Shanghai`.
    #[graphql(default = "UTC")]
    time_zone: String,
}

/// Where a source is, and what to crawl when.
#[derive(InputObject)]
struct SourceInput {
    /// Such as `postgres://reader@db.example.com/shop`, `kafka://host`, `s3://key@bucket/prefix` or `file:///data/lake`.
    #[graphql(secret)]
    address: String,
    /// It is stored encrypted, and never given back. Left out, a stored one stays; empty, it goes.
    #[graphql(secret)]
    password: Option<String>,
    /// In place of a password: one of `sourceSecrets`.
    password_from: Option<String>,
    /// The schemas, or MySQL's databases, to crawl. Empty means all that the user may read.
    #[graphql(default)]
    schemas: Vec<String>,
    /// Reads up to 10,000 rows of each table, for the statistics of its columns. Kafka and a metastore give none.
    #[graphql(default)]
    profile: bool,
    /// Without one, it runs only when asked.
    schedule: Option<Schedule>,
}

impl SourceInput {
    fn split(self) -> (Definition, Option<String>) {
        let Self { address, password, password_from, schemas, profile, schedule } = self;
        let schedule = schedule.map(|Schedule { cron, time_zone }| sources::Schedule { cron, time_zone });
        (Definition { address, password_from, schemas, profile, schedule, ..Definition::default() }, password)
    }
}

pub(crate) struct Source(Box<sources::Source>);

impl From<sources::Source> for Source {
    fn from(source: sources::Source) -> Self {
        Self(source.into())
    }
}

/// A database, broker, bucket or folder that the server crawls. Only administrators see it.
#[Object]
impl Source {
    /// A GUID that never changes.
    async fn id(&self) -> ID {
        self.0.row.id.into()
    }

    /// Also the qualified name of its system, so it never changes.
    async fn name(&self) -> &str {
        &self.0.row.name
    }

    /// Without the password.
    async fn address(&self) -> &str {
        &self.0.definition.address
    }

    /// Whether a password is stored.
    async fn has_password(&self) -> bool {
        !self.0.row.secret.is_empty()
    }

    /// The operator's secret that holds its password.
    async fn password_from(&self) -> Option<&str> {
        self.0.definition.password_from.as_deref()
    }

    /// Those that are crawled. Empty means all.
    async fn schemas(&self) -> &[String] {
        &self.0.definition.schemas
    }

    /// Whether a crawl reads a sample of rows.
    async fn profile(&self) -> bool {
        self.0.definition.profile
    }

    /// When it is crawled.
    async fn schedule(&self) -> Option<Schedule> {
        self.0.definition.schedule.clone().map(|sources::Schedule { cron, time_zone }| Schedule { cron, time_zone })
    }

    /// The next time that its schedule gives.
    async fn next_run_at(&self) -> Option<DateTime<Utc>> {
        self.0.row.next_at.map(time)
    }

    /// What holds all that it has found. Null before its first run.
    async fn system(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        ctx.spend(limits::OBJECT_COST)?;
        let scope = ctx.request().scope().await?;
        Ok(gazetteer_ingest::system_of(scope.view(), &self.0.row.name).await?.map(|row| scope.wrap(row)))
    }

    /// Latest first. The last 100 are kept.
    async fn runs(&self, ctx: &Context<'_>, #[graphql(default = 20)] first: i32) -> Result<Vec<SourceRun>> {
        let first = limits::bounded("first", first, 0, KEPT_RUNS)?;
        ctx.spend(first * limits::OBJECT_COST)?;
        ctx.listed(ctx.request().services.sources.runs(&self.0, first).await?.into_iter().map(SourceRun::from))
    }
}

/// What answered at an address.
#[derive(SimpleObject)]
pub(crate) struct SourceListing {
    /// The product, such as `postgresql`.
    platform: String,
    /// A name for the source, from its address.
    suggested_name: String,
    /// Its schemas, or the databases of MySQL or a metastore. Other kinds have none to choose.
    schemas: Vec<SourceSchema>,
}

/// A schema that a source shows.
#[derive(SimpleObject)]
struct SourceSchema {
    /// Its name.
    name: String,
    /// Whether the source's user may read it.
    is_readable: bool,
}

impl From<Listing> for SourceListing {
    fn from(Listing { platform, system, namespaces, .. }: Listing) -> Self {
        let schemas = namespaces
            .into_iter()
            .filter_map(|one| Some(SourceSchema { is_readable: one.look != Look::Denied, name: one.name? }));
        Self { platform, suggested_name: system, schemas: schemas.collect() }
    }
}

payload! {
    /// The answer to a change of a source.
    SourcePayload {
        /// As it now is.
        source: Source
    }
}

payload! {
    /// The answer to trying an address.
    SourceTestPayload {
        /// What answered.
        listing: SourceListing
    }
}

payload! {
    /// The answer to deleting a source.
    SourceDeletePayload {
        /// Its id.
        deleted_id: ID
    }
}

async fn asker<'a>(ctx: &'a Context<'_>) -> model::Result<(&'a sources::Sources, TenantId, Caller)> {
    let request = ctx.request();
    Ok((&request.services.sources, request.tenant().await?.id(), request.caller()?))
}

#[derive(Default)]
pub(crate) struct SourceQuery;

#[Object]
impl SourceQuery {
    /// By name. For administrators.
    async fn sources(&self, ctx: &Context<'_>) -> Result<Vec<Source>> {
        let (sources, tenant, caller) = asker(ctx).await?;
        ctx.listed(sources.all(tenant, &caller).await?.into_iter().map(Source::from))
    }

    /// One source. For administrators.
    async fn source(&self, ctx: &Context<'_>, id: ID) -> Result<Option<Source>> {
        let (sources, tenant, caller) = asker(ctx).await?;
        Ok(sources.find(tenant, &caller, guid(&id)?).await?.map(Source::from))
    }

    /// The names of the secrets that the operator lets sources use. For administrators.
    async fn source_secrets(&self, ctx: &Context<'_>) -> Result<Vec<String>> {
        let (sources, _, caller) = asker(ctx).await?;
        Ok(sources.secret_names(&caller)?.to_vec())
    }
}

#[derive(Default)]
pub(crate) struct SourceMutation;

#[Object]
impl SourceMutation {
    /// Connects and lists the schemas, and stores nothing.
    async fn source_test(
        &self,
        ctx: &Context<'_>,
        source: SourceInput,
        #[graphql(desc = "A stored source whose password to use, if the host is the same.")] id: Option<ID>,
    ) -> Result<SourceTestPayload> {
        ctx.spend(limits::CONNECTION_COST)?;
        let ((sources, tenant, caller), (definition, password)) = (asker(ctx).await?, source.split());
        let listing = sources.test(tenant, &caller, id.as_ref().map(guid).transpose()?, definition, password).await;
        SourceTestPayload::of(listing.map(Into::into).map_err(|error| error.under("source")))
    }

    /// Adds a source. It does not connect; `sourceRun` starts its first run.
    async fn source_create(&self, ctx: &Context<'_>, name: String, source: SourceInput) -> Result<SourcePayload> {
        let ((sources, tenant, caller), (definition, password)) = (asker(ctx).await?, source.split());
        SourcePayload::of(sources.create(tenant, &caller, name, definition, password).await.map(Source::from))
    }

    /// Replaces all of a source but its name.
    async fn source_update(&self, ctx: &Context<'_>, id: ID, source: SourceInput) -> Result<SourcePayload> {
        let ((sources, tenant, caller), (definition, password)) = (asker(ctx).await?, source.split());
        SourcePayload::of(sources.update(tenant, &caller, guid(&id)?, definition, password).await.map(Source::from))
    }

    /// Deletes a source, with its password and its runs. What it found stays in the catalog.
    async fn source_delete(&self, ctx: &Context<'_>, id: ID) -> Result<SourceDeletePayload> {
        let (sources, tenant, caller) = asker(ctx).await?;
        SourceDeletePayload::of(sources.delete(tenant, &caller, guid(&id)?).await.map(|()| id))
    }

    /// Asks for a run now, and answers at once. It is the first of the source's `runs`.
    async fn source_run(
        &self,
        ctx: &Context<'_>,
        id: ID,
        #[graphql(default, desc = "Lets it delete much of what the source had.")] allow_deletes: bool,
    ) -> Result<SourcePayload> {
        let (sources, tenant, caller) = asker(ctx).await?;
        SourcePayload::of(sources.run_now(tenant, &caller, guid(&id)?, allow_deletes).await.map(Source::from))
    }

    /// Ends the source's run that is waiting or running. What it has written stays.
    async fn source_cancel(&self, ctx: &Context<'_>, id: ID) -> Result<SourcePayload> {
        let (sources, tenant, caller) = asker(ctx).await?;
        SourcePayload::of(sources.cancel(tenant, &caller, guid(&id)?).await.map(Source::from))
    }
}
