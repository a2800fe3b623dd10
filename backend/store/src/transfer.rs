//! Copies of the whole database, for backups and for moving between SQLite and PostgreSQL.

use std::path::Path;

use gazetteer_model::{Guid, Result};

use crate::cell::{Cell, Row};
use crate::format::{self, MIGRATIONS, refusal};
use crate::sql::Sql;
use crate::{Location, Store};

const ROWS_AT_ONCE: usize = 1_000;
/// Others refer to these, in this order.
const PARENTS: [&str; 5] = ["account", "account_user", "tenant", "source", "follower"];

struct Table {
    name: String,
    /// Each with its type. Those of the key come first.
    columns: Vec<(String, String)>,
    key_length: usize,
}

/// They are read from the database itself, so that none can be forgotten.
async fn tables(sqlite: &Sql<'_>) -> Result<Vec<Table>> {
    let list = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT IN ($1, 'replica')";
    let mut names: Vec<String> = sqlite.query(list, [MIGRATIONS.into()], Row::get).await?;
    names.sort_by_key(|name| PARENTS.iter().position(|parent| parent == name).unwrap_or(PARENTS.len()));
    let mut tables = Vec::new();
    for name in names {
        let describe = "SELECT name, type, pk FROM pragma_table_info($1) ORDER BY pk = 0, pk";
        let read = |row: &mut Row| Ok(((row.get()?, row.get()?), row.flag()?));
        let columns = sqlite.query(describe, [name.as_str().into()], read).await?;
        let key_length = columns.iter().filter(|(_, is_key)| *is_key).count();
        tables.push(Table { name, columns: columns.into_iter().map(|(column, _)| column).collect(), key_length });
    }
    Ok(tables)
}

impl Table {
    fn list(&self, count: usize) -> String {
        Vec::from_iter(self.columns[..count].iter().map(|(name, _)| name.as_str())).join(", ")
    }

    fn read(&self, row: &mut Row) -> Result<Vec<Cell>> {
        let cell = |(_, kind): &(String, String)| match kind.as_str() {
            "BIGINT" => row.get().map(Cell::Int),
            "BLOB" => row.get().map(Cell::Bytes),
            _ => row.get::<String>().map(|text| text.as_str().into()),
        };
        self.columns.iter().map(cell).collect()
    }

    async fn copy(&self, from: &Sql<'_>, to: &Sql<'_>) -> Result<()> {
        let (name, all, key) = (&self.name, self.list(self.columns.len()), self.list(self.key_length));
        let marks = Vec::from_iter((1..=self.key_length).map(|number| format!("${number}"))).join(", ");
        let mut after = Vec::new();
        loop {
            let rest = if after.is_empty() { String::new() } else { format!("WHERE ({key}) > ({marks})") };
            let page = format!("SELECT {all} FROM {name} {rest} ORDER BY {key} LIMIT {ROWS_AT_ONCE}");
            let rows = from.query(&page, after, |row| self.read(row)).await?;
            let Some(last) = rows.last() else { return Ok(()) };
            after = last[..self.key_length].to_vec();
            to.insert(name, &all, rows).await?;
        }
    }
}

impl Store {
    /// All that it holds at one moment goes into a database of the other kind, which must hold nothing. A failure
    /// leaves none of it there.
    pub async fn copy_into(&self, location: &Location) -> Result<()> {
        let target = Self::connect(location).await?;
        let (reading, writing) =
            (self.writers.begin().await?, format::begin_migrated(location, &target.writers).await?);
        let (from, to) = (reading.sql(), writing.sql());
        if from.is_postgres() {
            from.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", []).await?;
        }
        if to.query("SELECT COUNT(*) FROM account_user", [], Row::u32).await? != [0] {
            return Err(refusal(
                "that database holds a catalog already, and was left as it is; name an empty one".into(),
            ));
        }
        let tables = tables(if from.is_postgres() { &to } else { &from }).await?;
        for table in tables.iter().rev() {
            to.execute(&format!("DELETE FROM {}", table.name), []).await?;
        }
        for table in &tables {
            table.copy(&from, &to).await?;
            if to.is_postgres() {
                to.execute(&format!("ANALYZE {}", table.name), []).await?;
            }
        }
        writing.commit().await?;
        target.close().await
    }

    /// All that it holds at one moment, as a SQLite database. The file must be empty. Others may write meanwhile.
    pub async fn back_up(&self, file: &Path) -> Result<()> {
        match self.is_shared() {
            true => self.copy_into(&Location::Sqlite(file.to_owned())).await,
            false => self.write().execute("VACUUM INTO $1", [(&*file.to_string_lossy()).into()]).await.map(drop),
        }
    }

    /// For a restored copy: no index or saved snapshot is of its history, and no server holds its leases.
    pub async fn begin_epoch(&self) -> Result<()> {
        self.write().execute("UPDATE tenant SET epoch = $1", [Guid::now_v7().into()]).await?;
        self.write().execute("UPDATE stream SET lease_until = 0", []).await.map(drop)
    }
}
