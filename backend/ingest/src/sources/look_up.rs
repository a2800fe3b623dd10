//! One table as its source has it now.

use std::sync::Arc;

use gazetteer_activity::Activity;
use gazetteer_catalog::{Tenant, View};
use gazetteer_model::types::Role;
use gazetteer_model::{
    Action, Entity, EntityKey, ErrorCode, Fault, Origin, Purpose, Result, SchemaChange, SchemaChangeKind, say,
};
use gazetteer_sources::{Column, Listing, Look, Scope};

use super::{Source, Sources};
use crate::Options;
use crate::crawl::{Places, stated_name};
use crate::jobs::Job;
use crate::plan::Placed;
use crate::sql::family::Family;

pub struct LiveTable {
    /// None if the source no longer has the table.
    pub columns: Option<Vec<Column>>,
    /// What a refresh would do to the catalog's columns.
    pub differences: Vec<SchemaChange>,
}

/// Each with its qualified name.
fn flattened<'a>(places: &Places, outer: &Placed, columns: &'a [Column]) -> Vec<(String, &'a Column)> {
    let with_fields = |column: &'a Column| {
        let placed = places.column_in(outer, &column.name);
        let fields = if Family::within(outer) == Family::Hive { &[] } else { &column.fields[..] };
        [vec![(placed.qualified_name.clone(), column)], flattened(places, &placed, fields)].concat()
    };
    columns.iter().flat_map(with_fields).collect()
}

impl Sources {
    /// The one that crawled the table.
    pub async fn source_of(&self, tenant: &Tenant, view: &View, table: &Entity) -> Result<Option<Source>> {
        if !view.snapshot().role_of(table.key).is_some_and(Role::holds_data) {
            return Ok(None);
        }
        let mut rows = self.store.sources(tenant.id()).await?.into_iter();
        rows.find(|row| table.provenance.is_stated_by(&Origin::crawl(&row.name))).map(Source::try_from).transpose()
    }

    async fn list_table(&self, tenant: &Tenant, view: &View, table: &Entity) -> Result<Listing> {
        view.may_on(Action::Ingest, table.key)?;
        view.require_all_of(table.key)?;
        let unknown = || {
            Fault::new(
                ErrorCode::NotFound,
                say!("no source of this server has crawled it; add its database as a source"),
            )
        };
        let source = self.source_of(tenant, view, table).await?.ok_or_else(unknown)?;
        let (snapshot, origin) = (view.snapshot(), Origin::crawl(&source.row.name));
        let holder =
            Vec::from_iter(snapshot.parent(table.key).filter(|holder| snapshot.role_of(*holder) != Some(Role::System)));
        let schema = view
            .entities(&holder)
            .await?
            .first()
            .map(|holder| stated_name(holder, &origin).ok_or_else(unknown))
            .transpose()?;
        let scope = Scope::Table { schema, name: stated_name(table, &origin).ok_or_else(unknown)? };
        let listing = gazetteer_sources::list(&self.address_of(&source)?, &scope).await?;
        // Another database may have been crawled into the same system.
        let outer = view.entities(&snapshot.ancestors(table.key)).await?;
        let is_its_database = |name: &String| {
            outer.iter().any(|one| {
                snapshot.role_of(one.key) == Some(Role::Database) && stated_name(one, &origin).as_ref() == Some(name)
            })
        };
        if !listing.database.as_ref().is_none_or(is_its_database) {
            return Err(unknown().into());
        }
        match listing.namespaces.first() {
            Some(namespace) if namespace.look == Look::Whole || !namespace.tables.is_empty() => {
                Ok(Listing { system: source.row.name, ..listing })
            }
            _ => Err(Fault::new(
                ErrorCode::WrongStatus,
                say!("its schema could not be listed; run the source to see why"),
            )
            .into()),
        }
    }

    pub async fn look_up(&self, tenant: &Tenant, view: &View, table: &Entity) -> Result<LiveTable> {
        let mut listing = self.list_table(tenant, view, table).await?;
        let namespace = listing.namespaces.swap_remove(0);
        let Some(live) = namespace.tables.first() else {
            return Ok(LiveTable { columns: None, differences: Vec::new() });
        };
        if let Some(problem) = live.problems.first().filter(|_| live.columns.is_empty()) {
            return Err(Fault::new(ErrorCode::WrongStatus, problem.clone()).into());
        }
        let (columns, has_all) = (live.columns.clone(), live.has_all_columns(&namespace, listing.holds));
        let keys: Vec<EntityKey> = view.snapshot().all_columns(table.key);
        let (mut held, mut differences) = (view.entities(&keys).await?, Vec::new());
        let change = |kind, old: Option<&Entity>, qualified_name: &str, new_type| SchemaChange {
            kind,
            entity: old.map(|old| old.guid),
            qualified_name: qualified_name.to_owned(),
            old_type: old.and_then(|old| old.data_type(&view.snapshot().types[old.type_id])).map(str::to_owned),
            new_type,
            old_name: None,
        };
        for (name, column) in flattened(&Places::read(view, &listing).await?, &Placed::of(view, table), &columns) {
            let old = held.extract_if(.., |old| old.qualified_name() == Some(&name)).next();
            let kind = if old.is_some() { SchemaChangeKind::Retyped } else { SchemaChangeKind::Added };
            let change = change(kind, old.as_ref(), &name, column.data_type.clone());
            differences.extend((old.is_none() || change.old_type != change.new_type).then_some(change));
        }
        let gone = held.iter().filter(|old| has_all && old.provenance.is_stated_by(&Origin::crawl(&listing.system)));
        differences.extend(
            gone.map(|old| {
                change(SchemaChangeKind::Removed, Some(old), old.qualified_name().unwrap_or_default(), None)
            }),
        );
        Ok(LiveTable { columns: Some(columns), differences })
    }

    /// Crawls just that table. One that the source no longer has is deleted.
    pub async fn refresh(&self, tenant: Arc<Tenant>, view: &View, table: &Entity) -> Result<()> {
        let listing = self.list_table(&tenant, view, table).await?;
        let (progress, options) = (Default::default(), Options::default());
        Job {
            tenant,
            activity: Activity::new(self.store.clone()),
            caller: view.caller().with_purpose(Purpose::Ingest),
            file_name: listing.system.clone(),
            options,
            progress,
        }
        .take_listing(&listing)
        .await
    }
}
