//! Databases.

use gazetteer_formats::hive::Database;
use gazetteer_model::{Action, EntityKey, ErrorCode, Result, excerpt, say};
use gazetteer_store::hive::ObjectRow;
use serde::{Deserialize, Serialize};

use crate::edit::{Edit, Held, outdated};
use crate::tables::{StoredTable, is_managed};
use crate::warehouse::lies_in;
use crate::{Engine, Pattern, entities, names, refusal, seconds_now, to_json};

/// Every catalog has it. It becomes an entity when it is first written to.
const DEFAULT: &str = "default";
/// As a type of owner.
const USER: i32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredDatabase {
    pub cluster: String,
    pub database: Database,
}

impl StoredDatabase {
    fn row(&self, entity: EntityKey, version: i64) -> Option<ObjectRow> {
        let (database, object) = (self.database.name.clone(), to_json(self));
        Some(ObjectRow { entity, database, name: String::new(), kind: String::new(), version, object })
    }

    pub fn location_of(&self, table: &str) -> String {
        let Database { location, managed_location, .. } = &self.database;
        format!("{}/{table}", managed_location.as_ref().or(location.as_ref()).map_or("", String::as_str))
    }
}

fn missing(name: &str) -> gazetteer_model::Error {
    refusal(ErrorCode::NotFound, say!("there is no database {}", excerpt(name)))
}

impl Engine {
    fn unwritten_default(&self) -> StoredDatabase {
        let database =
            Database { name: DEFAULT.into(), location: Some(self.directories().root()), ..Database::default() };
        StoredDatabase { cluster: self.metastore.cluster.clone(), database }
    }

    pub(crate) async fn find_database(&self, name: &str) -> Result<Option<Held<StoredDatabase>>> {
        self.rows()
            .object(&name.to_lowercase(), "")
            .await?
            .filter(|row| self.sees(row.entity))
            .as_ref()
            .map(Held::of)
            .transpose()
    }

    pub(crate) async fn database_to_change(&self, name: &str) -> Result<Held<StoredDatabase>> {
        self.view.may(Action::Ingest)?;
        match self.rows().object(&name.to_lowercase(), "").await? {
            Some(row) if self.sees(row.entity) => Held::of(&row),
            Some(row) if !self.view.hides(row.entity) => Err(outdated()),
            None if name.eq_ignore_ascii_case(DEFAULT) => {
                let new = self.unwritten_default();
                let edit = Edit { put: new.row(EntityKey::NONE, 1), ..Edit::default() };
                self.commit_as(&self.caller().served(), entities::of_database(&new.database, &new.cluster, None), edit)
                    .await?;
                Err(outdated())
            }
            _ => Err(missing(name)),
        }
    }

    pub async fn database(&self, name: &str) -> Result<Database> {
        match self.rows().object(&name.to_lowercase(), "").await? {
            Some(row) if self.sees(row.entity) => {
                self.check_sees_database(row.entity)?;
                self.view.log_read(row.entity).await?;
                Ok(Held::<StoredDatabase>::of(&row)?.stored.database)
            }
            // Engines do not start without it, so to one who may not see it, it is there and empty.
            _ if name.eq_ignore_ascii_case(DEFAULT) => Ok(self.unwritten_default().database),
            _ => Err(missing(name)),
        }
    }

    pub async fn database_names(&self, pattern: &Pattern) -> Result<Vec<String>> {
        let mut names =
            Vec::from_iter(self.visible(self.rows().databases().await?, pattern).into_iter().map(|one| one.name));
        if let Err(place) = names.binary_search(&DEFAULT.to_owned())
            && pattern.fits(DEFAULT)
        {
            names.insert(place, DEFAULT.into());
        }
        Ok(names)
    }

    pub async fn create_database(&self, new: Database) -> Result<()> {
        self.view.may(Action::Ingest)?;
        let name = names::checked(&new.name)?;
        if name == DEFAULT || self.rows().object(&name, "").await?.is_some() {
            return Err(refusal(ErrorCode::AlreadyExists, say!("the database {name} already exists")));
        }
        self.check_not_merged("hive_db", &format!("{name}@{}", self.metastore.cluster)).await?;
        let directories = self.directories();
        let location =
            directories.qualified(&new.location).unwrap_or_else(|| format!("{}/{name}.db", directories.root()));
        let database = Database {
            name,
            location: Some(location.clone()),
            managed_location: directories.qualified(&new.managed_location),
            create_time: Some(seconds_now()),
            owner_type: new.owner_type.or(Some(USER)),
            catalog: None,
            ..new
        };
        let new = StoredDatabase { cluster: self.metastore.cluster.clone(), database };
        let edit = Edit { put: new.row(EntityKey::NONE, 1), ..Edit::default() };
        let commit = self.commit(entities::of_database(&new.database, &new.cluster, None), edit);
        self.creating(&[location], commit).await.map(drop)
    }

    /// Its name stays, and nothing is moved.
    pub async fn alter_database(&self, name: &str, new: Database) -> Result<()> {
        let held = self.database_to_change(name).await?;
        self.view.may_ingest(Action::Edit, held.entity)?;
        let old = self.database(name).await?;
        let directories = self.directories();
        let database = Database {
            location: directories.qualified(&new.location).or(old.location),
            managed_location: directories.qualified(&new.managed_location),
            description: new.description.or(old.description),
            parameters: new.parameters,
            owner: new.owner.or(old.owner),
            owner_type: new.owner_type.or(old.owner_type),
            ..old
        };
        let new = StoredDatabase { database, ..held.stored.clone() };
        let edit =
            Edit { unchanged: vec![held.as_read()], put: new.row(held.entity, held.version + 1), ..Edit::default() };
        self.commit(entities::of_database(&new.database, &new.cluster, Some(held.entity)), edit).await.map(drop)
    }

    pub async fn drop_database(&self, name: &str, deletes_data: bool, cascades: bool) -> Result<()> {
        let name = name.to_lowercase();
        self.view.may(Action::Ingest)?;
        if name == DEFAULT {
            return Err(refusal(ErrorCode::InvalidRequest, say!("the database default cannot be dropped")));
        }
        let held = self.database_to_change(&name).await?;
        self.view.may_ingest(Action::Delete, held.entity)?;
        let table_names = Vec::from_iter(self.rows().tables(&name).await?.into_iter().map(|table| table.name));
        if !cascades && (!table_names.is_empty() || !self.rows().functions(&[held.entity]).await?.is_empty()) {
            let message = say!("the database {name} is not empty; drop what it holds, or cascade");
            return Err(refusal(ErrorCode::IncompatibleChange, message));
        }
        let (mut unchanged, mut doomed, mut kept) = (vec![held.as_read()], Vec::new(), Vec::new());
        for row in self.rows().objects(&name, &table_names).await? {
            let table = Held::<StoredTable>::of(&row)?;
            self.check_sees_table(table.entity, &table.stored)?;
            let locations = self.locations_of(&table).await?;
            if is_managed(&table.stored.table) {
                doomed.extend(locations)
            } else {
                kept.extend(locations)
            }
            unchanged.push(table.as_read());
        }
        doomed.retain(|_| deletes_data);
        let removed = Vec::from_iter(unchanged.iter().map(|(entity, _)| *entity));
        let delete = entities::deletion(&self.view, &removed);
        let edit = Edit { unchanged, removed, emptied: Some(name), ..Edit::default() };
        self.removing(&doomed, 0, held.as_read(), async { self.commit(vec![delete], edit).await.map(drop) }).await?;
        // Any file that is left is another's, such as an external table's that has moved to another database.
        let Database { location, managed_location, .. } = held.stored.database;
        for directory in [location, managed_location].iter().flatten() {
            if deletes_data && !kept.iter().any(|external| lies_in(external, directory)) {
                self.directories().remove_if_bare(directory).await;
            }
        }
        Ok(())
    }
}
