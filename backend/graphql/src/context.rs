//! What all the resolvers of one request share.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_graphql::dataloader::DataLoader;
use async_graphql::{Context, ID};
use gazetteer_accounts::{SignedIn, User};
use gazetteer_catalog::{Receipt, SearchView, Tenant};
use gazetteer_ingest::sql::derive_column_lineage;
use gazetteer_model::{
    self as model, Batch, Caller, Door, EntityRef, ErrorCode, Fault, Millis, Operation, Origin, TypeId, say,
};
use tokio::sync::OnceCell;

use crate::errors::{Failure, guid};
use crate::scope::Scope;
use crate::stewardship::Figures;
use crate::{Services, limits};

pub(crate) enum CookieChange {
    Set { token: String, expires_at: Millis },
    Clear,
}

pub(crate) struct Request {
    pub services: Arc<Services>,
    pub signed_in: Option<SignedIn>,
    pub cookie: Mutex<Option<CookieChange>>,
    scope: OnceCell<Arc<Scope>>,
    figures: OnceCell<DataLoader<Figures>>,
    spent: AtomicUsize,
    has_written: AtomicBool,
}

pub(crate) fn not_signed_in() -> Fault {
    Fault::new(
        ErrorCode::Unauthenticated,
        say!("sign in first; send a token as Bearer, or a name and password as Basic"),
    )
}

impl Request {
    pub fn new(services: Arc<Services>, signed_in: Option<SignedIn>) -> Self {
        Self {
            services,
            signed_in,
            cookie: Mutex::default(),
            scope: OnceCell::new(),
            figures: OnceCell::new(),
            spent: AtomicUsize::new(0),
            has_written: AtomicBool::new(false),
        }
    }

    pub fn user(&self) -> Result<&User, Fault> {
        self.signed_in.as_ref().map(|signed_in| &signed_in.user).ok_or_else(not_signed_in)
    }

    pub fn caller(&self) -> Result<Caller, Fault> {
        self.user().map(User::caller)
    }

    pub async fn tenant(&self) -> model::Result<Arc<Tenant>> {
        self.user()?;
        self.services.catalog.default_tenant().await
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

    pub async fn figures(&self) -> model::Result<&DataLoader<Figures>> {
        let figures = Figures(self.services.activity.clone(), self.tenant().await?.id());
        Ok(self.figures.get_or_init(async || DataLoader::new(figures, tokio::spawn).delay(Duration::ZERO)).await)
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
        let receipt = self.tenant().await?.commit(&self.caller()?, batch).await?;
        let scope = self.scope_after(&receipt).await?;
        Ok((receipt, scope))
    }

    /// For a batch that this request committed.
    pub async fn scope_after(&self, receipt: &Receipt) -> model::Result<Arc<Scope>> {
        self.has_written.fetch_or(receipt.changed, Ordering::Relaxed);
        Ok(Scope::new(self.tenant().await?.view_of(&self.caller()?, receipt.snapshot.clone())))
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
            true => Ok((self.tenant().await?.rehearse(&self.caller()?, batch).await?, self.fresh_scope().await?)),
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
