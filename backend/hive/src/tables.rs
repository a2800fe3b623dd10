//! Reading, creating and dropping tables and views.

use gazetteer_formats::hive::{NotNull, Parameters, PrimaryKey, Table};
use gazetteer_model::{Action, EntityKey, ErrorCode, Fault, Result, excerpt, say};
use gazetteer_store::hive::{ObjectRow, PARTITION_KEYS};
use serde::{Deserialize, Serialize};

use crate::edit::{Edit, Held};
use crate::entities::{self, TableEntities};
use crate::statistics::{self, Statistics};
use crate::{Engine, Pattern, filter, missing_as, names, refusal, seconds_now, to_json};

const MANAGED: &str = "MANAGED_TABLE";
const EXTERNAL: &str = "EXTERNAL_TABLE";
const VIEW: &str = "VIRTUAL_VIEW";
const KINDS: [&str; 5] = [MANAGED, EXTERNAL, VIEW, "MATERIALIZED_VIEW", "INDEX_TABLE"];
/// Rows that are in memory at once while all of a database's are looked through.
const AT_ONCE: usize = 1_000;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Constraints {
    pub primary_key: Vec<PrimaryKey>,
    pub not_null: Vec<NotNull>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredTable {
    pub cluster: String,
    /// Without Spark's statistics of columns.
    pub table: Table,
    pub statistics: Statistics,
    pub constraints: Constraints,
}

impl StoredTable {
    pub fn row(&self, entity: EntityKey, version: i64) -> Option<ObjectRow> {
        let Table { db_name, table_name, table_type, .. } = &self.table;
        Some(ObjectRow {
            entity,
            database: db_name.clone(),
            name: table_name.clone(),
            kind: table_type.clone(),
            version,
            object: to_json(self),
        })
    }

    pub fn entities(&self) -> TableEntities<'_> {
        TableEntities::new(&self.table, &self.cluster)
    }
}

/// A table as one call found it.
#[derive(Clone)]
pub struct ServedTable {
    pub(crate) engine: Engine,
    pub(crate) held: Held<StoredTable>,
}

/// Its data goes when it is dropped.
pub(crate) fn is_managed(table: &Table) -> bool {
    ![EXTERNAL, VIEW].contains(&table.table_type.as_str())
}

pub(crate) fn is_view(table: &Table) -> bool {
    table.table_type == VIEW
}

pub(crate) fn stamp(parameters: &mut Parameters) {
    let time = parameters.entry("transient_lastDdlTime".into()).or_default();
    if matches!(time.as_str(), "" | "0") {
        *time = seconds_now().to_string();
    }
}

/// What Hive makes of any table that it is sent.
pub(crate) fn normalise(table: &mut Table) -> Result<()> {
    (table.db_name, table.table_name) = (table.db_name.to_lowercase(), names::checked(&table.table_name)?);
    if table.partition_keys.len() > PARTITION_KEYS {
        return Err(Fault::over_limit(
            say!("the number of partition keys"),
            table.partition_keys.len(),
            PARTITION_KEYS,
        )
        .into());
    }
    names::check_columns(&mut table.sd.cols)?;
    names::check_columns(&mut table.partition_keys)?;
    if ["", MANAGED, EXTERNAL].contains(&table.table_type.as_str()) {
        let is_external = table.parameters.get("EXTERNAL").is_some_and(|value| value.eq_ignore_ascii_case("true"));
        table.table_type = if is_external { EXTERNAL } else { MANAGED }.into();
    }
    if !KINDS.contains(&table.table_type.as_str()) {
        let message =
            say!("\"{}\" is not a type of table; give one of {}", excerpt(&table.table_type), KINDS.join(", "));
        return Err(refusal(ErrorCode::InvalidValue, message));
    }
    if table.parameters.get("transactional").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
        let message = say!("Hive's transactional tables are not served; leave that property out, or use Iceberg");
        return Err(refusal(ErrorCode::InvalidValue, message));
    }
    stamp(&mut table.parameters);
    // It is meant for this one call.
    table.parameters.remove("DO_NOT_UPDATE_STATS");
    (table.catalog, table.id) = (None, None);
    Ok(())
}

impl Engine {
    async fn serve(&self, row: &ObjectRow) -> Result<ServedTable> {
        let held = Held::of(row)?;
        self.check_sees_table(row.entity, &held.stored)?;
        self.view.log_read(row.entity).await?;
        Ok(ServedTable { engine: self.clone(), held })
    }

    pub async fn table(&self, database: &str, name: &str) -> Result<ServedTable> {
        let (database, name) = (database.to_lowercase(), name.to_lowercase());
        match self.rows().object(&database, &name).await?.filter(|row| !name.is_empty() && self.sees(row.entity)) {
            Some(row) => self.serve(&row).await,
            // Clients look for these words.
            None => {
                Err(refusal(ErrorCode::NotFound, say!("{}.{} table not found", excerpt(&database), excerpt(&name))))
            }
        }
    }

    /// None also where a part of it is hidden or masked.
    pub async fn table_of(&self, entity: EntityKey) -> Result<Option<ServedTable>> {
        let row = self.rows().object_of(entity).await?.filter(|row| !row.name.is_empty());
        Ok(self.serve_all(Vec::from_iter(row)).await?.pop())
    }

    async fn serve_all(&self, rows: Vec<ObjectRow>) -> Result<Vec<ServedTable>> {
        let mut served = Vec::new();
        for row in rows {
            if self.sees(row.entity) && !row.name.is_empty() {
                match self.serve(&row).await {
                    Err(error) if error.is(ErrorCode::Forbidden) => {}
                    table => served.push(table?),
                }
            }
        }
        Ok(served)
    }

    /// By name, without those that are not there or not wholly visible.
    pub async fn tables(&self, database: &str, names: &[String]) -> Result<Vec<ServedTable>> {
        let names = Vec::from_iter(names.iter().map(|name| name.to_lowercase()));
        let mut rows = self.rows().objects(&database.to_lowercase(), &names).await?;
        rows.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        self.serve_all(rows).await
    }

    /// Each with its type. Without `kinds`, those of all types.
    pub async fn table_names(
        &self,
        database: &str,
        pattern: &Pattern,
        kinds: &[String],
    ) -> Result<Vec<(String, String)>> {
        let listed = self.visible(self.rows().tables(&database.to_lowercase()).await?, pattern).into_iter();
        Ok(listed.filter(|one| kinds.is_empty() || kinds.contains(&one.kind)).map(|one| (one.name, one.kind)).collect())
    }

    /// What `read` makes of each of the tables that it wants.
    pub async fn scan_tables<T>(
        &self,
        database: &str,
        names: &[String],
        read: impl Fn(&Table) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::new();
        for names in names.chunks(AT_ONCE) {
            found.extend(
                self.tables(database, names).await?.iter().filter_map(|served| read(&served.held.stored.table)),
            );
        }
        Ok(found)
    }

    pub async fn table_names_by_filter(&self, database: &str, text: &str) -> Result<Vec<String>> {
        let (filter, listed) = (filter::of_tables(text)?, self.table_names(database, &Pattern::ANY, &[]).await?);
        // Hive 4 lists tables this way.
        if !filter.needs_tables {
            let outlines =
                listed.into_iter().map(|(table_name, table_type)| Table { table_name, table_type, ..Table::default() });
            return Ok(outlines.filter(|table| filter.takes(table)).map(|table| table.table_name).collect());
        }
        let names = Vec::from_iter(listed.into_iter().map(|(name, _)| name));
        self.scan_tables(database, &names, |table| filter.takes(table).then(|| table.table_name.clone())).await
    }

    /// Returns its entity.
    pub async fn create_table(&self, mut table: Table, constraints: Constraints) -> Result<EntityKey> {
        let database = self.database_to_change(&table.db_name).await.map_err(missing_as(ErrorCode::InvalidValue))?;
        normalise(&mut table)?;
        if self.rows().object(&table.db_name, &table.table_name).await?.is_some() {
            let message = say!("the table {}.{} already exists", table.db_name, table.table_name);
            return Err(refusal(ErrorCode::AlreadyExists, message));
        }
        let (directories, by_default) = (self.directories(), || database.stored.location_of(&table.table_name));
        table.sd.location = directories.qualified(&table.sd.location).or_else(|| (!is_view(&table)).then(by_default));
        table.create_time = seconds_now();
        let mut statistics = statistics::take_in(&mut table.parameters, &Parameters::new(), &Statistics::new());
        statistics::fit_to_columns(&mut statistics, &table);
        let new = StoredTable { cluster: database.stored.cluster.clone(), table, statistics, constraints };
        let entities = new.entities();
        self.check_not_merged("hive_table", &entities.name()).await?;
        let edit = Edit {
            unchanged: vec![database.as_read()],
            put: new.row(EntityKey::NONE, 1),
            statistics: if new.statistics.is_empty() {
                Vec::new()
            } else {
                statistics::for_pages(&new.statistics, &new.table.parameters, &entities.columns)
            },
            ..Edit::default()
        };
        let commit = self.commit(vec![entities.put(None, Some(database.entity))], edit);
        let receipt = self.creating(new.table.sd.location.as_slice(), commit).await?;
        Ok(receipt.written.last().map_or(EntityKey::NONE, |written| written.key))
    }

    /// Its own, and those of its partitions that lie elsewhere.
    pub(crate) async fn locations_of(&self, table: &Held<StoredTable>) -> Result<Vec<String>> {
        let Some(own) = table.stored.table.sd.location.clone() else { return Ok(Vec::new()) };
        let mut all = self.rows().locations_outside(table.entity, &format!("{own}/")).await?;
        all.push(own);
        Ok(all)
    }
}

impl ServedTable {
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn entity(&self) -> EntityKey {
        self.held.entity
    }

    pub(crate) fn stored(&self) -> &Table {
        &self.held.stored.table
    }

    /// As it was written, and with its statistics in Spark's form too.
    pub fn table(&self) -> Table {
        let mut table = Table { id: Some(self.entity().into()), ..self.stored().clone() };
        statistics::show_to_spark(&mut table.parameters, &self.held.stored.statistics);
        table
    }

    pub fn constraints(&self) -> Constraints {
        let (Table { db_name, table_name, .. }, mut all) = (self.stored(), self.held.stored.constraints.clone());
        all.primary_key
            .iter_mut()
            .for_each(|one| (one.db_name, one.table_name) = (db_name.clone(), table_name.clone()));
        all.not_null.iter_mut().for_each(|one| (one.db_name, one.table_name) = (db_name.clone(), table_name.clone()));
        all
    }

    pub(crate) fn may(&self, deed: Action) -> Result<()> {
        Ok(self.engine.view.may_ingest(deed, self.entity())?)
    }

    pub async fn drop_table(&self, deletes_data: bool) -> Result<()> {
        self.may(Action::Delete)?;
        let doomed = if deletes_data && is_managed(self.stored()) {
            self.engine.locations_of(&self.held).await?
        } else {
            Vec::new()
        };
        let edit = Edit { unchanged: vec![self.held.as_read()], removed: vec![self.entity()], ..Edit::default() };
        let delete = entities::deletion(&self.engine.view, &[self.entity()]);
        let commit = async { self.engine.commit(vec![delete], edit).await.map(drop) };
        self.engine.removing(&doomed, 0, self.held.as_read(), commit).await
    }
}
