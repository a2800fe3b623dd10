//! Mended flows against a plain walk, on graphs too large to drive through the API.

use std::collections::BTreeMap;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{DATA_SET, OUTPUTS};
use gazetteer_model::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use roaring::RoaringBitmap;

const TAG: TypeId = TypeId::FIRST_CUSTOM;

struct Plain {
    snapshot: Snapshot,
    before: Snapshot,
    links: BTreeMap<(u32, u32), (LinkKey, bool)>,
    sources: RoaringBitmap,
}

impl Plain {
    fn new(size: u32) -> Self {
        let (snapshot, before) = (Snapshot::empty(), Snapshot::empty());
        let mut plain = Self { snapshot, before, links: BTreeMap::new(), sources: RoaringBitmap::new() };
        (0..size).for_each(|key| plain.set_status(key, Status::Active));
        plain
    }

    fn set_status(&mut self, key: u32, status: Status) {
        self.snapshot
            .graph
            .set_kind(EntityKey(key), Some(Kind { type_id: DATA_SET, status, carrying: false, is_merged: false }));
    }

    fn set_link(&mut self, from: u32, to: u32, live: bool) {
        let next = LinkKey(self.links.len() as u32);
        let (key, _) = *self.links.entry((from, to)).and_modify(|link| link.1 = live).or_insert((next, live));
        let link = Link {
            key,
            guid: Guid::nil(),
            link_type: OUTPUTS.link_type,
            from: EntityKey(from),
            to: EntityKey(to),
            order: 0,
            status: if live { Status::Active } else { Status::Deleted },
            propagation: None,
            blocks: Vec::new(),
            values: Values::new(),
            stamps: Stamps::new("", 0),
            provenance: Provenance::new(&Origin::People),
        };
        self.snapshot.graph.put_link(&link, &self.before.types);
    }

    fn set_source(&mut self, key: u32, tagged: bool) {
        let status = if tagged { Status::Active } else { Status::Deleted };
        let (options, provenance) =
            (TagOptions { propagate: true, ..TagOptions::default() }, Provenance::new(&Origin::People));
        self.snapshot.graph.tags_mut().put(&Tag {
            entity: EntityKey(key),
            type_id: TAG,
            status,
            values: Values::new(),
            options,
            provenance,
        });
        _ = if tagged { self.sources.insert(key) } else { self.sources.remove(key) };
    }

    /// Returns the number of holders.
    #[track_caller]
    fn settle_and_compare(&mut self) -> u64 {
        self.snapshot.settle(&self.before);
        self.before = self.snapshot.clone();
        let live = self.snapshot.graph.live();
        let (mut reached, mut waiting) = (self.sources.clone(), Vec::from_iter(&self.sources & live));
        while let Some(from) = waiting.pop() {
            let onward =
                self.links.range((from, 0)..(from + 1, 0)).filter(|(_, (_, open))| *open).map(|((_, to), _)| *to);
            waiting.extend(onward.filter(|to| live.contains(*to) && reached.insert(*to)));
        }
        assert!(*self.snapshot.graph.tags().holders().get(&TAG) == reached);
        reached.len()
    }
}

#[test]
fn batches_of_random_changes_are_mended_exactly() {
    for seed in 0..40 {
        let (mut random, mut plain) = (StdRng::seed_from_u64(seed), Plain::new(40));
        for _ in 0..300 {
            for _ in 0..random.random_range(1..6) {
                let key = random.random_range(0..40);
                match random.random_range(0..10) {
                    0 => plain.set_source(key, random.random_bool(0.08)),
                    1 => plain.set_status(key, if random.random_bool(0.1) { Status::Deleted } else { Status::Active }),
                    _ => plain.set_link(key, (key + 37 + random.random_range(0..7)) % 40, random.random_bool(0.35)),
                }
            }
            plain.settle_and_compare();
        }
    }
}

#[test]
fn a_cycle_too_large_to_mend_is_worked_out_again() {
    const RING: u32 = 50_000;
    let mut plain = Plain::new(RING + 2);
    (0..RING).for_each(|key| plain.set_link(key, (key + 1) % RING, true));
    for source in [RING, RING + 1] {
        plain.set_source(source, true);
    }
    plain.set_link(RING, 0, true);
    plain.set_link(RING + 1, 1, true);
    assert_eq!(plain.settle_and_compare(), u64::from(RING) + 2);
    plain.set_link(RING, 0, false);
    assert_eq!(plain.settle_and_compare(), u64::from(RING) + 2);
    plain.set_source(RING + 1, false);
    assert_eq!(plain.settle_and_compare(), 1);
}
