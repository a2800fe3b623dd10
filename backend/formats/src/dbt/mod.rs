//! dbt's artifacts: the manifest from v2 on, the catalog, and the results of runs and of freshness checks.

mod node;
mod results;
mod views;

use std::collections::BTreeMap;

use gazetteer_model::{Fault, excerpt, say};
use serde_json::value::RawValue;
use serde_json::{Value, json};

pub use self::views::Views;
use crate::feed::{Facts, Message, News, Statement, entries, invalid, items, text};
use crate::json::check_keepable;

/// In the order in which they are read.
pub const FILES: [&str; 4] = ["manifest.json", "catalog.json", "run_results.json", "sources.json"];

/// The names of facts.
const NODE: &str = "node";
const CATALOG: &str = "catalog";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Part {
    Manifest,
    Catalog,
    RunResults,
    Freshness,
}

#[derive(Debug, Clone)]
pub struct Artifact {
    part: Part,
    /// Without macros and docs, which are most of a manifest.
    body: Value,
}

fn subject(unique_id: &str) -> String {
    format!("dbt:{unique_id}")
}

impl Artifact {
    /// None if it is not dbt's.
    pub(crate) fn read(keys: &BTreeMap<String, &RawValue>) -> Option<Result<Self, Fault>> {
        let metadata: Value = serde_json::from_str(keys.get("metadata")?.get()).ok()?;
        let part = match text(&metadata["dbt_schema_version"])?.rsplit('/').nth(1)? {
            "manifest" => Part::Manifest,
            "catalog" => Part::Catalog,
            "run-results" => Part::RunResults,
            "sources" => Part::Freshness,
            _ => return None,
        };
        let wanted = ["metadata", "nodes", "sources", "exposures", "groups", "results", "args"];
        let parts = wanted
            .into_iter()
            .filter_map(|key| Some(serde_json::from_str::<Value>(keys.get(key)?.get()).map(|value| (key, value))));
        let needed = if matches!(part, Part::Manifest | Part::Catalog) { "nodes" } else { "results" };
        Some(match parts.collect::<Result<Value, _>>() {
            Ok(body) if body[needed].is_object() || body[needed].is_array() => {
                check_keepable(&body).map(|()| Self { part, body })
            }
            Ok(_) => Err(invalid(say!("it has no {needed}; let dbt write it again"))),
            Err(cause) => Err(invalid(cause.to_string())),
        })
    }

    fn nodes(&self) -> impl Iterator<Item = (&String, &Value)> {
        ["nodes", "sources", "exposures"].into_iter().flat_map(|list| entries(&self.body[list]))
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        let of_results = items(&self.body["results"]).filter_map(|result| text(&result["unique_id"]));
        self.nodes().map(|(id, _)| id.as_str()).chain(of_results)
    }

    /// All but a manifest name their nodes by id alone. One that names no node that we know would change nothing.
    pub fn check_follows_a_manifest(all: &[Self], news: &News) -> Result<(), Fault> {
        let mut ids = all.iter().filter(|one| one.part != Part::Manifest).flat_map(Self::ids).peekable();
        let example = ids.peek().map(|id| excerpt(id)).filter(|_| all.iter().all(|one| one.part != Part::Manifest));
        match example.filter(|_| ids.all(|id| news.fact(&subject(id), NODE).is_null())) {
            Some(id) => Err(invalid(say!(
                "the catalog knows none of its nodes, such as {id}; import manifest.json first, or the whole target folder"
            ))),
            None => Ok(()),
        }
    }

    fn tell_manifest(&self, news: &mut News) {
        for (id, stated) in self.nodes() {
            let (subject, Some(mut kept)) = (subject(id), node::kept(&self.body, id, stated)) else { continue };
            let package = id.split('.').nth(1).unwrap_or_default();
            news.complete.extend(
                ["model", "seed", "snapshot", "source", "test"]
                    .map(|kind| self::subject(&format!("{kind}.{package}."))),
            );
            let old = news.fact(&subject, NODE);
            let has_moved = old["name"] != kept["name"];
            // A run compiles only the nodes that it selects.
            if kept["code"].is_null() && !has_moved && old["checksum"] == kept["checksum"] {
                kept["code"] = old["code"].clone();
            }
            if has_moved || old["checksum"] != kept["checksum"] {
                news.retain(&subject, |name, _| name != CATALOG);
            }
            match results::check(id, &kept) {
                Some(check) => news.checks.push(check),
                None => news.all_checks_of.push(subject.clone()),
            }
            news.set(&subject, NODE, 0, kept);
        }
    }

    fn tell_catalog(&self, news: &mut News) {
        for (id, entry) in self.nodes() {
            if !news.fact(&subject(id), NODE).is_null() {
                let kept =
                    json!({ "metadata": entry["metadata"], "columns": entry["columns"], "stats": entry["stats"] });
                news.set(&subject(id), CATALOG, 0, kept);
            }
        }
    }
}

impl Message for Artifact {
    const SOURCE: &'static str = "dbt";

    fn subjects(&self) -> Vec<String> {
        self.ids().map(subject).collect()
    }

    fn tell(&self, news: &mut News) {
        match self.part {
            Part::Manifest => self.tell_manifest(news),
            Part::Catalog => self.tell_catalog(news),
            Part::RunResults => results::tell_runs(&self.body, news),
            Part::Freshness => results::tell_freshness(&self.body, news),
        }
    }

    fn statement(_: &str, facts: &Facts) -> Option<Statement> {
        node::statement(facts.get(NODE), facts.get(CATALOG))
    }
}
