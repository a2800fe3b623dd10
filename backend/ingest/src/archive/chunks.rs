//! Reads an archive on a thread of its own, and hands over its entities a batch at a time.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::ops::ControlFlow;
use std::sync::Arc;

use gazetteer_catalog::off_thread;
use gazetteer_formats::atlas::{Archive, ImportOptions, Record};
use gazetteer_model::types::TypeSystem;
use gazetteer_model::{EntityRef, EntityWrite, Fault, Guid, Result, Stamps, limits};
use tokio::sync::mpsc;

/// A record is kept whole where it can be, so that a table and its columns appear together.
const CHUNK_ENTITIES: usize = 1_000;

pub(super) type FileArchive = Archive<BufReader<File>>;

#[derive(Clone)]
pub(super) struct Item {
    pub guid: Guid,
    pub place: String,
    pub write: EntityWrite,
}

#[derive(Default)]
pub(super) struct Chunk {
    pub items: Vec<Item>,
    /// Those of the items' ends that point at entities not yet read. They are written again at the end.
    pub forward: Vec<Item>,
    pub rejected: Vec<(String, Fault)>,
    pub warnings: Vec<String>,
    pub progress: f64,
}

struct Reader {
    types: Arc<TypeSystem>,
    fallback: Stamps,
    /// Where to start counts down as records are passed over.
    options: ImportOptions,
    /// An entity can be in many records, and the first counts.
    seen: HashSet<Guid>,
    chunk: Chunk,
    output: mpsc::Sender<Chunk>,
}

/// The chunks, and then the archive for another pass. Dropping the receiver stops the reading.
pub(super) fn read(
    mut archive: FileArchive,
    types: Arc<TypeSystem>,
    fallback: Stamps,
    options: ImportOptions,
) -> (mpsc::Receiver<Chunk>, impl Future<Output = Result<FileArchive>>) {
    let (output, chunks) = mpsc::channel(2);
    let mut reader = Reader { types, fallback, options, seen: HashSet::new(), chunk: Chunk::default(), output };
    let reading = off_thread(move || {
        archive.for_each(|record| reader.take(record))?;
        let _ = reader.flush();
        Ok(archive)
    });
    (chunks, reading)
}

impl Reader {
    fn take(&mut self, record: Record) -> ControlFlow<()> {
        self.chunk.progress = record.progress;
        let ImportOptions { start_guid, start_position, .. } = &mut self.options;
        start_guid.take_if(|start| record.content.as_ref().is_ok_and(|content| content.entity.guid == *start));
        let is_early = start_guid.is_some() || *start_position > 0;
        *start_position = start_position.saturating_sub(1);
        match record.content {
            _ if is_early => {}
            Ok(content) => {
                for mut entity in content.into_entities() {
                    let guid = entity.guid();
                    if !self.seen.insert(guid) {
                        continue;
                    }
                    self.options.transform(&self.types, &mut entity);
                    let place = format!("{}, {}", record.place, entity.label());
                    match entity.convert(&self.types, &self.fallback) {
                        Ok(converted) => {
                            self.chunk.warnings.extend(converted.warnings);
                            self.chunk.items.push(Item { guid, place, write: converted.write });
                        }
                        Err(fault) => self.chunk.rejected.push((place, fault)),
                    }
                    if self.chunk.items.len() == limits::BATCH_ENTITIES {
                        self.flush()?;
                    }
                }
            }
            Err(fault) => self.chunk.rejected.push((record.place, fault)),
        }
        if self.chunk.items.len() + self.chunk.rejected.len() >= CHUNK_ENTITIES {
            self.flush()
        } else {
            ControlFlow::Continue(())
        }
    }

    fn flush(&mut self) -> ControlFlow<()> {
        let mut chunk = Chunk { progress: self.chunk.progress, ..Chunk::default() };
        std::mem::swap(&mut chunk, &mut self.chunk);
        chunk.forward = chunk.items.iter().filter_map(|item| self.forward_ends(item)).collect();
        if self.output.blocking_send(chunk).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn forward_ends(&self, item: &Item) -> Option<Item> {
        let is_read = |entity: &EntityRef| matches!(entity, EntityRef::Id(guid) if self.seen.contains(guid));
        let forward = item.write.ends.iter().filter(|end| !end.targets.iter().all(|target| is_read(&target.entity)));
        let ends: Vec<_> = forward.cloned().collect();
        (!ends.is_empty()).then(|| {
            let (status, stamps) = (item.write.status, item.write.stamps.clone());
            let write = EntityWrite { ends, status, stamps, ..EntityWrite::existing(EntityRef::Id(item.guid)) };
            Item { guid: item.guid, place: item.place.clone(), write }
        })
    }
}
