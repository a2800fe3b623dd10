//! A manifest's models as SQL, so that the impact check can weigh them.

use gazetteer_model::{Fault, excerpt, say};
use serde::Deserialize;

use super::{Artifact, Part, node};
use crate::feed::{Name, invalid, text};

pub struct Views {
    pub adapter: String,
    /// Each with its model's id.
    pub statements: Vec<(String, String)>,
}

fn quoted(adapter: &str, name: &str) -> String {
    match adapter {
        "bigquery" | "spark" | "databricks" | "hive" | "mysql" | "starrocks" | "doris" => {
            format!("`{}`", name.replace('`', "``"))
        }
        // dbt leaves Snowflake's names unquoted, and that folds them.
        "snowflake" => format!("\"{}\"", name.to_uppercase().replace('"', "\"\"")),
        _ => format!("\"{}\"", name.replace('"', "\"\"")),
    }
}

impl Artifact {
    /// Only what a query gives matters, so each model is a view, however it is built.
    pub fn as_views(all: &[Self]) -> Result<Views, Fault> {
        let manifest = all.iter().find(|one| one.part == Part::Manifest);
        let manifest = manifest
            .ok_or_else(|| invalid(say!("it is not dbt's manifest; name manifest.json, or the target folder")))?;
        let adapter = text(&manifest.body["metadata"]["adapter_type"]).unwrap_or_default();
        let models = manifest.nodes().filter(|(_, node)| node["resource_type"] == "model");
        let kept = models
            .filter_map(|(id, node)| Some((id, node::kept(&manifest.body, id, node)?)))
            .filter(|(_, kept)| kept["isSql"] == true);
        let mut statements = Vec::new();
        for (id, kept) in kept {
            let (Ok(name), Some(code)) = (Name::deserialize(&kept["name"]), text(&kept["code"])) else {
                return Err(invalid(say!("{} has no compiled SQL; run dbt compile first", excerpt(id))));
            };
            let name = Vec::from_iter(name.path.iter().map(|step| quoted(adapter, step))).join(".");
            statements.push((id.clone(), format!("CREATE OR REPLACE VIEW {name} AS {code}")));
        }
        Ok(Views { adapter: adapter.to_owned(), statements })
    }
}
