//! A folder or a bucket of Parquet, CSV and JSON Lines files.

mod bucket;
mod csv_file;
mod folder;
mod json_lines;
mod layout;
mod parquet_file;
mod storage;

use std::collections::BTreeMap;
use std::time::Instant;

use futures_util::{StreamExt, TryStreamExt, stream};
use gazetteer_model::{ErrorCode, Fault, say};

pub(crate) use self::bucket::Bucket;
pub(crate) use self::folder::Folder;
use self::layout::{DataSet, Format};
use self::storage::{Object, Storage};
use crate::address::ENCODING;
use crate::fields::{COLUMNS, merge};
use crate::profile::{PROFILING, Sample};
use crate::{Address, Column, Holding, Listing, Look, Namespace, Scope, Table, blocking};

const FILES: usize = 2_000_000;
/// Of one data set. The newest are read.
const FILES_READ: usize = 10;
const SETS_AT_ONCE: usize = 4;

/// What one file showed.
#[derive(Default)]
struct Contents {
    columns: Vec<Column>,
    /// An estimate, if only its start was read.
    rows: i64,
    /// Its first rows, in the order of `columns`, if they were asked for.
    sample: Option<Result<Sample, Fault>>,
}

fn unreadable(message: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidFile, message)
}

fn check_count(files: usize) -> Result<(), Fault> {
    if files > FILES { Err(Fault::over_limit(say!("the number of files"), files, FILES)) } else { Ok(()) }
}

/// `hidden` are the folders that could not be opened.
async fn listing(
    storage: Storage,
    (files, hidden): (Vec<Object>, Vec<String>),
    address: &Address,
    scope: &Scope,
) -> Result<Listing, Fault> {
    let top = storage.path_of("");
    let mut sets = layout::data_sets(files, top.rsplit('/').next().unwrap_or_default());
    sets.retain(|set| {
        scope.takes_table(&set.name) && (scope.table().is_none() || set.folder.as_slice() == scope.chosen())
    });
    let (encoding, deadline) = (address.option(&ENCODING).map(str::to_owned), Instant::now() + PROFILING);
    let read = |set: DataSet| {
        let (storage, encoding, profiles) = (storage.clone(), encoding.clone(), scope.profiles());
        blocking(move || {
            let table = table(&storage, &set, encoding.as_deref(), profiles && Instant::now() < deadline)?;
            Ok((set.folder, table))
        })
    };
    let tables: Vec<_> =
        stream::iter(Vec::from_iter(sets.into_iter().map(read))).buffered(SETS_AT_ONCE).try_collect().await?;
    let mut folders = BTreeMap::from([(scope.chosen().first().cloned(), Vec::new())]);
    tables.into_iter().for_each(|(folder, table)| folders.entry(folder).or_default().push(table));
    let look = || if hidden.is_empty() { Look::Whole } else { Look::Partial };
    Ok(Listing {
        holds: Holding::Files,
        file: Some(top),
        namespaces: folders
            .into_iter()
            .map(|(name, tables)| Namespace { name, comment: None, look: look(), tables })
            .collect(),
        shows_all_namespaces: hidden.is_empty(),
        warnings: hidden.iter().map(|folder| say!("{folder} could not be opened, so nothing is deleted")).collect(),
        ..Listing::default()
    })
}

/// A file that is damaged is only a problem of its data set. Storage that is away fails the look.
fn table(storage: &Storage, set: &DataSet, encoding: Option<&str>, profiles: bool) -> Result<Table, Fault> {
    let bytes: u64 = set.files.iter().map(|file| file.size).sum();
    let mut table = Table {
        name: set.name.clone(),
        path: Some(storage.path_of(set.path())),
        format: Some(set.format.name().into()),
        bytes: Some(bytes as i64),
        written_at: set.files.iter().map(|file| file.modified_at).max(),
        ..Table::default()
    };
    let (mut rows, mut bytes_read, mut samples) = (0_i64, 0, Vec::new());
    for file in set.files.iter().filter(|file| file.size > 0).take(FILES_READ) {
        let sampled: usize = samples.iter().flat_map(|(_, sample): &(_, Result<Sample, _>)| sample).map(Vec::len).sum();
        match contents(
            storage,
            file,
            set.format,
            encoding,
            if profiles { table.sample_size().saturating_sub(sampled) } else { 0 },
        ) {
            Ok(contents) => {
                (rows, bytes_read) = (rows.saturating_add(contents.rows), bytes_read + file.size);
                let names = Vec::from_iter(contents.columns.iter().map(|column| column.name.clone()));
                samples.extend(contents.sample.map(|sample| (names, sample)));
                merge(&mut table.columns, contents.columns);
            }
            Err(fault) if fault.code == ErrorCode::Unavailable => return Err(fault),
            Err(fault) if set.is_folder => table.problems.push(format!("{}: {}", file.key, fault.message)),
            Err(fault) => table.problems.push(fault.message),
        }
    }
    if !samples.is_empty() {
        table.take_sample(aligned(samples, &table.sampled_columns()));
    }
    if bytes_read > 0 {
        table.rows = Some((rows as f64 * bytes as f64 / bytes_read as f64).round() as i64);
        let (keys, count) = set.partitions();
        table.columns.retain(|column| keys.iter().all(|key| key.name != column.name));
        table.columns.extend(keys);
        table.partitions = (count > 0).then_some(count as u64);
    }
    table.properties.extend(set.is_folder.then(|| ("files".into(), set.files.len().to_string())));
    Ok(table)
}

fn contents(
    storage: &Storage,
    file: &Object,
    format: Format,
    encoding: Option<&str>,
    sample: usize,
) -> Result<Contents, Fault> {
    let contents = match format {
        Format::Parquet => parquet_file::read(storage, file, sample)?,
        Format::Csv => csv_file::read(&storage.start_of(file, encoding)?, sample)?,
        Format::JsonLines => json_lines::read(&storage.start_of(file, encoding)?, sample)?,
    };
    match count(&contents.columns) {
        count if count > COLUMNS => Err(Fault::over_limit(say!("the number of columns"), count, COLUMNS)),
        _ => Ok(contents),
    }
}

fn count(columns: &[Column]) -> usize {
    columns.iter().map(|column| 1 + count(&column.fields)).sum()
}

/// The rows of all files, with the columns that are `wanted`.
fn aligned(samples: Vec<(Vec<String>, Result<Sample, Fault>)>, wanted: &[&str]) -> Result<Sample, Fault> {
    let mut all = Sample::new();
    for (names, sample) in samples {
        let places = Vec::from_iter(wanted.iter().map(|wanted| names.iter().position(|name| name == wanted)));
        all.extend(
            sample?.into_iter().map(|mut row| places.iter().map(|place| row.get_mut((*place)?)?.take()).collect()),
        );
    }
    Ok(all)
}
