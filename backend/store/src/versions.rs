//! Gathers a group of changes to one versioned table, so that they share statements.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::ops::Range;

use gazetteer_model::{Position, Result, TenantId};

use crate::cell::Cell;
use crate::codec::Stored;
use crate::sql::Sql;

pub(crate) struct Versions<T> {
    tenant: TenantId,
    /// A thing whose key starts at or above this was made in this transaction, and has no stored version to end.
    first_new: i64,
    rows: Vec<Vec<Cell>>,
    /// For each thing touched so far, its rows above that have not ended.
    open: HashMap<Vec<Cell>, Range<usize>>,
    /// A position, then the key of the stored version that ends there.
    endings: Vec<Vec<Cell>>,
    stored: PhantomData<fn(T)>,
}

impl<T: Stored> Versions<T> {
    pub fn new(tenant: TenantId, first_new: impl Into<i64>) -> Self {
        let first_new = first_new.into();
        Self { tenant, first_new, rows: Vec::new(), open: HashMap::new(), endings: Vec::new(), stored: PhantomData }
    }

    /// Ends the thing's version, if it has one, and begins this.
    pub fn replace(&mut self, thing: &T, at: Position) {
        let cells = thing.cells();
        self.replace_rows(cells[..T::TABLE.key.len()].to_vec(), [cells], at);
    }

    pub fn replace_rows(&mut self, key: Vec<Cell>, rows: impl IntoIterator<Item = Vec<Cell>>, at: Position) {
        match self.open.get(&key) {
            Some(open) => {
                for ended in self.rows[open.clone()].iter_mut().filter_map(|row| row.last_mut()) {
                    *ended = Cell::int(at);
                }
            }
            None if key[0] < Cell::Int(self.first_new) => {
                self.endings.push([&[Cell::int(at)], key.as_slice()].concat())
            }
            None => {}
        }
        let first = self.rows.len();
        for mut cells in rows {
            cells.extend([Cell::int(self.tenant), Cell::int(at), Cell::int(Position::OPEN)]);
            self.rows.push(cells);
        }
        self.open.insert(key, first..self.rows.len());
    }

    pub async fn write(self, sql: &Sql<'_>) -> Result<()> {
        let table = T::TABLE;
        let matches = table.key.iter().zip(1..).map(|(column, index)| format!(" AND {column} = given.c{index}"));
        let condition = format!("ended = $2{}", String::from_iter(matches));
        let cells = [Cell::int(self.tenant), Cell::int(Position::OPEN)];
        sql.update((table.name, "ended = given.c0", &condition), &cells, self.endings).await?;
        sql.insert(table.name, &format!("{}, tenant, began, ended", table.columns), self.rows).await
    }
}
