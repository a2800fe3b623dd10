//! The messages of Atlas's hooks, from Kafka's records to writes.

use std::io::Write;
use std::sync::LazyLock;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use gazetteer_formats::atlas::{Assembler, AtlasEntity, Hook, HookAction, HookFilters, Sending, object_id, shells};
use gazetteer_fuzz::writes;
use gazetteer_model::EntityRef;
use gazetteer_model::types::TypeSystem;
use serde_json::json;

static FILTERS: LazyLock<HookFilters> =
    LazyLock::new(|| HookFilters::new(&["tmp.*".into()], &["old.*".into()], &["hdfs_path".into()], &[]).unwrap());

pub fn take<'a>(records: impl Iterator<Item = &'a [u8]>) {
    let mut assembler = Assembler::default();
    for (record, offset) in records.zip(0..) {
        if let Ok(Some(message)) = assembler.take(record, offset) {
            apply(&message);
        }
        assert!(assembler.first_waiting().is_none_or(|first| first <= offset));
    }
}

/// No mutation gets past Base64 and gzip's checksum, so this packs the message itself.
pub fn take_packed_and_split(message: &[u8]) {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(message).unwrap();
    let text = BASE64_STANDARD.encode(packer.finish().unwrap());
    let (first, second) = text.split_at(text.len() / 2);
    let mut assembler = Assembler::default();
    let taken = [(1, second), (0, first)].map(|(place, part)| {
        let record = json!({
            "version": { "version": "1.0.0" }, "msgCompressionKind": "GZIP",
            "msgSplitIdx": place, "msgSplitCount": 2, "message": part,
        });
        assembler.take(record.to_string().as_bytes(), 0).unwrap()
    });
    assert_eq!(taken, [None, Some(message.to_vec())]);
    apply(message);
}

fn apply(message: &[u8]) {
    let Ok(hook) = Hook::read(message) else { return };
    match FILTERS.apply(hook.action, 0) {
        HookAction::Upsert(entities) => write(entities, None),
        HookAction::Update(id, entities) => write(entities, object_id(&id).ok()),
        HookAction::Delete(ids) => ids.iter().for_each(|id| drop(object_id(id))),
    }
}

fn write(entities: Vec<AtlasEntity>, mut partial: Option<EntityRef>) {
    let types = TypeSystem::built_in();
    let sending = Sending::new(&types, &entities, false);
    let written = entities.into_iter().filter_map(|entity| {
        let type_name = entity.type_name.clone();
        sending.write(entity, partial.take()).inspect(|write| writes::check_values(&types, &type_name, write)).ok()
    });
    shells(&Vec::from_iter(written));
}
