//! Writes an archive in Atlas's layout.

mod choice;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufWriter, Seek, Write};

use gazetteer_catalog::{SearchView, View};
use gazetteer_formats::atlas::{is_ours, show_types, to_bytes};
use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{PROCESS, TERM};
use gazetteer_model::types::{Category, Role, Type};
use gazetteer_model::{EntityKey, Error, Result, TypeId, now};
use roaring::RoaringBitmap;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub use self::choice::ExportRequest;
use crate::is_of_a_glossary;
use crate::shown::{Detail, Object, Shown};

const RECORDS_AT_ONCE: usize = 100;

fn failed(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::failed("writing the archive", cause)
}

/// Atlas skips a link to what it has not yet read, so what is referred to comes first.
fn rank(snapshot: &Snapshot, key: EntityKey) -> (u8, usize, EntityKey) {
    let stage = match snapshot.role_of(key) {
        _ if is_of_a_glossary(snapshot, key) => u8::from(snapshot.is_a(key, TERM)),
        Some(Role::ColumnJob | Role::Run) => 4,
        _ if snapshot.is_a(key, PROCESS) => 3,
        _ => 2,
    };
    (stage, snapshot.ancestors(key).len(), key)
}

/// The whole archive, ready to be read from its start. It blocks.
pub fn export(index: &SearchView, request: &ExportRequest, file: File) -> Result<File> {
    let (runtime, view) = (tokio::runtime::Handle::current(), &index.view);
    let chosen = runtime.block_on(request.entities(index))?;
    let parts = RoaringBitmap::from_iter(
        chosen.iter().flat_map(|key| Shown::new(view).parts(&[EntityKey(key)])).map(|key| key.0),
    );
    let mut tops = Vec::from_iter((&chosen - parts).into_iter().map(EntityKey));
    tops.sort_by_cached_key(|key| rank(view.snapshot(), *key));

    let mut zip = ZipWriter::new(BufWriter::new(file));
    let mut add = |name: String, content: &Value| {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).map_err(failed)?;
        zip.write_all(&to_bytes(content)).map_err(failed)
    };
    let (mut order, mut counts, mut written) = (Vec::new(), BTreeMap::<String, u64>::new(), RoaringBitmap::new());
    for keys in tops.chunks(RECORDS_AT_ONCE) {
        let mut shown = Shown::for_an_archive(view, request.since()?.is_some());
        runtime.block_on(shown.load_alone(&[keys, &shown.parts(keys)].concat()))?;
        for top in keys.iter().filter_map(|key| shown.row(*key)) {
            let parts = shown.parts(&[top.key]);
            for row in
                parts.iter().filter_map(|key| shown.row(*key)).chain([top]).filter(|row| written.insert(row.key.0))
            {
                *counts.entry(format!("entity:{}", shown.type_of(row).name())).or_default() += 1;
            }
            let whole = |row| {
                let mut entity = shown.entity(row, Detail::Whole);
                (entity.aliases, entity.translations) = (&row.aliases, shown.translations(row.key));
                entity
            };
            let referred = parts.iter().filter_map(|key| shown.row(*key)).map(|row| (row.guid, whole(row)));
            let record = json!({ "entity": whole(top), "referredEntities": Object::from_iter(referred) });
            add(format!("{}.json", top.guid), &record)?;
            order.push(top.guid);
        }
    }
    add("atlas-export-order.json".into(), &json!(order))?;
    add("atlas-typesdef.json".into(), &runtime.block_on(definitions(view, &written, request.is_of_all()))?)?;
    let about = json!({
        "request": request,
        "userName": view.caller().name,
        "timeStamp": now(),
        "metrics": counts,
        "operationStatus": "SUCCESS",
        "changeMarker": view.snapshot().time,
    });
    add("atlas-export-info.json".into(), &about)?;
    let mut file = zip.finish().map_err(failed)?.into_inner().map_err(|error| failed(error.into_error()))?;
    file.rewind().map_err(failed)?;
    Ok(file)
}

/// The types that the entities need, and that Atlas does not have already.
async fn definitions(view: &View, entities: &RoaringBitmap, with_unused: bool) -> Result<Value> {
    let (graph, types) = (&view.snapshot().graph, &view.snapshot().types);
    let is_used = |one: &&Type| match one.category() {
        Category::Entity => !graph.by_type().get(&one.id).is_disjoint(entities),
        Category::Classification => !graph.tags().holders().get(&one.id).is_disjoint(entities),
        Category::BusinessMetadata => !graph.with_aspect().get(&one.definition.name).is_disjoint(entities),
        _ => false,
    };
    let link_types =
        entities.iter().flat_map(|key| graph.edges(EntityKey(key))).filter(|edge| entities.contains(edge.other.0));
    let relationships = BTreeSet::from_iter(link_types.map(|edge| edge.way().link_type))
        .into_iter()
        .filter_map(|id| types.link_type(id).relationship);
    let unused = types.stored().keys().copied().filter(|_| with_unused);
    let (mut waiting, mut needed) = (
        Vec::from_iter(types.iter().filter(is_used).map(|one| one.id).chain(relationships).chain(unused)),
        BTreeSet::<TypeId>::new(),
    );
    while let Some(id) = waiting.pop() {
        if needed.insert(id) {
            waiting.extend(
                types[id].definition.named_types().filter_map(|name| types.by_name(name)).map(|named| named.id),
            );
        }
    }
    let is_new_to_atlas = |one: &&Type| types.stored().contains_key(&one.id) || is_ours(one);
    let stamps = view.type_stamps().await?;
    Ok(show_types(types, needed.into_iter().map(|id| &types[id]).filter(is_new_to_atlas), |one| stamps.of(one.id)))
}
