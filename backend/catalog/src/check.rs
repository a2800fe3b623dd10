//! Compares a tenant's rows with each other, and with the graph, the tags and the index that were made from them. It
//! writes nothing, and a server may be running.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

use gazetteer_graph::{Graph, Snapshot};
use gazetteer_model::{EntityKey, Name, Position, Result, TenantId, TypeId};
use gazetteer_search::{Audit, Index};
use gazetteer_store::{Rows, Store, TenantRow};
use roaring::RoaringBitmap;

use crate::catch_up::{self, in_pages, pages};
use crate::records::{records, with_aspects};
use crate::{Tenant, indexer, saved};

/// A purge, or the forgetting of history, erases rows from under a check.
const TRIES: usize = 3;
const EXAMPLES: usize = 3;

#[derive(Default)]
pub struct Findings {
    pub position: Position,
    pub entities: u64,
    /// What is wrong with the database.
    pub problems: Vec<String>,
    /// Where the saved files disagree with the database.
    pub stale_files: Vec<String>,
    /// What could not be compared.
    pub notes: Vec<String>,
}

impl Findings {
    pub fn is_clean(&self) -> bool {
        self.problems.is_empty() && self.stale_files.is_empty()
    }
}

struct Check<'a> {
    rows: Rows<'a>,
    tenant: TenantRow,
    /// Made from the rows alone.
    fresh: Arc<Snapshot>,
}

/// It blocks its thread for long stretches.
pub async fn check(store: &Store, folder: &Path, id: TenantId) -> Result<Findings> {
    let mut tried = 1;
    loop {
        let before = store.tenant(id).await?;
        let found = check_once(store, folder, id).await;
        let after = store.tenant(id).await?;
        let is_disturbed = after.oldest > before.oldest
            || store.rows(id, after.head).touched_since(before.head).await.is_ok_and(|since| !since.purged.is_empty());
        if found.as_ref().is_ok_and(Findings::is_clean) || !is_disturbed || tried == TRIES {
            return found;
        }
        tried += 1;
    }
}

async fn check_once(store: &Store, folder: &Path, id: TenantId) -> Result<Findings> {
    // The files come first, so that they are not ahead of the rows.
    let ((snapshot_file, index_folder), earlier) = (Tenant::files(folder, id), store.tenant(id).await?);
    let index = Index::open(&index_folder, earlier.epoch, Position::OPEN);
    let saved = saved::load(&snapshot_file, store, id, &earlier).await?;
    let tenant = store.tenant(id).await?;
    let rows = store.rows(id, tenant.head);
    let fresh = catch_up::advance(Arc::new(Snapshot::empty()), &rows, &tenant).await?;
    let mut found = Findings { position: tenant.head, entities: fresh.graph.live().len(), ..Findings::default() };
    let check = Check { rows, tenant, fresh };

    let missing = check.rows.missing_records(tenant.oldest).await?;
    found.problems.extend((missing != 0).then(|| format!("the log lacks {missing} of its records")));
    let out_of_step = check.rows.tables_out_of_step().await?.into_iter();
    found
        .problems
        .extend(out_of_step.map(|table| format!("in the table {table}, versions overlap or lie beyond the log")));
    found.problems.extend(check.told("have a type that is not defined", check.untyped()).await?);
    if !found.is_clean() {
        found.notes.push("nothing else can be compared until that is mended".into());
        return Ok(found);
    }
    found.problems.extend(check.told("are not found by their own names", check.misnamed().await?).await?);
    found.problems.extend(check.told("are not there, but have links, tags or aspects", check.orphaned().await?).await?);
    found.problems.extend(check.told("hold other tags than their history says", check.retagged().await?).await?);

    if saved.position > Position(0) {
        let saved = catch_up::advance(Arc::new(saved), &check.rows, &tenant).await?;
        let differing = differences(&saved.graph, &check.fresh.graph);
        found.stale_files.extend(check.told("have other links or tags in the saved graph", differing).await?);
    } else if tenant.head > Position(0) {
        found.notes.push("there is no sound saved graph in the data folder; the server makes one".into());
    }
    match index {
        Some(index)
            if check.rows.time_at(index.position()).await? == index.time() && index.position() >= tenant.oldest =>
        {
            found
                .stale_files
                .extend(check.told("are wrong in the search index", check.misindexed(&index).await?).await?);
        }
        _ if tenant.head == Position(0) => {}
        _ => found.notes.push("there is no sound search index in the data folder; the server makes one".into()),
    }
    Ok(found)
}

fn differences(a: &Graph, b: &Graph) -> RoaringBitmap {
    let outline = |graph: &Graph, key: EntityKey| {
        let held = BTreeSet::from_iter(graph.tags().held_by(key).map(|held| (held.flow, held.direct)));
        let aspects = BTreeSet::from_iter(graph.with_aspect().keys_holding(key).cloned());
        let last_tags = BTreeSet::from_iter(graph.last_tags().keys_holding(key).copied());
        (graph.type_of(key), graph.status(key), graph.carries(key), held, aspects, last_tags)
    };
    let differs = |key: EntityKey| a.edges(key) != b.edges(key) || outline(a, key) != outline(b, key);
    (a.all() | b.all()).into_iter().filter(|key| differs(EntityKey(*key))).collect()
}

impl Check<'_> {
    async fn told(&self, fault: &str, entities: RoaringBitmap) -> Result<Option<String>> {
        let examples = Vec::from_iter(entities.iter().take(EXAMPLES).map(EntityKey));
        let rows = self.rows.entities(&examples).await?;
        let name = |key: &EntityKey| {
            let known = rows.iter().find(|row| row.key == *key).and_then(|row| row.qualified_name());
            known.map_or_else(|| format!("key {}", key.0), gazetteer_model::excerpt)
        };
        let names = Vec::from_iter(examples.iter().map(name)).join(", ");
        Ok((!entities.is_empty()).then(|| format!("entities {fault}: {}, such as {names}", entities.len())))
    }

    fn untyped(&self) -> RoaringBitmap {
        let unknown = self.fresh.graph.by_type().iter().filter(|(id, _)| self.fresh.types.get(**id).is_none());
        unknown.fold(RoaringBitmap::new(), |all, (_, members)| all | members)
    }

    async fn misnamed(&self) -> Result<RoaringBitmap> {
        let mut wrong = RoaringBitmap::new();
        for page in pages(self.tenant.counters.next_entity.0) {
            let stored = HashSet::<_>::from_iter(self.rows.name_page(page.clone()).await?);
            let mut expected = HashSet::new();
            for entity in self.rows.entities(&Vec::from_iter(page.map(EntityKey))).await? {
                let names = self.fresh.types.get(entity.type_id).map(|of_type| Name::all_of(&entity, of_type));
                expected.extend(names.into_iter().flatten().map(|name| (entity.key, name)));
            }
            wrong.extend(stored.symmetric_difference(&expected).map(|(key, _)| key.0));
        }
        Ok(wrong)
    }

    async fn orphaned(&self) -> Result<RoaringBitmap> {
        let graph = &self.fresh.graph;
        let marked =
            graph.tags().direct().iter().map(|(_, all)| all).chain(graph.with_aspect().iter().map(|(_, all)| all));
        let mut named = marked.fold(RoaringBitmap::new(), |named, all| named | all);
        named.extend((0..self.tenant.counters.next_entity.0).filter(|key| !graph.edges(EntityKey(*key)).is_empty()));
        Ok(named - graph.all())
    }

    /// History has the holders as each write worked them out, a step at a time.
    async fn retagged(&self) -> Result<RoaringBitmap> {
        let mut last = BTreeMap::<TypeId, (RoaringBitmap, RoaringBitmap)>::new();
        self.rows
            .each_move(self.tenant.counters.next_entity, |moved| {
                let (gained, lost) = last.entry(moved.tag).or_default();
                *gained -= &moved.lost;
                *lost -= &moved.gained;
                *gained |= moved.gained;
                *lost |= moved.lost;
            })
            .await?;
        let holders = self.fresh.graph.tags().holders();
        holders.iter().for_each(|(tag, _)| _ = last.entry(*tag).or_default());
        let wrong = last.iter().map(|(tag, (gained, lost))| match self.tenant.oldest {
            Position(0) => gained ^ holders.get(tag),
            _ => (gained - holders.get(tag)) | (lost & holders.get(tag)),
        });
        Ok(wrong.fold(RoaringBitmap::new(), |all, wrong| all | wrong))
    }

    async fn misindexed(&self, index: &Index) -> Result<RoaringBitmap> {
        let (searcher, snapshot) = (index.searcher(), &self.fresh);
        let audit = Audit::new(&searcher);
        let awaited = indexer::stale(snapshot, Some(self.rows.touched_since(index.position()).await?));
        let mut wrong = ((audit.indexed() ^ snapshot.graph.all()) - &awaited) | &audit.repeated;
        for keys in in_pages(&(snapshot.graph.all() - awaited), EntityKey) {
            for record in
                records(self.rows.entities(&keys).await?, self.rows.aspects(&with_aspects(snapshot, &keys)).await?)
            {
                wrong.extend((!audit.holds(&snapshot.types, &record)?).then_some(record.entity.key.0));
            }
        }
        Ok(wrong)
    }
}
