//! States, orders and ends single links.

use gazetteer_graph::Edge;
use gazetteer_model::types::{Side, Way};
use gazetteer_model::value::{self, Checker};
use gazetteer_model::{
    EntityKey, ErrorCode, Fault, Guid, Link, LinkKey, Origin, Provenance, Result, Status, Target, Values, WriteMode,
    say,
};

use super::draft::Draft;
use super::put::checked_changes;

pub(super) struct Stated<'a> {
    pub holder: EntityKey,
    pub way: Way,
    pub other: EntityKey,
    pub target: &'a Target,
    /// Where to put it if it is new.
    pub place: Option<u32>,
}

/// An owned entity that its owner let go. It is deleted, unless the same writes give it another owner.
pub(super) struct Dropped {
    owner: EntityKey,
    edge: Edge,
}

impl Draft<'_, '_> {
    pub async fn read_links(&mut self, mut keys: Vec<LinkKey>) -> Result<()> {
        let links = &mut self.planner.links;
        keys.retain(|key| links.get(key).is_none());
        self.planner.rows.links(&keys).await?.into_iter().for_each(|link| links.learn(link.key, link));
        Ok(())
    }

    pub async fn link(&mut self, key: LinkKey) -> Result<Link> {
        if self.planner.links.get(&key).is_none() {
            self.read_links(vec![key]).await?;
        }
        // Only a rehearsal can meet this, since it holds no lock.
        let purged = || Fault::new(ErrorCode::NotFound, say!("a linked entity has just been purged; try again")).into();
        self.planner.links.get(&key).map(|link| Link::clone(link)).ok_or_else(purged)
    }

    pub fn save_link(&mut self, by: EntityKey, link: Link) {
        if self.planner.links.get(&link.key).is_none_or(|old| **old != link) {
            self.next.graph.put_link(&link, &self.next.types);
            self.relinked.push((by, link.key));
            self.planner.links.set(link.key, Some(link));
        }
    }

    /// The link's key, unless it is only recorded as past or people have overruled it.
    pub async fn state_link(
        &mut self,
        stated: Stated<'_>,
        dropped: &mut Vec<Dropped>,
        faults: &mut Vec<Fault>,
    ) -> Result<Option<LinkKey>> {
        let Stated { holder, way, other, target, .. } = stated;
        let origin = &self.origin.clone();
        let existing = self.next.graph.edge_between(holder, way, other);
        if target.deleted && existing.is_some() {
            return Ok(None);
        }
        let was_live = existing.is_some_and(|edge| edge.live);
        let mut link = match existing {
            Some(edge) => self.link(edge.link).await?,
            None => self.new_link(&stated)?,
        };
        if !was_live && !link.provenance.is_denied() {
            (link.provenance, link.values) = (Provenance::new(origin), Values::new());
        }
        self.write_link_values(&mut link, &target.values, !was_live, faults);

        let stands = !target.deleted && !link.provenance.is_denied();
        if stands && !was_live {
            faults.extend(self.check_no_ring(holder, way, other).err());
            let rivals = self.rivals(holder, way, other);
            for (_, rival) in &rivals {
                if *origin != Origin::People && self.link(rival.link).await?.provenance.is_stated_by(&Origin::People) {
                    return Ok(None);
                }
            }
            for (at, rival) in rivals {
                match self.next.types.owns(rival.way()) {
                    true => dropped.push(Dropped { owner: at, edge: rival }),
                    false => self.displace(holder, rival.link).await?,
                }
            }
            link.order = stated.place.unwrap_or(Link::UNPLACED);
        }
        link.status = if stands { Status::Active } else { Status::Deleted };
        let key = link.key;
        self.save_link(holder, link);
        Ok(stands.then_some(key))
    }

    /// Refuses a link that would put an entity inside itself.
    fn check_no_ring(&self, holder: EntityKey, way: Way, other: EntityKey) -> Result<(), Fault> {
        for (child, upward, parent) in [(holder, way, other), (other, way.back(), holder)] {
            let is_upward = self.next.type_of(child).is_some_and(|found| found.presentation.parent.contains(&upward));
            let may_hold_it =
                || !self.next.graph.edges(child).is_empty() && self.next.ancestors(parent).contains(&child);
            if is_upward && (child == parent || may_hold_it()) {
                let message = say!("{} would lie inside itself; choose another place", self.describe(child));
                return Err(Fault::new(ErrorCode::InvalidValue, message));
            }
        }
        Ok(())
    }

    fn new_link(&mut self, stated: &Stated) -> Result<Link, Fault> {
        let (from, to) =
            if stated.way.side == Side::One { (stated.holder, stated.other) } else { (stated.other, stated.holder) };
        Ok(Link {
            key: self.take_link_key()?,
            guid: stated.target.link_guid.unwrap_or_else(Guid::now_v7),
            link_type: stated.way.link_type,
            from,
            to,
            order: Link::UNPLACED,
            status: Status::Deleted,
            propagation: None,
            blocks: Vec::new(),
            values: Values::new(),
            stamps: self.stamps(),
            provenance: Provenance::new(&self.origin),
        })
    }

    fn write_link_values(&self, link: &mut Link, values: &Values, whole: bool, faults: &mut Vec<Fault>) {
        let types = &self.next.types;
        let link_type = types.link_type(link.link_type);
        let holder = link_type.relationship.map(|id| &types[id]);
        let changes = holder.map(|holder| checked_changes(&Checker::new(types), holder, values.clone(), whole, faults));
        link.provenance.write(&mut link.values, &self.origin, changes.unwrap_or_default(), WriteMode::Merge);
        match holder {
            Some(holder) if faults.is_empty() => faults.extend(value::missing(holder, &link.values)),
            None if !values.is_empty() => {
                let message = say!("{} is a plain reference, and its links have no attributes", link_type.name);
                faults.push(Fault::new(ErrorCode::UnknownAttribute, message));
            }
            _ => {}
        }
    }

    /// The links that cannot stand beside one between these two, because an end takes a single entity.
    pub fn rivals(&self, holder: EntityKey, way: Way, other: EntityKey) -> Vec<(EntityKey, Edge)> {
        let (graph, types) = (&self.next.graph, &self.next.types);
        let mut rivals = Vec::new();
        if !graph.is_live(holder) || !graph.is_live(other) {
            return rivals;
        }
        for (at, way, to) in [(holder, way, other), (other, way.back(), holder)] {
            let near = types.near_end(way);
            let end = self.next.type_of(at).filter(|_| !near.many).and_then(|of_type| of_type.ends.get(&near.name));
            let single = end.iter().flat_map(|end| &end.ways).filter(|shared| !types.near_end(**shared).many);
            let edges = single.flat_map(|shared| graph.edges_along(at, *shared));
            let standing =
                edges.filter(|edge| edge.live && graph.is_live(edge.other) && (edge.way(), edge.other) != (way, to));
            rivals.extend(standing.map(|edge| (at, *edge)));
        }
        rivals
    }

    /// Ends a link because another has taken its place.
    pub async fn displace(&mut self, by: EntityKey, key: LinkKey) -> Result<()> {
        let mut link = self.link(key).await?;
        link.status = Status::Deleted;
        self.save_link(by, link);
        Ok(())
    }

    /// Ends the link unless another origin still states it. An owner's link stays, so that its entity can be restored.
    pub async fn withdraw_link(&mut self, holder: EntityKey, edge: Edge) -> Result<Option<Dropped>> {
        let mut link = self.link(edge.link).await?;
        if !link.provenance.withdraw(&mut link.values, &self.origin) {
            if self.next.types.owns(edge.way()) {
                return Ok(Some(Dropped { owner: holder, edge }));
            }
            link.status = Status::Deleted;
        }
        self.save_link(holder, link);
        Ok(None)
    }

    pub async fn delete_orphans(&mut self, dropped: Vec<Dropped>) -> Result<()> {
        let mut orphans = Vec::new();
        for Dropped { owner, edge } in dropped {
            let graph = &self.next.graph;
            if graph.is_live(edge.other)
                && graph.edge_between(owner, edge.way(), edge.other).is_some_and(|now| now.live)
            {
                orphans.push(edge.other);
                self.lost_children.insert(owner.0);
            }
        }
        self.delete_with_owned(orphans).await
    }

    /// Numbers the links as listed, unless they are in that order already.
    pub fn order_links(&mut self, holder: EntityKey, list: Vec<LinkKey>) {
        let stored = |key: &LinkKey| self.planner.links.get(key);
        if list.iter().filter_map(stored).is_sorted_by_key(|link| (link.order, link.key)) {
            return;
        }
        let links: Vec<Link> = list.iter().filter_map(stored).map(|link| Link::clone(link)).collect();
        for (link, order) in links.into_iter().zip(0..) {
            self.save_link(holder, Link { order, ..link });
        }
    }
}
