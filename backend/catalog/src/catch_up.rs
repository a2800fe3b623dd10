//! Brings a snapshot up to a later position, from the log or, when it is empty, from all rows in pages.

use std::sync::Arc;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::TypeSystem;
use gazetteer_model::{EntityKey, Error, LinkKey, Position, Result};
use gazetteer_store::{Rows, TenantRow};
use roaring::RoaringBitmap;

const PAGE: u32 = 5_000;

/// `rows` reads at the head that `tenant` names.
pub(crate) async fn advance(snapshot: Arc<Snapshot>, rows: &Rows<'_>, tenant: &TenantRow) -> Result<Arc<Snapshot>> {
    if snapshot.position >= tenant.head {
        return Ok(snapshot);
    }
    let mut next = Snapshot { position: tenant.head, ..Snapshot::clone(&snapshot) };
    match snapshot.position {
        Position(0) => read_all(&mut next, rows, tenant).await?,
        since => read_changes(&mut next, rows, since).await?,
    }
    Ok(Arc::new(next))
}

pub(crate) async fn read_types(rows: &Rows<'_>) -> Result<Arc<TypeSystem>> {
    TypeSystem::with_stored(rows.types().await?).map_err(|faults| Error::failed("loading the stored types", faults))
}

async fn read_all(next: &mut Snapshot, rows: &Rows<'_>, tenant: &TenantRow) -> Result<()> {
    next.types = read_types(rows).await?;
    let graph = &mut next.graph;
    let pages = |end: u32| (0..end).step_by(PAGE as usize).map(|start| start..start + PAGE);
    for page in pages(tenant.counters.next_entity.0) {
        rows.entity_kinds(page.clone()).await?.into_iter().for_each(|(key, kind)| graph.set_kind(key, kind));
        rows.tag_page(page.clone()).await?.iter().for_each(|tag| graph.put_tag(tag));
        rows.aspect_page(page).await?.iter().for_each(|aspect| graph.put_aspect(aspect));
    }
    for page in pages(tenant.counters.next_link.0) {
        rows.link_page(page).await?.iter().for_each(|link| graph.put_link(link, &next.types));
    }
    Ok(())
}

async fn read_changes(next: &mut Snapshot, rows: &Rows<'_>, since: Position) -> Result<()> {
    let touched = rows.touched_since(since).await?;
    if !touched.types.is_empty() {
        next.types = read_types(rows).await?;
    }
    let graph = &mut next.graph;
    graph.purge(&touched.purged);
    for keys in in_pages(&touched.entities, EntityKey) {
        rows.entities(&keys).await?.iter().for_each(|entity| graph.put_entity(entity));
    }
    for keys in in_pages(&touched.links, LinkKey) {
        rows.links(&keys).await?.iter().for_each(|link| graph.put_link(link, &next.types));
    }
    graph.clear_tags(&touched.tagged);
    for keys in in_pages(&touched.tagged, EntityKey) {
        rows.tags(&keys).await?.iter().for_each(|tag| graph.put_tag(tag));
    }
    graph.clear_aspects(&touched.aspected);
    for keys in in_pages(&touched.aspected, EntityKey) {
        rows.aspects(&keys).await?.iter().for_each(|aspect| graph.put_aspect(aspect));
    }
    Ok(())
}

/// In rising order.
pub(crate) fn in_pages<K>(keys: &RoaringBitmap, key: fn(u32) -> K) -> impl Iterator<Item = Vec<K>> {
    let mut keys = keys.iter();
    std::iter::from_fn(move || (keys.len() > 0).then(|| keys.by_ref().take(PAGE as usize).map(key).collect()))
}
