//! Makes link types from relationships and from plain reference attributes, and gives entity types their ends.

use std::collections::HashMap;

use super::resolver::{Declared, Resolver, is_link};
use super::system::invalid;
use super::{
    Attribute, Cardinality, Category, DataType, End, LinkEnd, LinkType, Propagation, RelationshipDefinition,
    RelationshipKind, Side, TypeSystem, Way,
};
use crate::{LinkTypeId, TypeId, say};

pub(super) fn attach(resolver: &mut Resolver, system: &mut TypeSystem, declared: &Declared) {
    // Relationships come first: where one shares its end with an attribute, new links are of the relationship.
    for (id, definition) in resolver.definitions {
        let Some(relationship) = &definition.relationship else { continue };
        let ends = relationship.ends.each_ref().map(|end| {
            let entity_type = resolver.expect(&end.type_name, Category::Entity, &definition.name, Some(&end.name))?;
            Some(LinkEnd { entity_type, name: end.name.clone(), many: end.cardinality != Cardinality::Single })
        });
        if let [Some(one), Some(two)] = ends {
            add_link_type(system, of_relationship(*id, &definition.name, relationship, [one, two]));
        }
    }
    attach_references(resolver, system, declared);
}

fn of_relationship(id: TypeId, name: &str, definition: &RelationshipDefinition, ends: [LinkEnd; 2]) -> LinkType {
    let container = Side::BOTH.into_iter().find(|side| definition.ends[*side as usize].container);
    let listing = if ends[0].many || !ends[1].many { Side::One } else { Side::Two };
    LinkType {
        id: LinkTypeId::of_relationship(id),
        name: name.to_owned(),
        relationship: Some(id),
        ends,
        ordered: container.unwrap_or(listing),
        owner: container.filter(|_| definition.kind == RelationshipKind::Composition),
        propagation: definition.propagation,
    }
}

struct Reference<'a> {
    link_type: LinkTypeId,
    attribute: &'a Attribute,
    target: TypeId,
}

impl Reference<'_> {
    fn end(&self) -> LinkEnd {
        let many = matches!(self.attribute.data_type, DataType::Array(_));
        LinkEnd { entity_type: self.attribute.declared_by, name: self.attribute.definition.name.clone(), many }
    }
}

fn attach_references(resolver: &mut Resolver, system: &mut TypeSystem, declared: &Declared) {
    let mut references = Vec::new();
    for (id, definition) in resolver.definitions {
        for (index, attribute) in declared[id].iter().filter(|(_, found)| is_link(found, definition.category)) {
            let link_type = LinkTypeId::of_attribute(*id, *index);
            references.extend(attribute.data_type.referred_type().map(|target| Reference {
                link_type,
                attribute,
                target,
            }));
        }
    }
    let by_name: HashMap<(TypeId, &str), usize> = (references.iter().enumerate())
        .map(|(index, found)| ((found.attribute.declared_by, found.attribute.definition.name.as_str()), index))
        .collect();
    let opposite_of = |reference: &Reference| {
        let name = reference.attribute.definition.inverse.as_deref()?;
        system[reference.target].lineage.iter().find_map(|holder| by_name.get(&(*holder, name)).copied())
    };

    // An attribute and its inverse are one link type. It belongs to the one that names no inverse, or to the first.
    let mut far_ends = vec![Vec::new(); references.len()];
    let mut is_far_end = vec![false; references.len()];
    for (index, reference) in references.iter().enumerate() {
        let Some(inverse) = &reference.attribute.definition.inverse else { continue };
        let holder = &system[reference.attribute.declared_by];
        let leads_back = |found: &usize| {
            let opposite = &references[*found];
            let related = holder.is_a(opposite.target) || system[opposite.target].is_a(holder.id);
            related && opposite_of(opposite).is_none_or(|back| back == index)
        };
        match opposite_of(reference).filter(leads_back) {
            Some(opposite) if opposite_of(&references[opposite]).is_some() && index < opposite => {}
            Some(opposite) => {
                far_ends[opposite].push(index);
                is_far_end[index] = opposite != index;
            }
            None => {
                let target = system[reference.target].name();
                let message = say!("its inverse, {target}.{inverse}, must be a reference back to {}", holder.name());
                resolver.faults.push(invalid(holder.name(), Some(&reference.attribute.definition.name), message));
            }
        }
    }

    for (index, reference) in references.iter().enumerate().filter(|(index, _)| !is_far_end[*index]) {
        let far: Vec<&Reference> = far_ends[index].iter().map(|far| &references[*far]).collect();
        let link_type = of_reference(system, reference, far.first().copied());
        let back = Way { link_type: link_type.id, side: Side::Two };
        if is_legacy_form(system, reference) {
            // Links made before the relationship was defined are still read, but it needs no far end of its own.
            add_way(system, &link_type.ends[0], back.back());
            system.link_types.insert(link_type.id, link_type);
        } else {
            add_link_type(system, link_type);
        }
        far.iter().for_each(|far| add_way(system, &far.end(), back));
    }
    for reference in &references {
        let (near, definition) = (reference.end(), &reference.attribute.definition);
        update_end(system, &near, |end| {
            end.required |= definition.required;
            if near.many {
                end.counts = (definition.min_count, definition.max_count);
            }
        });
    }
}

/// Whether a relationship's end stands for this attribute, as in models from before Atlas had relationships.
fn is_legacy_form(system: &TypeSystem, reference: &Reference) -> bool {
    let end = system[reference.attribute.declared_by].ends.get(&reference.attribute.definition.name);
    end.is_some_and(|end| {
        end.ways.iter().any(|way| system[reference.target].is_a(system.near_end(way.back()).entity_type))
    })
}

fn of_reference(system: &TypeSystem, reference: &Reference, inverse: Option<&Reference>) -> LinkType {
    let near = reference.end();
    let name = format!("{}.{}", system[near.entity_type].name(), near.name);
    let unnamed = || LinkEnd { entity_type: reference.target, name: name.clone(), many: true };
    let far = inverse.map_or_else(unnamed, |inverse| LinkEnd { entity_type: reference.target, ..inverse.end() });
    let far_owns = inverse.is_some_and(|inverse| inverse.attribute.definition.owned);
    LinkType {
        id: reference.link_type,
        relationship: None,
        ordered: if near.many { Side::One } else { Side::Two },
        owner: if reference.attribute.definition.owned { Some(Side::One) } else { far_owns.then_some(Side::Two) },
        propagation: Propagation::None,
        ends: [near, far],
        name,
    }
}

fn add_link_type(system: &mut TypeSystem, link_type: LinkType) {
    for side in Side::BOTH {
        add_way(system, link_type.end(side), Way { link_type: link_type.id, side });
    }
    system.link_types.insert(link_type.id, link_type);
}

fn add_way(system: &mut TypeSystem, at: &LinkEnd, way: Way) {
    update_end(system, at, |end| {
        if !end.ways.contains(&way) {
            end.ways.push(way);
        }
    });
}

fn update_end(system: &mut TypeSystem, at: &LinkEnd, update: impl Fn(&mut End)) {
    for member in system[at.entity_type].family.clone() {
        system.types.entry(member).and_modify(|member| {
            update(
                member.ends.entry(at.name.clone()).or_insert_with(|| End { name: at.name.clone(), ..End::default() }),
            );
        });
    }
}
