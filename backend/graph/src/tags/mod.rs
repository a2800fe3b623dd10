//! Tags, and where they have spread.
//!
//! A propagated tag is a consequence of direct tags and links, not a row for each holder. Direct tags that are alike
//! in all that matters form one *flow*, which keeps a bitmap of what it reaches.

mod settle;
mod spread;
mod why;

use std::collections::BTreeSet;
use std::sync::Arc;

use gazetteer_model::{Block, EntityKey, Link, LinkKey, Status, Tag, TagOptions, TypeId, Values};
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub(crate) use self::settle::Unsettled;
pub use self::settle::{Move, Retagged, moves_between, retagged_between};
pub use self::why::{Reasons, Step, sources_of, why};
use crate::bitmaps::Bitmaps;

/// What the tags of one flow have in common.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FlowKey {
    pub tag: TypeId,
    /// As JSON, which can be hashed and saved.
    values: String,
    pub options: TagOptions,
    /// In rising order.
    blocked: Vec<LinkKey>,
}

impl FlowKey {
    pub fn values(&self) -> Values {
        serde_json::from_str(&self.values).unwrap_or_default()
    }

    /// Whether a holder sees the two as the same tag.
    pub fn looks_like(&self, other: &Self) -> bool {
        (self.tag, &self.values, &self.options.validity) == (other.tag, &other.values, &other.options.validity)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Flow {
    /// Those that have the tag directly, deleted ones too.
    tagged: Arc<RoaringBitmap>,
    /// Those of them from which it spreads.
    sources: Arc<RoaringBitmap>,
    /// The sources and all that they reach, whether or not the tag's type allows them to hold it.
    reach: Arc<RoaringBitmap>,
}

type Flows = FxHashMap<Arc<FlowKey>, Flow>;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Blocks {
    by_tag: BTreeSet<(Block, LinkKey)>,
    by_link: FxHashMap<LinkKey, Vec<Block>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tags {
    flows: Arc<FxHashMap<TypeId, Arc<Flows>>>,
    blocks: Arc<Blocks>,
    direct: Bitmaps<TypeId>,
    holders: Bitmaps<TypeId>,
    /// Whether any flow propagated when the tags were last settled. If none did, changes need not be noted.
    spreading: bool,
}

/// One flow, as an entity that holds it sees it.
#[derive(Debug, Clone)]
pub struct Held {
    pub flow: Arc<FlowKey>,
    pub direct: bool,
}

impl Tags {
    /// The entities that have a tag directly, deleted ones too, by its exact type.
    pub fn direct(&self) -> &Bitmaps<TypeId> {
        &self.direct
    }

    /// The entities that have a tag directly or by propagation, by its exact type.
    pub fn holders(&self) -> &Bitmaps<TypeId> {
        &self.holders
    }

    /// In no order.
    pub fn held_by(&self, entity: EntityKey) -> impl Iterator<Item = Held> {
        let flows =
            self.holders.keys_holding(entity).filter_map(|tag| self.flows.get(tag)).flat_map(|flows| flows.iter());
        flows.filter_map(move |(key, flow)| {
            let direct = flow.tagged.contains(entity.0);
            (direct || flow.reach.contains(entity.0)).then(|| Held { flow: key.clone(), direct })
        })
    }

    /// Each flow of exactly this tag, with those that have it directly and those that it has only reached.
    pub fn flows_of(&self, tag: TypeId) -> impl Iterator<Item = (&FlowKey, &RoaringBitmap, RoaringBitmap)> {
        let flows = self.flows.get(&tag).into_iter().flat_map(|flows| flows.iter());
        flows.map(move |(key, flow)| (&**key, &*flow.tagged, (&*flow.reach & self.holders.get(&tag)) - &*flow.tagged))
    }

    pub fn blocks_on(&self, link: LinkKey) -> &[Block] {
        self.blocks.by_link.get(&link).map_or(&[], Vec::as_slice)
    }

    /// The links on which any tag of this source is blocked.
    pub fn links_blocking(&self, source: EntityKey) -> BTreeSet<LinkKey> {
        let blocks = self.blocks.by_tag.range((Block { source, tag: TypeId(0) }, LinkKey(0))..);
        blocks.take_while(|(block, _)| block.source == source).map(|(_, link)| *link).collect()
    }

    fn flows_mut(&mut self, tag: TypeId) -> &mut Flows {
        Arc::make_mut(Arc::make_mut(&mut self.flows).entry(tag).or_default())
    }

    fn join(&mut self, entity: EntityKey, mut key: FlowKey) {
        let block = Block { source: entity, tag: key.tag };
        let blocked = self.blocks.by_tag.range((block, LinkKey(0))..=(block, LinkKey(u32::MAX)));
        key.blocked = blocked.map(|(_, link)| *link).collect();
        self.direct.set(&key.tag, entity, true);
        Arc::make_mut(&mut self.flows_mut(key.tag).entry(Arc::new(key)).or_default().tagged).insert(entity.0);
    }

    /// Takes the direct tag off, and returns the flow that it was in.
    pub fn remove(&mut self, entity: EntityKey, tag: TypeId) -> Option<Arc<FlowKey>> {
        if !self.direct.get(&tag).contains(entity.0) {
            return None;
        }
        self.direct.set(&tag, entity, false);
        let (key, flow) = self.flows_mut(tag).iter_mut().find(|(_, flow)| flow.tagged.contains(entity.0))?;
        Arc::make_mut(&mut flow.tagged).remove(entity.0);
        Some(key.clone())
    }

    pub fn put(&mut self, tag: &Tag) {
        self.remove(tag.entity, tag.type_id);
        if tag.status == Status::Active {
            let values = serde_json::to_string(&tag.values).expect("values have only text keys");
            self.join(
                tag.entity,
                FlowKey { tag: tag.type_id, values, options: tag.options.clone(), blocked: Vec::new() },
            );
        }
    }

    /// Takes all direct tags off the entities.
    pub fn clear(&mut self, entities: &RoaringBitmap) {
        let touched = self.direct.iter().filter(|(_, members)| !members.is_disjoint(entities));
        for tag in touched.map(|(tag, _)| *tag).collect::<Vec<_>>() {
            for flow in self.flows_mut(tag).values_mut().filter(|flow| !flow.tagged.is_disjoint(entities)) {
                *Arc::make_mut(&mut flow.tagged) -= entities;
            }
        }
        self.direct.remove_everywhere(entities);
    }

    /// What their tags have reached still holds them.
    pub(crate) fn hide(&mut self, hidden: &RoaringBitmap) {
        let touched = self.holders.iter().filter(|(_, holders)| !holders.is_disjoint(hidden));
        for tag in Vec::from_iter(touched.map(|(tag, _)| *tag)) {
            for flow in self.flows_mut(tag).values_mut() {
                for set in [&mut flow.tagged, &mut flow.sources, &mut flow.reach] {
                    *set = Arc::new(&**set - hidden);
                }
            }
        }
        self.direct.remove_everywhere(hidden);
        self.holders.remove_everywhere(hidden);
    }

    pub(crate) fn put_blocks_of(&mut self, link: &Link) {
        self.set_blocks(link.key, &link.blocks);
    }

    /// A tag whose blocks change moves to another flow.
    pub(crate) fn set_blocks(&mut self, link: LinkKey, new: &[Block]) {
        if self.blocks_on(link) == new {
            return;
        }
        let blocks = Arc::make_mut(&mut self.blocks);
        let old = if new.is_empty() { blocks.by_link.remove(&link) } else { blocks.by_link.insert(link, new.to_vec()) };
        for block in old.iter().flatten() {
            blocks.by_tag.remove(&(*block, link));
        }
        blocks.by_tag.extend(new.iter().map(|block| (*block, link)));
        for block in old.iter().flatten().chain(new) {
            if let Some(key) = self.remove(block.source, block.tag) {
                self.join(block.source, FlowKey::clone(&key));
            }
        }
    }
}
