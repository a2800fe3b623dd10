//! One view of the catalog, with loaders that gather the reads of many resolvers into few statements.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_graphql::dataloader::{DataLoader, HashMapCache, Loader};
use gazetteer_catalog::View;
use gazetteer_graph::Snapshot;
use gazetteer_model::types::Type;
use gazetteer_model::{self as model, Aspect, EntityKey, EntityRef, Error, Guid, LinkKey};

const KEYS_AT_ONCE: usize = 5_000;

pub(crate) struct Scope {
    loader: DataLoader<Reads, HashMapCache>,
}

/// A row, with the scope in which all that hangs on it is read.
#[derive(Clone)]
pub(crate) struct Entity {
    pub scope: Arc<Scope>,
    pub row: Arc<model::Entity>,
}

pub(crate) struct Link {
    pub scope: Arc<Scope>,
    pub row: Arc<model::Link>,
}

impl Entity {
    pub fn snapshot(&self) -> &Snapshot {
        self.scope.snapshot()
    }

    pub fn of_type(&self) -> &Type {
        &self.scope.snapshot().types[self.row.type_id]
    }
}

struct Reads(View);

#[derive(Clone, PartialEq, Eq, Hash)]
struct AspectsOf(EntityKey);

impl Scope {
    pub fn new(view: View) -> Arc<Self> {
        // A spawned load starts when the request's task yields, by which time its siblings have asked too.
        let loader = DataLoader::with_cache(Reads(view), tokio::spawn, HashMapCache::default());
        Arc::new(Self { loader: loader.delay(Duration::ZERO).max_batch_size(KEYS_AT_ONCE) })
    }

    pub fn view(&self) -> &View {
        &self.loader.loader().0
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        self.view().snapshot()
    }

    pub fn wrap(self: &Arc<Self>, row: Arc<model::Entity>) -> Entity {
        Entity { scope: self.clone(), row }
    }

    pub async fn find(self: &Arc<Self>, reference: &EntityRef) -> model::Result<Option<Entity>> {
        let row = match reference {
            EntityRef::Id(guid) => self.loader.load_one(*guid).await?,
            named => self.view().find(named).await?,
        };
        Ok(row.map(|row| self.wrap(row)))
    }

    pub async fn require(self: &Arc<Self>, reference: &EntityRef) -> model::Result<Entity> {
        Ok(self.find(reference).await?.ok_or_else(|| reference.not_found())?)
    }

    pub async fn entity(self: &Arc<Self>, key: Option<EntityKey>) -> model::Result<Option<Entity>> {
        Ok(self.loader.load_many(key).await?.into_values().next().map(|row| self.wrap(row)))
    }

    pub async fn rows(&self, keys: &[EntityKey]) -> model::Result<HashMap<EntityKey, Arc<model::Entity>>> {
        self.loader.load_many(keys.iter().copied()).await
    }

    pub async fn links(
        self: &Arc<Self>,
        keys: impl IntoIterator<Item = LinkKey>,
    ) -> model::Result<HashMap<LinkKey, Link>> {
        let rows = self.loader.load_many(keys).await?;
        Ok(rows.into_iter().map(|(key, row)| (key, Link { scope: self.clone(), row })).collect())
    }

    pub async fn aspects(&self, entity: EntityKey) -> model::Result<Vec<Arc<Aspect>>> {
        Ok(self.loader.load_one(AspectsOf(entity)).await?.unwrap_or_default())
    }
}

fn grouped<K: Eq + std::hash::Hash, V>(rows: Vec<V>, key: impl Fn(&V) -> K) -> HashMap<K, Vec<Arc<V>>> {
    let mut groups = HashMap::<K, Vec<_>>::new();
    rows.into_iter().for_each(|row| groups.entry(key(&row)).or_default().push(Arc::new(row)));
    groups
}

impl Loader<EntityKey> for Reads {
    type Value = Arc<model::Entity>;
    type Error = Error;

    async fn load(&self, keys: &[EntityKey]) -> model::Result<HashMap<EntityKey, Self::Value>> {
        Ok(self.0.entities(keys).await?.into_iter().map(|row| (row.key, Arc::new(row))).collect())
    }
}

impl Loader<Guid> for Reads {
    type Value = Arc<model::Entity>;
    type Error = Error;

    async fn load(&self, guids: &[Guid]) -> model::Result<HashMap<Guid, Self::Value>> {
        let found = self.0.find_all(guids).await?;
        Ok(guids.iter().zip(found).filter_map(|(guid, row)| Some((*guid, row?))).collect())
    }
}

impl Loader<LinkKey> for Reads {
    type Value = Arc<model::Link>;
    type Error = Error;

    async fn load(&self, keys: &[LinkKey]) -> model::Result<HashMap<LinkKey, Self::Value>> {
        Ok(self.0.links(keys).await?.into_iter().map(|row| (row.key, Arc::new(row))).collect())
    }
}

impl Loader<AspectsOf> for Reads {
    type Value = Vec<Arc<Aspect>>;
    type Error = Error;

    async fn load(&self, keys: &[AspectsOf]) -> model::Result<HashMap<AspectsOf, Self::Value>> {
        let entities: Vec<EntityKey> = keys.iter().map(|key| key.0).collect();
        Ok(grouped(self.0.aspects(&entities).await?, |aspect| AspectsOf(aspect.entity)))
    }
}
