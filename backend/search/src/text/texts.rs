//! The texts of an entity that are searched. The index and the explanation of a hit both take them from here.

use gazetteer_model::types::Type;
use gazetteer_model::{Aspect, Entity};
use serde_json::Value;

/// Characters of a text that are searched.
const CHARACTERS: usize = 100_000;

/// Where in an entity a text lies, weightiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Name,
    /// A display name in any language, or a term's abbreviation.
    OtherName,
    Description,
    Aspect,
    QualifiedName,
    Alias,
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(entries) => entries.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn texts<'a>(
    entity: &'a Entity,
    of_type: &'a Type,
    aspects: impl IntoIterator<Item = &'a Aspect>,
) -> Vec<(Place, &'a str)> {
    let mut texts = vec![(Place::Name, entity.name(of_type))];
    let mut add =
        |place: Place, found: &mut dyn Iterator<Item = &'a str>| texts.extend(found.map(|text| (place, text)));
    add(Place::OtherName, &mut ["displayName", "abbreviation"].into_iter().filter_map(|name| entity.text(name)));
    add(Place::Description, &mut of_type.presentation.description.iter().filter_map(|name| entity.text(name)));
    add(Place::QualifiedName, &mut entity.qualified_name().into_iter());
    add(Place::Alias, &mut entity.aliases.iter().map(String::as_str));
    for aspect in aspects {
        let mut values = aspect.values.values().flat_map(strings);
        match aspect.name.as_str() {
            Aspect::NAMES => add(Place::OtherName, &mut values),
            Aspect::DESCRIPTIONS => add(Place::Description, &mut values),
            Aspect::LABELS => add(Place::Aspect, &mut aspect.values.keys().map(String::as_str)),
            _ => add(Place::Aspect, &mut values),
        }
    }
    for (_, text) in texts.iter_mut().filter(|(_, text)| text.len() > CHARACTERS) {
        *text = text.char_indices().nth(CHARACTERS).map_or(*text, |(end, _)| &text[..end]);
    }
    texts.sort_by_key(|(place, _)| *place);
    texts
}
