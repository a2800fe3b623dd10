//! How the dialects differ in their names and their grammar.

use serde::Serialize;
use sqlparser::ast::Ident;
use sqlparser::dialect::{self as grammar, Dialect as Grammar};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    serde::Deserialize,
    strum::EnumString,
    strum::Display,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Hive,
    #[strum(to_string = "spark", serialize = "databricks")]
    Spark,
    #[strum(to_string = "postgres", serialize = "postgresql")]
    Postgres,
    #[strum(to_string = "mysql", serialize = "mariadb", serialize = "starrocks", serialize = "doris")]
    MySql,
    #[strum(to_string = "trino", serialize = "presto", serialize = "athena")]
    Trino,
    Snowflake,
    BigQuery,
    Sqlite,
    DuckDb,
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

impl Dialect {
    pub fn names() -> &'static [&'static str] {
        <Self as strum::VariantNames>::VARIANTS
    }

    /// To be tried in this order. No one grammar of the library has all of Hive, Spark, Trino or StarRocks.
    pub(crate) fn grammars(self) -> &'static [&'static dyn Grammar] {
        use grammar::*;
        match self {
            Self::Hive | Self::Spark => &[&DatabricksDialect, &SparkSqlDialect, &GenericDialect, &HiveDialect {}],
            Self::Postgres => &[&PostgreSqlDialect {}, &GenericDialect],
            Self::MySql => &[&MySqlDialect {}, &DatabricksDialect, &GenericDialect],
            Self::Trino => &[&DuckDbDialect, &DatabricksDialect, &GenericDialect, &SnowflakeDialect],
            Self::Snowflake => &[&SnowflakeDialect, &GenericDialect],
            Self::BigQuery => &[&BigQueryDialect, &GenericDialect],
            Self::Sqlite => &[&SQLiteDialect {}, &GenericDialect],
            Self::DuckDb => &[&DuckDbDialect, &GenericDialect],
        }
    }

    /// Where a new session of its system puts unqualified tables.
    pub fn usual_namespace(self) -> Vec<String> {
        match self {
            Self::Postgres => vec!["public".into()],
            Self::Hive | Self::Spark => vec!["default".into()],
            _ => Vec::new(),
        }
    }

    pub(crate) fn is_hive_like(self) -> bool {
        matches!(self, Self::Hive | Self::Spark)
    }

    /// A name as its system would store it.
    pub(crate) fn stored(self, name: &Ident) -> String {
        match (self, name.quote_style) {
            (Self::Postgres, None) | (Self::Hive | Self::Trino, _) => name.value.to_lowercase(),
            (Self::Snowflake, None) => name.value.to_uppercase(),
            _ => name.value.clone(),
        }
    }

    /// Whether a part of a known table's name is what a script's name, in its stored form, refers to.
    pub fn refers_to(self, stored: &str, known: &str) -> bool {
        match self {
            Self::Postgres => stored == known,
            // Tools write Snowflake's names in lower case.
            Self::Snowflake => stored == known || (known == known.to_lowercase() && stored == known.to_uppercase()),
            _ => same(stored, known),
        }
    }

    /// Whether an item of a select list may use the alias of one before it.
    pub(crate) fn has_lateral_aliases(self) -> bool {
        matches!(self, Self::Spark | Self::Snowflake | Self::DuckDb)
    }
}
