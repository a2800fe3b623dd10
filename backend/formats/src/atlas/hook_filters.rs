//! What Atlas does to a hook's message before it is applied: it leaves things out, and mends Hive's processes.

use std::collections::HashSet;

use gazetteer_model::{ErrorCode, Fault, Millis, say};
use regex::{RegexSet, RegexSetBuilder};
use serde_json::Value;

use super::{AtlasEntity, HookAction};
use crate::json::Exact;

const ALWAYS_IGNORED: [&str; 3] = [r"_dummy_database[.@].*", r".*\._dummy_table(@.*)?", r".*\.Values__Tmp__Table__.*"];
const PROCESSES: [&str; 2] = ["hive_process", "hive_column_lineage"];
/// The ends without which an entity means nothing.
const VITAL_ENDS: [&str; 5] = ["inputs", "outputs", "query", "process", "table"];

/// Regular expressions, each for a whole name in any letter case.
pub struct HookFilters {
    ignored_tables: RegexSet,
    pruned_tables: RegexSet,
    ignored_types: RegexSet,
    ignored_names: RegexSet,
}

fn set_of<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Result<RegexSet, Fault> {
    let built = RegexSetBuilder::new(patterns.into_iter().map(|pattern| format!("^(?:{pattern})$")))
        .case_insensitive(true)
        .build();
    built.map_err(|cause| {
        Fault::new(ErrorCode::InvalidValue, say!("a pattern for hooks is not a regular expression: {cause}"))
    })
}

impl HookFilters {
    pub fn new(
        ignored_tables: &[String],
        pruned_tables: &[String],
        ignored_types: &[String],
        ignored_names: &[String],
    ) -> Result<Self, Fault> {
        let given = |patterns: &[String]| set_of(patterns.iter().map(String::as_str));
        Ok(Self {
            ignored_tables: set_of(ignored_tables.iter().map(String::as_str).chain(ALWAYS_IGNORED))?,
            pruned_tables: given(pruned_tables)?,
            ignored_types: given(ignored_types)?,
            ignored_names: given(ignored_names)?,
        })
    }

    fn drops(&self, type_name: &str, name: &str) -> bool {
        let is_left_out = |table: &str| self.ignored_tables.is_match(table) || self.pruned_tables.is_match(table);
        let (local, cluster) = name.rsplit_once('@').unwrap_or((name, ""));
        self.ignored_types.is_match(type_name)
            || (!name.is_empty() && self.ignored_names.is_match(name))
            || match type_name {
                "hive_db" => local.eq_ignore_ascii_case("_dummy_database"),
                "hive_table" => self.ignored_tables.is_match(name),
                "hive_table_ddl" => {
                    self.ignored_tables.is_match(name.rsplit_once(':').map_or(name, |(table, _)| table))
                }
                "hive_storagedesc" => is_left_out(name.trim_end_matches("_storage")),
                "hive_column" => {
                    local.rsplit_once('.').is_some_and(|(table, _)| is_left_out(&format!("{table}@{cluster}")))
                }
                _ => false,
            }
    }

    fn drops_named(&self, id: &Value) -> bool {
        let name = id["uniqueAttributes"]["qualifiedName"].as_str();
        id["typeName"].as_str().is_some_and(|type_name| self.drops(type_name, name.unwrap_or_default()))
    }

    /// `time` stands in for what a process lacks.
    pub fn apply(&self, action: HookAction, time: Millis) -> HookAction {
        match action {
            HookAction::Delete(ids) => HookAction::Delete(ids.into_iter().filter(|id| !self.drops_named(id)).collect()),
            HookAction::Update(id, _) if self.drops_named(&id) => HookAction::Upsert(Vec::new()),
            update @ HookAction::Update(..) => update,
            HookAction::Upsert(entities) => {
                let mut entities = self.without_dropped(entities);
                for process in entities.iter_mut().filter(|entity| PROCESSES.contains(&entity.type_name.as_str())) {
                    let name = process.attributes.get("qualifiedName").cloned().unwrap_or_default();
                    process.attributes.insert("name".into(), name);
                    for moment in ["startTime", "endTime"] {
                        let stated = process.attributes.entry(moment.into()).or_default();
                        *stated = Exact(if stated.0.is_null() { time.into() } else { stated.0.take() });
                    }
                }
                HookAction::Upsert(entities)
            }
        }
    }

    fn without_dropped(&self, mut entities: Vec<AtlasEntity>) -> Vec<AtlasEntity> {
        let mut dropped = HashSet::new();
        loop {
            let count = entities.len();
            entities.retain_mut(|entity| {
                let goes = self.drops(&entity.type_name, entity.text("qualifiedName").unwrap_or_default())
                    || self.loses_its_point(entity, &dropped);
                dropped.extend(goes.then(|| entity.guid.clone()));
                !goes
            });
            if entities.len() == count {
                return entities;
            }
        }
    }

    /// Takes out its references to what is dropped. An end that is emptied so is not sent at all.
    fn loses_its_point(&self, entity: &mut AtlasEntity, dropped: &HashSet<String>) -> bool {
        let is_dropped =
            |id: &Value| id["guid"].as_str().is_some_and(|guid| dropped.contains(guid)) || self.drops_named(id);
        let is_emptied = |_: &String, Exact(value): &mut Exact| match value {
            Value::Array(items) => items.extract_if(.., |item| is_dropped(item)).count() > 0 && items.is_empty(),
            one => is_dropped(one),
        };
        let emptied = entity
            .attributes
            .extract_if(.., is_emptied)
            .chain(entity.relationship_attributes.extract_if(.., is_emptied));
        emptied.filter(|(name, _)| VITAL_ENDS.contains(&name.as_str())).count() > 0
    }
}
