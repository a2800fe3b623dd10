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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Files that lie with them, and are of a rarer format.
    pub strays: usize,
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
    step.starts_with('.') || (step.starts_with('_') && !step.contains('='))
}

pub(super) fn is_data(key: &str) -> bool {
    Format::of(key).is_some() && !key.split('/').any(is_hidden)
}

/// A name that a program gave to one of many files.
fn is_part(name: &str) -> bool {
    const FORMS: [&str; 6] = [
        r"(part|data|chunk)[-_.]?[0-9]+([-.]|_[0-9])",
        r"part-[0-9a-f]{8}",
        r"[0-9][-_0-9]*\.",
        r"[0-9]{5,}[-_][0-9]",
        r"[0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f]{4}",
        r".*-[0-9]{5}-of-[0-9]{5}",
    ];
    static FORM: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("^({})", FORMS.join("|"))).expect("it is valid"));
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
    let (above, partitions) =
        steps.split_at(steps.iter().rposition(|step| !is_partition(step)).map_or(0, |last| last + 1));
    // Files with names of their own in a folder such as 2026 are not one table.
    if !is_part(name) && !partitions.iter().any(|step| step.contains('=')) {
        return (key, false);
    }
    // Iceberg keeps a table's files in this folder.
    let above = above.strip_suffix(&["data"]).filter(|table| !table.is_empty()).unwrap_or(above);
    (&key[..above.join("/").len()], true)
}

pub(super) fn data_sets(mut files: Vec<Object>, top: &str) -> Vec<DataSet> {
    files.sort_by(|a, b| (Reverse(a.modified_at), &a.key).cmp(&(Reverse(b.modified_at), &b.key)));
    let mut by_path = BTreeMap::<String, BTreeMap<Format, Vec<Object>>>::new();
    for file in files {
        let Some(format) = Format::of(&file.key) else { continue };
        let path = Some(owner(&file.key).0).filter(|path| !path.is_empty()).unwrap_or(top);
        by_path.entry(path.to_owned()).or_default().entry(format).or_default().push(file);
    }
    let set = |(path, by_format): (String, BTreeMap<Format, Vec<Object>>)| {
        let all: usize = by_format.values().map(Vec::len).sum();
        let (format, files) = by_format
            .into_iter()
            .min_by_key(|(_, files)| (Reverse(files.len()), files.last().map(|oldest| oldest.modified_at)))?;
        let (folder, name) =
            path.rsplit_once('/').map_or((None, &*path), |(folder, name)| (Some(folder.to_owned()), name));
        Some(DataSet {
            folder,
            name: name.to_owned(),
            is_folder: owner(&files[0].key).1,
            format,
            strays: all - files.len(),
            files,
        })
    };
    by_path.into_iter().filter_map(set).collect()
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
            ("exp/20260301_orders.csv", Some("exp/20260301_orders.csv")),
            ("exp/data2_customers.csv", Some("exp/data2_customers.csv")),
            ("env=prod/orders/part-0.csv", Some("env=prod/orders")),
            ("ice/data/day=1/00000-0-3f2a.parquet", Some("ice")),
            ("set/train-00000-of-00002.parquet", Some("set")),
            ("v/.hive-staging_x=1/part-0.csv", None),
            ("orders/_temporary/part-0.parquet", None),
            ("orders/.part-0.parquet.crc", None),
            ("orders/metadata/00001-3f2a.metadata.json", None),
            ("package.json", None),
        ] {
            assert_eq!(is_data(key).then(|| owner(key).0), expected, "{key}");
        }
    }
}
