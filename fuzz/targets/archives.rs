//! Atlas's export archives. An input is a ZIP file as it stands, or lines to pack, so that the checksums are right:
//! `deflated` or any other first line, and then a name and a content in turns.
#![no_main]

use std::io::{Cursor, Write};
use std::ops::ControlFlow;

use gazetteer_formats::atlas::Archive;
use gazetteer_fuzz::{json_lines, writes};
use gazetteer_model::types::TypeSystem;
use gazetteer_model::{DefineMode, Fault, Stamps, TypeId};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

fn packed(input: &[u8]) -> Option<Vec<u8>> {
    let mut lines = json_lines::lines(input);
    let method = if lines.next()? == b"deflated" { CompressionMethod::Deflated } else { CompressionMethod::Stored };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    while let Some((name, content)) = lines.next().zip(lines.next()) {
        zip.start_file(String::from_utf8_lossy(name), SimpleFileOptions::default().compression_method(method)).ok()?;
        zip.write_all(content).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

fn import(zip: &[u8]) -> Result<(), Fault> {
    let mut archive = Archive::open(Cursor::new(zip))?;
    let (mut types, definitions) = (TypeSystem::built_in(), archive.type_definitions()?);
    if !definitions.is_empty() {
        let mut next_id = TypeId::FIRST_CUSTOM;
        types = types.define(definitions, DefineMode::Extend, &mut next_id, &|_| false).map_or(types, |new| new.system);
    }
    archive.for_each(|record| {
        assert!((0.0..=1.0).contains(&record.progress));
        for entity in record.content.into_iter().flat_map(|content| content.into_entities()) {
            let type_name = entity.type_name.clone();
            entity.label();
            if let Ok(converted) = entity.convert(&types, &Stamps::new("fuzz", 0)) {
                writes::check_values(&types, &type_name, &converted.write);
            }
        }
        ControlFlow::Continue(())
    })
}

fuzz_target!(|input: &[u8]| {
    let zip = if input.starts_with(b"PK") { Some(input.to_vec()) } else { packed(input) };
    let _ = import(&zip.unwrap_or_default());
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    json_lines::mutate(data, size, max_size, seed)
});
