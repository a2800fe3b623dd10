//! Reads an export archive, in either layout, one record at a time.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, BufReader, Read, Seek};
use std::ops::ControlFlow;

use encoding_rs_io::DecodeReaderBytes;
use gazetteer_model::types::TypeDefinition;
use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use indexmap::IndexSet;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;
use zip::ZipArchive;

use super::{EntityWithReferred, TypesDef, parse};

const TYPES: &str = "atlas-typesdef.json";
const ORDER: &str = "atlas-export-order.json";
const DIRECT: &str = "entities.json";
/// Unpacked bytes in one record: an entity with all that it refers to, the types, or the order.
const RECORD_BYTES: u64 = 256 << 20;
const UNPACKED_BYTES: u64 = 256 << 30;

pub struct Archive<R> {
    zip: ZipArchive<R>,
    /// By file name in lower case. An archive that was unpacked and packed again has its files in a folder.
    entries: BTreeMap<String, usize>,
}

pub struct Record {
    /// Where in the archive it lies.
    pub place: String,
    /// How much of the archive has been read, from 0 to 1.
    pub progress: f64,
    pub content: Result<EntityWithReferred, Fault>,
}

fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidFile, message)
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    invalid(say!("it is damaged ({cause}); export or copy it again"))
}

fn too_large(what: &str, limit: u64) -> Fault {
    Fault::new(ErrorCode::LimitExceeded, say!("{what} unpacks to more than {} MiB; export less at once", limit >> 20))
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(reader: R) -> Result<Self, Fault> {
        let zip = ZipArchive::new(reader).map_err(|cause| {
            invalid(say!("it is not a ZIP archive, or is cut short ({cause}); export or copy it again"))
        })?;
        if zip.is_empty() {
            return Err(invalid(say!("the archive is empty; export it again")));
        }
        let mut entries = BTreeMap::new();
        for index in 0..zip.len() {
            let path = zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().to_lowercase();
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            // macOS adds a shadow of each file.
            let is_content = name.ends_with(".json") && !name.starts_with("._");
            if is_content && entries.insert(name.to_owned(), index).is_some() {
                return Err(invalid(say!(
                    "it holds {} twice, so it may be two exports; pack each alone",
                    excerpt(name)
                )));
            }
        }
        if !entries.contains_key(ORDER) && !entries.contains_key(DIRECT) {
            return Err(invalid(say!(
                "it holds no SQL script, and is not an Atlas export, which holds {ORDER} or {DIRECT}"
            )));
        }
        Ok(Self { zip, entries })
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, Fault> {
        let index = self
            .entries
            .get(&name.to_lowercase())
            .ok_or_else(|| invalid(say!("{ORDER} names it, but it is missing")))?;
        let entry = self.zip.by_index(*index).map_err(damaged)?;
        if entry.size() > RECORD_BYTES {
            return Err(too_large(say!("it"), RECORD_BYTES));
        }
        let mut bytes = Vec::with_capacity(entry.size() as usize);
        // An entry can lie about its size.
        DecodeReaderBytes::new(entry).take(RECORD_BYTES + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 > RECORD_BYTES { Err(too_large(say!("it"), RECORD_BYTES)) } else { Ok(bytes) }
    }

    pub fn type_definitions(&mut self) -> Result<Vec<TypeDefinition>, Fault> {
        if !self.entries.contains_key(TYPES) {
            return Ok(Vec::new());
        }
        self.read(TYPES)
            .and_then(|bytes| parse::<TypesDef>(&bytes))
            .map(TypesDef::into_definitions)
            .map_err(|fault| fault.about(TYPES))
    }

    /// A bad record is passed on like any other. An error means that the rest cannot be read.
    pub fn for_each(&mut self, take: impl FnMut(Record) -> ControlFlow<()>) -> Result<(), Fault> {
        if self.zip.decompressed_size().is_some_and(|size| size > UNPACKED_BYTES.into()) {
            return Err(too_large(say!("the archive"), UNPACKED_BYTES));
        }
        match self.entries.get(DIRECT) {
            Some(&index) => self.read_direct(index, take).map_err(|fault| fault.about(DIRECT)),
            None => self.read_in_order(take),
        }
    }

    fn read_in_order(&mut self, mut take: impl FnMut(Record) -> ControlFlow<()>) -> Result<(), Fault> {
        let order: IndexSet<String> =
            self.read(ORDER).and_then(|bytes| parse(&bytes)).map_err(|fault| fault.about(ORDER))?;
        for (guid, number) in order.iter().zip(1..) {
            let name = format!("{guid}.json");
            let content = self.read(&name).and_then(|bytes| parse(&bytes));
            if take(Record { place: excerpt(&name), progress: f64::from(number) / order.len() as f64, content })
                .is_break()
            {
                break;
            }
        }
        Ok(())
    }

    fn read_direct(&mut self, index: usize, mut take: impl FnMut(Record) -> ControlFlow<()>) -> Result<(), Fault> {
        let entry = self.zip.by_index(index).map_err(damaged)?;
        let size = entry.size().max(1) as f64;
        let (read, record_start) = (Cell::new(0), Cell::new(0));
        let metered = Metered { inner: DecodeReaderBytes::new(entry), read: &read, record_start: &record_start };
        let (mut number, mut stopped) = (0, false);
        let each = |raw: &RawValue| {
            number += 1;
            record_start.set(read.get());
            // Atlas's migration tool closes its array with an empty object.
            if raw.get() != "{}" {
                let (place, progress) = (say!("{DIRECT}, record {number}"), (read.get() as f64 / size).min(1.0));
                stopped = take(Record { place, progress, content: parse(raw.get().as_bytes()) }).is_break();
            }
            !stopped
        };
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(metered));
        // Reading to the end is what checks the entry's checksum.
        match json.deserialize_seq(Elements(each)).and_then(|()| json.end()) {
            Err(_) if stopped => Ok(()),
            Err(_) if read.get() - record_start.get() > RECORD_BYTES => {
                Err(too_large(&say!("record {}", number + 1), RECORD_BYTES))
            }
            other => other.map_err(damaged),
        }
    }
}

/// Counts bytes, and fails once a record or the whole has grown too large.
struct Metered<'a, R> {
    inner: R,
    read: &'a Cell<u64>,
    record_start: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.read.get() - self.record_start.get() > RECORD_BYTES || self.read.get() > UNPACKED_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.inner.read(buffer).inspect(|count| self.read.set(self.read.get() + *count as u64))
    }
}

/// Hands over an array's elements one by one, for as long as they are wanted.
struct Elements<F>(F);

impl<'de, F: FnMut(&RawValue) -> bool> Visitor<'de> for Elements<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an array of entities")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
        while elements.next_element::<Box<RawValue>>()?.is_some_and(|raw| (self.0)(&raw)) {}
        Ok(())
    }
}
