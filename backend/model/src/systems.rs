//! What is known of a system, whoever made it.

use serde_json::Value;

use crate::{Entity, Origin};

/// The attribute that lists what feeds call a system.
pub const KNOWN_AS: &str = "knownAs";

/// The platform of a metastore.
pub const HIVE: &str = "hive";

pub fn is_a_crawled_metastore(system: &Entity) -> bool {
    system.is_crawled() && system.text("platform") == Some(HIVE)
}

/// Whether two directories of Hive's are one. Older hooks write them in lower case.
pub fn is_one_location(a: &str, b: &str) -> bool {
    let plain = |location: &str| location.trim_end_matches('/').replacen(":///", ":/", 1).to_lowercase();
    plain(a) == plain(b)
}

/// Whether two databases of that name are one. Every Hive on a laptop has its `default` in the same place.
pub fn is_one_database(name: &str, location: &str, other: &str) -> bool {
    is_one_location(location, other) && !(name == "default" && location.starts_with("file:"))
}

/// The same for all platforms whose tables may be each other's.
pub fn family(platform: &str) -> String {
    match platform.to_lowercase().as_str() {
        "postgresql" => "postgres",
        "mariadb" => "mysql",
        "spark" | "hive-metastore" => "hive",
        "presto" => "trino",
        "sqlserver" => "mssql",
        "awsathena" => "athena",
        "gcs" => "gs",
        "s3a" | "s3n" => "s3",
        other => other,
    }
    .to_owned()
}

#[derive(Debug, Clone, Default)]
pub struct SystemFacts {
    /// As its [`family`].
    pub platform: Option<String>,
    /// In capitals. None for production.
    pub environment: Option<String>,
    pub known_as: Vec<String>,
    /// People have said what it is known as.
    pub is_mapped: bool,
    /// A feed or a script made it up, for tables that it could not place.
    pub is_a_guess: bool,
}

impl SystemFacts {
    pub fn of(system: &Entity) -> Self {
        let platform = system.text("platform").or(system.text("rdbms_type")).map(family);
        let environment = system.text("environment").map(|name| name.trim().to_uppercase());
        let list = system.values.get(KNOWN_AS);
        let names = list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
        let known_as = Vec::from_iter(names.map(str::to_owned));
        let is_mapped = list.is_some_and(|list| *system.provenance.origin_of(KNOWN_AS, list) == Origin::People);
        let name = system.qualified_name().unwrap_or_default();
        let is_unnamed = platform == Some(family(name)) || known_as.iter().any(|own| own == name);
        let is_meant = system.provenance.origin == Origin::People || system.is_crawled();
        Self {
            environment: environment.filter(|name| !["PROD", "PRD", "PRODUCTION"].contains(&name.as_str())),
            is_a_guess: is_unnamed && !is_mapped && !is_meant,
            platform,
            known_as,
            is_mapped,
        }
    }

    /// Atlas's types have no entity for it.
    pub fn of_hive_cluster() -> Self {
        Self { platform: Some(HIVE.into()), ..Self::default() }
    }

    pub fn has_a_host(&self) -> bool {
        self.known_as.iter().any(|name| name.contains("://"))
    }

    /// DataHub's data sets of the platform dbt do not always say whose tables they are.
    pub fn could_be(&self, other: &Self) -> bool {
        let is_dbt = [self, other].iter().any(|system| system.platform.as_deref() == Some("dbt"));
        (is_dbt || (self.platform.is_some() && self.platform == other.platform))
            && self.environment == other.environment
            && !(self.has_a_host() && other.has_a_host())
    }
}
