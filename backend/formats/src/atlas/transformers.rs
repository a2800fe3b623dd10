//! The import option `transformers`: conditions, and what to do to the entities that meet them.

use std::collections::BTreeMap;

use gazetteer_model::Fault;
use gazetteer_model::types::TypeSystem;
use serde::Deserialize;

use super::steps::{Step, is_a, unknown};
use super::{AtlasEntity, parse};
use crate::json::Exact;

const WHOLE_ENTITY: &str = "__entity";
/// Hive's entities carry these in their qualified names, each in its own place and all that follow.
const HIVE_PARTS: [(&str, &str); 3] = [("hive_db", "name"), ("hive_table", "name"), ("hive_column", "name")];
const CLUSTER: (&str, &str) = ("hive_db", "clusterName");

/// `type.attribute`, or a bare attribute of any type.
type Place = (Option<String>, String);

#[derive(Debug, Clone)]
pub(super) struct Transformer {
    conditions: Vec<(Place, Condition)>,
    actions: Vec<(Place, Step)>,
}

#[derive(Debug, Clone)]
enum Condition {
    Always,
    HasValue,
    Text { wanted: String, is_start: bool, any_case: bool },
}

#[derive(Deserialize)]
struct Written {
    #[serde(default)]
    conditions: BTreeMap<String, String>,
    action: BTreeMap<String, String>,
}

/// A qualified name of Hive's, taken apart.
struct HiveName {
    parts: Vec<String>,
    cluster: String,
    ending: &'static str,
}

fn place(text: &str) -> Place {
    text.split_once('.').map_or((None, text.into()), |(type_name, name)| (Some(type_name.into()), name.into()))
}

fn word_and_rest(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(':').unwrap_or((text, ""));
    (word.trim().to_uppercase(), rest.trim())
}

fn condition((name, text): (String, String)) -> Result<(Place, Condition), Fault> {
    let (word, wanted) = word_and_rest(&text);
    let any_case = word.ends_with("_IGNORE_CASE");
    let condition = match word.trim_end_matches("_IGNORE_CASE") {
        "ALL" | "" => Condition::Always,
        "HAS_VALUE" => Condition::HasValue,
        kind @ ("EQUALS" | "STARTS_WITH") => {
            Condition::Text { wanted: wanted.into(), is_start: kind != "EQUALS", any_case }
        }
        _ => return Err(unknown(&text)),
    };
    Ok((place(&name), condition))
}

fn action((name, text): (String, String)) -> Result<(Place, Step), Fault> {
    let ((word, rest), place) = (word_and_rest(&text), place(&name));
    let step = match word.as_str() {
        "SET" => Step::Set(rest.into()),
        "TO_LOWER" => Step::Lowercase,
        "TO_UPPER" => Step::Uppercase,
        "CLEAR" => Step::Clear(vec![place.1.clone()]),
        "ADD_CLASSIFICATION" => Step::AddTag(rest.into()),
        // The separator comes first, and may end in a colon of its own.
        "REPLACE_PREFIX" => {
            let (separator, pair) =
                rest.split_once(':').map(|(separator, pair)| (separator.trim(), pair)).ok_or_else(|| unknown(&text))?;
            let (old, new) =
                pair.split_once(if separator.is_empty() { ":" } else { separator }).ok_or_else(|| unknown(&text))?;
            Step::ReplacePrefix(old.trim().into(), new.trim().into())
        }
        _ => return Err(unknown(&text)),
    };
    Ok((place, step))
}

impl HiveName {
    fn of(entity: &AtlasEntity) -> Option<Self> {
        let (depth, ending) = match entity.type_name.as_str() {
            "hive_storagedesc" => (2, "_storage"),
            name => (HIVE_PARTS.iter().position(|(type_name, _)| *type_name == name)? + 1, ""),
        };
        let (local, cluster) = entity.text("qualifiedName")?.strip_suffix(ending)?.rsplit_once('@')?;
        Some(Self { parts: local.splitn(depth, '.').map(str::to_owned).collect(), cluster: cluster.into(), ending })
    }

    fn part(&mut self, (type_name, attribute): &Place) -> Option<&mut String> {
        match (type_name.as_deref()?, attribute.as_str()) {
            CLUSTER => Some(&mut self.cluster),
            named => self.parts.get_mut(HIVE_PARTS.iter().position(|part| *part == named)?),
        }
    }
}

impl Transformer {
    pub fn read_all(text: &str) -> Result<Vec<Self>, Fault> {
        let one = |written: Written| {
            let conditions = written.conditions.into_iter().map(condition).collect::<Result<_, _>>()?;
            Ok(Self { conditions, actions: written.action.into_iter().map(action).collect::<Result<_, _>>()? })
        };
        parse::<Vec<Written>>(text.as_bytes())
            .map_err(|fault| fault.about("transformers"))?
            .into_iter()
            .map(one)
            .collect()
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.actions.iter().map(|(_, step)| step)
    }

    pub fn apply(&self, types: &TypeSystem, entity: &mut AtlasEntity) {
        let mut hive = HiveName::of(entity);
        let is_own = |entity: &AtlasEntity, place: &Place| {
            place.0.as_ref().is_none_or(|type_name| is_a(types, entity, type_name))
        };
        let mut is_met = |(place, condition): &(Place, Condition)| {
            let own = entity.text(&place.1).filter(|_| is_own(entity, place));
            match (condition, hive.as_mut().and_then(|name| name.part(place)).map(|part| part.as_str()).or(own)) {
                (Condition::Always, _) => place.1 == WHOLE_ENTITY,
                (_, None) => false,
                (Condition::HasValue, Some(text)) => !text.is_empty(),
                (Condition::Text { wanted, is_start, any_case }, Some(text)) => {
                    let [text, wanted] =
                        [text, wanted].map(|text| if *any_case { text.to_lowercase() } else { text.to_owned() });
                    text == wanted || (*is_start && text.starts_with(&wanted))
                }
            }
        };
        if !self.conditions.iter().all(&mut is_met) {
            return;
        }
        for (place, step) in &self.actions {
            if is_own(entity, place) {
                step.apply(entity, &place.1);
            }
            let Some(name) = &mut hive else { continue };
            if let Some((part, changed)) =
                name.part(place).and_then(|part| step.change(part).map(|changed| (part, changed)))
            {
                *part = changed;
                let qualified_name = format!("{}@{}{}", name.parts.join("."), name.cluster, name.ending);
                entity.attributes.insert("qualifiedName".into(), Exact(qualified_name.into()));
            }
        }
    }
}
