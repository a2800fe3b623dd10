//! The company's places and assets, and the entities that they stand for.

use gazetteer_model::EntityRef;
use gazetteer_model::types::TypeDefinition;
use indexmap::IndexMap;

use super::column::Column;
use super::files::{AssetEntry, Place, PlaceKind, Team};

pub const HIVE_CLUSTER: &str = "warehouse";

#[derive(Default)]
pub struct Company {
    pub teams: Vec<Team>,
    pub classifications: Vec<TypeDefinition>,
    pub places: Vec<Place>,
    pub assets: IndexMap<String, Asset>,
}

/// A table, topic, file, chart or model.
pub struct Asset {
    /// With the defaults that its place and its query give.
    pub entry: AssetEntry,
    /// Its index among the company's places.
    pub place: usize,
    pub kind: PlaceKind,
    pub qualified_name: String,
    pub sql_name: String,
    pub columns: Vec<Column>,
}

impl Company {
    pub fn asset(&self, name: &str) -> Result<&Asset, String> {
        self.assets.get(name).ok_or_else(|| format!("no earlier asset is called {name}"))
    }
}

impl Place {
    pub fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// The Kafka and file families have no type for a cluster.
    pub fn type_name(&self) -> Option<&'static str> {
        match self.kind {
            PlaceKind::System | PlaceKind::Models => Some("generic_system"),
            PlaceKind::Database => Some("generic_database"),
            PlaceKind::Schema => Some("generic_schema"),
            PlaceKind::Dashboard => Some("generic_dashboard"),
            PlaceKind::Hive => Some("hive_db"),
            PlaceKind::Kafka | PlaceKind::Lake => None,
        }
    }

    pub fn qualified_name(&self) -> String {
        if self.kind == PlaceKind::Hive { format!("{}@{HIVE_CLUSTER}", self.path) } else { self.path.clone() }
    }

    pub fn reference(&self) -> Option<EntityRef> {
        Some(EntityRef::named(self.type_name()?, &self.qualified_name()))
    }
}

impl Asset {
    pub fn type_name(&self) -> &'static str {
        match self.kind {
            PlaceKind::System | PlaceKind::Database | PlaceKind::Schema => "generic_table",
            PlaceKind::Dashboard => "generic_chart",
            PlaceKind::Models => "generic_ml_model",
            PlaceKind::Hive => "hive_table",
            PlaceKind::Kafka => "kafka_topic",
            PlaceKind::Lake => "hdfs_path",
        }
    }

    pub fn reference(&self) -> EntityRef {
        EntityRef::named(self.type_name(), &self.qualified_name)
    }

    pub fn column_qualified_name(&self, column: &str) -> String {
        match self.kind {
            PlaceKind::Hive => format!("{}.{column}@{HIVE_CLUSTER}", self.sql_name),
            _ => format!("{}.{column}", self.qualified_name),
        }
    }

    pub fn column_reference(&self, column: &str) -> EntityRef {
        let type_name = if self.kind == PlaceKind::Hive { "hive_column" } else { "generic_column" };
        EntityRef::named(type_name, &self.column_qualified_name(column))
    }
}
