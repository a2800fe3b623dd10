//! A rehearsed batch sees none of the others, so the links between batches are checked here.

use std::collections::HashMap;

use gazetteer_catalog::Written;
use gazetteer_model::types::TypeSystem;
use gazetteer_model::{EntityRef, ErrorCode, Fault, Guid, Identity, TypeId, say};

use super::chunks::Item;
use crate::Report;

pub(super) fn left_out() -> String {
    say!("a link was left out, because its other end is in neither the file nor the catalog").into()
}

struct FarLink {
    place: String,
    holder: TypeId,
    end: String,
    target: Guid,
}

#[derive(Default)]
pub(super) struct FarLinks {
    types: HashMap<Guid, TypeId>,
    /// Those that are not known to be good.
    doubtful: Vec<FarLink>,
}

impl FarLinks {
    pub fn note(&mut self, types: &TypeSystem, item: &Item, written: &Written) {
        let Identity::Upsert { type_name, .. } = &item.write.identity else { return };
        let Some(holder) = types.by_name(type_name).map(|found| found.id) else { return };
        self.types.insert(item.guid, holder);
        for (end, target) in &written.skipped {
            let EntityRef::Id(target) = *target else { continue };
            let link = FarLink { place: item.place.clone(), holder, end: item.write.ends[*end].name.clone(), target };
            self.doubtful.extend((!self.fits(types, &link)).then_some(link));
        }
    }

    fn fits(&self, types: &TypeSystem, link: &FarLink) -> bool {
        let mut ways = types[link.holder].ends.get(&link.end).into_iter().flat_map(|end| &end.ways);
        self.types
            .get(&link.target)
            .is_some_and(|far| ways.any(|way| types[*far].is_a(types.near_end(way.back()).entity_type)))
    }

    pub fn report(&self, types: &TypeSystem, report: &mut Report) {
        for link in self.doubtful.iter().filter(|link| !self.fits(types, link)) {
            match self.types.get(&link.target) {
                Some(far) => {
                    let message = say!("{} cannot lead to an entity of the type {}", link.end, types[*far].name());
                    report.reject(&link.place, [Fault::new(ErrorCode::InvalidValue, message)]);
                }
                None => report.warn(left_out()),
            }
        }
    }
}
