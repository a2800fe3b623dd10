//! Tells which dialect scripts are in, when nobody says.

use std::sync::LazyLock;

use regex::Regex;

use crate::{Dialect, Script, Settings, Tables, analyse};

/// What few other dialects say, in lower case and with `|` between. Of two that fit equally well, the earlier wins.
const MARKS: [(Dialect, &str); 9] = [
    (
        Dialect::Postgres,
        "plpgsql|search_path|owner to|::|bigserial| serial |on conflict|jsonb|timestamptz|character varying|distinct on",
    ),
    (
        Dialect::Hive,
        "insert overwrite|stored as|partitioned by|lateral view|row format|hiveconf|hivevar|set hive.|distribute by|tblproperties| string,| string comment",
    ),
    (
        Dialect::MySql,
        "engine=|engine =|auto_increment|delimiter |on duplicate key|distributed by hash|duplicate key(|unsigned|default charset|, key |, unique key ",
    ),
    (
        Dialect::Spark,
        "insert overwrite|partitioned by|lateral view|tblproperties| string,| string comment|using delta|using parquet|using iceberg|using orc|set spark.|cache table|spark_catalog",
    ),
    (Dialect::Trino, "cross join unnest|with (format|approx_distinct|partitioning = array|partitioned_by"),
    (
        Dialect::Snowflake,
        "::| string,|lateral flatten|qualify | variant|use warehouse|iff(|transient table|timestamp_ntz|number(38|use database",
    ),
    (
        Dialect::BigQuery,
        " string,|`path`|int64|float64|safe_cast|safe_divide|options(|options (|_table_suffix|bignumeric|_partitiontime|* except",
    ),
    (Dialect::Sqlite, "autoincrement|pragma |without rowid"),
    (Dialect::DuckDb, "::|read_parquet|read_csv|hugeint|create macro"),
];
/// Enough to tell by.
const SAMPLE: usize = 200;

/// Without comments and texts, and with every quoted name the same: `path` if it holds a dot, as only BigQuery's do.
fn bare(script: &str) -> String {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)--[^\n]*|/\*.*?\*/|'[^'\n]*'|`[^`\n]*`").expect("it is a pattern"));
    let bare = QUOTED.replace_all(script, |found: &regex::Captures| match &found[0] {
        name if name.starts_with('`') => ["`name`", "`path`"][usize::from(name.contains('.') && !name.contains('+'))],
        _ => " ",
    });
    Vec::from_iter(bare.split_whitespace()).join(" ").to_lowercase()
}

/// `usual` wins unless something speaks for another.
pub fn recognise(scripts: &[Script], usual: Option<Dialect>) -> Dialect {
    let sample = &scripts[..scripts.len().min(SAMPLE)];
    let texts = Vec::from_iter(sample.iter().map(|script| bare(&script.text)));
    let marked = |marks: &str| marks.split('|').filter(|mark| texts.iter().any(|text| text.contains(mark))).count();
    let counts = MARKS.map(|(dialect, marks)| (dialect, marked(marks)));
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or_default();
    let problems = |dialect: &Dialect| -> usize {
        let settings = Settings { dialect: *dialect, namespace: Vec::new(), variables: Default::default() };
        sample.iter().map(|script| analyse(&script.text, &settings, &mut Tables::default()).problems.len()).sum()
    };
    let mut likely = Vec::from_iter(counts.iter().filter(|(_, count)| *count == most).map(|(dialect, _)| *dialect));
    likely.sort_by_key(|dialect| Some(*dialect) != usual);
    match likely[..] {
        [first, ..] if likely.len() == 1 || problems(&first) == 0 => first,
        _ => likely.into_iter().min_by_key(problems).unwrap_or(Dialect::Postgres),
    }
}
