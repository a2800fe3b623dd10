//! The options of Atlas's import, and its two ways of changing entities as they come.

use std::collections::BTreeMap;

use gazetteer_model::types::{Category, TypeDefinition, TypeSystem};
use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use serde_json::Value;

use super::transformers::Transformer;
use super::{AtlasEntity, Classification, parse};
use crate::json::Exact;

/// Those that tune Atlas's own work, or name a server, and mean nothing here.
const PASSED_OVER: [&str; 8] = [
    "replicatedFrom",
    "fileName",
    "numWorkers",
    "batchSize",
    "format",
    "migration",
    "size",
    "skipUpdateReplicationAttr",
];

#[derive(Debug, Clone, Default)]
pub struct ImportOptions {
    pub keeps_types: bool,
    pub start_guid: Option<String>,
    /// Records to pass over.
    pub start_position: usize,
    /// By type and attribute.
    transforms: Vec<(String, String, Step)>,
    transformers: Vec<Transformer>,
}

#[derive(Debug, Clone)]
pub(super) enum Step {
    Replace(String, String),
    ReplacePrefix(String, String),
    Lowercase,
    Uppercase,
    Set(String),
    Add(String, String),
    Clear(Vec<String>),
    AddTag(String),
    RemoveTag(String),
    SetDeleted,
}

pub(super) fn unknown(what: &str) -> Fault {
    Fault::new(
        ErrorCode::InvalidValue,
        say!("the import's options hold \"{}\", which we do not know; see docs/atlas.md", excerpt(what)),
    )
}

impl Step {
    fn read(text: &str) -> Result<Self, Fault> {
        // Up to Atlas 2.4 the parts had a colon between.
        let separator = text.chars().find(|one| !one.is_alphabetic()).unwrap_or('~');
        Ok(match Vec::from_iter(text.splitn(3, separator))[..] {
            ["replace", old, new] if !old.is_empty() => Self::Replace(old.into(), new.into()),
            ["lowercase"] => Self::Lowercase,
            ["uppercase"] => Self::Uppercase,
            ["add", pair] => pair
                .split_once('=')
                .map(|(name, value)| Self::Add(name.into(), value.into()))
                .ok_or_else(|| unknown(text))?,
            ["clearAttrValue", names] => Self::Clear(names.split(',').map(|name| name.trim().to_owned()).collect()),
            ["addClassification", name, ..] => Self::AddTag(name.into()),
            ["removeClassification", name] => Self::RemoveTag(name.into()),
            ["setDeleted"] => Self::SetDeleted,
            _ => return Err(unknown(text)),
        })
    }

    /// None for a step that does not change one text.
    pub fn change(&self, text: &str) -> Option<String> {
        Some(match self {
            Self::Replace(old, new) => text.replace(old, new),
            Self::ReplacePrefix(old, new) => format!("{new}{}", text.strip_prefix(old)?),
            Self::Lowercase => text.to_lowercase(),
            Self::Uppercase => text.to_uppercase(),
            Self::Set(new) => new.clone(),
            _ => return None,
        })
    }

    pub fn apply(&self, entity: &mut AtlasEntity, attribute: &str) {
        match self {
            Self::Add(name, value) => match (entity.attributes.get_mut(name), value.strip_prefix("list:")) {
                (Some(Exact(Value::Array(items))), item) => items.push(item.unwrap_or(value).into()),
                (_, item) => drop(
                    entity
                        .attributes
                        .insert(name.clone(), Exact(item.map_or(value.as_str().into(), |item| vec![item].into()))),
                ),
            },
            Self::Clear(names) => {
                names.iter().for_each(|name| drop(entity.attributes.insert(name.clone(), Exact::default())))
            }
            Self::AddTag(name) => entity
                .classifications
                .get_or_insert_default()
                .push(Classification { type_name: name.clone(), ..Classification::default() }),
            Self::RemoveTag(name) => {
                entity.classifications.iter_mut().for_each(|tags| tags.retain(|tag| tag.type_name != *name))
            }
            Self::SetDeleted => entity.status = Some("DELETED".into()),
            _ => {
                let changed = entity
                    .text(attribute)
                    .or(matches!(self, Self::Set(_)).then_some(""))
                    .and_then(|text| self.change(text));
                entity.attributes.extend(changed.map(|text| (attribute.to_owned(), Exact(text.into()))));
            }
        }
    }
}

pub(super) fn is_a(types: &TypeSystem, entity: &AtlasEntity, type_name: &str) -> bool {
    types.by_name(&entity.type_name).zip(types.by_name(type_name)).is_some_and(|(own, wanted)| own.is_a(wanted.id))
}

impl ImportOptions {
    pub fn read(given: &BTreeMap<String, String>) -> Result<Self, Fault> {
        let mut options = Self::default();
        for (name, value) in given.iter().filter(|(_, value)| !value.is_empty()) {
            match name.as_str() {
                "updateTypeDefinition" => options.keeps_types = value != "true",
                "startGuid" => options.start_guid = Some(value.clone()),
                "startPosition" => options.start_position = value.parse().map_err(|_| unknown(value))?,
                "transformers" => options.transformers = Transformer::read_all(value)?,
                "transforms" => {
                    let by_type: BTreeMap<String, BTreeMap<String, Vec<String>>> =
                        parse(value.as_bytes()).map_err(|fault| fault.about(name))?;
                    for (type_name, attributes) in by_type {
                        for (attribute, step) in
                            attributes.iter().flat_map(|(name, steps)| steps.iter().map(move |step| (name, step)))
                        {
                            options.transforms.push((type_name.clone(), attribute.clone(), Step::read(step)?));
                        }
                    }
                }
                other if PASSED_OVER.contains(&other) => {}
                other => return Err(unknown(other)),
            }
        }
        Ok(options)
    }

    /// Of the tags that it adds.
    pub fn definitions(&self) -> impl Iterator<Item = TypeDefinition> {
        let steps =
            self.transforms.iter().map(|(.., step)| step).chain(self.transformers.iter().flat_map(Transformer::steps));
        let names = steps.filter_map(|step| if let Step::AddTag(name) = step { Some(name.clone()) } else { None });
        let each_once = std::collections::BTreeSet::from_iter(names).into_iter();
        each_once.map(|name| TypeDefinition { name, category: Category::Classification, ..TypeDefinition::default() })
    }

    pub fn transform(&self, types: &TypeSystem, entity: &mut AtlasEntity) {
        for (type_name, attribute, step) in &self.transforms {
            if is_a(types, entity, type_name) {
                step.apply(entity, attribute);
            }
        }
        self.transformers.iter().for_each(|transformer| transformer.apply(types, entity));
    }
}
