//! Turns the names that policies mask into the values that each entity keeps under them.

use gazetteer_graph::{Masked, Masks, Snapshot};
use gazetteer_model::types::well_known::{GENERIC_TABLE, OUTPUTS};
use gazetteer_model::types::{Category, Presentation, Role, TypeSystem};
use gazetteer_model::{Aspect, Policy};
use roaring::{MultiOps, RoaringBitmap};

use crate::select::{Selector, keys};

/// The business metadata and its attribute, if the name is of the form `Group.attribute`.
pub(crate) fn in_group<'n>(types: &TypeSystem, name: &'n str) -> Option<(&'n str, &'n str)> {
    name.split_once('.')
        .filter(|(group, _)| types.by_name(group).is_some_and(|found| found.category() == Category::BusinessMetadata))
}

impl Selector<'_> {
    pub fn mask(&self, masks: &mut Masks, name: &str, entities: &RoaringBitmap) {
        match (name, in_group(&self.snapshot.types, name)) {
            (Policy::CODE, _) => self.mask_code(masks, entities),
            (Policy::DESCRIPTION, _) => {
                mask_shown(self.snapshot, masks, entities, |shown| shown.description.clone());
                masks.add(Masked::Aspect(Aspect::DESCRIPTIONS.into(), None), entities.clone());
            }
            (Policy::STATISTICS, _) => masks.add(Masked::Statistics, entities.clone()),
            (Aspect::PROPERTIES, _) => masks.add(Masked::Aspect(name.into(), None), entities.clone()),
            (_, Some((group, attribute))) => {
                masks.add(Masked::Aspect(group.into(), Some(attribute.into())), entities.clone())
            }
            _ => {
                masks.add(Masked::Attribute(name.into()), entities.clone());
                let by_type = self.snapshot.graph.by_type().iter();
                let holding_code = by_type
                    .filter(|(id, _)| self.snapshot.types[**id].presentation.code.iter().any(|code| code == name));
                self.mask_code(masks, &holding_code.map(|(_, members)| members & entities).union());
            }
        }
    }

    /// A view's SQL is also that of the job that fills it.
    fn mask_code(&self, masks: &mut Masks, entities: &RoaringBitmap) {
        mask_shown(
            self.snapshot,
            masks,
            &self.with_contents(self.linked(keys(entities), OUTPUTS.back()) | entities),
            all_code,
        );
    }

    /// SQL names what it reads and writes, and a foreign key what it refers to, so both are masked around what is hidden.
    pub fn mask_what_names(&self, masks: &mut Masks, hidden: &RoaringBitmap) {
        let columns = self.snapshot.with_role(|role| role == Role::Column) & hidden;
        let tables = (self.with_containers(columns) | hidden) & self.snapshot.with_role(Role::holds_data);
        let mut jobs = self.jobs_touching(&(&tables | hidden));
        // A column's job may read what its whole job does not list, as through one of dbt's ephemeral models.
        jobs |= self.with_containers(jobs.clone()) & self.snapshot.with_role(|role| role == Role::Job);
        let shown = (self.linked(keys(&jobs), OUTPUTS) | &tables | jobs) - hidden;
        let details = self.with_contents(shown.clone())
            & self.snapshot.with_role(|role| matches!(role, Role::Detail | Role::Run));
        mask_shown(self.snapshot, masks, &(shown | details), all_code);
        let generic = self.snapshot.instances(&self.snapshot.types[GENERIC_TABLE]);
        masks.add(Masked::Attribute("foreignKeys".into()), (self.tables_beside(tables & &generic) & generic) - hidden);
    }
}

fn all_code(shown: &Presentation) -> Vec<String> {
    [&shown.code[..], &shown.code_copies].concat()
}

fn mask_shown(
    snapshot: &Snapshot,
    masks: &mut Masks,
    entities: &RoaringBitmap,
    attributes: fn(&Presentation) -> Vec<String>,
) {
    for (id, members) in snapshot.graph.by_type().iter() {
        for name in attributes(&snapshot.types[*id].presentation) {
            masks.add(Masked::Attribute(name), members & entities);
        }
    }
}
