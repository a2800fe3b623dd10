//! What all the resolvers of one request share.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_graphql::dataloader::DataLoader;
use async_graphql::{Context, ID};
use axum::http::HeaderMap;
use chrono::{DateTime, Utc};
use gazetteer_accounts::{Accounts, CatalogRow, SignedIn, User, address_of, catalog_of};
use gazetteer_catalog::{Receipt, SearchView, Tenant};
use gazetteer_ingest::sql::derive_column_lineage;
use gazetteer_model::{
    self as model, Action, Batch, Caller, Door, EntityKey, EntityRef, ErrorCode, Fault, Millis, Operation, Origin,
    Purpose, TenantId, TypeId, say,
};
use tokio::sync::OnceCell;

use crate::arguments::guid;
use crate::errors::{Failure, not_signed_in};
use crate::figures::Figures;
use crate::limits;
use crate::scope::{Entity, Scope};
use crate::services::Services;

pub(crate) enum CookieChange {
    Set { token: String, expires_at: Millis },
    Clear,
}

pub(crate) struct Request {
    pub services: Arc<Services>,
    pub signed_in: Option<SignedIn>,
    pub cookie: Mutex<Option<CookieChange>>,
    scope: OnceCell<Arc<Scope>>,
    headers: HeaderMap,
    /// A fault where they may not enter the catalog. What concerns their account is still open to them.
    entry: Result<(CatalogRow, Caller), Fault>,
    figures: Mutex<HashMap<TenantId, Arc<DataLoader<Figures>>>>,
    spent: AtomicUsize,
    has_written: AtomicBool,
}

impl Request {
    /// It counts toward the catalog's limit of requests.
    pub async fn enter(services: Arc<Services>, headers: HeaderMap) -> model::Result<Self> {
        Self::open(services, headers, true).await
    }

    /// The same credentials, checked again, with the rights that they have now.
    pub async fn renewed(&self) -> model::Result<Self> {
        let renewed = Self::open(self.services.clone(), self.headers.clone(), false).await?;
        renewed.who()?;
        Ok(renewed)
    }

    async fn open(services: Arc<Services>, headers: HeaderMap, counts: bool) -> model::Result<Self> {
        let (accounts, name) = (&services.accounts, catalog_of(&headers));
        let signed_in = accounts.check_request(&headers).await?;
        let entered = match &signed_in {
            Some(who) if counts => accounts.enter(who, name).await,
            Some(who) => accounts.find_catalog(who, name).await,
            None => Err(not_signed_in().into()),
        };
        let entry = match entered {
            Err(error) if error.is(ErrorCode::Forbidden) || error.is(ErrorCode::Unauthenticated) => {
                Err(error.into_faults().swap_remove(0))
            }
            entered => Ok(entered?),
        };
        Ok(Self {
            services,
            signed_in,
            headers,
            entry,
            cookie: Mutex::default(),
            scope: OnceCell::new(),
            figures: Mutex::default(),
            spent: AtomicUsize::new(0),
            has_written: AtomicBool::new(false),
        })
    }

    pub fn accounts(&self) -> &Accounts {
        &self.services.accounts
    }

    pub fn address(&self) -> &str {
        address_of(&self.headers)
    }

    pub fn who(&self) -> Result<&SignedIn, Fault> {
        self.signed_in.as_ref().ok_or_else(not_signed_in)
    }

    pub fn user(&self) -> Result<&User, Fault> {
        self.who().map(|who| &who.user)
    }

    pub fn catalog(&self) -> Result<&CatalogRow, Fault> {
        self.entry.as_ref().map(|(row, _)| row).map_err(Clone::clone)
    }

    pub fn caller(&self) -> Result<Caller, Fault> {
        self.entry.as_ref().map(|(_, caller)| caller.clone()).map_err(Clone::clone)
    }

    pub async fn tenant(&self) -> model::Result<Arc<Tenant>> {
        self.services.catalog.tenant(self.catalog()?.id).await
    }

    /// For what is kept beside a catalog, and open to all who may read that.
    pub async fn readable_tenant(&self) -> model::Result<TenantId> {
        self.tenant().await?.may_any(&self.caller()?, &[Action::See]).await?;
        Ok(self.catalog()?.id)
    }

    pub async fn log_denial(&self, detail: String) {
        if let Ok(who) = self.who() {
            self.accounts()
                .log_denial(self.entry.as_ref().map_or(who.in_account(), |(_, caller)| caller), detail)
                .await;
        }
    }

    /// What a source states is ingested. Anything else is people's work.
    fn writer_of(&self, batch: &Batch) -> Result<Caller, Fault> {
        Ok(self.caller()?.with_purpose(if batch.origin == Origin::People {
            Purpose::Ordinary
        } else {
            Purpose::Ingest
        }))
    }

    /// Sees every write that has been answered, those of this request too.
    pub async fn search_view(&self) -> model::Result<SearchView> {
        self.tenant().await?.search_view(&self.caller()?).await
    }

    /// The catalog as it was when this request first looked. Mutations answer from their own commit instead.
    pub async fn scope(&self) -> model::Result<&Arc<Scope>> {
        self.scope.get_or_try_init(|| self.fresh_scope()).await
    }

    pub async fn fresh_scope(&self) -> model::Result<Arc<Scope>> {
        Ok(Scope::new(self.tenant().await?.view(&self.caller()?).await?))
    }

    /// One request may show entities of several catalogs.
    pub fn figures(&self, scope: &Scope) -> Arc<DataLoader<Figures>> {
        let tenant = scope.view().tenant();
        let new = || {
            Arc::new(
                DataLoader::new(Figures(self.services.activity.clone(), tenant), tokio::spawn).delay(Duration::ZERO),
            )
        };
        self.figures
            .lock()
            .expect("nothing panics while it holds the loaders")
            .entry(tenant)
            .or_insert_with(new)
            .clone()
    }

    /// Without a source, it is people's work.
    pub fn batch(
        &self,
        operations: Vec<Operation>,
        source: Option<String>,
        reason: Option<String>,
    ) -> Result<Batch, Fault> {
        Ok(Batch::new(
            self.caller()?.author(Door::Graphql, reason),
            source.map_or(Origin::People, Origin::Source),
            operations,
        ))
    }

    /// Returns what the batch did, and the catalog just as it left it.
    pub async fn commit(&self, batch: Batch) -> model::Result<(Receipt, Arc<Scope>)> {
        let receipt = self.tenant().await?.commit(&self.writer_of(&batch)?, batch).await?;
        let scope = self.scope_after(&receipt).await?;
        Ok((receipt, scope))
    }

    /// For a batch that this request committed.
    pub async fn scope_after(&self, receipt: &Receipt) -> model::Result<Arc<Scope>> {
        self.has_written.fetch_or(receipt.changed, Ordering::Relaxed);
        Ok(Scope::new(self.tenant().await?.view_after(&self.caller()?, receipt).await?))
    }

    /// Commits what a source or a person states of entities, and then the column lineage of any SQL among it.
    pub async fn commit_stated(&self, batch: Batch) -> model::Result<(Receipt, Arc<Scope>)> {
        let author = batch.author.clone();
        let (receipt, scope) = self.commit(batch).await?;
        let written = Vec::from_iter(receipt.written.iter().map(|written| written.key));
        // The write stands whatever comes of this, and sending it again tries again.
        if let Err(error) = derive_column_lineage(&*self.tenant().await?, &self.caller()?, author, &written).await {
            tracing::warn!(%error, "no column lineage was derived from a write's SQL");
        }
        Ok((receipt, scope))
    }

    /// A dry run comes with the catalog as it is.
    pub async fn commit_unless(&self, dry_run: bool, batch: Batch) -> model::Result<(Receipt, Arc<Scope>)> {
        match dry_run {
            true => {
                let (tenant, caller) = (self.tenant().await?, self.caller()?);
                let receipt = tenant.rehearse(&self.writer_of(&batch)?, batch).await?;
                Ok((receipt, Scope::new(tenant.view_to_answer(&caller).await?)))
            }
            false => self.commit(batch).await,
        }
    }

    /// The entity with this id, which must be of that built-in type.
    pub async fn typed(&self, id: &ID, type_id: TypeId) -> model::Result<EntityRef> {
        let entity = self.fresh_scope().await?.require(&EntityRef::Id(guid(id)?)).await?;
        if !entity.of_type().is_a(type_id) {
            let (found, wanted) = (entity.of_type().name(), entity.snapshot().types[type_id].name());
            let message = say!("{} is of the type {found}, and {wanted} is needed here", entity.row.guid);
            return Err(Fault::new(ErrorCode::InvalidValue, message).into());
        }
        Ok(EntityRef::Key(entity.row.key))
    }

    pub fn renew_budget(&self) {
        self.spent.store(0, Ordering::Relaxed);
    }

    pub fn note_write(&self) {
        self.has_written.store(true, Ordering::Relaxed);
    }

    pub fn has_written(&self) -> bool {
        self.has_written.load(Ordering::Relaxed)
    }

    pub fn set_cookie(&self, change: CookieChange) {
        *self.cookie.lock().expect("nothing panics while it holds the cookie") = Some(change);
    }

    pub fn is_overspent(&self) -> bool {
        self.spent.load(Ordering::Relaxed) > limits::COST
    }
}

pub(crate) trait RequestContext {
    fn request(&self) -> &Request;

    /// Charges for work that is about to be done. Only the data can tell what a query costs, so it is counted as it
    /// runs.
    fn spend(&self, cost: usize) -> Result<(), Fault> {
        self.request().spent.fetch_add(cost, Ordering::Relaxed);
        if self.request().is_overspent() { Err(limits::too_costly()) } else { Ok(()) }
    }

    /// Charges for a list of objects, each with the fields that were asked of it.
    fn spend_on_items(&self, count: usize) -> Result<(), Fault>;

    fn priced<'t>(&self, text: Option<&'t str>) -> Result<Option<&'t str>, Failure> {
        self.spend(text.map_or(0, str::len) / limits::BYTES_PER_COST)?;
        Ok(text)
    }

    fn listed<T>(&self, items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Failure> {
        let items = Vec::from_iter(items);
        self.spend_on_items(items.len())?;
        Ok(items)
    }
}

impl RequestContext for Context<'_> {
    fn request(&self) -> &Request {
        self.data_unchecked::<Arc<Request>>()
    }

    fn spend_on_items(&self, count: usize) -> Result<(), Fault> {
        self.spend(count * (1 + self.field().selection_set().count()))
    }
}

/// The reads that are charged to a request.
impl Scope {
    /// The request's own scope, or the catalog as it was at that time.
    pub async fn as_of(ctx: &Context<'_>, time: Option<DateTime<Utc>>) -> Result<Arc<Self>, Failure> {
        let present = ctx.request().scope().await?;
        let Some(time) = time else { return Ok(present.clone()) };
        ctx.spend(limits::PAST_COST)?;
        Ok(Self::new(present.view().as_of(time.timestamp_millis()).await?))
    }

    /// In the order of the keys, and charged to the request.
    pub async fn entities(self: &Arc<Self>, ctx: &Context<'_>, keys: &[EntityKey]) -> Result<Vec<Entity>, Failure> {
        ctx.spend_on_items(keys.len())?;
        let rows = self.rows(keys).await?;
        Ok(keys.iter().filter_map(|key| Some(self.wrap(rows.get(key)?.clone()))).collect())
    }
}
