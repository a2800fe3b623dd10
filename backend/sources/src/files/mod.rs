//! A folder or a bucket of Parquet, CSV and JSON Lines files.

mod bucket;
mod bucket_errors;
mod csv_file;
mod data_set;
mod folder;
mod json_lines;
mod layout;
mod parquet_file;
mod storage;

use std::collections::BTreeMap;

use futures_util::{StreamExt, TryStreamExt, stream};
use gazetteer_model::{ErrorCode, Fault, say};

pub(crate) use self::bucket::Bucket;
pub(crate) use self::folder::Folder;
use self::layout::DataSet;
use self::storage::{Object, Storage};
use crate::address::ENCODING;
use crate::fields::inferred::Inferred;
use crate::profile::{Deadline, Sample};
use crate::{Address, Column, Holding, Listing, Look, Namespace, Scope, Setting, blocking};

const FILES: usize = 2_000_000;
const SETS_AT_ONCE: usize = 4;

const HEADER: Setting = Setting("header", &["auto", "yes", "no"]);

/// Rows, with the names of their columns.
type Named = (Vec<String>, Sample);

/// What one file showed.
#[derive(Default)]
struct Contents {
    /// Of a format that states them.
    columns: Vec<Column>,
    /// Of one that does not.
    inferred: Inferred,
    /// An estimate, if only its start was read.
    rows: i64,
    /// Its first rows, if they were asked for.
    sample: Option<Result<Named, Fault>>,
    may_have_more_columns: bool,
    problem: Option<String>,
}

#[derive(Clone)]
struct Reading {
    storage: Storage,
    encoding: Option<String>,
    /// Of CSV files. None leaves it to each.
    has_header: Option<bool>,
    deadline: Deadline,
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
    let reading = Reading {
        storage,
        encoding: address.option(&ENCODING).map(str::to_owned),
        has_header: address.option(&HEADER).filter(|word| *word != "auto").map(|word| word == "yes"),
        deadline: Deadline::of(scope),
    };
    let read = |set: DataSet| {
        let reading = reading.clone();
        blocking(move || reading.table(&set).map(|table| (set.folder, table)))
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
            .map(|(name, tables)| Namespace { name, look: look(), tables, ..Namespace::default() })
            .collect(),
        shows_all_namespaces: hidden.is_empty(),
        warnings: hidden.iter().map(|folder| say!("{folder} could not be opened, so nothing is deleted")).collect(),
        ..Listing::default()
    })
}
