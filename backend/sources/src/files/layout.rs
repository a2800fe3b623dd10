//! Which files are read as one. A file's own path decides, so that new files never rename a data set.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use indexmap::IndexMap;
use percent_encoding::percent_decode_str;
use regex::Regex;

use super::storage::Object;
use crate::Column;
use crate::fields::inferred::Inferred;

const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Parquet,
    Csv,
    JsonLines,
}

pub(super) struct DataSet {
    /// None at the top.
    pub folder: Option<String>,
    pub name: String,
    pub is_folder: bool,
    pub format: Format,
    /// Newest first.
    pub files: Vec<Object>,
}

impl Format {
    fn of(key: &str) -> Option<Self> {
        match key.to_lowercase().trim_end_matches(".gz").rsplit_once('.')?.1 {
            "parquet" | "parq" => Some(Self::Parquet),
            "csv" | "tsv" => Some(Self::Csv),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            // Spark and Flink end JSON Lines so. Any other such file is likely one document.
            "json" if is_part(key.rsplit('/').next()?) => Some(Self::JsonLines),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Parquet => "parquet",
            Self::Csv => "csv",
            Self::JsonLines => "jsonl",
        }
    }
}

/// Engines hide their own files and folders so, as `_SUCCESS` and `_delta_log`.
pub(super) fn is_hidden(step: &str) -> bool {
    step.starts_with(['.', '_']) && !step.contains('=')
}

pub(super) fn is_data(key: &str) -> bool {
    Format::of(key).is_some() && !key.split('/').any(is_hidden)
}

/// A name that a program gave to one of many files.
fn is_part(name: &str) -> bool {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"^((part|data|chunk)[-_.]?[0-9]|part-[0-9a-f]{8}|[0-9][-_0-9]*\.|[0-9]{5,}[-_]|[0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f]{4})";
        Regex::new(forms).expect("it is valid")
    });
    FORM.is_match(name) && !name.ends_with(".metadata.json")
}

/// `dt=2026-03-01`, or a bare date or a part of one.
fn is_partition(step: &str) -> bool {
    step.contains('=')
        || (step.starts_with(|one: char| one.is_ascii_digit())
            && step.chars().all(|one| one.is_ascii_digit() || one == '-'))
}

/// The path of the file's data set. It is empty for the top folder itself.
fn owner(key: &str) -> (&str, bool) {
    let (folder, name) = key.rsplit_once('/').unwrap_or(("", key));
    let steps = Vec::from_iter(folder.split('/'));
    let first_key = steps.iter().position(|step| step.contains('='));
    // Files with names of their own in a folder such as 2026 are not one table.
    if first_key.is_none() && !is_part(name) {
        return (key, false);
    }
    let above = &steps[..first_key.unwrap_or(steps.len())];
    let kept = above.iter().rposition(|step| !is_partition(step)).map_or(0, |last| last + 1);
    (&key[..above[..kept].join("/").len()], true)
}

pub(super) fn data_sets(mut files: Vec<Object>, top: &str) -> Vec<DataSet> {
    files.sort_by(|a, b| (Reverse(a.modified_at), &a.key).cmp(&(Reverse(b.modified_at), &b.key)));
    let mut sets = BTreeMap::<String, DataSet>::new();
    for file in files {
        let Some(format) = Format::of(&file.key) else { continue };
        let (path, is_folder) = owner(&file.key);
        let path = if path.is_empty() { top } else { path };
        let (folder, name) = path.rsplit_once('/').map_or((None, path), |(folder, name)| (Some(folder), name));
        let new = || DataSet {
            folder: folder.map(str::to_owned),
            name: name.to_owned(),
            is_folder,
            format,
            files: Vec::new(),
        };
        let set = sets.entry(path.to_owned()).or_insert_with(new);
        set.files.extend((set.format == format).then_some(file));
    }
    sets.into_values().collect()
}

impl DataSet {
    pub fn path(&self) -> &str {
        owner(&self.files[0].key).0
    }

    /// The columns that its folders' names give, and the number of those folders.
    pub fn partitions(&self) -> (Vec<Column>, usize) {
        let (mut keys, mut met) = (IndexMap::<String, Inferred>::new(), HashSet::new());
        let below =
            |file: &'_ Object| file.key.get(self.path().len()..)?.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        for folder in
            self.files.iter().filter_map(below).filter(|folder| !folder.is_empty() && met.insert(folder.clone()))
        {
            for (key, value) in folder.split('/').filter_map(|step| step.split_once('=')) {
                let [key, value] = [key, value].map(|text| percent_decode_str(text).decode_utf8_lossy());
                let inferred = keys.entry(key.into_owned()).or_default();
                if value != NULL_PARTITION {
                    inferred.meet_text(&value);
                }
            }
        }
        (
            keys.iter().map(|(name, inferred)| Column { partition_key: true, ..inferred.column(name) }).collect(),
            met.len(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_belongs_to_a_folder_only_if_a_program_laid_it_out() {
        for (key, expected) in [
            ("raw/customers.csv", Some("raw/customers.csv")),
            ("reports/2026/budget.csv", Some("reports/2026/budget.csv")),
            ("raw/2026-budget.CSV", Some("raw/2026-budget.CSV")),
            ("raw/orders/part-00000-3f2a.c000.snappy.parquet", Some("raw/orders")),
            ("raw/orders/dt=2026-03-01/城市=上海/any.jsonl.gz", Some("raw/orders")),
            ("logs/2026/03/01/0001.csv", Some("logs")),
            ("logs/2026-03-01.csv", Some("logs")),
            ("clicks/part-00000.json", Some("clicks")),
            ("dt=1/a.csv", Some("")),
            ("orders/_temporary/part-0.parquet", None),
            ("orders/.part-0.parquet.crc", None),
            ("orders/metadata/00001-3f2a.metadata.json", None),
            ("package.json", None),
        ] {
            assert_eq!(is_data(key).then(|| owner(key).0), expected, "{key}");
        }
    }
}
