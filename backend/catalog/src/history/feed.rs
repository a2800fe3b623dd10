//! Walks the log in either direction, a page of changes at a time.

use std::ops::RangeInclusive;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use gazetteer_model::types::{Category, TypeSystem};
use gazetteer_model::{
    Author, Door, EntityKey, EntityRef, ErrorCode, Fault, Guid, Millis, Position, Result, TypeId, say,
};
use gazetteer_store::{Record, RecordFilter};
use roaring::{MultiOps, RoaringBitmap};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::compare::Comparison;
use super::{ChangeKind, Changed, Detail, entities_in};
use crate::View;

const RECORDS_AT_ONCE: usize = 64;
/// For no more than these, it is quicker to ask their rows where they changed than to read through the log.
const FEW_ENTITIES: u64 = 2_000;
const ENTITIES_AT_ONCE: usize = 500;
/// One page looks at no more than this many entities, with a record counted as [`RECORD_EFFORT`] of them.
const EFFORT: usize = 50_000;
const RECORD_EFFORT: usize = 10;
/// Within a record, the types come before the entities.
const FIRST_ENTITY: u64 = 1 << 32;

/// A place in the log: a record, and how far into it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cursor(Position, u64);

impl Cursor {
    pub fn after_all_of(position: Position) -> Self {
        Self(position, u64::MAX)
    }

    pub fn position(self) -> Position {
        self.0
    }
}

/// A change must meet all that is given.
#[derive(Debug, Clone, Default)]
pub struct HistoryFilter {
    pub entity: Option<Guid>,
    /// The entity and all that it owns, short of what was purged.
    pub within: Option<Guid>,
    /// Short of what was purged.
    pub among: Option<RoaringBitmap>,
    /// Entity types, with their subtypes.
    pub types: Vec<String>,
    pub kinds: Vec<ChangeKind>,
    pub actor: Option<String>,
    pub door: Option<Door>,
    pub since: Option<Millis>,
    pub until: Option<Millis>,
}

/// Who made a batch, and when.
#[derive(Debug)]
pub struct Stamp {
    pub time: Millis,
    pub author: Author,
}

/// What one batch did to one entity or type.
#[derive(Debug, Clone)]
pub struct Change {
    pub cursor: Cursor,
    pub stamp: Arc<Stamp>,
    pub changed: Changed,
    pub details: Vec<Detail>,
}

#[derive(Debug)]
pub struct Changes {
    pub changes: Vec<Change>,
    /// How far the log was read. It may lie well past the last change, since those that do not meet the filter count.
    pub end: Cursor,
    pub has_more: bool,
    pub effort: usize,
}

struct Walk<'a> {
    view: &'a View,
    filter: &'a HistoryFilter,
    count: usize,
    /// The only entities that count, purged ones aside.
    among: Option<RoaringBitmap>,
    type_names: Vec<&'a str>,
    /// When one entity is followed, the positions that are left, the next one last.
    positions: Option<Vec<Position>>,
    found: Changes,
}

impl View {
    /// At most `count` changes after the cursor, with no gap or repeat.
    pub fn changes<'a>(
        &'a self,
        filter: &'a HistoryFilter,
        newest_first: bool,
        after: Option<Cursor>,
        count: usize,
    ) -> BoxFuture<'a, Result<Changes>> {
        Box::pin(async move {
            let (rows, head) = (self.rows(), self.snapshot().position);
            if after.is_some_and(|after| after.0 > head.next()) {
                return Err(Fault::new(
                    ErrorCode::InvalidValue,
                    say!("the cursor is of another catalog; start again without it"),
                )
                .into());
            }
            let (oldest, kept_from) = rows.oldest().await?;
            let mut first = match filter.since {
                Some(since) => rows.position_at(since - 1).await?.next(),
                None => oldest.next(),
            };
            if first <= oldest || after.is_some_and(|after| !newest_first && after < Cursor::after_all_of(oldest)) {
                return Err(Fault::forgotten(kept_from).into());
            }
            let mut last = match filter.until {
                Some(until) => rows.position_at(until).await?,
                None => head,
            };
            let (start, finish) = if newest_first { (last.next(), Position(0)) } else { (Position(first.0 - 1), last) };
            let start = after.unwrap_or(Cursor::after_all_of(start));
            let mut walk = Walk::new(self, filter, count, start, newest_first).await?;
            let step = i64::from(start.1 == u64::MAX);
            match newest_first {
                true => last = last.min(Position(start.0.0 - step)),
                false => first = first.max(Position(start.0.0 + step)),
            }
            loop {
                let records = walk.next_records(first..=last, newest_first).await?;
                let Some(reached) = records.last().map(|record| record.position) else {
                    walk.found.end = if newest_first {
                        Cursor::after_all_of(finish)
                    } else {
                        start.max(Cursor::after_all_of(finish))
                    };
                    return Ok(walk.found);
                };
                for record in records {
                    if !walk.take(record).await? {
                        return Ok(Changes { has_more: true, ..walk.found });
                    }
                }
                match newest_first {
                    true => last = Position(reached.0 - 1),
                    false => first = reached.next(),
                }
            }
        })
    }
}

impl<'a> Walk<'a> {
    async fn new(
        view: &'a View,
        filter: &'a HistoryFilter,
        count: usize,
        start: Cursor,
        newest_first: bool,
    ) -> Result<Self> {
        let snapshot = view.snapshot();
        let types = filter
            .types
            .iter()
            .map(|name| snapshot.types.require(name, Category::Entity))
            .collect::<Result<Vec<_>, _>>()?;
        let among = (!types.is_empty()).then(|| types.iter().map(|found| snapshot.instances(found)).union());
        let type_names = types.iter().flat_map(|found| &found.family).map(|id| snapshot.types[*id].name()).collect();
        let mut positions = Vec::new();
        let mut chosen: Option<RoaringBitmap> = None;
        if let Some(guid) = filter.within {
            let root = EntityRef::Id(guid);
            let root = view.find(&root).await?.ok_or_else(|| root.not_found())?.key;
            chosen = Some(snapshot.with_owned([root], |_| true).into_iter().map(|key| key.0).collect());
        }
        if let Some(guid) = filter.entity {
            positions.extend(view.rows().purged_with_guid(guid).await?.iter().map(|purged| purged.position));
            let key = view.find_all(&[guid]).await?.remove(0).map(|entity| entity.key.0);
            chosen = Some(key.into_iter().filter(|key| chosen.as_ref().is_none_or(|all| all.contains(*key))).collect());
        }
        let few = chosen.as_ref().filter(|chosen| chosen.len() <= FEW_ENTITIES);
        if let Some(few) = few {
            let links: Vec<_> =
                few.iter().flat_map(|key| snapshot.graph.edges(EntityKey(key))).map(|edge| edge.link).collect();
            positions.extend(view.rows().positions_of(few, &links).await?);
            positions.sort_unstable_by_key(|position| if newest_first { position.0 } else { -position.0 });
            positions.dedup();
        }
        let positions = few.map(|_| positions);
        let among = [among, chosen, filter.among.clone()].into_iter().flatten().reduce(|a, b| a & b);
        let found = Changes { changes: Vec::new(), end: start, has_more: false, effort: 0 };
        Ok(Self { view, filter, count, among, type_names, positions, found })
    }

    async fn next_records(&mut self, span: RangeInclusive<Position>, newest_first: bool) -> Result<Vec<Record>> {
        let (rows, HistoryFilter { actor, door, .. }) = (self.view.rows(), self.filter);
        let Some(positions) = &mut self.positions else {
            return rows
                .records(span, &RecordFilter { actor: actor.clone(), door: *door, newest_first }, RECORDS_AT_ONCE)
                .await;
        };
        positions.retain(|position| span.contains(position));
        let mut records = rows.records_at(&positions[positions.len().saturating_sub(RECORDS_AT_ONCE)..]).await?;
        records.sort_unstable_by_key(|record| if newest_first { -record.position.0 } else { record.position.0 });
        Ok(records)
    }

    fn wants(&self, kinds: &[ChangeKind]) -> bool {
        self.filter.kinds.is_empty() || kinds.iter().any(|kind| self.filter.kinds.contains(kind))
    }

    /// The entities of a record that may have a change that meets the filter.
    fn candidates(&self, Record { touched, moved, .. }: &Record) -> RoaringBitmap {
        use ChangeKind::*;
        let parts: [(&[ChangeKind], &RoaringBitmap); 5] = [
            (&[Created, Updated, Renamed, Deleted, Restored], &touched.entities),
            (&[LinkAdded, LinkChanged, LinkRemoved, TermAssigned, TermUnassigned], &touched.linked),
            (&[TagAdded, TagChanged, TagRemoved], &touched.tagged),
            (&[TagGained, TagLost], moved),
            (&[AspectChanged], &touched.aspected),
        ];
        let mut candidates = match self.filter.kinds.is_empty() {
            true => entities_in(touched) | moved,
            false => parts.into_iter().filter(|(kinds, _)| self.wants(kinds)).map(|(_, entities)| entities).union(),
        };
        candidates -= self.view.hidden();
        if let Some(among) = &self.among {
            candidates &= among;
        }
        if self.wants(&[Purged]) && self.filter.within.is_none() && self.filter.among.is_none() {
            candidates | &touched.purged
        } else {
            candidates
        }
    }

    /// False when the page is full, or has taken too long.
    async fn take(&mut self, record: Record) -> Result<bool> {
        let (position, HistoryFilter { actor, door, .. }) = (record.position, self.filter);
        let done = Some(self.found.end).filter(|end| end.0 == position).map(|end| end.1);
        let is_left = |slot: u64| done.is_none_or(|done| slot > done);
        let stamp = Arc::new(Stamp { time: record.time, author: record.author.clone() });
        self.found.effort += RECORD_EFFORT;
        if actor.as_ref().is_none_or(|actor| *actor == record.author.actor)
            && door.is_none_or(|door| door == record.author.door)
        {
            let types = record.touched.types.iter().filter(|id| self.among.is_none() && is_left((*id).into()));
            for (id, changed, detail) in self.type_changes(position, types.map(TypeId).collect()).await? {
                if !self.offer(Change {
                    cursor: Cursor(position, id.0.into()),
                    stamp: stamp.clone(),
                    changed,
                    details: vec![detail],
                }) {
                    return Ok(false);
                }
            }
            let candidates = self.candidates(&record);
            let first = done.map_or(0, |done| done.saturating_add(1).saturating_sub(FIRST_ENTITY));
            let mut left = candidates.range(u32::try_from(first).unwrap_or(u32::MAX)..).peekable();
            while left.peek().is_some() {
                let room =
                    if self.filter.kinds.is_empty() { self.count + 1 - self.found.changes.len() } else { usize::MAX };
                let entities: RoaringBitmap = left.by_ref().take(room.min(ENTITIES_AT_ONCE)).collect();
                for (key, changed, details) in self.entity_changes(&record, &entities).await? {
                    if !self.offer(Change {
                        cursor: Cursor(position, FIRST_ENTITY + u64::from(key.0)),
                        stamp: stamp.clone(),
                        changed,
                        details,
                    }) {
                        return Ok(false);
                    }
                }
                self.found.end = Cursor(position, FIRST_ENTITY + u64::from(entities.max().unwrap_or_default()));
                self.found.effort += entities.len() as usize + RECORD_EFFORT;
                if self.found.effort > EFFORT {
                    return Ok(false);
                }
            }
        }
        self.found.end = Cursor::after_all_of(position);
        Ok(self.found.effort <= EFFORT)
    }

    /// False when it meets the filter and there is no room for it.
    fn offer(&mut self, mut change: Change) -> bool {
        change.details.retain(|detail| self.wants(&[detail.kind]));
        if !change.details.is_empty() && self.found.changes.len() == self.count {
            return false;
        }
        self.found.end = change.cursor;
        self.found.changes.extend((!change.details.is_empty()).then_some(change));
        true
    }

    async fn type_changes(&self, position: Position, ids: Vec<TypeId>) -> Result<Vec<(TypeId, Changed, Detail)>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let (before, after) =
            (self.view.rows_at(Position(position.0 - 1)).types().await?, self.view.rows_at(position).types().await?);
        let built_in = TypeSystem::built_in();
        let change = |id: TypeId| {
            let (old, new) = (before.get(&id).or(built_in.get(id).map(|found| &found.definition)), after.get(&id));
            let kind = match (old, new) {
                (None, _) => ChangeKind::TypeDefined,
                (_, None) => ChangeKind::TypeDeleted,
                _ => ChangeKind::TypeChanged,
            };
            Some((
                id,
                Changed::Type(new.or(old)?.name.clone()),
                Detail { kind, name: None, old: json!(old), new: json!(new), other: None },
            ))
        };
        Ok(ids.into_iter().filter_map(change).collect())
    }

    /// By key.
    async fn entity_changes(
        &self,
        record: &Record,
        entities: &RoaringBitmap,
    ) -> Result<Vec<(EntityKey, Changed, Vec<Detail>)>> {
        let (before, after) = (self.view.rows_at(Position(record.position.0 - 1)), self.view.rows_at(record.position));
        let moves = after.moves_of(&(entities & &record.moved)).await?;
        let purged =
            after.purged(&(entities & &record.touched.purged).iter().map(EntityKey).collect::<Vec<_>>()).await?;
        let comparison = Comparison { present: self.view.snapshot(), before, after, touched: &record.touched };
        let compared =
            self.view.shown_changes(comparison.of(&(entities - &record.touched.purged), &moves).await?).await?;
        let mut changes: Vec<_> =
            compared.into_iter().map(|(entity, details)| (entity.key, Changed::Entity(entity), details)).collect();
        for purged in purged.into_iter().filter(|purged| self.filter.entity.is_none_or(|guid| guid == purged.guid)) {
            if self.type_names.is_empty() || self.type_names.contains(&purged.type_name.as_str()) {
                let fact =
                    Detail { kind: ChangeKind::Purged, name: None, old: Value::Null, new: Value::Null, other: None };
                changes.push((purged.key, Changed::Purged(purged), vec![fact]));
            }
        }
        changes.sort_unstable_by_key(|(key, ..)| *key);
        Ok(changes)
    }
}
