//! The changes that an import's `transforms` and `transformers` make to an entity.

use gazetteer_model::types::TypeSystem;
use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use serde_json::Value;

use super::{AtlasEntity, Classification};
use crate::json::Exact;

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
    pub fn read(text: &str) -> Result<Self, Fault> {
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
