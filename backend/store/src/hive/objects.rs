//! Databases, tables and functions.

use gazetteer_model::{ColumnStatistics, EntityKey, Millis, Result};

use super::HiveRows;
use crate::cell::{Cell, Row};
use crate::figures::put_statistics;

const OBJECT: &str = "entity, db, name, kind, version, object";

#[derive(Debug, Clone)]
pub struct ObjectRow {
    pub entity: EntityKey,
    pub database: String,
    /// Empty for the database itself.
    pub name: String,
    pub kind: String,
    pub version: i64,
    pub object: String,
}

pub struct Listed {
    pub entity: EntityKey,
    pub name: String,
    pub kind: String,
}

fn object(row: &mut Row) -> Result<ObjectRow> {
    Ok(ObjectRow {
        entity: EntityKey(row.u32()?),
        database: row.get()?,
        name: row.get()?,
        kind: row.get()?,
        version: row.get()?,
        object: row.get()?,
    })
}

fn listed(row: &mut Row) -> Result<Listed> {
    Ok(Listed { entity: EntityKey(row.u32()?), name: row.get()?, kind: row.get()? })
}

impl HiveRows<'_> {
    pub async fn object(&self, database: &str, name: &str) -> Result<Option<ObjectRow>> {
        let sql = format!("SELECT {OBJECT} FROM hive_object WHERE tenant = $1 AND db = $2 AND name = $3");
        Ok(self.sql.query(&sql, self.with([database.into(), name.into()]), object).await?.pop())
    }

    pub async fn object_of(&self, entity: EntityKey) -> Result<Option<ObjectRow>> {
        let sql = format!("SELECT {OBJECT} FROM hive_object WHERE tenant = $1 AND entity = $2");
        Ok(self.sql.query(&sql, self.with([Cell::int(entity)]), object).await?.pop())
    }

    pub async fn objects(&self, database: &str, names: &[String]) -> Result<Vec<ObjectRow>> {
        let from = (OBJECT, "hive_object", "tenant = $1 AND db = $2 AND name = wanted.c0");
        let names = names.iter().map(|name| name.as_str().into()).collect();
        self.sql.look_up(from, &self.with([database.into()]), names, object).await
    }

    pub async fn databases(&self) -> Result<Vec<Listed>> {
        self.sql
            .query("SELECT entity, db, kind FROM hive_object WHERE tenant = $1 AND name = ''", self.with([]), listed)
            .await
    }

    pub async fn tables(&self, database: &str) -> Result<Vec<Listed>> {
        let sql = "SELECT entity, name, kind FROM hive_object WHERE tenant = $1 AND db = $2 AND name <> ''";
        self.sql.query(sql, self.with([database.into()]), listed).await
    }

    /// Whether it still has that version. If so, it keeps it until the transaction ends.
    pub async fn hold(&self, entity: EntityKey, version: i64) -> Result<bool> {
        let sql = "UPDATE hive_object SET version = version WHERE tenant = $1 AND entity = $2 AND version = $3";
        Ok(self.sql.execute(sql, self.with([Cell::int(entity), version.into()])).await? == 1)
    }

    /// The first version fails rather than take another object's place.
    pub async fn put_object(&self, row: &ObjectRow) -> Result<()> {
        let sql = match row.version {
            1 => format!("INSERT INTO hive_object (tenant, {OBJECT}) VALUES ($1, $2, $3, $4, $5, $6, $7)"),
            _ => "UPDATE hive_object SET db = $3, name = $4, kind = $5, version = $6, object = $7 WHERE tenant = $1 AND entity = $2".into(),
        };
        let [database, name, kind, object] =
            [&row.database, &row.name, &row.kind, &row.object].map(|text| text.as_str().into());
        self.sql
            .execute(&sql, self.with([Cell::int(row.entity), database, name, kind, row.version.into(), object]))
            .await
            .map(drop)
    }

    /// With their functions and partitions.
    pub async fn remove_objects(&self, entities: &[EntityKey]) -> Result<()> {
        for table in ["hive_object", "hive_function", "hive_descriptor", "hive_partition"] {
            self.delete_of(table, entities).await?;
        }
        Ok(())
    }

    /// What the pages of `columns` show is replaced with `known`.
    pub async fn show_statistics(
        &self,
        columns: &[EntityKey],
        known: Vec<(EntityKey, Millis, &ColumnStatistics)>,
    ) -> Result<()> {
        self.delete_of("column_statistics", columns).await?;
        put_statistics(&self.sql, self.tenant, known).await
    }

    /// Their objects.
    pub async fn functions(&self, databases: &[EntityKey]) -> Result<Vec<String>> {
        let from = ("object", "hive_function", crate::feeds::OF_ENTITY);
        self.sql.look_up(from, &self.with([]), crate::rows::cells(databases), Row::get).await
    }

    pub async fn function(&self, database: EntityKey, name: &str) -> Result<Option<String>> {
        let sql = "SELECT object FROM hive_function WHERE tenant = $1 AND entity = $2 AND name = $3";
        Ok(self.sql.query(sql, self.with([Cell::int(database), name.into()]), Row::get).await?.pop())
    }

    /// False if the name is taken.
    pub async fn add_function(&self, database: EntityKey, name: &str, object: &str) -> Result<bool> {
        let sql =
            "INSERT INTO hive_function (tenant, entity, name, object) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        Ok(self.sql.execute(sql, self.with([Cell::int(database), name.into(), object.into()])).await? == 1)
    }

    /// False if there is none.
    pub async fn remove_function(&self, database: EntityKey, name: &str) -> Result<bool> {
        let sql = "DELETE FROM hive_function WHERE tenant = $1 AND entity = $2 AND name = $3";
        Ok(self.sql.execute(sql, self.with([Cell::int(database), name.into()])).await? == 1)
    }
}
