//! Partitions and their shared descriptors, and filters as SQL.

use gazetteer_model::{EntityKey, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::HiveRows;
use crate::cell::{Cell, Row};

/// The columns that `hive_partition` has for them.
pub const PARTITION_KEYS: usize = 16;
/// A larger filter gets no help with its index, since a statement takes only so many values.
const FEW_VALUES: usize = 100;
const PARTITION: &str = "name, descriptor, location, object";
const OF_TABLE: &str = "tenant = $1 AND entity = $2";

#[derive(Debug, Clone)]
pub struct PartitionRow {
    pub name: String,
    pub descriptor: i64,
    /// Empty for none.
    pub location: String,
    pub object: String,
}

/// On the sortable texts of the keys, which it names by their places.
#[derive(Debug, PartialEq)]
pub enum Condition {
    All(Vec<Self>),
    Any(Vec<Self>),
    Key(usize, Test),
}

#[derive(Debug, PartialEq)]
pub enum Test {
    /// By one of SQL's operators.
    Compares(&'static str, String),
    In(Vec<String>),
    NotIn(Vec<String>),
    /// `*` is any run of characters, and `.` is one.
    Fits(String),
}

/// The first so many, by name, that follow `after` and meet the condition.
#[derive(Default)]
pub struct Selection {
    pub condition: Option<Condition>,
    pub after: Option<String>,
    pub limit: Option<usize>,
}

struct Clauses {
    is_postgres: bool,
    cells: Vec<Cell>,
}

impl Clauses {
    fn bind(&mut self, text: &str) -> String {
        self.cells.push(text.into());
        format!("${}", self.cells.len())
    }

    fn list(&mut self, texts: &[String]) -> String {
        Vec::from_iter(texts.iter().map(|text| self.bind(text))).join(", ")
    }

    /// By halves, since SQLite refuses an expression that is 1,000 deep.
    fn joined(&mut self, parts: &[Condition], word: &str) -> String {
        match parts {
            [] => (word == "AND").to_string(),
            [only] => self.of(only),
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                format!("({} {word} {})", self.joined(left, word), self.joined(right, word))
            }
        }
    }

    fn of(&mut self, condition: &Condition) -> String {
        let (place, test) = match condition {
            Condition::All(parts) => return self.joined(parts, "AND"),
            Condition::Any(parts) => return self.joined(parts, "OR"),
            Condition::Key(place, test) => (place, test),
        };
        let test = match test {
            Test::Compares(operator, text) => format!("{operator} {}", self.bind(text)),
            Test::In(texts) => format!("IN ({})", self.list(texts)),
            Test::NotIn(texts) => format!("NOT IN ({})", self.list(texts)),
            Test::Fits(pattern) if self.is_postgres => {
                let plain = pattern.replace('\\', "\\\\").replace('%', "\\%").replace('_', "\\_");
                format!("LIKE {}", self.bind(&plain.replace('*', "%").replace('.', "_")))
            }
            // SQLite's LIKE ignores case.
            Test::Fits(pattern) => {
                let glob = self.bind(&pattern.replace('[', "[[]").replace('?', "[?]").replace('.', "?"));
                match span_of(pattern).filter(|_| self.cells.len() < FEW_VALUES) {
                    Some([from, to]) => {
                        format!("GLOB {glob} AND k{place} >= {} AND k{place} < {}", self.bind(&from), self.bind(&to))
                    }
                    None => format!("GLOB {glob}"),
                }
            }
        };
        format!("(k{place} <> '' AND k{place} {test})")
    }
}

/// Where the texts lie that start as the pattern does. SQLite plans without the values, so it cannot tell.
fn span_of(pattern: &str) -> Option<[String; 2]> {
    let start = pattern.split(['*', '.', '\0']).next()?;
    let (place, last) = start.char_indices().next_back()?;
    Some([start.to_owned(), format!("{}{}", &start[..place], (last..=char::MAX).nth(1)?)])
}

fn partition(row: &mut Row) -> Result<PartitionRow> {
    Ok(PartitionRow { name: row.get()?, descriptor: row.get()?, location: row.get()?, object: row.get()? })
}

fn texts(names: &[String]) -> Vec<Cell> {
    names.iter().map(|name| name.as_str().into()).collect()
}

impl HiveRows<'_> {
    fn clauses(&self, table: EntityKey) -> Clauses {
        Clauses { is_postgres: self.sql.is_postgres(), cells: self.with([Cell::int(table)]) }
    }

    async fn select<T>(
        &self,
        columns: &str,
        table: EntityKey,
        wanted: &Selection,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut clauses = self.clauses(table);
        let condition = clauses.joined(wanted.condition.as_slice(), "AND");
        // Sorted by the bare column, a planner would walk the whole table in that order to spare itself the sort.
        let name = if wanted.condition.is_some() { "name || ''" } else { "name" };
        let after =
            wanted.after.as_ref().map_or_else(String::new, |after| format!(" AND {name} > {}", clauses.bind(after)));
        let limit = wanted.limit.map_or_else(String::new, |limit| format!(" LIMIT {limit}"));
        let sql = format!(
            "SELECT {columns} FROM hive_partition WHERE {OF_TABLE} AND {condition}{after} ORDER BY {name}{limit}"
        );
        self.sql.query(&sql, clauses.cells, read).await
    }

    pub async fn partitions(&self, table: EntityKey, wanted: &Selection) -> Result<Vec<PartitionRow>> {
        self.select(PARTITION, table, wanted, partition).await
    }

    pub async fn partition_names(&self, table: EntityKey, wanted: &Selection) -> Result<Vec<String>> {
        self.select("name", table, wanted, Row::get).await
    }

    pub async fn partition_count(&self, table: EntityKey, condition: &Option<Condition>) -> Result<u32> {
        let mut clauses = self.clauses(table);
        let sql = format!(
            "SELECT COUNT(*) FROM hive_partition WHERE {OF_TABLE} AND {}",
            clauses.joined(condition.as_slice(), "AND")
        );
        Ok(self.sql.query(&sql, clauses.cells, Row::u32).await?.pop().unwrap_or(0))
    }

    /// In no order.
    pub async fn partitions_named(&self, table: EntityKey, names: &[String]) -> Result<Vec<PartitionRow>> {
        let condition = format!("{OF_TABLE} AND name = wanted.c0");
        self.sql
            .look_up((PARTITION, "hive_partition", &condition), &self.with([Cell::int(table)]), texts(names), partition)
            .await
    }

    /// The locations that do not begin with `prefix`.
    pub async fn locations_outside(&self, table: EntityKey, prefix: &str) -> Result<Vec<String>> {
        let sql =
            format!("SELECT location FROM hive_partition WHERE {OF_TABLE} AND substr(location, 1, length($3)) <> $3");
        self.sql.query(&sql, self.with([Cell::int(table), prefix.into()]), Row::get).await
    }

    /// Each with the sortable texts of its values. None may be there already.
    pub async fn add_partitions(&self, table: EntityKey, new: Vec<(PartitionRow, Vec<String>)>) -> Result<()> {
        let keys =
            String::from_iter((0..new.first().map_or(0, |(_, keys)| keys.len())).map(|place| format!(", k{place}")));
        let row = |(row, keys): (PartitionRow, Vec<String>)| {
            let [name, location, object] = [row.name, row.location, row.object].map(|text| text.as_str().into());
            [self.with([Cell::int(table), name, row.descriptor.into(), location, object]), texts(&keys)].concat()
        };
        let rows = new.into_iter().map(row).collect();
        self.sql.insert("hive_partition", &format!("tenant, entity, {PARTITION}{keys}"), rows).await
    }

    pub async fn remove_partitions(&self, table: EntityKey, names: &[String]) -> Result<()> {
        let condition = format!("{OF_TABLE} AND name = wanted.c0");
        self.sql.delete(("hive_partition", &condition), &self.with([Cell::int(table)]), texts(names)).await
    }

    /// Puts `new` in place of `old` at the start of each location.
    pub async fn move_partitions(&self, table: EntityKey, old: &str, new: &str) -> Result<()> {
        let sql = format!(
            "UPDATE hive_partition SET location = $4 || substr(location, length($3) + 1) \
             WHERE {OF_TABLE} AND substr(location, 1, length($3)) = $3"
        );
        self.sql.execute(&sql, self.with([Cell::int(table), old.into(), new.into()])).await.map(drop)
    }

    pub async fn descriptors(&self, table: EntityKey, ids: Vec<i64>) -> Result<Vec<(i64, String)>> {
        let (condition, ids) = (format!("{OF_TABLE} AND id = wanted.c0"), ids.into_iter().map(Cell::Int).collect());
        let read = |row: &mut Row| Ok((row.get()?, row.get()?));
        self.sql.look_up(("id, object", "hive_descriptor", &condition), &self.with([Cell::int(table)]), ids, read).await
    }

    pub async fn descriptors_in_use(&self, table: EntityKey) -> Result<Vec<(i64, String)>> {
        let sql = format!("SELECT DISTINCT descriptor FROM hive_partition WHERE {OF_TABLE}");
        self.descriptors(table, self.sql.query(&sql, self.with([Cell::int(table)]), Row::get).await?).await
    }

    /// Returns its id. It stays until its table goes, since a reader may be about to ask for it.
    pub async fn put_descriptor(&self, table: EntityKey, object: &str) -> Result<i64> {
        let id = xxh3_64(object.as_bytes()).cast_signed();
        let sql =
            "INSERT INTO hive_descriptor (tenant, entity, id, object) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        self.sql.execute(sql, self.with([Cell::int(table), id.into(), object.into()])).await.map(|_| id)
    }

    pub async fn replace_descriptor(&self, table: EntityKey, old: i64, new: i64) -> Result<()> {
        let sql = format!("UPDATE hive_partition SET descriptor = $4 WHERE {OF_TABLE} AND descriptor = $3");
        self.sql.execute(&sql, self.with([Cell::int(table), old.into(), new.into()])).await.map(drop)
    }
}
