//! Keeps masked values out of every answer. Rows come masked already; the index holds all, so it is asked around them.

use gazetteer_graph::{Masked, Masks, Snapshot};
use gazetteer_model::Aspect;
use roaring::{MultiOps, RoaringBitmap};

use crate::index::Fields;
use crate::values::Address;

#[derive(Default)]
pub(crate) struct Blinds {
    values: Vec<(Address, RoaringBitmap)>,
    /// One field of the index holds all of an entity's descriptions, and one all of its aspects. So where any of them
    /// is masked, none is searched by its words.
    descriptions: RoaringBitmap,
    aspects: RoaringBitmap,
}

impl Blinds {
    pub fn new(masks: &Masks, snapshot: &Snapshot) -> Self {
        let mut blinds = Self::default();
        for (masked, entities) in masks.iter() {
            match masked {
                Masked::Attribute(name) => {
                    blinds.values.push((Address::ATTRIBUTES.then(name), entities.clone()));
                    let described = snapshot
                        .graph
                        .by_type()
                        .iter()
                        .filter(|(id, _)| snapshot.types[**id].presentation.description.contains(name));
                    blinds.descriptions |= described.map(|(_, members)| members & entities).union();
                }
                Masked::Aspect(group, _) if group == Aspect::DESCRIPTIONS => blinds.descriptions |= entities,
                Masked::Aspect(group, name) => {
                    let address =
                        name.as_ref().map_or(Address::PROPERTIES, |name| Address::ASPECTS.then(group).then(name));
                    blinds.values.push((address, entities.clone()));
                    blinds.aspects |= entities & snapshot.graph.with_aspect().get(group);
                }
                Masked::Statistics => {}
            }
        }
        blinds
    }

    /// Those of `within` whose value there may be read. None if that is all of them.
    pub fn readable(&self, address: Address, within: &RoaringBitmap) -> Option<RoaringBitmap> {
        let masked =
            self.values.iter().filter(|(masked, _)| masked.overlaps(address)).map(|(_, entities)| entities).union();
        (!masked.is_disjoint(within)).then(|| within - masked)
    }

    /// The entities for which not all fields count, in groups, each with the fields that do.
    pub fn parts(&self, fields: Fields) -> Vec<(Fields, RoaringBitmap)> {
        let (Self { descriptions, aspects, .. }, blank) = (self, fields.blank);
        let mut parts = vec![
            (Fields { description: blank, ..fields }, descriptions - aspects),
            (Fields { aspect: blank, ..fields }, aspects - descriptions),
            (Fields { description: blank, aspect: blank, ..fields }, descriptions & aspects),
        ];
        parts.retain(|(_, entities)| !entities.is_empty());
        parts
    }
}
