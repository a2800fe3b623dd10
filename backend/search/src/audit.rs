//! Compares the index with the rows that it was made from.

use std::collections::HashMap;

use gazetteer_model::types::TypeSystem;
use gazetteer_model::{EntityKey, Result};
use roaring::RoaringBitmap;
use tantivy::schema::IndexRecordOption;
use tantivy::{DocId, DocSet, SegmentReader, Term};

use crate::index::failed;
use crate::values::each_term;
use crate::{Record, Searcher};

pub struct Audit<'a> {
    searcher: &'a Searcher,
    documents: HashMap<EntityKey, (&'a SegmentReader, DocId)>,
    /// The entities that have more than one document.
    pub repeated: RoaringBitmap,
}

impl<'a> Audit<'a> {
    pub fn new(searcher: &'a Searcher) -> Self {
        let mut audit = Self { searcher, documents: HashMap::new(), repeated: RoaringBitmap::new() };
        for (segment, documents) in searcher.segments() {
            for place in segment.doc_ids_alive() {
                let key = documents[place as usize].key;
                audit.repeated.extend(audit.documents.insert(key, (segment, place)).map(|_| key.0));
            }
        }
        audit
    }

    pub fn indexed(&self) -> RoaringBitmap {
        self.documents.keys().map(|key| key.0).collect()
    }

    /// Whether it is found by each of its values.
    pub fn holds(&self, types: &TypeSystem, record: &Record) -> Result<bool> {
        let Some(&(segment, place)) = self.documents.get(&record.entity.key) else { return Ok(false) };
        let (field, mut terms) = (self.searcher.fields.value, Vec::new());
        each_term(types, record, |term| terms.push(Term::from_field_bytes(field, term)));
        let values = segment.inverted_index(field).map_err(failed)?;
        for term in terms {
            let postings = values.read_postings(&term, IndexRecordOption::Basic).map_err(failed)?;
            if !postings.is_some_and(|mut postings| postings.doc() <= place && postings.seek(place) == place) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
