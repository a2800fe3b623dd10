//! Reading partitions, and the form in which they are kept.

mod writes;

use std::collections::HashMap;

use gazetteer_formats::hive::{Parameters, Partition, StorageDescriptor};
use gazetteer_model::{ErrorCode, Fault, Result, excerpt, say};
use gazetteer_store::hive::{Condition, PartitionRow, Selection, Test};
use serde::{Deserialize, Serialize};

use crate::statistics::Statistics;
use crate::{ServedTable, filter, from_json, names, refusal};

/// In one reply, or one write. Each takes about a kilobyte, and clients refuse a message of over 100 MB.
const PARTITIONS: usize = 200_000;
const NAMES: usize = 5_000_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct StoredPartition {
    pub create_time: i32,
    pub last_access_time: i32,
    pub parameters: Parameters,
    #[serde(skip_serializing_if = "Statistics::is_empty")]
    pub statistics: Statistics,
}

/// Which partitions. They come in the order of their names.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// An empty filter takes all.
    Filter(&'a str),
    /// The first values. An empty one stands for any.
    Values(&'a [String]),
}

fn values_of(name: &str) -> Result<Vec<String>> {
    Ok(names::partition_spec(name)?.into_iter().map(|(_, value)| value).collect())
}

fn check_count(count: usize, most: usize) -> Result<()> {
    if count > most {
        let message = say!("that is more than {most} partitions; take fewer at once, by a filter or by name");
        return Err(Fault::new(ErrorCode::LimitExceeded, message).into());
    }
    Ok(())
}

impl ServedTable {
    pub fn partition_name(&self, values: &[String]) -> Result<String> {
        names::partition_name(&self.stored().partition_keys, values)
    }

    fn selection(&self, wanted: Wanted, limit: Option<usize>, most: usize) -> Result<Selection> {
        let keys = &self.stored().partition_keys;
        let condition = match wanted {
            Wanted::Filter(text) => filter::of_partitions(text, keys)?,
            Wanted::Values(values) if values.len() > keys.len() => return Err(names::wrong_count(keys, values)),
            Wanted::Values(values) => {
                let sorted = keys.iter().zip(values).map(|(key, value)| filter::sortable(key, value)).enumerate();
                let tests = sorted
                    .filter(|(_, text)| !text.is_empty())
                    .map(|(place, text)| Condition::Key(place, Test::Compares("=", text)));
                Some(Vec::from_iter(tests)).filter(|tests| !tests.is_empty()).map(Condition::All)
            }
        };
        let is_exact = !matches!(wanted, Wanted::Values(values) if values.iter().any(|value| !value.is_empty()));
        Ok(Selection {
            condition,
            after: None,
            limit: Some(limit.filter(|_| is_exact).unwrap_or(usize::MAX).min(most + 1)),
        })
    }

    /// The database takes 02 for 2, and given values must match as text.
    fn settle<T>(
        mut found: Vec<T>,
        name: fn(&T) -> &str,
        wanted: Wanted,
        limit: Option<usize>,
        most: usize,
    ) -> Result<Vec<T>> {
        check_count(found.len(), most)?;
        if let Wanted::Values(given) = wanted {
            let fits = |values: Vec<String>| {
                given.iter().zip(values).all(|(given, value)| given.is_empty() || *given == value)
            };
            found.retain(|one| values_of(name(one)).is_ok_and(fits));
        }
        found.truncate(limit.unwrap_or(usize::MAX));
        Ok(found)
    }

    pub async fn partition_names(&self, wanted: Wanted<'_>, limit: Option<usize>) -> Result<Vec<String>> {
        let found = self.engine.rows().partition_names(self.entity(), &self.selection(wanted, limit, NAMES)?).await?;
        Self::settle(found, String::as_str, wanted, limit, NAMES)
    }

    pub async fn partitions(&self, wanted: Wanted<'_>, limit: Option<usize>) -> Result<Vec<Partition>> {
        let found = self.engine.rows().partitions(self.entity(), &self.selection(wanted, limit, PARTITIONS)?).await?;
        self.restored(Self::settle(found, |row| &row.name, wanted, limit, PARTITIONS)?).await
    }

    /// Those whose names follow `after`.
    pub async fn page_of_partitions(&self, filter: &str, after: Option<String>, size: usize) -> Result<Vec<Partition>> {
        let selection = Selection { after, ..self.selection(Wanted::Filter(filter), Some(size), PARTITIONS)? };
        self.restored(self.engine.rows().partitions(self.entity(), &selection).await?).await
    }

    pub async fn partition_count(&self, filter: &str) -> Result<u32> {
        self.engine
            .rows()
            .partition_count(self.entity(), &filter::of_partitions(filter, &self.stored().partition_keys)?)
            .await
    }

    /// Names that none has are left out.
    pub async fn partitions_named(&self, names: &[String]) -> Result<Vec<Partition>> {
        check_count(names.len(), PARTITIONS)?;
        let mut rows = self.engine.rows().partitions_named(self.entity(), names).await?;
        rows.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        self.restored(rows).await
    }

    pub async fn partition(&self, name: &str) -> Result<Partition> {
        self.partitions_named(&[name.to_owned()]).await?.pop().ok_or_else(|| self.no_partition(name))
    }

    pub(crate) fn no_partition(&self, name: &str) -> gazetteer_model::Error {
        let table = self.stored();
        refusal(ErrorCode::NotFound, say!("{}.{} has no partition {}", table.db_name, table.table_name, excerpt(name)))
    }

    async fn restored(&self, rows: Vec<PartitionRow>) -> Result<Vec<Partition>> {
        let mut descriptors = HashMap::<i64, StorageDescriptor>::new();
        for (id, object) in
            self.engine.rows().descriptors(self.entity(), rows.iter().map(|row| row.descriptor).collect()).await?
        {
            descriptors.insert(id, from_json(&object)?);
        }
        let restore = |row: PartitionRow| {
            let StoredPartition { create_time, last_access_time, parameters, .. } = from_json(&row.object)?;
            // It has none only if the table was dropped just now.
            let shared = descriptors.get(&row.descriptor).ok_or_else(|| self.no_partition(&row.name))?;
            Ok(Partition {
                values: values_of(&row.name)?,
                db_name: self.stored().db_name.clone(),
                table_name: self.stored().table_name.clone(),
                create_time,
                last_access_time,
                sd: Some(StorageDescriptor {
                    location: Some(row.location).filter(|location| !location.is_empty()),
                    ..shared.clone()
                }),
                parameters,
                catalog: None,
            })
        };
        rows.into_iter().map(restore).collect()
    }
}
