//! What one request reads: a caller, a snapshot without what is hidden from them, and the rows that are valid at its
//! position, masked. So no door filters.

mod figures;
mod rights;
mod search;

use std::sync::Arc;

use futures_util::future::BoxFuture;
use gazetteer_graph::Snapshot;
use gazetteer_model::{
    Aspect, Caller, Entity, EntityKey, EntityRef, Fault, Guid, Link, LinkKey, Millis, Position, Result,
    SecurityEventKind, TenantId,
};
use gazetteer_store::Rows;

pub use self::search::SearchView;
use crate::lookup::Known;
use crate::off_thread;
use crate::shared::Shared;
use crate::sight::Sight;

/// A fault if the reference is ambiguous, or malformed.
type Found = Result<Option<Arc<Entity>>, Fault>;

/// Lists of keys come back in no order, and without what is hidden or has been purged since.
#[derive(Clone)]
pub struct View {
    shared: Arc<Shared>,
    caller: Arc<Caller>,
    sight: Sight,
}

impl View {
    pub(crate) async fn new(shared: Arc<Shared>, caller: &Caller, snapshot: Arc<Snapshot>) -> Result<Self> {
        Ok(Self { sight: shared.sight(caller, snapshot).await?, shared, caller: Arc::new(caller.clone()) })
    }

    pub fn tenant(&self) -> TenantId {
        self.shared.id
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.sight.snapshot
    }

    pub(crate) fn rows(&self) -> Rows<'_> {
        self.rows_at(self.snapshot().position)
    }

    pub(crate) fn rows_at(&self, position: Position) -> Rows<'_> {
        self.shared.rows(position)
    }

    /// The catalog as it was at that time, or as this view has it if that is earlier.
    pub async fn as_of(&self, time: Millis) -> Result<Self> {
        self.at(self.rows().position_at(time).await?).await
    }

    pub fn at(&self, position: Position) -> BoxFuture<'_, Result<Self>> {
        Box::pin(async move {
            if position == self.snapshot().position {
                return Ok(self.clone());
            }
            match self.history_start().await? {
                (oldest, time) if position < oldest => Err(Fault::forgotten(time).into()),
                _ => self.moved_to(self.shared.snapshot_at(position).await?).await,
            }
        })
    }

    /// The earliest position that can still be read, and its time. Both are zero while nothing is forgotten.
    pub async fn history_start(&self) -> Result<(Position, Millis)> {
        self.rows().oldest().await
    }

    /// The catalog at a later position. For one that is near, it is much quicker than [`View::at`].
    pub fn advanced_to(&self, position: Position) -> BoxFuture<'_, Result<Self>> {
        Box::pin(async move {
            let (mut later, rows) = (self.shared.snapshot(), self.rows_at(position));
            if later.position != position {
                let touched = rows.touched_since(self.snapshot().position).await?;
                later = crate::catch_up::read_touched(&self.sight.whole, &rows, &touched).await?;
            }
            self.moved_to(later).await
        })
    }

    /// The past is seen by today's policies and today's tags.
    async fn moved_to(&self, whole: Arc<Snapshot>) -> Result<Self> {
        let mut access = self.sight.access.clone();
        if whole.position > self.snapshot().position && !access.profile().is_plain() {
            access = self.shared.sight(&self.caller, self.shared.snapshot()).await?.access;
        }
        let sight = if access.hidden.is_empty() {
            Sight::new(access, whole)
        } else {
            off_thread(move || Ok(Sight::new(access, whole))).await?
        };
        Ok(Self { sight, ..self.clone() })
    }

    pub async fn find(&self, reference: &EntityRef) -> Result<Option<Arc<Entity>>> {
        Ok(self.find_each(std::slice::from_ref(reference)).await?.remove(0)?)
    }

    /// One answer for each GUID, in order.
    pub async fn find_all(&self, guids: &[Guid]) -> Result<Vec<Option<Arc<Entity>>>> {
        let found = self.find_each(&Vec::from_iter(guids.iter().copied().map(EntityRef::Id))).await?;
        Ok(found.into_iter().collect::<Result<_, _>>()?)
    }

    /// One answer for each reference, in order.
    pub fn find_each<'a>(&'a self, references: &'a [EntityRef]) -> BoxFuture<'a, Result<Vec<Found>>> {
        Box::pin(async move {
            let (mut known, masks) = (Known::default(), &self.sight.access.masks);
            known.read(&self.rows(), &self.snapshot().types, references).await?;
            let find = |reference: &EntityRef| {
                let is_told = |key: &EntityKey| !matches!(reference, EntityRef::Unique { attribute, .. } if masks.covers_attribute(*key, attribute));
                let mut found = known
                    .find(self.snapshot(), reference)?
                    .filter(is_told)
                    .and_then(|key| known.entities.get(&key).cloned());
                found.iter_mut().for_each(|entity| self.mask(entity));
                Ok(found)
            };
            let found = Vec::from_iter(references.iter().map(find));
            self.log_reads(found.iter().flatten().flatten().map(Arc::as_ref).collect()).await?;
            Ok(found)
        })
    }

    pub fn entities<'a>(&'a self, keys: &'a [EntityKey]) -> BoxFuture<'a, Result<Vec<Entity>>> {
        Box::pin(async move { self.shown(self.rows().entities(keys).await?).await })
    }

    /// Those of the entities that more than one origin has written to. It is much quicker than reading all.
    pub async fn contested_entities(&self, keys: &[EntityKey]) -> Result<Vec<Entity>> {
        self.shown(self.rows().contested_entities(keys).await?).await
    }

    pub fn links<'a>(&'a self, keys: &'a [LinkKey]) -> BoxFuture<'a, Result<Vec<Link>>> {
        Box::pin(async move {
            Ok(self.rows().links(keys).await?.into_iter().filter_map(|link| self.shown_link(link)).collect())
        })
    }

    /// For links that were found in this view's snapshot, which has none that is hidden.
    pub async fn link_guids(&self, keys: &[LinkKey]) -> Result<Vec<(LinkKey, Guid)>> {
        self.rows().link_guids(keys).await
    }

    pub async fn link_by_guid(&self, guid: Guid) -> Result<Option<Link>> {
        Ok(self.rows().link_by_guid(guid).await?.and_then(|link| self.shown_link(link)))
    }

    /// One that was emptied is still there, with its version.
    pub fn aspects<'a>(&'a self, entities: &'a [EntityKey]) -> BoxFuture<'a, Result<Vec<Aspect>>> {
        Box::pin(async move {
            let mut aspects = self.rows().aspects(entities).await?;
            aspects.retain(|aspect| !self.hides(aspect.entity));
            aspects.iter_mut().for_each(|aspect| self.sight.access.masks.apply_to_aspect(aspect));
            Ok(aspects)
        })
    }

    pub(crate) fn mask(&self, entity: &mut Arc<Entity>) {
        let masks = &self.sight.access.masks;
        if masks.on(entity.key).next().is_some() {
            masks.apply(Arc::make_mut(entity));
        }
    }

    async fn shown(&self, mut entities: Vec<Entity>) -> Result<Vec<Entity>> {
        entities.retain(|entity| !self.hides(entity.key));
        entities.iter_mut().for_each(|entity| self.sight.access.masks.apply(entity));
        self.log_reads(entities.iter().collect()).await?;
        Ok(entities)
    }

    fn shown_link(&self, mut link: Link) -> Option<Link> {
        link.blocks.retain(|block| !self.hides(block.source));
        (!self.hides(link.from) && !self.hides(link.to)).then_some(link)
    }

    /// For what shows an entity without reading its row.
    pub async fn log_read(&self, entity: EntityKey) -> Result<()> {
        if self.sight.access.watched.contains(entity.0) {
            self.entities(&[entity]).await?;
        }
        Ok(())
    }

    /// Nothing is shown before it is in the log.
    pub(crate) async fn log_reads(&self, mut entities: Vec<&Entity>) -> Result<()> {
        let (logged, read) =
            (&self.shared.sights.logged_reads, |entity: &Entity| (self.caller.name.clone(), entity.key));
        entities
            .retain(|entity| self.sight.access.watched.contains(entity.key.0) && !logged.contains_key(&read(entity)));
        if entities.is_empty() {
            return Ok(());
        }
        let event = |entity: &&Entity| {
            self.caller.event(
                SecurityEventKind::Read,
                format!("{} {}", entity.guid, entity.qualified_name().unwrap_or_default()),
            )
        };
        self.shared.store.log_security(&Vec::from_iter(entities.iter().map(event))).await?;
        entities.into_iter().for_each(|entity| logged.insert(read(entity), ()));
        Ok(())
    }
}
