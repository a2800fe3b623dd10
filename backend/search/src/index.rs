//! One tenant's index on disk. It is saved with its position, and can always be rebuilt from the database.

use std::path::Path;
use std::sync::Arc;

use gazetteer_model::types::TypeSystem;
use gazetteer_model::{EntityKey, Error, Guid, Millis, Position, Result};
use serde::{Deserialize, Serialize};
use tantivy::schema::{BytesOptions, FAST, Field, INDEXED, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::{IndexReader, IndexWriter, ReloadPolicy, SegmentReader, TantivyDocument, Term};
use xxhash_rust::xxh3::xxh3_64;

use crate::Record;
use crate::text::{Place, Standing, Word, WordTokenizer, bare, endings, initials, readings, texts, words};
use crate::values::each_term;

/// Raise this when the fields or the words change: an index of another format is rebuilt.
const FORMAT: u32 = 4;
const WRITER_BYTES: usize = 48 << 20;
const WORDS: &str = "words";
const KEY: &str = "key";
const STANDING: &str = "standing";

pub(crate) fn failed(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::failed("the search index", cause)
}

/// Whole names are only ever looked up, so a hash does for them, and keeps the index small.
pub(crate) fn hashed(name: &str) -> u64 {
    xxh3_64(name.as_bytes())
}

/// What a search needs of every hit. It is kept unpacked, since unpacking took a third of a broad search's time.
#[derive(Clone, Copy)]
pub(crate) struct Document {
    pub key: EntityKey,
    pub standing: Standing,
}

fn documents_of(segment: &SegmentReader) -> tantivy::Result<Arc<[Document]>> {
    let column = |name: &str| segment.fast_fields().u64(name).map(|column| column.first_or_default_col(0));
    let (keys, standings) = (column(KEY)?, column(STANDING)?);
    let document = |at: u32| Document {
        key: EntityKey(keys.get_val(at) as u32),
        standing: Standing(standings.get_val(at) as u32),
    };
    Ok((0..segment.max_doc()).map(document).collect())
}

#[derive(Clone, Copy)]
pub(crate) struct Fields {
    pub key: Field,
    pub standing: Field,
    /// It stays empty, and is searched in place of what is masked.
    pub blank: Field,
    /// Whole names, qualified names and aliases.
    pub exact: Field,
    /// The dotted ends of its qualified name and aliases.
    pub ending: Field,
    pub name: Field,
    /// The words of the qualified name and the aliases.
    pub path: Field,
    pub description: Field,
    pub aspect: Field,
    /// The pinyin of its Chinese names, from each character on.
    pub sound: Field,
    pub initials: Field,
    /// Every attribute, each under its own address.
    pub value: Field,
}

fn schema() -> (Schema, Fields) {
    let mut builder = Schema::builder();
    let text = |tokenizer: &str| {
        let record =
            if tokenizer == WORDS { IndexRecordOption::WithFreqsAndPositions } else { IndexRecordOption::Basic };
        let indexing = TextFieldIndexing::default().set_tokenizer(tokenizer).set_fieldnorms(false);
        TextOptions::default().set_indexing_options(indexing.set_index_option(record))
    };
    let fields = Fields {
        key: builder.add_u64_field(KEY, FAST | INDEXED),
        standing: builder.add_u64_field(STANDING, FAST),
        blank: builder.add_text_field("blank", text(WORDS)),
        exact: builder.add_u64_field("exact", INDEXED),
        ending: builder.add_u64_field("ending", INDEXED),
        name: builder.add_text_field("name", text(WORDS)),
        path: builder.add_text_field("path", text(WORDS)),
        description: builder.add_text_field("description", text(WORDS)),
        aspect: builder.add_text_field("aspect", text(WORDS)),
        sound: builder.add_text_field("sound", text("raw")),
        initials: builder.add_text_field("initials", text("raw")),
        value: builder.add_bytes_field("value", BytesOptions::default().set_indexed()),
    };
    (builder.build(), fields)
}

impl Fields {
    fn document(self, types: &TypeSystem, record: &Record) -> TantivyDocument {
        let (Record { entity, aspects }, of_type) = (record, &types[record.entity.type_id]);
        let mut document = TantivyDocument::new();
        document.add_u64(self.key, entity.key.0.into());
        document
            .add_u64(self.standing, Standing::new(of_type.presentation.role, entity.name(of_type), aspects).0.into());
        each_term(types, record, |term| document.add_bytes(self.value, term));
        for (place, text) in texts(entity, of_type, aspects) {
            let field = match place {
                Place::Name | Place::OtherName => self.name,
                Place::Description => self.description,
                Place::Aspect => self.aspect,
                Place::QualifiedName | Place::Alias => self.path,
            };
            document.add_text(field, text);
            // Nobody can type a longer name whole.
            if ![self.name, self.path].contains(&field) || text.len() > crate::TEXT_LENGTH * 4 {
                continue;
            }
            let whole = bare(text);
            document.add_u64(self.exact, hashed(&whole));
            match field == self.path {
                true => endings(&whole).iter().for_each(|ending| document.add_u64(self.ending, hashed(ending))),
                false if text.is_ascii() => {}
                false => self.add_sounds(&mut document, text),
            }
        }
        document
    }

    fn add_sounds(self, document: &mut TantivyDocument, name: &str) {
        for syllables in
            words(name).iter().flat_map(|word| if let Word::Han(run) = word { readings(run) } else { Vec::new() })
        {
            for rest in (0..syllables.len()).map(|start| &syllables[start..]) {
                document.add_text(self.sound, rest.concat());
                document.add_text(self.initials, initials(rest));
            }
        }
    }
}

/// Saved with each commit.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mark {
    format: u32,
    epoch: Guid,
    position: Position,
    /// That of the log's record there.
    time: Millis,
    /// No greater key has a document, so adding one needs no delete before it.
    last_key: EntityKey,
}

pub struct Index {
    index: tantivy::Index,
    reader: IndexReader,
    /// It holds threads and memory, so it lives only while there is writing to do.
    writer: Option<IndexWriter>,
    searcher: Searcher,
    mark: Mark,
    uncommitted: bool,
}

/// The index as of one commit.
#[derive(Clone)]
pub struct Searcher {
    searcher: tantivy::Searcher,
    /// For each segment.
    documents: Arc<[Arc<[Document]>]>,
    pub(crate) fields: Fields,
}

impl Searcher {
    pub(crate) fn segments(&self) -> impl Iterator<Item = (&SegmentReader, &Arc<[Document]>)> {
        self.searcher.segment_readers().iter().zip(&*self.documents)
    }

    /// Takes from `earlier` the documents of the segments that it has too.
    fn new(reader: &IndexReader, earlier: Option<&Self>) -> Result<Self> {
        let searcher = reader.searcher();
        let documents = searcher.segment_readers().iter().map(|segment| {
            let known = earlier
                .into_iter()
                .flat_map(Self::segments)
                .find(|(known, _)| known.segment_id() == segment.segment_id());
            known.map_or_else(|| documents_of(segment).map_err(failed), |(_, documents)| Ok(documents.clone()))
        });
        Ok(Self {
            documents: documents.collect::<Result<_>>()?,
            fields: earlier.map_or_else(|| schema().1, |earlier| earlier.fields),
            searcher,
        })
    }
}

impl Index {
    /// The index in `folder`, if it is undamaged, of this epoch and format, and not ahead of `head`.
    pub fn open(folder: &Path, epoch: Guid, head: Position) -> Option<Self> {
        let index = tantivy::Index::open_in_dir(folder).ok()?;
        let mark: Mark = serde_json::from_str(&index.load_metas().ok()?.payload?).ok()?;
        let fits = mark.format == FORMAT && mark.epoch == epoch && mark.position <= head;
        (fits && index.validate_checksum().ok()?.is_empty()).then(|| Self::ready(index, mark).ok()).flatten()
    }

    /// An empty index, in place of whatever `folder` holds.
    pub fn create(folder: &Path, epoch: Guid) -> Result<Self> {
        if folder.exists() {
            std::fs::remove_dir_all(folder).map_err(failed)?;
        }
        std::fs::create_dir_all(folder).map_err(failed)?;
        let index = tantivy::Index::create_in_dir(folder, schema().0).map_err(failed)?;
        Self::ready(index, Mark { format: FORMAT, epoch, position: Position(0), time: 0, last_key: EntityKey(0) })
    }

    fn ready(index: tantivy::Index, mark: Mark) -> Result<Self> {
        index.tokenizers().register(WORDS, WordTokenizer);
        let reader = index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into().map_err(failed)?;
        Ok(Self { index, searcher: Searcher::new(&reader, None)?, reader, writer: None, mark, uncommitted: false })
    }

    /// The position of the last commit.
    pub fn position(&self) -> Position {
        self.mark.position
    }

    /// The time of the log's record at that position.
    pub fn time(&self) -> Millis {
        self.mark.time
    }

    pub fn searcher(&self) -> Searcher {
        self.searcher.clone()
    }

    fn reload(&mut self) -> Result<()> {
        self.reader.reload().map_err(failed)?;
        self.searcher = Searcher::new(&self.reader, Some(&self.searcher))?;
        Ok(())
    }

    fn writer(&mut self) -> Result<&mut IndexWriter> {
        let writer = match self.writer.take() {
            Some(writer) => writer,
            None => self.index.writer_with_num_threads(1, WRITER_BYTES).map_err(failed)?,
        };
        self.uncommitted = true;
        Ok(self.writer.insert(writer))
    }

    /// Adds the entity's document, or replaces it. Entities in the order of their keys are the cheapest.
    pub fn put(&mut self, types: &TypeSystem, record: &Record) -> Result<()> {
        self.remove(record.entity.key)?;
        self.mark.last_key = self.mark.last_key.max(record.entity.key);
        let document = self.searcher.fields.document(types, record);
        self.writer()?.add_document(document).map(drop).map_err(failed)
    }

    pub fn remove(&mut self, entity: EntityKey) -> Result<()> {
        if entity <= self.mark.last_key {
            let term = Term::from_field_u64(self.searcher.fields.key, entity.0.into());
            self.writer()?.delete_term(term);
        }
        Ok(())
    }

    /// Makes what was put searchable. With nothing put it writes nothing, and the saved position lags harmlessly.
    pub fn commit(&mut self, position: Position, time: Millis) -> Result<()> {
        if !self.uncommitted {
            return Ok(());
        }
        (self.mark.position, self.mark.time) = (position, time);
        let payload = serde_json::to_string(&self.mark).map_err(failed)?;
        let mut commit = self.writer()?.prepare_commit().map_err(failed)?;
        commit.set_payload(&payload);
        commit.commit().map_err(failed)?;
        self.uncommitted = false;
        self.reload()
    }

    pub fn is_resting(&self) -> bool {
        self.writer.is_none()
    }

    /// Gives back the writer's threads and memory, unless it is merging. That may take minutes, and new writes must
    /// not wait for it.
    pub fn rest(&mut self) -> Result<()> {
        let segments = self.index.searchable_segment_metas().map_err(failed)?;
        let is_done =
            |writer: &mut IndexWriter| writer.get_merge_policy().compute_merge_candidates(&segments).is_empty();
        if let Some(writer) = self.writer.take_if(|writer| !self.uncommitted && is_done(writer)) {
            writer.wait_merging_threads().map_err(failed)?;
            self.reload()?;
        }
        Ok(())
    }
}
