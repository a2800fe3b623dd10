//! Makes one entity of two. The duplicate is deleted, so that its past stays readable, and the original takes its
//! values, tags, aspects and links, each with its origin.

use gazetteer_model::systems::{KNOWN_AS, SystemFacts};
use gazetteer_model::types::{Side, Type, Way};
use gazetteer_model::{
    Aspect, Effect, Entity, EntityKey, EntityWrite, Error, Guid, Identity, Link, Merge, Name, Origin, QUALIFIED_NAME,
    Result, Status, Tag, Values, WriteMode, limits, value,
};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::pairing::{Pair, Pairing, Place};
use super::tags::with_options;
use crate::{Outcome, Written};

/// The values that mean the same on the new type, under its names for them. Unique ones are not a matter of origins.
fn translated(values: &Values, old: &Type, new: &Type) -> Values {
    let (was, is) = (&old.presentation, &new.presentation);
    let counterpart = |name: &String| {
        let declarer = |holder: &Type| Some(holder.attributes.get(name)?.declared_by);
        if declarer(old) == declarer(new) {
            return Some(name.clone());
        }
        let lists = [(&was.data_type, &is.data_type), (&was.code, &is.code)];
        lists.into_iter().find(|(old, _)| old.contains(name))?.1.first().cloned()
    };
    let plain = values.iter().filter(|(name, _)| !old.unique.contains(name));
    plain.filter_map(|(name, value)| Some((counterpart(name)?, value.clone()))).collect()
}

impl Draft<'_, '_> {
    pub async fn merge(&mut self, merge: Merge) -> Result<()> {
        let mut keys = Vec::new();
        for (field, subject) in [("duplicate", merge.duplicate), ("original", merge.original)] {
            let named = |error: Error| error.of_only_item(field, field);
            keys.push(self.find_subjects(&[subject]).await.map_err(named)?[0].1);
        }
        let pairing = self.pair(keys[0], keys[1]).await?;
        let guid = self.entity(keys[1]).guid;
        self.written.push(Written { key: keys[1], guid, outcome: Outcome::Unchanged, skipped: Vec::new() });
        self.join(pairing).await
    }

    /// What one of the unique values led to by a merge, before that was deleted.
    pub fn deleted_survivor(&self, of_type: &Type, unique: &Values) -> Option<EntityKey> {
        if self.next.graph.merged().is_empty() {
            return None;
        }
        unique.iter().map(|(attribute, value)| Name::unique(attribute, value)).find_map(|name| {
            Some(self.planner.known.survivors(&self.next, &name).find(|found| found.type_id == of_type.id)?.key)
        })
    }

    /// A source that still calls the original by its duplicate's name neither renames nor moves it.
    pub fn keep_in_place(&self, key: EntityKey, write: &mut EntityWrite) {
        let (entity, sent) = (self.entity(key), write.values.get(QUALIFIED_NAME));
        let is_another = |sent: &&_| entity.values.get(QUALIFIED_NAME) != Some(sent);
        let Some(name) = sent.filter(is_another).map(|sent| Name::unique(QUALIFIED_NAME, sent)) else { return };
        let mut survivors = self.planner.known.survivors(&self.next, &name);
        let is_a_rename = self.origin == Origin::People && matches!(write.identity, Identity::Existing(_));
        if !is_a_rename && survivors.any(|survivor| survivor.key == key) {
            let of_type = &self.next.types[entity.type_id];
            let leads_up = |way: &Way| of_type.presentation.parent.contains(way);
            write.values.retain(|name, _| name != QUALIFIED_NAME && name != "name");
            write.ends.retain(|end| of_type.ends.get(&end.name).is_none_or(|end| !end.ways.iter().any(leads_up)));
        }
    }

    pub async fn join(&mut self, Pairing { pairs, heirs }: Pairing) -> Result<()> {
        let originals = FxHashMap::from_iter(pairs.iter().map(|pair| (pair.from, pair.into)));
        let duplicates = Vec::from_iter(pairs.iter().map(|pair| pair.from));
        let all = Vec::from_iter(pairs.iter().flat_map(|pair| [pair.from, pair.into]));
        self.read_marks(&all, &all).await?;
        let edges = duplicates.iter().flat_map(|key| self.next.graph.edges(*key));
        self.read_links(edges.map(|edge| edge.link).collect()).await?;
        // A GUID never leads further than one step.
        for key in self.planner.known.read_merged_into(&self.planner.rows, &duplicates).await? {
            let earlier = Entity::clone(self.entity(key));
            self.save(Entity { merged_into: earlier.merged_into.map(|old| originals[&old]), ..earlier });
        }
        let mut heirs = heirs.into_iter().peekable();
        for &pair in &pairs {
            if let Some(heir) = heirs.next_if(|heir| heir.key == pair.into) {
                self.take_entity_key()?;
                self.make_heir(Entity::clone(&heir), pair.from);
            }
            self.join_rows(pair);
            self.join_tags(pair);
            self.join_aspects(pair);
        }
        // Only now, so that no duplicate stands in its original's way at an end that takes one entity.
        for &pair in &pairs {
            self.join_links(pair, &originals).await?;
        }
        for pair in pairs {
            self.inherit_blocks(pair.from, pair.into).await?;
        }
        // Or whoever was allowed something in a duplicate would have it in all of the original.
        self.extend_policies(&originals, |policy| policy.effect != Effect::Allow);
        Ok(())
    }

    fn make_heir(&mut self, mut heir: Entity, duplicate: EntityKey) {
        let (duplicate, types) = (self.entity(duplicate), &self.next.types);
        let (old, new) = (&types[duplicate.type_id], &types[heir.type_id]);
        heir.values.extend(translated(&duplicate.values, old, new));
        heir.provenance.said.iter_mut().for_each(|said| said.values = translated(&said.values, old, new));
        heir.shell |= value::missing(new, &heir.values).next().is_some();
        self.save(heir);
    }

    fn join_rows(&mut self, Pair { from, into, place }: Pair) {
        let [mut duplicate, mut original] = [from, into].map(|key| Entity::clone(self.entity(key)));
        let (old, new) = (&self.next.types[duplicate.type_id], &self.next.types[original.type_id]);
        if !matches!(place, Place::Folded) {
            let mut said = duplicate.provenance.statements(&duplicate.values);
            for statement in &mut said {
                statement.values = translated(&statement.values, old, new);
                // A source's spelling is how it finds the entity again. People's would rename it.
                statement.values.retain(|name, _| name != "name" || statement.origin != Origin::People);
            }
            let unique = Values::from_iter(new.unique.iter().filter_map(|name| original.values.remove_entry(name)));
            original.provenance.absorb(&mut original.values, said);
            if new.attributes.contains_key(KNOWN_AS) {
                join_known_names(&duplicate, &mut original);
            }
            original.values.extend(unique);
            original.shell &= duplicate.shell || value::missing(new, &original.values).next().is_some();
        }
        original.aliases.append(&mut duplicate.aliases);
        original.aliases.truncate(limits::ALIASES_PER_ENTITY);
        self.save(Entity { deleted_at: Some(self.next.position), merged_into: Some(into), ..duplicate });
        self.save(original);
    }

    /// The duplicate keeps none, or one that outlives a delete would spread from where nobody can take it off.
    fn join_tags(&mut self, Pair { from, into, .. }: Pair) {
        for theirs in self.planner.tags.of(from) {
            let mut theirs = Tag { entity: into, ..Tag::clone(&theirs) };
            let type_id = theirs.type_id;
            let is_peoples = theirs.provenance.is_stated_by(&Origin::People);
            let own = self.planner.tags.get(into, &type_id).filter(|own| own.status == Status::Active || !is_peoples);
            match own.map(|own| Tag::clone(own)) {
                Some(mut own) => {
                    let said = with_options(&mut theirs, |provenance, values| provenance.statements(values));
                    with_options(&mut own, |provenance, values| provenance.absorb(values, said));
                    self.save_tag(own);
                }
                None => self.save_tag(theirs),
            }
            self.next.graph.tags_mut().remove(from, type_id);
            self.planner.tags.set(from, type_id, None);
        }
    }

    fn join_aspects(&mut self, Pair { from, into, .. }: Pair) {
        for theirs in self.planner.aspects.of(from) {
            let Some(own) = self.planner.aspects.get(into, &theirs.name) else {
                self.save_aspect(Aspect { entity: into, version: 1, ..Aspect::clone(&theirs) });
                continue;
            };
            let mut joined = Aspect::clone(own);
            joined.provenance.absorb(&mut joined.values, theirs.provenance.statements(&theirs.values));
            joined.version += u32::from(joined.values != own.values);
            self.save_aspect(joined);
        }
    }

    /// The links that hold the duplicate stay, as with all that is deleted. Its others end.
    async fn join_links(&mut self, pair: Pair, originals: &FxHashMap<EntityKey, EntityKey>) -> Result<()> {
        if let Place::Within { link, holder, way } = pair.place {
            let link = Link { order: Link::UNPLACED, ..self.link(link).await? };
            self.copy_link(link, holder, way, pair.into).await?;
        }
        for edge in self.next.graph.edges(pair.from).to_vec() {
            let leads_up = |key, way| self.next.type_of(key).is_some_and(|own| own.presentation.parent.contains(&way));
            if leads_up(pair.from, edge.way()) || leads_up(edge.other, edge.way().back()) {
                continue;
            }
            let (link, far) = (self.link(edge.link).await?, originals.get(&edge.other).copied().unwrap_or(edge.other));
            let fits = |key, way| self.next.is_a(key, self.next.types.near_end(way).entity_type);
            let is_between_twins = far == pair.into && edge.other != pair.from;
            let is_of_use = (edge.live || link.provenance.is_denied()) && !is_between_twins;
            if is_of_use && fits(pair.into, edge.way()) && fits(far, edge.way().back()) {
                self.copy_link(link, pair.into, edge.way(), far).await?;
            }
            self.displace(pair.from, edge.link).await?;
        }
        Ok(())
    }

    async fn copy_link(&mut self, theirs: Link, holder: EntityKey, way: Way, other: EntityKey) -> Result<()> {
        let own = match self.next.graph.edge_between(holder, way, other) {
            Some(edge) => Some(self.link(edge.link).await?),
            None => None,
        };
        let link = match own {
            Some(mut own) if own.status == Status::Active || own.provenance.is_denied() => {
                let values = if own.link_type == theirs.link_type { &theirs.values } else { &Values::new() };
                own.provenance.absorb(&mut own.values, theirs.provenance.statements(values));
                own
            }
            _ if !self.rivals(holder, way, other).is_empty() => return Ok(()),
            Some(own) => {
                Link { key: own.key, guid: own.guid, from: own.from, to: own.to, link_type: own.link_type, ..theirs }
            }
            None => {
                let (from, to) = if way.side == Side::One { (holder, other) } else { (other, holder) };
                let key = self.take_link_key()?;
                Link { key, guid: Guid::now_v7(), link_type: way.link_type, from, to, ..theirs }
            }
        };
        self.save_link(holder, link);
        Ok(())
    }
}

/// Feeds must find a system by all that either was known as.
fn join_known_names(duplicate: &Entity, original: &mut Entity) {
    let lists = [SystemFacts::of(original).known_as, SystemFacts::of(duplicate).known_as];
    let Some(shown) = original.values.get(KNOWN_AS) else { return };
    let origin = original.provenance.origin_of(KNOWN_AS, shown).clone();
    let all = IndexSet::<String>::from_iter(lists.concat()).into_iter().collect();
    let changes = Values::from_iter([(KNOWN_AS.to_owned(), all)]);
    original.provenance.write(&mut original.values, &origin, changes, WriteMode::Merge);
}
