//! Takes in another catalog's definitions, which may be older or newer than ours, without losing anything of ours.

use super::data_type::words;
use super::{AttributeDefinition, Category, RelationshipDefinition, TypeDefinition, TypeSystem};

/// `ours`, with the attributes and enum elements that only `theirs` has.
pub(super) fn add_missing(
    ours: &TypeDefinition,
    theirs: &TypeDefinition,
    is_known: impl Fn(&AttributeDefinition) -> bool,
) -> TypeDefinition {
    let mut merged = ours.clone();
    for attribute in &theirs.attributes {
        if !is_known(attribute) && !ours.attributes.iter().any(|own| own.name == attribute.name) {
            // Stored entities do not have it.
            merged.attributes.push(AttributeDefinition { required: false, ..attribute.clone() });
        }
    }
    for element in &theirs.elements {
        if !ours.elements.iter().any(|own| own.value.eq_ignore_ascii_case(&element.value)) {
            merged.elements.push(element.clone());
        }
    }
    merged
}

impl TypeSystem {
    /// What to define in order to take `theirs` in, or nothing if we have it under another name.
    pub(super) fn extension(&self, theirs: TypeDefinition) -> Option<TypeDefinition> {
        match self.by_name(&theirs.name) {
            Some(ours) if ours.category() == theirs.category => {
                // An end stands only for a reference: their text attribute `domain` is not our link of that name.
                let is_known = |attribute: &AttributeDefinition| {
                    ours.attributes.contains_key(&attribute.name)
                        || (ours.ends.contains_key(&attribute.name) && self.names_entity_type(attribute))
                };
                Some(add_missing(&ours.definition, &theirs, is_known))
            }
            None if theirs.relationship.as_ref().is_some_and(|ends| self.has_relationship(ends)) => None,
            _ => Some(theirs),
        }
    }

    fn names_entity_type(&self, attribute: &AttributeDefinition) -> bool {
        let leaf = words(&attribute.type_name).last().and_then(|name| self.by_name(name));
        leaf.is_some_and(|leaf| leaf.category() == Category::Entity)
    }

    fn has_relationship(&self, theirs: &RelationshipDefinition) -> bool {
        self.iter().filter_map(|ours| ours.definition.relationship.as_ref()).any(|ours| {
            let has = |end: &super::EndDefinition| {
                ours.ends.iter().any(|own| own.type_name == end.type_name && own.name == end.name)
            };
            theirs.ends.iter().all(has)
        })
    }
}
