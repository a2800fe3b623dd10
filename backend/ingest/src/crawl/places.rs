//! Which entities a listing's names stand for.

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_catalog::View;
use gazetteer_model::{Entity, EntityKey, EntityRef, ErrorCode, Fault, Origin, Result, excerpt, say};
use gazetteer_sources::{Holding, Listing, Look, Namespace, Table};
use gazetteer_sql_lineage::Dialect;

use super::cluster::Cluster;
use super::stated_name;
use crate::plan::Placed;
use crate::sql::family::Family;

/// Rows in memory at once.
const PAGE: usize = 10_000;

pub(crate) struct Places<'a> {
    pub listing: &'a Listing,
    system: Option<Arc<Entity>>,
    cluster: Option<Cluster>,
    /// Those that people have renamed, by the qualified names that the source would give them. Where letter case does
    /// not count, all.
    moved: HashMap<String, Placed>,
}

fn is_named_by_people(entity: &Entity) -> bool {
    stated_name(entity, &Origin::People).is_some()
}

pub(crate) fn type_name(holds: Holding) -> &'static str {
    match holds {
        Holding::Tables => "generic_table",
        Holding::Topics => "generic_topic",
        Holding::Files => "generic_file",
    }
}

/// By this a crawl finds its system after people have renamed that.
pub(crate) fn alias_of(system: &str) -> String {
    Origin::crawl(system).into()
}

pub async fn system_of(view: &View, name: &str) -> Result<Option<Arc<Entity>>> {
    let found = view.find_each(&EntityRef::system_of(name)).await?;
    Ok(found.into_iter().find_map(Result::transpose).transpose()?)
}

impl<'a> Places<'a> {
    pub async fn read(view: &View, listing: &'a Listing) -> Result<Self> {
        let system = system_of(view, &listing.system).await?;
        let (snapshot, origin) = (view.snapshot(), Origin::crawl(&listing.system));
        let cluster = Cluster::find(view, listing, system.as_deref()).await?;
        let mut places = Self { listing, system, cluster, moved: HashMap::new() };
        let roots = places.system.iter().map(|system| system.key).chain(places.shared_databases());
        let contents = snapshot.with_contents(roots, |_| true);
        for keys in contents.chunks(PAGE) {
            // Whoever renames a thing becomes its second origin, and what lies in it follows.
            let entities =
                if places.ignores_case() { view.entities(keys).await? } else { view.contested_entities(keys).await? };
            let holders = view
                .entities(&Vec::from_iter(entities.iter().filter_map(|entity| snapshot.parent(entity.key))))
                .await?;
            let holders =
                HashMap::<_, _>::from_iter(holders.iter().map(|holder| (holder.key, holder.qualified_name())));
            for entity in &entities {
                let outer = snapshot.parent(entity.key).and_then(|parent| *holders.get(&parent)?);
                let is_generic = snapshot.types[entity.type_id].is_generic();
                let family = if is_generic { Family::Generic } else { Family::Hive };
                // What a hook has renamed has that name in the metastore too.
                let name = stated_name(entity, &origin).filter(|_| is_generic || is_named_by_people(entity));
                let expected = outer.zip(name).map(|(outer, name)| family.name_within(outer, &name));
                if let Some(expected) =
                    expected.filter(|expected| places.ignores_case() || entity.qualified_name() != Some(expected))
                {
                    places.moved.insert(places.folded(&expected), Placed::of(view, entity));
                }
            }
        }
        Ok(places)
    }

    fn ignores_case(&self) -> bool {
        self.listing.platform == "sqlite"
    }

    fn folded(&self, name: &str) -> String {
        if self.ignores_case() { name.to_ascii_lowercase() } else { name.to_owned() }
    }

    /// Two sources under one name would each take the other's tables for lost.
    pub fn check_is_the_same_source(&self, may_have_moved: bool) -> Result<(), Fault> {
        let (Some(system), listing) = (&self.system, self.listing) else { return Ok(()) };
        let dialect = |platform: &str| platform.parse::<Dialect>().ok();
        let is_crawled = system.provenance.is_stated_by(&Origin::crawl(&listing.system));
        let other_product = system.text("platform").filter(|old| match dialect(old) {
            Some(old) => Some(old) != dialect(&listing.platform),
            None => is_crawled && *old != listing.platform,
        });
        let other_file =
            system.text("url").filter(|old| !may_have_moved && listing.file.as_ref().is_some_and(|new| new != old));
        let name = excerpt(&listing.system);
        match (other_product, other_file) {
            (Some(other), _) => Err(Fault::new(
                ErrorCode::AlreadyExists,
                say!("the catalog's system {name} is {other}; choose another name, as with --system"),
            )),
            (_, Some(other)) => {
                let message = say!(
                    "the catalog's system {name} came from {other}; choose another name, or allow deletes if the file has moved"
                );
                Err(Fault::new(ErrorCode::ConfirmationNeeded, message))
            }
            _ => Ok(()),
        }
    }

    pub fn needs_a_system(&self) -> bool {
        let lies_in_it =
            |namespace: &Namespace| Family::within(&self.container(namespace.name.as_deref())) == Family::Generic;
        self.system.is_some() || self.cluster.is_none() || self.seen().any(lies_in_it)
    }

    /// Those that it shares with a hook.
    pub fn shared_databases(&self) -> impl Iterator<Item = EntityKey> {
        self.cluster.iter().flat_map(Cluster::own_databases)
    }

    fn within(&self, outer: &Placed, type_name: &str, name: &str) -> Placed {
        let expected = Family::within(outer).name_within(&outer.qualified_name, name);
        self.moved.get(&self.folded(&expected)).cloned().unwrap_or_else(|| Placed::new(type_name, expected))
    }

    /// The system, and the database if it has one above its schemas.
    pub fn outermost(&self) -> Vec<Placed> {
        let name = self.system.as_ref().and_then(|system| system.qualified_name()).unwrap_or(&self.listing.system);
        let key = self.system.as_ref().map(|system| system.key);
        let system = Placed { key, ..Placed::new("generic_system", name.to_owned()) };
        let database = self.listing.database.as_ref().map(|name| self.within(&system, "generic_database", name));
        [system].into_iter().chain(database).collect()
    }

    pub fn container(&self, namespace: Option<&str>) -> Placed {
        if let Some(shared) = self.cluster.as_ref().zip(namespace).and_then(|(cluster, name)| cluster.database(name)) {
            return shared;
        }
        let outer = self.outermost().pop().expect("there is a system");
        let type_name = if self.listing.database.is_some() || self.listing.holds == Holding::Files {
            "generic_schema"
        } else {
            "generic_database"
        };
        namespace.map(|name| self.within(&outer, type_name, name)).unwrap_or(outer)
    }

    pub fn table_in(&self, container: &Placed, name: &str) -> Placed {
        let is_hives = Family::within(container) == Family::Hive;
        self.within(container, if is_hives { "hive_table" } else { type_name(self.listing.holds) }, name)
    }

    pub fn column_in(&self, outer: &Placed, name: &str) -> Placed {
        self.within(outer, Family::within(outer).column_type(), name)
    }

    /// The namespaces whose tables were listed.
    pub fn seen(&self) -> impl Iterator<Item = &Namespace> + Send {
        self.listing.namespaces.iter().filter(|namespace| matches!(namespace.look, Look::Whole | Look::Partial))
    }

    pub fn tables(&self) -> Box<dyn Iterator<Item = (&Namespace, Placed, &Table)> + Send + '_> {
        Box::new(self.seen().flat_map(move |namespace| {
            let holder = self.container(namespace.name.as_deref());
            namespace.tables.iter().map(move |table| (namespace, self.table_in(&holder, &table.name), table))
        }))
    }
}
