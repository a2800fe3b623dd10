//! The steps that resolve definitions: supertypes, attributes, and the types that a classification is for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::system::{invalid, located, unknown_type};
use super::{
    Attribute, AttributeDefinition, Cardinality, Category, DataType, Definitions, Type, TypeDefinition, TypeSystem,
};
use crate::value::Checker;
use crate::{ErrorCode, Fault, Result, TypeId, limits, say};

/// Each type's own attributes, by their place in its definition. One whose type is faulty is absent.
pub(super) type Declared = FxHashMap<TypeId, BTreeMap<usize, Arc<Attribute>>>;

pub(super) struct Resolver<'a> {
    pub definitions: &'a Definitions,
    pub by_name: BTreeMap<String, TypeId>,
    pub faults: Vec<Fault>,
}

/// Whether the attribute's values are links rather than part of its holder's row.
pub(super) fn is_link(attribute: &Attribute, holder: Category) -> bool {
    holder == Category::Entity && !attribute.definition.soft && attribute.data_type.referred_type().is_some()
}

impl Resolver<'_> {
    fn find(&self, name: &str) -> Result<(TypeId, Category), Fault> {
        use strum::VariantNames;
        let known = self.by_name.keys().map(String::as_str).chain(super::Primitive::VARIANTS.iter().copied());
        let id = *self.by_name.get(name).ok_or_else(|| unknown_type(name, known))?;
        Ok((id, self.definitions[&id].category))
    }

    /// The type `name`, to which `holder` refers. Records a fault unless it is of that category.
    pub fn expect(&mut self, name: &str, category: Category, holder: &str, member: Option<&str>) -> Option<TypeId> {
        let fault = match self.find(name) {
            Ok((id, found)) if found == category => return Some(id),
            Ok((_, found)) => Fault::new(
                ErrorCode::InvalidDefinition,
                say!("{name} is of the category {found}, and {category} is needed here"),
            ),
            Err(fault) => fault,
        };
        self.faults.push(located(fault, holder, member));
        None
    }

    pub fn place_in_hierarchy(&mut self, system: &mut TypeSystem) {
        let mut parents = FxHashMap::<TypeId, Vec<TypeId>>::default();
        for (id, definition) in self.definitions {
            let named = definition.super_types.iter();
            let found = named.filter_map(|parent| self.expect(parent, definition.category, &definition.name, None));
            parents.insert(*id, found.collect());
        }
        for (id, definition) in self.definitions {
            let lineage = self.walk_up(*id, &parents);
            let resolved = Type {
                id: *id,
                definition: definition.clone(),
                lineage,
                family: vec![*id],
                attributes: IndexMap::new(),
                unique: Vec::new(),
                ends: IndexMap::new(),
                presentation: Default::default(),
                allowed_on: None,
            };
            system.types.insert(*id, resolved);
        }
        for id in self.definitions.keys() {
            for ancestor in system[*id].lineage.clone().into_iter().skip(1) {
                system.types.entry(ancestor).and_modify(|ancestor| ancestor.family.push(*id));
            }
        }
    }

    fn walk_up(&mut self, id: TypeId, parents: &FxHashMap<TypeId, Vec<TypeId>>) -> Vec<TypeId> {
        let name = &self.definitions[&id].name;
        let mut lineage = vec![id];
        let mut next = 0;
        while let Some(&current) = lineage.get(next) {
            next += 1;
            for parent in &parents[&current] {
                if *parent == id {
                    let through = &self.definitions[&current].name;
                    let message = say!("it is its own supertype, through {through}; break the cycle");
                    self.faults.push(invalid(name, None, message));
                } else if !lineage.contains(parent) {
                    lineage.push(*parent);
                }
            }
            if lineage.len() > limits::ANCESTORS_PER_TYPE + 1 {
                let fault =
                    Fault::over_limit(say!("its number of supertypes"), lineage.len() - 1, limits::ANCESTORS_PER_TYPE);
                self.faults.push(located(fault, name, None));
                return vec![id];
            }
        }
        lineage
    }

    pub fn declare_attributes(&mut self, system: &TypeSystem) -> Declared {
        let mut declared = Declared::default();
        for (id, holder) in self.definitions {
            let own = declared.entry(*id).or_default();
            for (index, definition) in holder.attributes.iter().enumerate() {
                match self.declare(system, *id, holder, definition) {
                    Ok(attribute) => drop(own.insert(index, Arc::new(attribute))),
                    Err(fault) => self.faults.push(located(fault, &holder.name, Some(&definition.name))),
                }
                for name in &definition.entity_types {
                    self.expect(name, Category::Entity, &holder.name, Some(&definition.name));
                }
            }
        }
        declared
    }

    fn declare(
        &self,
        system: &TypeSystem,
        declared_by: TypeId,
        holder: &TypeDefinition,
        definition: &AttributeDefinition,
    ) -> Result<Attribute, Fault> {
        let data_type = DataType::parse(&definition.type_name, &|name| self.find(name))?;
        let mut attribute = Attribute { definition: definition.clone(), data_type, declared_by, default: None };
        let data_type = &attribute.data_type;
        let is_array = matches!(data_type, DataType::Array(_));
        let is_scalar = matches!(data_type, DataType::Primitive(_) | DataType::Enum(_));
        let is_nested = matches!(data_type.leaf(), DataType::Struct(_) | DataType::Reference(_));
        let rules = [
            (definition.cardinality != Cardinality::Single && !is_array, say!("only an array is a LIST or a SET")),
            (definition.unique && !is_scalar, say!("only a primitive or an enum can be unique")),
            (definition.default.is_some() && !is_scalar, say!("only a primitive or an enum has a default")),
            (
                (definition.owned || definition.inverse.is_some())
                    && !matches!(data_type.leaf(), DataType::Reference(_)),
                say!("only a reference to entities can own them or have an inverse"),
            ),
            (
                holder.category == Category::BusinessMetadata && is_nested,
                say!("business metadata holds primitives and enums, or arrays and maps of them"),
            ),
        ];
        if let Some((_, rule)) = rules.iter().find(|(broken, _)| *broken) {
            return Err(Fault::new(ErrorCode::InvalidDefinition, say!("{rule}, and this is {}", definition.type_name)));
        }
        if let Some(text) = &definition.default {
            let checked = Checker::new(system).value(&attribute, Value::String(text.clone()));
            attribute.default = Some(checked.map_err(|fault| fault.about(say!("its default")))?);
        }
        Ok(attribute)
    }

    pub fn inherit_attributes(&mut self, system: &mut TypeSystem, declared: &Declared) {
        for (id, definition) in self.definitions {
            let mut all = IndexMap::<String, Arc<Attribute>>::new();
            for attribute in system[*id].lineage.iter().rev().flat_map(|ancestor| declared[ancestor].values()) {
                let name = &attribute.definition.name;
                let Some(other) = all.insert(name.clone(), attribute.clone()) else { continue };
                let both = [other.declared_by, attribute.declared_by];
                // A clash that a supertype has already is reported there.
                let mut ancestors = system[*id].lineage[1..].iter().map(|ancestor| &system[*ancestor]);
                if both[0] != both[1] && !ancestors.any(|above| both.iter().all(|one| above.is_a(*one))) {
                    let [first, second] = both.map(|one| system[one].name());
                    let message = say!("both {first} and {second} declare it; rename one");
                    self.faults.push(invalid(&definition.name, Some(name), message));
                }
            }
            all.retain(|_, attribute| !is_link(attribute, definition.category));
            let unique = all.values().filter(|attribute| attribute.definition.unique);
            let unique = unique.map(|attribute| attribute.definition.name.clone()).collect();
            system.types.entry(*id).and_modify(|resolved| (resolved.attributes, resolved.unique) = (all, unique));
        }
    }

    pub fn restrict_classifications(&mut self, system: &mut TypeSystem) {
        let mut own = BTreeMap::<TypeId, BTreeSet<TypeId>>::new();
        for (id, definition) in self.definitions.iter().filter(|(_, found)| !found.entity_types.is_empty()) {
            let named = definition.entity_types.iter();
            let found = named.filter_map(|name| self.expect(name, Category::Entity, &definition.name, None));
            own.insert(*id, found.flat_map(|allowed| system[allowed].family.clone()).collect());
        }
        let common = |types: &[TypeId]| types.iter().filter_map(|id| own.get(id).cloned()).reduce(|a, b| &a & &b);
        for (id, definition) in self.definitions.iter().filter(|(_, found)| found.category == Category::Classification)
        {
            let lineage = &system[*id].lineage;
            if let Some(inherited) = common(&lineage[1..]) {
                let named = definition.entity_types.iter().filter_map(|name| system.by_name(name));
                for wider in named.filter(|named| !inherited.contains(&named.id)) {
                    let message = say!("its supertypes do not allow {}; a subtype may only narrow them", wider.name());
                    self.faults.push(invalid(&definition.name, None, message));
                }
                if inherited.is_empty() && definition.entity_types.is_empty() {
                    self.faults.push(invalid(
                        &definition.name,
                        None,
                        say!("its supertypes have no entity type in common"),
                    ));
                }
            }
            let allowed = common(lineage).map(Vec::from_iter);
            system.types.entry(*id).and_modify(|resolved| resolved.allowed_on = allowed);
        }
    }
}
