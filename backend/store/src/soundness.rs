//! What only SQL can tell of whether the database is sound.

use std::ops::Range;

use gazetteer_model::{EntityKey, Name, Position, Result};

use crate::cell::{Cell, Row};
use crate::codec::NameRow;
use crate::{Rows, Store};

const VERSIONED: [(&str, &str); 6] = [
    ("type", "id"),
    ("policy", "id"),
    ("entity", "key"),
    ("link", "key"),
    ("tag", "entity, type"),
    ("aspect", "entity, name"),
];

impl Store {
    /// What SQLite finds wrong with its file. PostgreSQL looks after its own.
    pub async fn damage(&self) -> Result<Vec<String>> {
        if self.is_shared() {
            return Ok(Vec::new());
        }
        let mut found: Vec<String> = self.read().query("PRAGMA integrity_check(20)", [], Row::get).await?;
        found.retain(|line| line != "ok");
        Ok(found)
    }
}

impl Rows<'_> {
    /// How many records the log lacks after `oldest`.
    pub async fn missing_records(&self, oldest: Position) -> Result<i64> {
        let sql = "SELECT COUNT(*) FROM log WHERE tenant = $1 AND pos <= $2 AND pos > $3";
        let found = self.sql.query(sql, self.place().into_iter().chain([Cell::int(oldest)]), Row::get::<i64>).await?[0];
        Ok(self.position.0 - oldest.0 - found)
    }

    /// The tables in which two versions of a thing overlap, or one lies beyond the log.
    pub async fn tables_out_of_step(&self) -> Result<Vec<&'static str>> {
        let mut found = Vec::new();
        for (table, key) in VERSIONED {
            let sql = format!(
                "SELECT COUNT(*) FROM (SELECT began, ended, LAG(ended) OVER (PARTITION BY {key} ORDER BY ended) AS earlier \
                 FROM {table} WHERE tenant = $1) version, tenant WHERE id = $1 \
                 AND (began < earlier OR began >= ended OR began > head OR (ended > head AND ended <> $2))"
            );
            let count = self.sql.query(&sql, [Cell::int(self.tenant), Cell::int(Position::OPEN)], Row::u32).await?[0];
            found.extend((count > 0).then_some(table));
        }
        Ok(found)
    }

    pub async fn name_page(&self, entities: Range<u32>) -> Result<Vec<(EntityKey, Name)>> {
        self.page::<NameRow>(entities).await
    }
}
