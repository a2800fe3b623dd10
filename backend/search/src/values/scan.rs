//! Reads the values that a set of entities has in one field: from the index, or for a few from their rows.

use std::ops::ControlFlow;

use gazetteer_model::{EntityKey, Result};
use roaring::RoaringBitmap;
use tantivy::postings::BlockSegmentPostings;

use super::{Check, Encoded, Field};
use crate::Finder;
use crate::index::failed;
use crate::key_set::KeySet;

/// Reading this many rows takes about as long as going through the terms of a large field.
const FEW: u64 = 200;

/// Values come in several sorted runs. To break is to pass over the rest of one run.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Encoded<&[u8]>, &[EntityKey]) -> ControlFlow<()>;

/// Says what may be passed over. A visitor may be given more.
pub(crate) struct Scan<'a> {
    pub spans: Vec<[Vec<u8>; 2]>,
    pub backward: bool,
    pub wanted: &'a dyn Fn(&Encoded<&[u8]>) -> bool,
}

impl Scan<'_> {
    pub fn all() -> Self {
        Self { spans: vec![[vec![1], vec![0xff]]], backward: false, wanted: &|_| true }
    }
}

impl Finder<'_> {
    pub(crate) fn each_value(&self, field: &Field, within: &RoaringBitmap, scan: &Scan, visit: Visit) -> Result<()> {
        let readable = self.blinds.readable(field.address, within);
        let within = readable.as_ref().unwrap_or(within);
        if within.len() > FEW {
            return self.each_indexed(field, Some(within), scan, visit);
        }
        self.each_record(within, |record| {
            let mut values =
                Vec::from_iter(field.in_record(&self.snapshot.types, &record).into_iter().map(|found| found.encoded));
            values.sort_unstable();
            values.dedup();
            values.iter().for_each(|value| _ = visit(value.borrowed(), &[record.entity.key]));
        })
    }

    fn each_indexed(&self, field: &Field, within: Option<&RoaringBitmap>, scan: &Scan, visit: Visit) -> Result<()> {
        let (mut postings, mut holders) = (BlockSegmentPostings::empty(), Vec::new());
        let start = field.address.term(&[]).len();
        for (segment, documents) in self.searcher.segments() {
            self.check_time()?;
            let index = segment.inverted_index(self.searcher.fields.value).map_err(failed)?;

            for [first, last] in &scan.spans {
                let range = index.terms().range().ge(field.address.term(first)).le(field.address.term(last));
                let mut terms = if scan.backward { range.backward() } else { range }.into_stream().map_err(failed)?;
                while let Some((term, place)) = terms.next() {
                    let value = Encoded(&term[start..]);
                    if !(scan.wanted)(&value) {
                        continue;
                    }
                    index.reset_block_postings_from_terminfo(place, &mut postings).map_err(failed)?;
                    holders.clear();
                    while !postings.docs().is_empty() {
                        let alive = postings.docs().iter().filter(|document| !segment.is_deleted(**document));
                        let found = alive.map(|document| documents[*document as usize].key);
                        holders.extend(found.filter(|key| within.is_none_or(|within| within.contains(key.0))));
                        postings.advance();
                    }
                    if !holders.is_empty() && visit(value, &holders).is_break() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    pub(crate) fn passing(&self, field: &Field, check: &Check, within: &RoaringBitmap) -> Result<RoaringBitmap> {
        let readable = self.blinds.readable(field.address, within);
        let within = readable.as_ref().unwrap_or(within);
        let (mut sure, mut unsure) = (KeySet::default(), KeySet::default());
        match check {
            Check::IsSet if field.address.is_always_set() => return Ok(within.clone()),
            Check::IsSet | Check::OneOf(_) => {}
            _ if within.len() <= FEW => return self.passing_by_rows(field, check, within),
            _ => {}
        }
        let scan =
            Scan { spans: check.spans(), backward: false, wanted: &|value| value.is_cut() || check.accepts(value) };
        self.each_indexed(field, None, &scan, &mut |value, holders| {
            if value.is_cut() { &mut unsure } else { &mut sure }.add(holders.iter().copied());
            ControlFlow::Continue(())
        })?;
        let sure = sure.finish() & within;
        Ok(self.passing_by_rows(field, check, &((unsure.finish() & within) - &sure))? | sure)
    }

    fn passing_by_rows(&self, field: &Field, check: &Check, within: &RoaringBitmap) -> Result<RoaringBitmap> {
        let mut passed = RoaringBitmap::new();
        self.each_record(within, |record| {
            if field.in_record(&self.snapshot.types, &record).iter().any(|found| check.accepts(&found.encoded)) {
                passed.insert(record.entity.key.0);
            }
        })?;
        Ok(passed)
    }
}
