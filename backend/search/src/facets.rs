//! Counts hits by their properties.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use gazetteer_graph::{Assignment, Setting};
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, SUBDOMAINS, TERM};
use gazetteer_model::{Aspect, EntityKey, Result, TypeId};
use roaring::{MultiOps, RoaringBitmap};

use crate::Finder;
use crate::key_set::{gathered, keys};
use crate::values::{Address, Field, Kind, Scan};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum FacetField {
    Role,
    Type,
    Classification,
    Term,
    Owner,
    Domain,
    Layer,
    System,
    Lifecycle,
    Label,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum FacetKey {
    Text(String),
    Entity(EntityKey),
}

#[derive(Debug)]
pub struct Facet {
    pub field: FacetField,
    /// Greatest count first.
    pub values: Vec<(FacetKey, u64)>,
    /// With those that were left out.
    pub value_count: usize,
}

/// The `first` greatest sums, and how many there are.
fn ranked<K: Ord>(counts: impl IntoIterator<Item = (K, u64)>, first: usize) -> (Vec<(K, u64)>, usize) {
    let mut sums = BTreeMap::<K, u64>::new();
    counts
        .into_iter()
        .filter(|(_, count)| *count > 0)
        .for_each(|(value, count)| *sums.entry(value).or_default() += count);
    let (all, mut ranked) = (sums.len(), Vec::from_iter(sums));
    ranked.sort_by_key(|(_, count)| Reverse(*count));
    ranked.truncate(first);
    (ranked, all)
}

impl Finder<'_> {
    pub fn facets(&self, hits: &RoaringBitmap, fields: &[FacetField], first: usize) -> Result<Vec<Facet>> {
        let (snapshot, graph) = (self.snapshot, &self.snapshot.graph);
        let settings = std::cell::LazyCell::new(|| self.placement.count(hits));
        let by_setting = |groups: &dyn Fn(&Setting) -> Vec<EntityKey>| {
            let each = settings
                .iter()
                .flat_map(|(setting, count)| groups(setting).into_iter().map(|key| (FacetKey::Entity(key), *count)));
            ranked(each, first)
        };
        let by_type =
            || graph.by_type().iter().map(|(id, members)| (&snapshot.types[*id], members.intersection_len(hits)));
        let count = |field: &FacetField| {
            let (values, value_count) = match field {
                FacetField::Role => ranked(
                    by_type().filter_map(|(found, count)| {
                        Some((FacetKey::Text(found.presentation.role?.to_string()), count))
                    }),
                    first,
                ),
                FacetField::Type => {
                    ranked(by_type().map(|(found, count)| (FacetKey::Text(found.name().into()), count)), first)
                }
                FacetField::Classification => ranked(self.count_tags(hits), first),
                FacetField::Term => {
                    let holders = |term| {
                        graph
                            .edges_along(term, ASSIGNED_ENTITIES)
                            .iter()
                            .filter(|edge| edge.live && hits.contains(edge.other.0))
                    };
                    let terms = snapshot.live_instances(TERM);
                    ranked(keys(&terms).map(|term| (FacetKey::Entity(term), holders(term).count() as u64)), first)
                }
                FacetField::Owner => by_setting(&|setting| setting.assigned(Assignment::Owners).to_vec()),
                FacetField::Layer => by_setting(&|setting| setting.assigned(Assignment::Layer).to_vec()),
                FacetField::Domain => by_setting(&|setting| {
                    snapshot.all_along(setting.assigned(Assignment::Domain).to_vec(), SUBDOMAINS.back())
                }),
                FacetField::System => {
                    by_setting(&|setting| Vec::from_iter(setting.system.filter(|system| graph.is_live(*system))))
                }
                FacetField::Lifecycle => {
                    let states = self.by_lifecycle(hits)?.into_iter();
                    ranked(
                        states.filter_map(|(state, holders)| Some((FacetKey::Text(state?.into()), holders.len()))),
                        first,
                    )
                }
                FacetField::Label => self.count_labels(hits, first)?,
            };
            Ok(Facet { field: *field, values, value_count })
        };
        fields.iter().map(count).collect()
    }

    /// A tag counts for its supertypes too.
    fn count_tags(&self, hits: &RoaringBitmap) -> Vec<(FacetKey, u64)> {
        let (types, holders) = (&self.snapshot.types, self.snapshot.graph.tags().holders());
        let held: BTreeSet<TypeId> = holders.iter().flat_map(|(id, _)| types[*id].lineage.iter().copied()).collect();
        let count = |tag: &TypeId| match &types[*tag].family[..] {
            [only] => holders.get(only).intersection_len(hits),
            family => family.iter().map(|member| holders.get(member) & hits).union().len(),
        };
        held.iter().map(|tag| (FacetKey::Text(types[*tag].name().into()), count(tag))).collect()
    }

    /// The index has labels folded, so each is spelled as its oldest holder has it.
    fn count_labels(&self, hits: &RoaringBitmap, first: usize) -> Result<(Vec<(FacetKey, u64)>, usize)> {
        let field = Field::new(Address::LABELS, Kind::Text);
        let labelled = hits & self.snapshot.graph.with_aspect().get(&Aspect::LABELS.to_owned());
        let mut holders = BTreeMap::<Vec<u8>, RoaringBitmap>::new();
        self.each_value(&field, &labelled, &Scan::all(), &mut |label, found| {
            holders.entry(label.place().to_vec()).or_default().extend(found.iter().map(|key| key.0));
            ControlFlow::Continue(())
        })?;
        let (best, all) = ranked(holders.iter().map(|(label, found)| (label, found.len())), first);
        let mut spellings = BTreeMap::new();
        self.each_record(
            &gathered(best.iter().filter_map(|(label, _)| holders[*label].min().map(EntityKey))),
            |record| {
                for label in field.in_record(&self.snapshot.types, &record) {
                    let place = label.encoded.place().to_vec();
                    if holders.get(&place).and_then(RoaringBitmap::min) == Some(record.entity.key.0) {
                        spellings.insert(place, label.shown.as_str().unwrap_or_default().to_owned());
                    }
                }
            },
        )?;
        Ok((
            best.into_iter()
                .filter_map(|(label, count)| Some((FacetKey::Text(spellings.remove(label)?), count)))
                .collect(),
            all,
        ))
    }
}
