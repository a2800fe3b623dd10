//! Follows the log into the search index, off the write path.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gazetteer_graph::{Placement, Snapshot};
use gazetteer_model::{EntityKey, Error, Position, Result, TypeId};
use gazetteer_search::Index;
use gazetteer_store::Touched;
use roaring::RoaringBitmap;

use crate::catch_up::in_pages;
use crate::off_thread;
use crate::records::{records, with_aspects};
use crate::shared::{IndexState, Published, Shared};

/// How long bulk writes may stay out of search. Each commit of the index costs tens of milliseconds.
const BULK_DELAY: Duration = Duration::from_secs(2);
/// A commit competes with the next write for the disk, so unless a search is waiting, it waits for a lull this long.
const LULL: Duration = Duration::from_millis(50);
const REST_AFTER: Duration = Duration::from_secs(10);
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub(crate) async fn run(shared: Arc<Shared>, folder: PathBuf) {
    let mut trust_files = true;
    while let Err(error) = follow(&shared, &folder, trust_files).await {
        tracing::error!(%error, "indexing stopped, and will start again");
        trust_files = error.is_a_full_disk() || matches!(error, Error::Failed { part: gazetteer_store::PART, .. });
        shared.index.send_modify(|state| state.trouble = Some(error));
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
    let mut placed: Option<(Placement, Arc<Snapshot>)> = None;
    let mut unpublished_since = None;
    let (mut resting, mut last_write) = (true, Instant::now());

    loop {
        // In this order, the head is never behind the demand.
        let demand = *demands.borrow_and_update();
        let head = heads.borrow_and_update().clone();
        let Snapshot { position, time, .. } = *head.snapshot;
        let touched = match position > taken && taken > Position(0) {
            true => Some(shared.rows(position).touched_since(taken).await?),
            false => None,
        };
        let placement = place(placed.take(), head.snapshot.clone(), touched.as_ref()).await?;
        placed = Some((placement.clone(), head.snapshot.clone()));
        if position > taken {
            for keys in in_pages(&stale(&head.snapshot, touched), EntityKey) {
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
            let commit = Published { searcher: index.searcher(), snapshot: head.snapshot, placement };
            shared.index.send_replace(IndexState { published: Some(commit), taken, trouble: None });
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
                    resting = index.is_resting();
                    // It finds the same, and lets go of the files that have been merged.
                    shared.index.send_modify(|state| state.published.iter_mut().for_each(|at| at.searcher = index.searcher()));
                }
            }
        }
    }
}

/// `touched` is what lies between the two snapshots, if that is known.
async fn place(
    before: Option<(Placement, Arc<Snapshot>)>,
    snapshot: Arc<Snapshot>,
    touched: Option<&Touched>,
) -> Result<Placement> {
    // A changed type may give its entities other parents.
    let moved = touched.filter(|touched| touched.types.is_empty()).map(|all| &all.entities | &all.linked | &all.purged);
    match (before, moved) {
        (Some((placement, before)), _) if before.position == snapshot.position => Ok(placement),
        (Some((mut placement, before)), Some(moved)) => {
            off_thread(move || {
                placement.mend(&before, &snapshot, &moved);
                Ok(placement)
            })
            .await
        }
        _ => off_thread(move || Ok(Placement::of(&snapshot))).await,
    }
}

/// The entities whose documents may be out of date: all of them, unless it is known what was touched.
pub(crate) fn stale(snapshot: &Snapshot, touched: Option<Touched>) -> RoaringBitmap {
    let Some(touched) = touched else { return snapshot.graph.all() };
    // A changed type may name or describe its entities by other attributes.
    let changed_types = touched.types.iter().filter_map(|id| snapshot.types.get(TypeId(id)));
    changed_types.fold(touched.entities | touched.aspected | touched.purged, |stale, changed| {
        stale | snapshot.instances(changed)
    })
}

async fn take_page(shared: &Shared, index: Index, snapshot: Arc<Snapshot>, keys: Vec<EntityKey>) -> Result<Index> {
    let rows = shared.rows(snapshot.position);
    let mut records = records(rows.entities(&keys).await?, rows.aspects(&with_aspects(&snapshot, &keys)).await?);
    with_index(index, move |index| {
        for gone in keys.iter().filter(|key| snapshot.graph.type_of(**key).is_none()) {
            index.remove(*gone)?;
        }
        records.retain(|record| snapshot.graph.type_of(record.entity.key).is_some());
        records.sort_unstable_by_key(|record| record.entity.key);
        records.iter().try_for_each(|record| index.put(&snapshot.types, record))
    })
    .await
}
