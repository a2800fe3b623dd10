//! Changes the rows of databases and tables in the commit that changes their entities.

use std::collections::BTreeSet;

use futures_util::future::LocalBoxFuture;
use gazetteer_catalog::{Receipt, Rider};
use gazetteer_formats::hive::{FieldSchema, StorageDescriptor};
use gazetteer_model::{
    Batch, Caller, ColumnStatistics, EntityKey, EntityRef, Error, ErrorCode, Fault, Millis, Operation, Origin, Purpose,
    Result, Returning, say,
};
use gazetteer_store::TenantLock;
use gazetteer_store::hive::{HiveRows, HiveTransaction, ObjectRow};
use serde::de::DeserializeOwned;

use crate::{Engine, from_json, refusal, to_json};

/// In an object as JSON.
const OBJECT_BYTES: usize = 16 << 20;

/// An entity, and the version of its row that was read.
pub(crate) type Version = (EntityKey, i64);

#[derive(Clone)]
pub(crate) struct Held<T> {
    pub entity: EntityKey,
    pub version: i64,
    pub stored: T,
}

impl<T: DeserializeOwned> Held<T> {
    pub fn of(row: &ObjectRow) -> Result<Self> {
        Ok(Self { entity: row.entity, version: row.version, stored: from_json(&row.object)? })
    }

    pub fn as_read(&self) -> Version {
        (self.entity, self.version)
    }
}

#[derive(Default)]
pub(crate) struct Edit {
    pub unchanged: Vec<Version>,
    /// For the batch's last write, whose entity it takes.
    pub put: Option<ObjectRow>,
    /// For each of the writes just before that, which are columns. Empty leaves their pages as they are.
    pub statistics: Vec<Option<(Millis, ColumnStatistics)>>,
    /// Old and new starts of its partitions' locations.
    pub moved: BTreeSet<(String, String)>,
    pub columns_of_partitions: Option<Vec<FieldSchema>>,
    pub removed: Vec<EntityKey>,
    /// A database that goes, and must have no table but those removed.
    pub emptied: Option<String>,
}

pub(crate) fn outdated() -> Error {
    refusal(ErrorCode::VersionConflict, say!("others are changing it at the same time; try again"))
}

pub(crate) fn check_size(object: &str) -> Result<()> {
    match object.len() {
        ..=OBJECT_BYTES => Ok(()),
        size => Err(Fault::over_limit(say!("its size in bytes"), size, OBJECT_BYTES).into()),
    }
}

async fn hold(rows: &HiveRows<'_>, unchanged: &[Version]) -> Result<()> {
    for &(entity, version) in unchanged {
        if !rows.hold(entity, version).await? {
            return Err(outdated());
        }
    }
    Ok(())
}

impl Rider for Edit {
    fn check<'f>(&'f self, lock: &'f TenantLock) -> LocalBoxFuture<'f, Result<()>> {
        Box::pin(async move {
            let rows = lock.hive();
            hold(&rows, &self.unchanged).await?;
            if let Some(put) = &self.put
                && rows.object(&put.database, &put.name).await?.is_some_and(|bearer| bearer.entity != put.entity)
            {
                return Err(outdated());
            }
            match &self.emptied {
                // Those that are removed are all still there, and the database is one of them.
                Some(database) if rows.tables(database).await?.len() >= self.removed.len() => Err(outdated()),
                _ => Ok(()),
            }
        })
    }

    fn write<'f>(&'f self, lock: &'f TenantLock, receipt: &'f Receipt) -> LocalBoxFuture<'f, Result<()>> {
        Box::pin(async move {
            let rows = lock.hive();
            rows.remove_objects(&self.removed).await?;
            let (Some(put), Some((own, before))) = (&self.put, receipt.written.split_last()) else { return Ok(()) };
            rows.put_object(&ObjectRow { entity: own.key, ..put.clone() }).await?;
            let columns =
                Vec::from_iter(before[before.len() - self.statistics.len()..].iter().map(|column| column.key));
            let known = columns
                .iter()
                .zip(&self.statistics)
                .filter_map(|(key, known)| known.as_ref().map(|(at, figures)| (*key, *at, figures)));
            rows.show_statistics(&columns, known.collect()).await?;
            for (old, new) in &self.moved {
                rows.move_partitions(own.key, old, new).await?;
            }
            if let Some(columns) = &self.columns_of_partitions {
                for (old, object) in rows.descriptors_in_use(own.key).await? {
                    let new = StorageDescriptor { cols: columns.clone(), ..from_json(&object)? };
                    rows.replace_descriptor(own.key, old, rows.put_descriptor(own.key, &to_json(&new)).await?).await?;
                }
            }
            Ok(())
        })
    }
}

impl Engine {
    fn batch(&self, operations: Vec<Operation>) -> Batch {
        let batch = Batch::new(self.author(), Origin::metastore(), operations);
        Batch { returning: Returning::New, is_the_metastores: true, ..batch }
    }

    fn writer(&self) -> Caller {
        self.caller().with_purpose(Purpose::Ingest)
    }

    /// The entity that has a name which the metastore is about to give. A name that people merged away cannot be given.
    pub(crate) async fn bearer(&self, type_name: &str, name: &str) -> Result<Option<EntityKey>> {
        match self.view.served().find(&EntityRef::named(type_name, name)).await? {
            Some(found) if found.qualified_name() != Some(name) => {
                let message = say!("{name} was merged into another entity in the catalog; choose another name");
                Err(refusal(ErrorCode::AlreadyExists, message))
            }
            found => Ok(found.map(|entity| entity.key)),
        }
    }

    pub(crate) async fn check_not_merged(&self, type_name: &str, name: &str) -> Result<()> {
        if !self.view.unveiled().graph.merged().is_empty() {
            self.bearer(type_name, name).await?;
        }
        Ok(())
    }

    /// For what must not touch a directory unless its commit will be allowed.
    pub(crate) async fn rehearse(&self, operations: Vec<Operation>) -> Result<()> {
        self.tenant.rehearse(&self.writer(), self.batch(operations)).await.map(drop)
    }

    pub(crate) async fn commit(&self, operations: Vec<Operation>, edit: Edit) -> Result<Receipt> {
        self.commit_as(&self.writer(), operations, edit).await
    }

    pub(crate) async fn commit_as(&self, caller: &Caller, operations: Vec<Operation>, edit: Edit) -> Result<Receipt> {
        edit.put.iter().try_for_each(|row| check_size(&row.object))?;
        let committed = Box::pin(self.tenant.commit_with(caller, self.batch(operations), edit)).await;
        // Places in the batch mean nothing to the caller.
        committed.map_err(|error| error.map_faults(|fault| Fault { path: Vec::new(), ..fault }))
    }

    /// For what changes no entity. Others who change what lies in these wait for it.
    pub(crate) async fn begin(&self, unchanged: &[Version]) -> Result<HiveTransaction> {
        let change = self.metastore.store.change_hive(self.view.tenant()).await?;
        hold(&change.rows(), unchanged).await?;
        Ok(change)
    }
}
