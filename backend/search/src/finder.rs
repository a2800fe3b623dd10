//! Turns a condition into the set of entities that meet it.

use std::cell::Cell;
use std::time::{Duration, Instant};

use gazetteer_graph::lineage::rings;
use gazetteer_graph::{Masks, Placement, Snapshot};
use gazetteer_model::types::{Role, Way};
use gazetteer_model::{Aspect, Entity, EntityKey, ErrorCode, Fault, Result, TypeId, Values, say};
use roaring::{MultiOps, RoaringBitmap};

use crate::key_set::{KeySet, gathered, keys};
use crate::masked::Blinds;
use crate::{Condition, Held, Searcher};

const PATIENCE: Duration = Duration::from_secs(30);
/// Entities that the links of `select`, `groupby` and sorting may lead to, counted for each entity that leads to them.
const REACHED: usize = 5_000_000;
const SHOWN_BYTES: usize = 128 << 20;
/// About how many links an entity has of one kind, as a table has columns.
const LINKS_EACH: u64 = 50;
const ROWS_AT_ONCE: usize = 1_000;

/// All that an entity's document is made of.
pub struct Record {
    pub entity: Entity,
    pub aspects: Vec<Aspect>,
}

type ReadRows<'a> = &'a dyn Fn(&[EntityKey]) -> Result<Vec<Record>>;

/// One caller's search of a tenant at one position. Its calls block.
pub struct Finder<'a> {
    pub snapshot: &'a Snapshot,
    pub placement: &'a Placement,
    pub(crate) searcher: &'a Searcher,
    pub(crate) caller: &'a str,
    pub(crate) blinds: Blinds,
    rows: ReadRows<'a>,
    deadline: Instant,
    reached: Cell<usize>,
    shown_bytes: Cell<usize>,
}

impl<'a> Finder<'a> {
    /// All four must be of one position.
    pub fn new(
        searcher: &'a Searcher,
        snapshot: &'a Snapshot,
        placement: &'a Placement,
        rows: ReadRows<'a>,
        caller: &'a str,
    ) -> Self {
        Self {
            searcher,
            snapshot,
            placement,
            rows,
            caller,
            blinds: Blinds::default(),
            deadline: Instant::now() + PATIENCE,
            reached: Cell::new(0),
            shown_bytes: Cell::new(0),
        }
    }

    /// Its rows must be masked likewise.
    #[must_use]
    pub fn masking(self, masks: &Masks) -> Self {
        Self { blinds: Blinds::new(masks, self.snapshot), ..self }
    }

    pub(crate) fn check_time(&self) -> Result<()> {
        if Instant::now() < self.deadline {
            return Ok(());
        }
        let message = say!("the search took more than {} seconds; narrow it by type or name", PATIENCE.as_secs());
        Err(Fault::new(ErrorCode::LimitExceeded, message).into())
    }

    pub(crate) fn count_shown(&self, bytes: usize) -> Result<()> {
        self.shown_bytes.set(self.shown_bytes.get() + bytes);
        let message =
            || say!("its values come to more than {SHOWN_BYTES} bytes; select fewer, or ask for smaller pages");
        if self.shown_bytes.get() > SHOWN_BYTES {
            Err(Fault::new(ErrorCode::LimitExceeded, message()).into())
        } else {
            Ok(())
        }
    }

    pub(crate) fn count_reached(&self, more: usize) -> Result<()> {
        self.reached.set(self.reached.get() + more);
        let message = || say!("its paths lead to more than {REACHED} entities; narrow it, or shorten them");
        if self.reached.get() > REACHED { Err(Fault::new(ErrorCode::LimitExceeded, message()).into()) } else { Ok(()) }
    }

    /// In no order.
    pub fn each_record(&self, entities: &RoaringBitmap, mut take: impl FnMut(Record)) -> Result<()> {
        for page in Vec::from_iter(keys(entities)).chunks(ROWS_AT_ONCE) {
            for record in
                (self.rows)(page)?.into_iter().filter(|record| self.snapshot.type_of(record.entity.key).is_some())
            {
                self.check_time()?;
                take(record);
            }
        }
        Ok(())
    }

    pub fn everything(&self, include_deleted: bool) -> RoaringBitmap {
        let graph = &self.snapshot.graph;
        if include_deleted { graph.all() } else { graph.live().clone() }
    }

    /// Those of `within` that meet the condition.
    pub fn find(&self, condition: &Condition, within: &RoaringBitmap) -> Result<RoaringBitmap> {
        condition.check_size()?;
        self.meeting(condition, within)
    }

    pub(crate) fn meeting(&self, condition: &Condition, within: &RoaringBitmap) -> Result<RoaringBitmap> {
        self.check_time()?;
        let (snapshot, graph) = (self.snapshot, &self.snapshot.graph);
        Ok(match condition {
            _ if within.is_empty() => RoaringBitmap::new(),
            Condition::All(parts) => {
                let mut parts = Vec::from_iter(parts);
                parts.sort_by_cached_key(|part| part.cost());
                parts.into_iter().try_fold(within.clone(), |left, part| self.meeting(part, &left))?
            }
            Condition::Any(parts) => parts.iter().map(|part| self.meeting(part, within)).union()?,
            Condition::Not(part) => within - self.meeting(part, within)?,
            Condition::Among(entities) => entities & within,
            Condition::Type(types) => types.iter().map(|id| graph.by_type().get(id)).union() & within,
            Condition::Role(wanted) => snapshot.with_role(|role| role == *wanted) & within,
            Condition::Tag { types, held, values } => self.holders(types, *held, values) & within,
            Condition::Value(field, check) => self.passing(field, check, within)?,
            Condition::Linked(ways, far) => self.linked(ways, far, within)?,
            Condition::Containing(column) => self.containing(column, within)?,
            Condition::Assigned(assignment, groups) => {
                gathered(self.placement.select(within, |setting| {
                    setting.assigned(*assignment).iter().any(|group| groups.contains(group.0))
                }))
            }
            Condition::InSystem(systems) => gathered(
                self.placement.select(within, |setting| setting.system.is_some_and(|one| systems.contains(one.0))),
            ),
            Condition::Inside(containers) => self.inside(containers) & within,
            Condition::Lineage { from, direction, depth } => {
                rings(snapshot, from.clone(), *direction)
                    .take(*depth)
                    .flat_map(|ring| [ring.processes, ring.data_sets])
                    .union()
                    & within
            }
            Condition::Words(text) => self.having_words(text)? & within,
            Condition::Phrase(text) => self.having_phrase(text)? & within,
        })
    }

    /// The values of each flow of these tags, with those who hold it so.
    pub(crate) fn tag_values(
        &self,
        types: &[TypeId],
        held: Held,
    ) -> impl Iterator<Item = (TypeId, Values, RoaringBitmap)> {
        let flows = types.iter().flat_map(|tag| self.snapshot.graph.tags().flows_of(*tag));
        flows.map(move |(flow, direct, propagated)| {
            let holders = match held {
                Held::Either => propagated | direct,
                Held::Direct => direct.clone(),
                Held::Propagated => propagated,
            };
            (flow.tag, flow.values(), holders)
        })
    }

    fn holders(&self, types: &[TypeId], held: Held, values: &Condition) -> RoaringBitmap {
        if held == Held::Either && values.is_always() {
            return types.iter().map(|tag| self.snapshot.graph.tags().holders().get(tag)).union();
        }
        let flows = self.tag_values(types, held);
        flows.filter(|(tag, given, _)| self.tag_meets(*tag, given, values)).map(|(.., holders)| holders).union()
    }

    fn tag_meets(&self, tag: TypeId, values: &Values, condition: &Condition) -> bool {
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.tag_meets(tag, values, part)),
            Condition::Any(parts) => parts.iter().any(|part| self.tag_meets(tag, values, part)),
            Condition::Not(part) => !self.tag_meets(tag, values, part),
            Condition::Value(field, check) => {
                field.in_tag(&self.snapshot.types, tag, values).iter().any(|found| check.accepts(&found.encoded))
            }
            _ => false,
        }
    }

    /// As its page shows them: a live entity has no links to deleted ones.
    pub(crate) fn along(&self, entity: EntityKey, ways: &[Way]) -> impl Iterator<Item = EntityKey> {
        let graph = &self.snapshot.graph;
        let edges = ways.iter().flat_map(move |way| graph.edges_along(entity, *way));
        edges
            .filter(move |edge| edge.live && (graph.is_live(edge.other) || !graph.is_live(entity)))
            .map(|edge| edge.other)
    }

    fn linked(&self, ways: &[Way], far: &Condition, within: &RoaringBitmap) -> Result<RoaringBitmap> {
        let (types, graph) = (&self.snapshot.types, &self.snapshot.graph);
        let far_types = ways.iter().map(|way| &types[types.near_end(way.back()).entity_type]);
        let candidates = far_types.map(|far_type| self.snapshot.instances(far_type)).union();
        // From a few entities, it is quicker to look at what they lead to than at all that they might.
        if within.len() * LINKS_EACH < candidates.len() && far.cost() > 0 {
            let met = self.meeting(far, &gathered(keys(within).flat_map(|near| self.along(near, ways))))?;
            return Ok(gathered(keys(within).filter(|near| self.along(*near, ways).any(|to| met.contains(to.0)))));
        }
        let mut found = KeySet::default();
        for to in keys(&self.meeting(far, &candidates)?) {
            let edges = ways.iter().flat_map(|way| graph.edges_along(to, way.back()));
            let is_live = graph.is_live(to);
            found.add(edges.filter(|edge| edge.live && (is_live || !graph.is_live(edge.other))).map(|edge| edge.other));
        }
        Ok(found.finish() & within)
    }

    fn containing(&self, column: &Condition, within: &RoaringBitmap) -> Result<RoaringBitmap> {
        let (snapshot, graph) = (self.snapshot, &self.snapshot.graph);
        let mut columns = snapshot.with_role(|role| role == Role::Column);
        let (mut inner, mut holders) = (self.meeting(column, &columns)?, RoaringBitmap::new());
        while !inner.is_empty() {
            let holder = |inner: EntityKey| {
                self.placement.parent(inner).filter(|outer| graph.is_live(inner) || !graph.is_live(*outer))
            };
            columns -= &inner;
            let outer = gathered(keys(&inner).filter_map(holder));
            inner = &outer & &columns;
            holders |= outer;
        }
        Ok(holders & within)
    }

    fn inside(&self, containers: &RoaringBitmap) -> RoaringBitmap {
        let (mut level, mut found) = (containers.clone(), RoaringBitmap::new());
        while !level.is_empty() {
            let children = |outer: EntityKey| {
                let others = self.snapshot.graph.edges(outer).iter().map(|edge| edge.other);
                others.filter(move |other| self.placement.parent(*other) == Some(outer))
            };
            level = gathered(keys(&level).flat_map(children)) - &found;
            found |= &level;
        }
        found
    }
}
