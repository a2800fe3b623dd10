//! Writes checked changes under the tenant's lock.

use std::sync::Arc;

use gazetteer_graph::tags::Move;
use gazetteer_model::types::TypeDefinition;
use gazetteer_model::{
    Aspect, Author, Entity, EntityKey, Link, Millis, Name, Policy, PolicyId, Position, Result, Tag, TenantId, TypeId,
};
use roaring::RoaringBitmap;

use crate::cell::Cell;
use crate::codec::{NameRow, PolicyRow, Stored, TypeRow};
use crate::database::Transaction;
use crate::past::PURGED_COLUMNS;
use crate::sql::Sql;
use crate::versions::Versions;
use crate::{Counters, Purged, Rows, Store, TenantRow, Touched, log};

/// What one batch does: the new version of each thing that it touches, at most once each.
#[derive(Debug)]
pub struct Change {
    pub position: Position,
    pub time: Millis,
    pub author: Author,
    /// `None` deletes the type.
    pub types: Vec<(TypeId, Option<Arc<TypeDefinition>>)>,
    pub policies: Vec<(PolicyId, Option<Arc<Policy>>)>,
    pub entities: Vec<Arc<Entity>>,
    /// The entities whose names changed, each with all that it now holds.
    pub names: Vec<(EntityKey, Vec<Name>)>,
    pub links: Vec<Arc<Link>>,
    /// `None` ends the tag.
    pub tags: Vec<(EntityKey, TypeId, Option<Arc<Tag>>)>,
    pub aspects: Vec<Arc<Aspect>>,
    pub moves: Vec<Move>,
    pub purged: Vec<Purged>,
    pub purged_links: RoaringBitmap,
}

impl Change {
    /// Each duplicate, with its original.
    pub fn merges(&self) -> impl Iterator<Item = [EntityKey; 2]> {
        let deleted = self.entities.iter().filter(|entity| entity.deleted_at == Some(self.position));
        deleted.filter_map(|entity| Some([entity.key, entity.merged_into?]))
    }

    pub fn touched(&self) -> Touched {
        Touched {
            types: self.types.iter().map(|(id, _)| id.0).collect(),
            entities: self.entities.iter().map(|entity| entity.key.0).collect(),
            links: self.links.iter().map(|link| link.key.0).collect(),
            tagged: self.tags.iter().map(|(entity, ..)| entity.0).collect(),
            aspected: self.aspects.iter().map(|aspect| aspect.entity.0).collect(),
            linked: self.links.iter().flat_map(|link| [link.from.0, link.to.0]).collect(),
            purged: self.purged.iter().map(|purged| purged.key.0).collect(),
            policies: self.policies.iter().map(|(id, _)| id.0).collect(),
        }
    }
}

/// While this lives, nobody else writes to the tenant. Dropping it writes nothing.
pub struct TenantLock {
    transaction: Transaction,
    pub(crate) tenant: TenantId,
    pub row: TenantRow,
}

impl Store {
    pub async fn lock_tenant(&self, tenant: TenantId) -> Result<TenantLock> {
        let transaction = self.writers.begin().await?;
        // On SQLite, holding the one writing connection is the lock.
        let suffix = if self.is_shared() { " FOR UPDATE" } else { "" };
        let row = TenantRow::load(&transaction.sql(), tenant, suffix).await?;
        Ok(TenantLock { transaction, tenant, row })
    }
}

impl TenantLock {
    pub(crate) fn sql(&self) -> Sql<'_> {
        self.transaction.sql()
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows { sql: self.sql(), tenant: self.tenant, position: self.row.head }
    }

    /// Durable on return. The changes take the positions that follow the head. After an error, either all of them or
    /// none were written.
    pub async fn commit(self, changes: &[Change], counters: Counters, promised: Position) -> Result<()> {
        self.write_versions(changes).await?;
        for change in changes {
            self.follow_merges(change).await?;
            if !change.purged.is_empty() {
                self.erase(change).await?;
            }
        }
        let tenant = Cell::int(self.tenant);
        let records = changes.iter().map(|change| log::record(tenant.clone(), change)).collect();
        self.sql().insert("log", &log::columns(), records).await?;

        let moves = changes.iter().flat_map(|change| log::move_rows(&tenant, change)).collect();
        self.sql().insert("tag_move", log::MOVE_COLUMNS, moves).await?;
        let head = changes.last().map_or(self.row.head, |last| last.position);
        let update = "UPDATE tenant SET head = $2, promised = $3, next_entity = $4, next_link = $5, next_type = $6, \
                      time = $7, next_policy = $8 WHERE id = $1";
        let numbers = [
            head.0,
            promised.0,
            counters.next_entity.into(),
            counters.next_link.into(),
            counters.next_type.into(),
            counters.time,
            counters.next_policy.into(),
        ];
        self.sql().execute(update, [tenant].into_iter().chain(numbers.map(Cell::Int))).await?;
        self.finish().await
    }

    pub(crate) async fn finish(self) -> Result<()> {
        self.transaction.commit().await
    }

    async fn write_versions(&self, changes: &[Change]) -> Result<()> {
        let (tenant, first) = (self.tenant, self.row.counters);
        let mut types = Versions::<TypeRow>::new(tenant, first.next_type);
        let mut policies = Versions::<PolicyRow>::new(tenant, first.next_policy);
        let mut entities = Versions::<Entity>::new(tenant, first.next_entity);
        let mut names = Versions::<NameRow>::new(tenant, first.next_entity);
        let mut links = Versions::<Link>::new(tenant, first.next_link);
        let mut tags = Versions::<Tag>::new(tenant, first.next_entity);
        let mut aspects = Versions::<Aspect>::new(tenant, first.next_entity);
        for change in changes {
            let at = change.position;
            change.entities.iter().for_each(|entity| entities.replace(entity, at));
            change.links.iter().for_each(|link| links.replace(link, at));
            change.aspects.iter().for_each(|aspect| aspects.replace(aspect, at));
            for (id, definition) in &change.types {
                types.replace_rows(vec![Cell::int(*id)], definition.clone().map(|found| (*id, found).cells()), at);
            }
            for (id, policy) in &change.policies {
                policies.replace_rows(vec![Cell::int(*id)], policy.clone().map(|found| (*id, found).cells()), at);
            }
            for (entity, held) in &change.names {
                names.replace_rows(
                    vec![Cell::int(*entity)],
                    held.iter().map(|name| (*entity, name.clone()).cells()),
                    at,
                );
            }
            for (entity, type_id, tag) in &change.tags {
                tags.replace_rows(vec![Cell::int(*entity), Cell::int(*type_id)], tag.as_deref().map(Tag::cells), at);
            }
        }
        let sql = self.sql();
        types.write(&sql).await?;
        policies.write(&sql).await?;
        entities.write(&sql).await?;
        names.write(&sql).await?;
        links.write(&sql).await?;
        tags.write(&sql).await?;
        aspects.write(&sql).await
    }

    /// Deletes every version of what was purged, and keeps the fact.
    async fn erase(&self, change: &Change) -> Result<()> {
        let facts =
            change.purged.iter().map(|purged| [vec![Cell::int(self.tenant)], purged.cells()].concat()).collect();
        self.sql().insert("purged", &format!("tenant, {PURGED_COLUMNS}"), facts).await?;
        let purged = change.touched().purged;
        let holders = [
            ("entity", "key", &purged),
            ("entity", "merged_into > 0 AND merged_into", &purged),
            ("name", "entity", &purged),
            ("tag", "entity", &purged),
            ("aspect", "entity", &purged),
            ("link", "key", &change.purged_links),
        ];
        let beside_the_log = [
            "feed_subject",
            "job_run",
            "data_check",
            "usage",
            "column_statistics",
            "dismissed_suggestion",
            "follow",
            "notice",
            "visit",
        ];
        for (table, column, keys) in holders.into_iter().chain(beside_the_log.map(|table| (table, "entity", &purged))) {
            let (condition, keys) = (format!("tenant = $1 AND {column} = wanted.c0"), keys.iter().map(Cell::int));
            self.sql().delete((table, &condition), &[Cell::int(self.tenant)], keys.collect()).await?;
        }
        Ok(())
    }
}
