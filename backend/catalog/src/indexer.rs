//! Follows the log into the search index, off the write path.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gazetteer_graph::Snapshot;
use gazetteer_model::{Aspect, EntityKey, Error, Position, Result};
use gazetteer_search::{Index, Searcher};
use roaring::RoaringBitmap;

use crate::catch_up::in_pages;
use crate::off_thread;
use crate::tenant::Shared;

/// How long bulk writes may stay out of search. Each commit of the index costs tens of milliseconds.
const BULK_DELAY: Duration = Duration::from_secs(2);
/// A commit competes with the next write for the disk, so unless a search is waiting, it waits for a lull this long.
const LULL: Duration = Duration::from_millis(50);
const REST_AFTER: Duration = Duration::from_secs(10);
const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub(crate) struct IndexState {
    /// The last commit, with the snapshot of its position.
    pub published: Option<(Searcher, Arc<Snapshot>)>,
    /// How far the log has been read, committed or not.
    pub taken: Position,
}

pub(crate) async fn run(shared: Arc<Shared>, folder: PathBuf) {
    let mut trust_files = true;
    while let Err(error) = follow(&shared, &folder, trust_files).await {
        tracing::error!(%error, "indexing stopped, and will start again");
        trust_files = matches!(error, Error::Failed { part: gazetteer_store::PART, .. });
        if tokio::time::timeout(RETRY_AFTER, shared.closing.cancelled()).await.is_ok() {
            return;
        }
    }
}

/// Lends the index to a thread that may block.
async fn with_index(mut index: Index, work: impl FnOnce(&mut Index) -> Result<()> + Send + 'static) -> Result<Index> {
    off_thread(move || work(&mut index).map(|()| index)).await
}

async fn follow(shared: &Shared, folder: &Path, trust_files: bool) -> Result<()> {
    let (mut heads, mut demands) = (shared.head.subscribe(), shared.demand.subscribe());
    let (folder, epoch, head) = (folder.to_owned(), shared.epoch, shared.snapshot().position);
    let saved = folder.clone();
    let mut index =
        match off_thread(move || Ok(trust_files.then(|| Index::open(&saved, epoch, head)).flatten())).await? {
            Some(index) if shared.rows(index.position()).time().await? == index.time() => index,
            _ => off_thread(move || Index::create(&folder, epoch)).await?,
        };
    let mut taken = index.position();
    let mut published: Option<Position> = None;
    let mut unpublished_since = None;
    let (mut resting, mut last_write) = (true, Instant::now());

    loop {
        // In this order, the head is never behind the demand.
        let demand = *demands.borrow_and_update();
        let head = heads.borrow_and_update().clone();
        let Snapshot { position, time, .. } = *head.snapshot;
        if position > taken {
            for keys in in_pages(&stale_since(shared, &head.snapshot, taken).await?, EntityKey) {
                if shared.closing.is_cancelled() {
                    return Ok(());
                }
                index = take_page(shared, index, head.snapshot.clone(), keys).await?;
            }
            (taken, resting, last_write) = (position, false, Instant::now());
            unpublished_since.get_or_insert_with(Instant::now);
            shared.index.send_modify(|state| state.taken = taken);
        }
        let overdue = unpublished_since.is_some_and(|since| since.elapsed() >= BULK_DELAY);
        if published < Some(demand) || (published < Some(head.promised) && last_write.elapsed() >= LULL) || overdue {
            index = with_index(index, move |index| index.commit(position, time)).await?;
            (published, unpublished_since) = (Some(position), None);
            shared.index.send_replace(IndexState { published: Some((index.searcher(), head.snapshot)), taken });
        }

        let pause = match unpublished_since {
            None => REST_AFTER,
            Some(_) if published < Some(head.promised) => LULL.saturating_sub(last_write.elapsed()),
            Some(since) => BULK_DELAY.saturating_sub(since.elapsed()),
        };
        tokio::select! {
            () = shared.closing.cancelled() => return Ok(()),
            _ = heads.changed() => {}
            _ = demands.changed() => {}
            () = tokio::time::sleep(pause), if !resting => {
                if unpublished_since.is_none() {
                    index = with_index(index, Index::rest).await?;
                    resting = true;
                }
            }
        }
    }
}

/// The entities whose documents may differ from what they were at `since`.
async fn stale_since(shared: &Shared, snapshot: &Snapshot, since: Position) -> Result<RoaringBitmap> {
    if since == Position(0) {
        return Ok(snapshot.graph.live() | snapshot.graph.deleted());
    }
    let touched = shared.rows(snapshot.position).touched_since(since).await?;
    // A changed type may name or describe its entities by other attributes.
    let changed_types = touched.types.iter().filter_map(|id| snapshot.types.get(gazetteer_model::TypeId(id)));
    Ok(changed_types.fold(touched.entities | touched.aspected | touched.purged, |stale, changed| {
        stale | snapshot.instances(changed)
    }))
}

async fn take_page(shared: &Shared, index: Index, snapshot: Arc<Snapshot>, keys: Vec<EntityKey>) -> Result<Index> {
    let mut entities = shared.rows(snapshot.position).entities(&keys).await?;
    let has_aspects = |key: &EntityKey| snapshot.graph.with_aspect().keys_holding(*key).next().is_some();
    let mut aspects = HashMap::<EntityKey, Vec<Aspect>>::new();
    for aspect in
        shared.rows(snapshot.position).aspects(&keys.iter().copied().filter(has_aspects).collect::<Vec<_>>()).await?
    {
        aspects.entry(aspect.entity).or_default().push(aspect);
    }
    with_index(index, move |index| {
        for gone in keys.iter().filter(|key| snapshot.graph.type_of(**key).is_none()) {
            index.remove(*gone)?;
        }
        entities.sort_unstable_by_key(|entity| entity.key);
        entities.iter().try_for_each(|entity| {
            snapshot
                .type_of(entity.key)
                .map_or(Ok(()), |found| index.put(entity, found, aspects.get(&entity.key).map_or(&[], Vec::as_slice)))
        })
    })
    .await
}
