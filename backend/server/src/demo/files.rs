//! The data files, as they are written.

use gazetteer_model::Values;
use gazetteer_model::types::TypeDefinition;
use serde::Deserialize;

macro_rules! embed {
    ($name:literal) => {
        ($name, include_str!(concat!("../../demo/", $name)))
    };
}

/// Upstream first: an asset reads only those before it.
const FILES: [(&str, &str); 11] = [
    embed!("company.toml"),
    embed!("shop.toml"),
    embed!("ledger.toml"),
    embed!("teahouse.toml"),
    embed!("feeds.toml"),
    embed!("ods.toml"),
    embed!("dim.toml"),
    embed!("dwd.toml"),
    embed!("dws.toml"),
    embed!("ads.toml"),
    embed!("uses.toml"),
];

pub fn read() -> Result<Vec<File>, String> {
    FILES.iter().map(|(name, text)| toml::from_str(text).map_err(|mistake| format!("{name}: {mistake}"))).collect()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub teams: Vec<Team>,
    pub classifications: Vec<TypeDefinition>,
    #[serde(rename = "place")]
    pub places: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Team {
    pub id: String,
    pub name: String,
    pub title: String,
    pub about: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlaceKind {
    System,
    Database,
    Schema,
    Dashboard,
    /// A system that holds trained models.
    Models,
    Hive,
    Kafka,
    Lake,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub kind: PlaceKind,
    pub path: String,
    pub title: Option<String>,
    pub about: Option<String>,
    pub owner: Option<String>,
    /// For the jobs that fill its assets.
    pub schedule: Option<String>,
    #[serde(default)]
    pub partitioned: bool,
    #[serde(default)]
    pub attributes: Values,
    #[serde(default, rename = "asset")]
    pub assets: Vec<AssetEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AssetEntry {
    pub name: String,
    pub title: Option<String>,
    pub about: Option<String>,
    pub owner: Option<String>,
    pub rows: Option<u64>,
    pub attributes: Values,
    pub columns: String,
    pub carries_comments: Option<bool>,
    pub from: Option<String>,
    #[serde(rename = "where")]
    pub filter: Option<String>,
    pub order_by: Option<String>,
    pub reads: Vec<String>,
    pub code: Option<String>,
    pub schedule: Option<String>,
}
