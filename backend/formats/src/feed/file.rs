//! Tells from a file's content which feed it is of, and reads it.

use std::collections::BTreeMap;
use std::io::{Read, Seek};

use flate2::read::MultiGzDecoder;
use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use serde_json::value::RawValue;
use zip::ZipArchive;

use crate::datahub::{self, Proposal};
use crate::dbt::{self, Artifact};
use crate::openlineage::Event;
use crate::text::decode;

pub const BYTES: u64 = 256 << 20;

/// A record's place, and what is wrong with it.
pub type Refused = (String, Fault);

/// It may hold several kinds, though a real one does not.
#[derive(Default)]
pub struct FeedFile {
    pub artifacts: Vec<Artifact>,
    pub events: Vec<Event>,
    pub proposals: Vec<Proposal>,
    pub refused: Vec<Refused>,
}

fn unreadable(message: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidFile, message)
}

fn unknown() -> Fault {
    unreadable(say!(
        "it is of no kind that we read; those are Atlas exports (.zip), sheets (.csv, .tsv, .xlsx), SQL (.sql, .hql, .ddl), dbt's artifacts, OpenLineage events, and DataHub's metadata files and glossaries"
    ))
}

/// The name of the file inside, if it is one of gzip's.
pub fn unzipped(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("gz")).map(|(name, _)| name)
}

fn text_of(file: impl Read, encoding: Option<&str>) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    file.take(BYTES + 1).read_to_end(&mut bytes).map_err(crate::scripts::damaged)?;
    if bytes.len() as u64 > BYTES {
        return Err(Fault::new(ErrorCode::LimitExceeded, say!("it has more than {} MiB; split it", BYTES >> 20)));
    }
    decode(&bytes, encoding)
}

pub fn read(name: &str, file: impl Read, encoding: Option<&str>) -> Result<FeedFile, Fault> {
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.to_lowercase().ends_with(ending));
    let is_yaml = ends_in(&[".yml", ".yaml"]);
    let is_text = is_yaml || ends_in(&[".json", ".jsonl", ".ndjson"]);
    let text = text_of(file, encoding)
        .map_err(|fault| if is_text || fault.code != ErrorCode::InvalidFile { fault } else { unknown() })?;
    if text.trim().is_empty() {
        return Err(unreadable(say!("it is empty; copy or write it again")));
    }
    if is_text && !is_yaml && !text.trim_start().starts_with(['{', '[']) {
        let start = excerpt(text.trim_start().lines().next().unwrap_or_default());
        return Err(unreadable(say!(
            "it is not JSON, which starts with a bracket, but starts with {start}; take that out"
        )));
    }
    let mut read = FeedFile::default();
    match is_yaml {
        true => read.proposals = datahub::read_glossary(&text)?.ok_or_else(unknown)?,
        false => read.add_json(&text)?,
    }
    Ok(read)
}

/// A packed `target` folder. None for any other file.
pub fn read_dbt_archive(file: impl Read + Seek) -> Result<Option<FeedFile>, Fault> {
    let Ok(mut zip) = ZipArchive::new(file) else { return Ok(None) };
    let paths = Vec::from_iter(
        (0..zip.len()).filter_map(|index| Some((index, zip.name_for_index(index)?.ok()?.replace('\\', "/")))),
    );
    let plain = |path: &'_ str| unzipped(path).unwrap_or(path).to_owned();
    let folders = paths.iter().filter_map(|(_, path)| plain(path).strip_suffix(dbt::FILES[0]).map(str::to_owned));
    let Some(folder) = folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(String::len)
    else {
        return Ok(None);
    };
    let mut read = FeedFile::default();
    for name in dbt::FILES {
        let Some((index, path)) = paths.iter().find(|(_, path)| plain(path) == format!("{folder}{name}")) else {
            continue;
        };
        let entry = zip.by_index(*index).map_err(crate::scripts::damaged)?;
        let text =
            if unzipped(path).is_some() { text_of(MultiGzDecoder::new(entry), None) } else { text_of(entry, None) };
        // Other tools write a file of the manifest's name too.
        if name == dbt::FILES[0]
            && text.as_ref().is_ok_and(|text| {
                serde_json::from_str::<&RawValue>(text).is_ok() && !text.contains("dbt_schema_version")
            })
        {
            return Ok(None);
        }
        text.and_then(|text| read.add_json(&text)).map_err(|fault| fault.about(path))?;
    }
    Ok(Some(read))
}

impl FeedFile {
    /// One value, one for each line, or lists of them.
    fn add_json(&mut self, text: &str) -> Result<(), Fault> {
        if !text.trim_start().starts_with(['{', '[']) {
            return Err(unknown());
        }
        let broken = |cause: serde_json::Error| {
            let (line, column) = (cause.line(), cause.column());
            unreadable(match cause.is_eof() {
                true => say!("it is cut short at line {line}, column {column}; copy or write it again"),
                false => say!("it is not JSON ({cause}); mend it there"),
            })
        };
        let (mut line, mut counted_to, mut number, mut is_known) = (1, 0, 0, false);
        for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
            let value = value.map_err(broken)?;
            let records = if value.get().starts_with('[') {
                serde_json::from_str(value.get()).map_err(broken)?
            } else {
                vec![value]
            };
            for record in records {
                let offset = record.get().as_ptr().addr() - text.as_ptr().addr();
                line += text[counted_to..offset].matches('\n').count();
                (counted_to, number) = (offset, number + 1);
                let added = self.add_record(record);
                is_known |= added.is_some();
                if let Err(fault) = added
                    .unwrap_or_else(|| Err(super::invalid(say!("it is not a record like the others; take it out"))))
                {
                    self.refused.push((say!("record {number}, line {line}"), fault));
                }
            }
        }
        if is_known || number == 0 { Ok(()) } else { Err(unknown()) }
    }

    /// None if it is of no kind that we know.
    fn add_record(&mut self, record: &RawValue) -> Option<Result<(), Fault>> {
        let keys: BTreeMap<String, &RawValue> = serde_json::from_str(record.get()).ok()?;
        let has = |names: &[&str]| names.iter().any(|name| keys.contains_key(*name));
        let whole = || serde_json::from_str(record.get()).map_err(|cause| super::invalid(cause.to_string()));
        if has(&["eventTime", "eventType", "schemaURL"]) {
            Some(whole().and_then(Event::read).map(|event| self.events.push(event)))
        } else if has(&["proposedSnapshot", "entityUrn"]) {
            Some(whole().and_then(Proposal::of_record).map(|proposals| self.proposals.extend(proposals)))
        } else {
            Some(Artifact::read(&keys)?.map(|artifact| self.artifacts.push(artifact)))
        }
    }
}
