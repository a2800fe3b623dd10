//! The options of Atlas's import, and its two ways of changing entities as they come.

use std::collections::BTreeMap;

use gazetteer_model::Fault;
use gazetteer_model::types::{Category, TypeDefinition, TypeSystem};

use super::steps::{Step, is_a, unknown};
use super::transformers::Transformer;
use super::{AtlasEntity, parse};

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
