//! Turns a set of definitions, in any order, into a type system, or finds all that is wrong with them.

use std::collections::BTreeMap;

use super::resolver::Resolver;
use super::{Definitions, TypeSystem, ends, presentation, shape};
use crate::{Error, Result};

pub(super) fn resolve(definitions: &Definitions) -> Result<TypeSystem> {
    let mut resolver = Resolver { definitions, by_name: BTreeMap::new(), faults: Vec::new() };
    for (id, definition) in definitions {
        shape::check(definition, &mut resolver.faults);
        resolver.by_name.insert(definition.name.clone(), *id);
    }
    let mut system = TypeSystem { by_name: resolver.by_name.clone(), ..TypeSystem::default() };
    resolver.place_in_hierarchy(&mut system);
    let declared = resolver.declare_attributes(&system);
    resolver.inherit_attributes(&mut system, &declared);
    ends::attach(&mut resolver, &mut system, &declared);
    resolver.restrict_classifications(&mut system);
    presentation::attach(&mut system, &mut resolver.faults);
    Error::check(resolver.faults)?;
    Ok(system)
}
