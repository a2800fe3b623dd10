//! What changed, told from the versions of rows. Nothing is stored for it but the log's record of who and why.

mod compare;
mod feed;
mod veil;

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_graph::tags::moves_between;
use gazetteer_model::{Caller, Door, Entity, EntityKey, Millis, Position, Result, Stamps, TypeId};
pub use gazetteer_store::Record;
use gazetteer_store::{Purged, RecordFilter, Touched};
use roaring::{MultiOps, RoaringBitmap};
use serde_json::Value;

use self::compare::Comparison;
pub use self::feed::{Change, Changes, Cursor, HistoryFilter, Stamp};
use crate::View;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ChangeKind {
    Created,
    Updated,
    Renamed,
    Deleted,
    Restored,
    Purged,
    LinkAdded,
    LinkChanged,
    LinkRemoved,
    TermAssigned,
    TermUnassigned,
    TagAdded,
    TagChanged,
    TagRemoved,
    TagGained,
    TagLost,
    AspectChanged,
    TypeDefined,
    TypeChanged,
    TypeDeleted,
}

/// One thing that is different.
#[derive(Debug, Clone)]
pub struct Detail {
    pub kind: ChangeKind,
    /// Of the attribute, link, tag or aspect.
    pub name: Option<String>,
    pub old: Value,
    pub new: Value,
    /// At the far end of a link.
    pub other: Option<EntityKey>,
}

#[derive(Debug, Clone)]
pub enum Changed {
    /// As it was afterwards.
    Entity(Arc<Entity>),
    Purged(Purged),
    Type(String),
}

fn entities_in(touched: &Touched) -> RoaringBitmap {
    [&touched.entities, &touched.linked, &touched.tagged, &touched.aspected].union()
}

/// Who made each type, and who last changed it.
pub struct TypeStamps(HashMap<TypeId, Stamps>);

impl TypeStamps {
    /// A built-in type that was never changed is the server's, and as old as time.
    pub fn of(&self, id: TypeId) -> Stamps {
        self.0.get(&id).cloned().unwrap_or_else(|| Stamps::new(&Caller::server().name, 1))
    }
}

impl View {
    pub async fn type_stamps(&self) -> Result<TypeStamps> {
        let mut all = HashMap::new();
        for (id, time, actor) in self.rows().type_writes().await? {
            all.entry(id).or_insert_with(|| Stamps::new(&actor, time)).touch(&actor, time);
        }
        Ok(TypeStamps(all))
    }

    /// What is kept of those that have been purged, whenever that was.
    pub async fn purged(&self, keys: &[EntityKey]) -> Result<Vec<Purged>> {
        self.rows().purged(keys).await
    }

    /// The entities that were written by that door after that position.
    pub async fn written_by(&self, door: Door, mut after: Position) -> Result<RoaringBitmap> {
        let (filter, mut written) = (RecordFilter { door: Some(door), ..Default::default() }, RoaringBitmap::new());
        loop {
            let records = self.rows().records(after.next()..=self.snapshot().position, &filter, 2_000).await?;
            let Some(last) = records.last() else { return Ok(written) };
            after = last.position;
            written |= records.iter().map(|record| &record.touched.entities).union();
        }
    }

    /// At most `count`, oldest first.
    pub async fn records_after(&self, position: Position, count: usize) -> Result<Vec<Record>> {
        self.rows().records(position.next()..=self.snapshot().position, &Default::default(), count).await
    }

    /// The entities whose values, links, direct tags or aspects have changed after that time.
    pub async fn changed_after(&self, time: Millis) -> Result<RoaringBitmap> {
        Ok(entities_in(&self.touched_after(time).await?) - self.hidden())
    }

    pub async fn retagged_after(&self, time: Millis) -> Result<RoaringBitmap> {
        Ok(self.touched_after(time).await?.tagged - self.hidden())
    }

    async fn touched_after(&self, time: Millis) -> Result<Touched> {
        self.rows().touched_since(self.rows().position_at(time).await?).await
    }

    /// The entities whose own values, status or aspects have changed after that position.
    pub async fn rewritten_since(&self, position: Position) -> Result<RoaringBitmap> {
        let touched = self.rows().touched_since(position).await?;
        Ok((touched.entities | touched.aspected) - self.hidden())
    }

    /// Those of the entities that had been made by that position.
    pub async fn existing_at(&self, position: Position, keys: &[EntityKey]) -> Result<RoaringBitmap> {
        Ok(self.rows_at(position).entities(keys).await?.into_iter().map(|entity| entity.key.0).collect())
    }

    /// The entities that differ between an earlier view and this one: of those `within`, at most `count`, from the key
    /// `first` on. Also returns whether there may be more.
    pub async fn differences(
        &self,
        earlier: &View,
        within: Option<&RoaringBitmap>,
        first: EntityKey,
        count: usize,
    ) -> Result<(Vec<(Arc<Entity>, Vec<Detail>)>, bool)> {
        let touched = self.rows().touched_since(earlier.snapshot().position).await?;
        let moves = moves_between(&earlier.snapshot().graph, &self.snapshot().graph);
        let mut candidates =
            entities_in(&touched) | moves.iter().flat_map(|moved| [&moved.gained, &moved.lost]).union();
        candidates -= self.hidden();
        if let Some(within) = within {
            candidates &= within;
        }
        let comparison =
            Comparison { present: self.snapshot(), before: earlier.rows(), after: self.rows(), touched: &touched };
        let (mut candidates, mut found) = (candidates.range(first.0..).peekable(), Vec::new());
        while found.len() <= count && candidates.peek().is_some() {
            found.extend(
                self.shown_changes(comparison.of(&candidates.by_ref().take(count + 1).collect(), &moves).await?)
                    .await?,
            );
        }
        let more = found.len() > count;
        found.truncate(count);
        Ok((found, more))
    }
}
