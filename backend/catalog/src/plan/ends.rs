//! Turns what writes say of their named ends into links: which are stated, in what order, and which are dropped.

use gazetteer_graph::Edge;
use gazetteer_model::types::{End, Type, TypeSystem, Way};
use gazetteer_model::{
    EndMode, EntityKey, EntityRef, ErrorCode, Fault, Identity, LinkKey, MissingTargets, Result, Target, excerpt, say,
};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::links::{Dropped, Stated};
use super::put::Placed;

/// One end of one write, with its targets found.
struct Resolved<'a> {
    placed: &'a Placed,
    end: &'a End,
    mode: EndMode,
    targets: Vec<(EntityKey, &'a Target)>,
    /// Some targets were skipped, so the list is not all there.
    partial: bool,
}

impl Draft<'_, '_> {
    pub async fn write_ends(&mut self, placed: &[Placed]) -> Result<()> {
        let types = self.next.types.clone();
        let mut ends: Vec<Resolved> = placed.iter().flat_map(|one| self.resolve_ends(&types, one)).collect();
        // Lists go first: a child that names its parent then finds the link there, of the type and in the place meant.
        ends.sort_by_key(|resolved| !types.is_many(resolved.end));
        self.read_links(self.links_at(&ends)).await?;

        let (mut stated, mut dropped) = (FxHashSet::default(), Vec::new());
        for resolved in ends.iter().filter(|resolved| resolved.mode != EndMode::Remove) {
            let links = self.state_targets(&types, resolved, &mut dropped).await?;
            stated.extend(links);
        }
        for resolved in &ends {
            let holder = resolved.placed.key;
            let unwanted: Vec<Edge> = match resolved.mode {
                EndMode::Add => continue,
                EndMode::Remove => {
                    resolved.targets.iter().flat_map(|(other, _)| self.edges_to(holder, resolved.end, *other)).collect()
                }
                EndMode::Replace => self
                    .standing_edges(holder, resolved.end)
                    .filter(|edge| !stated.contains(&edge.link) && !self.hides(edge.other))
                    .collect(),
            };
            for edge in unwanted.into_iter().filter(|edge| edge.live) {
                dropped.extend(self.withdraw_link(holder, edge).await?);
            }
        }
        self.delete_orphans(dropped).await?;

        let partial: FxHashSet<(EntityKey, &str)> = ends
            .iter()
            .filter(|resolved| resolved.partial)
            .map(|found| (found.placed.key, found.end.name.as_str()))
            .collect();
        // A link that was refused would be reported again as missing.
        if self.faults.is_empty() {
            placed.iter().for_each(|one| self.check_required_ends(&types, one, &partial));
            ends.iter().filter(|resolved| !resolved.partial).for_each(|resolved| self.check_count(resolved));
        }
        Ok(())
    }

    fn resolve_ends<'a>(&mut self, types: &'a TypeSystem, placed: &'a Placed) -> Vec<Resolved<'a>> {
        let of_type = &types[self.entity(placed.key).type_id];
        let mut all = Vec::new();
        for (end_index, write) in placed.write.ends.iter().enumerate() {
            let placed_fault = |fault: Fault| fault.under(excerpt(&write.name)).under("links").under(placed.index);
            let end = match of_type.end(&write.name) {
                Ok(end) => end,
                Err(fault) => {
                    self.faults.push(placed_fault(fault));
                    continue;
                }
            };
            let mut resolved = Resolved { placed, end, mode: write.mode, targets: Vec::new(), partial: false };
            let about_end = |fault: Fault| fault.about(format_args!("{}.{}", of_type.name(), end.name));
            for (index, target) in write.targets.iter().enumerate() {
                match self.find(&target.entity) {
                    Ok(Some(other)) => resolved.targets.push((other, target)),
                    Ok(None) if self.batch.missing_targets == MissingTargets::Skip => {
                        self.written[placed.receipt].skipped.push((end_index, target.entity.clone()));
                        resolved.partial = true;
                    }
                    Ok(None) => self.faults.push(placed_fault(about_end(target.entity.not_found()).under(index))),
                    Err(fault) => self.faults.push(placed_fault(about_end(fault).under(index))),
                }
            }
            let live =
                resolved.targets.iter().filter(|(other, target)| !target.deleted && self.next.graph.is_live(*other));
            if !types.is_many(end) && write.mode != EndMode::Remove && live.count() > 1 {
                let fault = Fault::new(ErrorCode::InvalidValue, say!("it takes one entity; send only one"));
                self.faults.push(placed_fault(about_end(fault)));
            }
            all.push(resolved);
        }
        all
    }

    fn edges_to(&self, holder: EntityKey, end: &End, other: EntityKey) -> impl Iterator<Item = Edge> {
        end.ways.iter().filter_map(move |way| self.next.graph.edge_between(holder, *way, other))
    }

    /// Links with a deleted entity at either end are left alone, so that restoring it is exact.
    fn standing_edges(&self, holder: EntityKey, end: &End) -> impl Iterator<Item = Edge> {
        let graph = &self.next.graph;
        let edges = end.ways.iter().flat_map(move |way| graph.edges_along(holder, *way));
        edges.filter(move |edge| edge.live && graph.is_live(holder) && graph.is_live(edge.other)).copied()
    }

    /// The stored links that these ends are likely to need.
    fn links_at(&self, ends: &[Resolved]) -> Vec<LinkKey> {
        let mut links = Vec::new();
        for Resolved { placed, end, mode, targets, .. } in ends.iter().filter(|resolved| !resolved.placed.is_new) {
            match mode {
                EndMode::Replace => links.extend(self.standing_edges(placed.key, end).map(|edge| edge.link)),
                _ => links.extend(
                    targets.iter().flat_map(|(other, _)| self.edges_to(placed.key, end, *other)).map(|edge| edge.link),
                ),
            }
        }
        links
    }

    async fn state_targets(
        &mut self,
        types: &TypeSystem,
        resolved: &Resolved<'_>,
        dropped: &mut Vec<Dropped>,
    ) -> Result<Vec<LinkKey>> {
        let Resolved { placed, end, .. } = resolved;
        let is_list = |way: Way| {
            resolved.mode == EndMode::Replace
                && types.near_end(way).many
                && types.link_type(way.link_type).ordered == way.side
        };
        let (ended, mut stated, mut list) = (self.ended_targets(resolved), Vec::new(), IndexSet::new());
        for (index, (other, target)) in resolved.targets.iter().enumerate() {
            let mut faults = Vec::new();
            match self.choose_way(types, placed, end, *other, target) {
                Ok(way) if ended.contains(other) && self.withdraw_ended(placed.key, way, *other).await? => {}
                Ok(way) => {
                    let place = is_list(way).then_some(list.len() as u32);
                    let link = Stated { holder: placed.key, way, other: *other, target, place };
                    if let Some(key) = self.state_link(link, dropped, &mut faults).await? {
                        stated.push(key);
                        list.extend(place.map(|_| key));
                    }
                }
                Err(fault) => faults.push(fault),
            }
            let placed_fault = |fault: Fault| fault.under(index).under(&end.name).under("links").under(placed.index);
            self.faults.extend(faults.into_iter().map(placed_fault));
        }
        self.order_links(placed.key, list.into_iter().collect());
        Ok(stated)
    }

    /// Those whose links an archive, which alone states a status, says have ended. Entities that are two there may be
    /// one here, so it must name both ends by their own GUIDs, and not list the target as standing too.
    fn ended_targets(&self, Resolved { placed, targets, .. }: &Resolved) -> FxHashSet<EntityKey> {
        let Identity::Upsert { guid: Some(holder), .. } = placed.write.identity else { return FxHashSet::default() };
        if placed.write.status.is_none() || holder != self.entity(placed.key).guid {
            return FxHashSet::default();
        }
        let id_of = |key: &EntityKey| self.planner.known.entities.get(key).map(|entity| entity.guid);
        let is_own =
            |other, target: &Target| matches!(target.entity, EntityRef::Id(guid) if Some(guid) == id_of(other));
        let ended = targets.iter().filter(|(other, target)| target.deleted && is_own(other, target));
        let mut ended = FxHashSet::from_iter(ended.map(|(other, _)| *other));
        targets.iter().filter(|(_, target)| !target.deleted).for_each(|(other, _)| _ = ended.remove(other));
        ended
    }

    /// What is owned is left to its own record.
    async fn withdraw_ended(&mut self, holder: EntityKey, way: Way, other: EntityKey) -> Result<bool> {
        let is_owning = [way, way.back()].into_iter().any(|way| self.next.types.owns(way));
        match self.next.graph.edge_between(holder, way, other) {
            Some(edge) if edge.live && !is_owning => self.withdraw_link(holder, edge).await.map(|_| true),
            _ => Ok(false),
        }
    }

    /// Among the link types that share the end's name, the one that links the two already, or else the first that can.
    fn choose_way(
        &self,
        types: &TypeSystem,
        placed: &Placed,
        end: &End,
        other: EntityKey,
        target: &Target,
    ) -> Result<Way, Fault> {
        let far_type = |way: &Way| types.near_end(way.back()).entity_type;
        let mut ways: Vec<Way> = end.ways.iter().filter(|way| self.next.is_a(other, far_type(way))).copied().collect();
        let is_named = |way: &Way| target.relationship.as_ref() == Some(&types.link_type(way.link_type).name);
        if ways.iter().any(is_named) {
            ways.retain(is_named);
        }
        let is_linked =
            |way: &&Way| self.next.graph.edge_between(placed.key, **way, other).is_some_and(|edge| edge.live);
        let linked = ways.iter().find(is_linked);
        if linked.is_none() && placed.write.status.is_none() && !self.next.graph.is_live(other) {
            return Err(Fault::new(
                ErrorCode::WrongStatus,
                say!("{} is deleted; restore it first", self.describe(other)),
            ));
        }
        linked.or(ways.first()).copied().ok_or_else(|| {
            let wanted: IndexSet<&str> = end.ways.iter().map(|way| types[far_type(way)].name()).collect();
            let wanted = Vec::from_iter(wanted).join(" or ");
            Fault::new(
                ErrorCode::InvalidValue,
                say!("{} takes the type {wanted}, and not {}", end.name, self.describe(other)),
            )
        })
    }

    fn check_count(&mut self, Resolved { placed, end, .. }: &Resolved) {
        if end.counts == (None, None) {
            return;
        }
        let count = self.standing_edges(placed.key, end).count() as u32;
        let rule = match end.counts {
            (Some(min), _) if (1..min).contains(&count) => say!("needs at least {min}"),
            (_, Some(max)) if count > max => say!("takes at most {max}"),
            _ => return,
        };
        let holder = self.next.types[self.entity(placed.key).type_id].name();
        let fault = Fault::new(ErrorCode::InvalidValue, say!("{holder}.{} has {count} items, and {rule}", end.name));
        self.faults.push(fault.under(&end.name).under("links").under(placed.index));
    }

    /// A new entity needs all of its required ends; an old one is held only to those that the write touched.
    fn check_required_ends(&mut self, types: &TypeSystem, placed: &Placed, partial: &FxHashSet<(EntityKey, &str)>) {
        if !self.next.graph.is_live(placed.key) || self.entity(placed.key).shell {
            return;
        }
        let of_type: &Type = &types[self.entity(placed.key).type_id];
        let matters = |end: &End| placed.is_new || placed.write.ends.iter().any(|write| write.name == end.name);
        let is_empty = |end: &&End| {
            let mut edges = end.ways.iter().flat_map(|way| self.next.graph.edges_along(placed.key, *way));
            !edges.any(|edge| edge.live) && !partial.contains(&(placed.key, end.name.as_str()))
        };

        let mut lacking: Vec<String> = of_type
            .ends
            .values()
            .filter(|end| end.required && matters(end))
            .filter(is_empty)
            .map(|end| end.name.clone())
            .collect();
        // Where several containers could own it, one is enough.
        let to_owners: Vec<&End> = of_type.ends.values().filter(|end| types.is_composed_by(end)).collect();
        if to_owners.iter().any(|end| matters(end) && !lacking.contains(&end.name)) && to_owners.iter().all(is_empty) {
            lacking.push(to_owners.iter().map(|end| end.name.as_str()).collect::<Vec<_>>().join(" or "));
        }
        for name in lacking {
            let message = say!("{}.{name} is required; link it to an entity", of_type.name());
            self.faults
                .push(Fault::new(ErrorCode::MissingValue, message).under(name).under("links").under(placed.index));
        }
    }
}
