//! Moves a snapshot to another position, later or earlier: by what the log says was touched in between, or from all
//! rows in pages.

use std::ops::Range;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use gazetteer_graph::Snapshot;
use gazetteer_model::types::TypeSystem;
use gazetteer_model::{EntityKey, Error, LinkKey, Position, Result};
use gazetteer_store::{Counters, Rows, TenantRow, Touched};
use roaring::RoaringBitmap;

const PAGE: u32 = 5_000;

/// `rows` reads at the head that `tenant` names.
pub(crate) fn advance<'a>(
    snapshot: Arc<Snapshot>,
    rows: &'a Rows<'a>,
    tenant: &'a TenantRow,
) -> BoxFuture<'a, Result<Arc<Snapshot>>> {
    Box::pin(async move {
        match snapshot.position {
            current if current >= tenant.head => Ok(snapshot),
            since if since == Position(0) || since < tenant.oldest => read_all(rows, tenant.counters).await,
            since => read_touched(&snapshot, rows, &rows.touched_since(since).await?).await,
        }
    })
}

/// Whether the log still leads through the snapshot, which was published before `tenant` was read. It does not once
/// the database has been put back to an earlier state.
pub(crate) async fn continues(snapshot: &Snapshot, rows: &Rows<'_>, tenant: &TenantRow) -> Result<bool> {
    Ok(match snapshot.position {
        position if position >= tenant.head => position == tenant.head && snapshot.time == tenant.counters.time,
        position => position < tenant.oldest || rows.time_at(position).await? == snapshot.time,
    })
}

/// `rows` reads at the earlier position, and `touched` is all that was touched since.
pub(crate) async fn rewind(
    snapshot: &Snapshot,
    rows: &Rows<'_>,
    touched: &Touched,
    counters: Counters,
) -> Result<Arc<Snapshot>> {
    match touched.entities.len() > u64::from(counters.next_entity.0 / 2).max(PAGE.into()) {
        true => read_all(rows, counters).await,
        false => read_touched(snapshot, rows, touched).await,
    }
}

pub(crate) async fn read_types(rows: &Rows<'_>) -> Result<Arc<TypeSystem>> {
    TypeSystem::with_stored(rows.types().await?).map_err(|faults| Error::failed("loading the stored types", faults))
}

fn read_all<'a>(rows: &'a Rows<'a>, counters: Counters) -> BoxFuture<'a, Result<Arc<Snapshot>>> {
    Box::pin(async move {
        let mut next = Snapshot {
            position: rows.position(),
            time: rows.time().await?,
            policies: Arc::new(rows.policies().await?),
            types: read_types(rows).await?,
            ..Snapshot::empty()
        };
        let graph = &mut next.graph;
        for page in pages(counters.next_entity.0) {
            for (key, kind, last_tags) in rows.entity_kinds(page.clone()).await? {
                graph.set_kind(key, kind);
                graph.set_last_tags(key, &last_tags);
            }
            rows.tag_page(page.clone()).await?.iter().for_each(|tag| graph.tags_mut().put(tag));
            rows.aspect_page(page).await?.iter().for_each(|aspect| graph.put_aspect(aspect));
        }
        for page in pages(counters.next_link.0) {
            rows.link_page(page).await?.iter().for_each(|link| graph.put_link(link, &next.types));
        }
        next.settle(&Snapshot::empty());
        Ok(Arc::new(next))
    })
}

/// What has no row at the position that `rows` reads is not yet made, or is purged.
pub(crate) fn read_touched<'a>(
    from: &'a Snapshot,
    rows: &'a Rows<'a>,
    touched: &'a Touched,
) -> BoxFuture<'a, Result<Arc<Snapshot>>> {
    Box::pin(async move {
        let mut next = Snapshot { position: rows.position(), time: rows.time().await?, ..from.clone() };
        if !touched.policies.is_empty() {
            next.policies = Arc::new(rows.policies().await?);
        }
        if !touched.types.is_empty() {
            next.types = read_types(rows).await?;
        }
        let graph = &mut next.graph;
        let (mut absent, mut absent_links) = (&touched.entities | &touched.purged, touched.links.clone());
        for keys in in_pages(&touched.entities, EntityKey) {
            for entity in rows.entities(&keys).await? {
                absent.remove(entity.key.0);
                graph.put_entity(&entity);
            }
        }
        for keys in in_pages(&touched.links, LinkKey) {
            for link in rows.links(&keys).await? {
                absent_links.remove(link.key.0);
                graph.put_link(&link, &next.types);
            }
        }
        graph.remove_links(&absent_links, &touched.linked);
        graph.purge(&absent);
        graph.tags_mut().clear(&touched.tagged);
        for keys in in_pages(&touched.tagged, EntityKey) {
            rows.tags(&keys).await?.iter().for_each(|tag| graph.tags_mut().put(tag));
        }
        graph.clear_aspects(&touched.aspected);
        for keys in in_pages(&touched.aspected, EntityKey) {
            rows.aspects(&keys).await?.iter().for_each(|aspect| graph.put_aspect(aspect));
        }
        next.settle(from);
        Ok(Arc::new(next))
    })
}

/// Ranges that cover the keys below `end`.
pub(crate) fn pages(end: u32) -> impl Iterator<Item = Range<u32>> {
    (0..end).step_by(PAGE as usize).map(|start| start..start.saturating_add(PAGE))
}

/// In rising order.
pub(crate) fn in_pages<K>(keys: &RoaringBitmap, key: fn(u32) -> K) -> impl Iterator<Item = Vec<K>> {
    let mut keys = keys.iter();
    std::iter::from_fn(move || (keys.len() > 0).then(|| keys.by_ref().take(PAGE as usize).map(key).collect()))
}
