//! Replaces a table with another: renames, moves, and Iceberg's compare-and-swap.

use gazetteer_formats::hive::{FieldSchema, Table};
use gazetteer_model::{Action, EntityRef, ErrorCode, Operation, Result, excerpt, say};

use crate::databases::StoredDatabase;
use crate::edit::{Edit, Held};
use crate::entities::deletion;
use crate::tables::{StoredTable, is_managed, is_view, normalise};
use crate::warehouse::{is_same, moved_start};
use crate::{ServedTable, missing_as, refusal, statistics};

#[derive(Debug, Clone, Default)]
pub struct Alteration {
    /// Partitions take the new columns too.
    pub cascades: bool,
    /// A parameter, and the value that it must still have.
    pub expected: Option<(String, String)>,
    /// Its files are counted again.
    pub recounts: bool,
}

fn incompatible(message: impl Into<String>) -> gazetteer_model::Error {
    refusal(ErrorCode::IncompatibleChange, message)
}

impl ServedTable {
    fn check_expected(&self, expected: &Option<(String, String)>) -> Result<()> {
        let Some((key, wanted)) = expected else { return Ok(()) };
        let found = self.stored().parameters.get(key);
        if found == Some(wanted) {
            return Ok(());
        }
        let [key, found, wanted] = [key.as_str(), found.map_or("null", String::as_str), wanted].map(excerpt);
        // Iceberg and Trino look for these words.
        let message = format!(
            "The table has been modified. The parameter value for key '{key}' is '{found}'. The expected value was '{wanted}'"
        );
        Err(refusal(ErrorCode::InvalidRequest, message))
    }

    /// The database that it goes to, if it gets a new name.
    async fn destination(&self, new: &Table) -> Result<Option<Held<StoredDatabase>>> {
        let Table { db_name, table_name, .. } = new;
        if (db_name, table_name) == (&self.stored().db_name, &self.stored().table_name) {
            return Ok(None);
        }
        let database =
            self.engine.database_to_change(db_name).await.map_err(missing_as(ErrorCode::IncompatibleChange))?;
        match self.engine.rows().object(db_name, table_name).await? {
            // Iceberg looks for these words.
            Some(_) => {
                Err(refusal(ErrorCode::AlreadyExists, format!("new table {db_name}.{table_name} already exists")))
            }
            None => Ok(Some(database)),
        }
    }

    /// Where a managed table's directory goes from and to, if it lies where its name puts it.
    async fn relocation(&self, new: &Table, destination: &StoredDatabase) -> Result<Option<(String, String)>> {
        let old = self.stored();
        let (Some(from), Some(home)) = (&old.sd.location, self.engine.find_database(&old.db_name).await?) else {
            return Ok(None);
        };
        let stays = new.sd.location.as_ref().is_some_and(|location| is_same(location, from));
        let moves = is_managed(old) && stays && is_same(from, &home.stored.location_of(&old.table_name));
        let to = destination.location_of(&new.table_name);
        Ok((moves && !is_same(from, &to)).then(|| (from.clone(), to)))
    }

    pub async fn alter(&self, mut table: Table, how: &Alteration) -> Result<()> {
        self.may(Action::Edit)?;
        self.check_expected(&how.expected)?;
        let (old, directories) = (self.stored(), self.engine.directories());
        normalise(&mut table)?;
        let outline =
            |keys: &[FieldSchema]| Vec::from_iter(keys.iter().map(|key| (key.name.clone(), key.type_name.clone())));
        if outline(&table.partition_keys) != outline(&old.partition_keys) && !is_view(old) {
            return Err(incompatible(say!("partition keys cannot be changed; make a new table")));
        }
        table.create_time = old.create_time;
        let unmoved = || old.sd.location.clone().filter(|_| !is_view(&table));
        table.sd.location = directories.qualified(&table.sd.location).or_else(unmoved);
        let destination = self.destination(&table).await?;
        let moved = match &destination {
            Some(database) => self.relocation(&table, &database.stored).await?,
            None => None,
        };

        let before = self.table().parameters;
        let mut statistics = statistics::take_in(&mut table.parameters, &before, &self.held.stored.statistics);
        if how.recounts
            && table.partition_keys.is_empty()
            && let Some(location) = &table.sd.location
        {
            statistics::recount(&mut table.parameters, &before, directories.measure(location).await);
        }
        statistics::fit_to_columns(&mut statistics, &table);
        let mut constraints = self.held.stored.constraints.clone();
        let has = |name: &str| {
            table.sd.cols.iter().chain(&table.partition_keys).any(|column| column.name.eq_ignore_ascii_case(name))
        };
        constraints.not_null.retain(|one| has(&one.column));
        if !constraints.primary_key.iter().all(|one| has(&one.column)) {
            constraints.primary_key.clear();
        }
        if let Some((_, to)) = &moved {
            table.sd.location = Some(to.clone());
        }
        let cluster =
            destination.as_ref().map_or(&self.held.stored.cluster, |database| &database.stored.cluster).clone();
        let mut new = StoredTable { cluster, table, statistics, constraints };
        statistics::forget_lone_totals(&mut new.table.parameters, &new.statistics, &self.held.stored.statistics);

        let (operations, mut edit) = self.replacement(&new, destination.as_ref()).await?;
        edit.columns_of_partitions =
            (how.cascades && new.table.sd.cols != old.sd.cols).then(|| new.table.sd.cols.clone());
        let Some((from, to)) = moved else { return self.engine.commit(operations, edit).await.map(drop) };
        // Partitions may spell the same place otherwise, as s3 for s3a.
        let others = self.engine.rows().locations_outside(self.entity(), &format!("{from}/")).await?;
        edit.moved = others.iter().filter_map(|location| moved_start(location, &from, &to)).collect();
        edit.moved.insert((format!("{from}/"), format!("{to}/")));
        self.engine.rehearse(operations.clone()).await?;
        self.engine.moving([from, to], self.held.as_read(), self.engine.commit(operations, edit)).await.map(drop)
    }

    pub(crate) async fn replacement(
        &self,
        new: &StoredTable,
        destination: Option<&Held<StoredDatabase>>,
    ) -> Result<(Vec<Operation>, Edit)> {
        let (old, entities) = (&self.held.stored, new.entities());
        let mut operations = Vec::new();
        if destination.is_some() {
            // No engine has the table that a hook or a script has put under that name.
            let stale = self.engine.bearer("hive_table", &entities.name()).await?;
            operations.extend(stale.map(|key| deletion(&self.engine.view, &[key])));
            operations.extend(entities.renames(&self.engine.view, self.entity()));
        }
        // People may have deleted the column, or made one of the new name.
        if let Some((column, rename)) = entities.renamed_column(&old.entities()) {
            let taker = EntityRef::named("hive_column", rename.qualified_name.as_deref().unwrap_or_default());
            if self.engine.view.find(&column).await?.is_some() && self.engine.view.find(&taker).await?.is_none() {
                operations.push(Operation::Rename(rename));
            }
        }
        operations.push(entities.put(Some(self.entity()), destination.map(|database| database.entity)));
        let has_figures = !new.statistics.is_empty() || !old.statistics.is_empty();
        let edit = Edit {
            unchanged: [self.held.as_read()].into_iter().chain(destination.map(Held::as_read)).collect(),
            put: new.row(self.entity(), self.held.version + 1),
            statistics: if has_figures {
                statistics::for_pages(&new.statistics, &new.table.parameters, &entities.columns)
            } else {
                Vec::new()
            },
            ..Edit::default()
        };
        Ok((operations, edit))
    }
}
