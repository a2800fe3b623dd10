//! Permanent functions. Whoever sees a database sees them.

use gazetteer_formats::hive::Function;
use gazetteer_model::{Action, EntityKey, Error, ErrorCode, Result, excerpt, say};
use gazetteer_store::hive::HiveRows;

use crate::edit::{Version, check_size};
use crate::{Engine, Pattern, from_json, names, refusal, seconds_now, to_json};

fn missing(database: &str, name: &str) -> Error {
    // Spark looks for the name, and "does not exist" after it.
    refusal(ErrorCode::NotFound, say!("Function {}.{} does not exist", excerpt(database), excerpt(name)))
}

async fn add(rows: &HiveRows<'_>, database: EntityKey, new: Function) -> Result<()> {
    let new = Function { name: names::checked(&new.name)?, db_name: new.db_name.to_lowercase(), catalog: None, ..new };
    let object = to_json(&new);
    check_size(&object)?;
    match rows.add_function(database, &new.name, &object).await? {
        true => Ok(()),
        false => Err(refusal(ErrorCode::AlreadyExists, say!("the function {} already exists", new.name))),
    }
}

impl Engine {
    pub async fn function(&self, database: &str, name: &str) -> Result<Function> {
        let held = self.find_database(database).await?.ok_or_else(|| missing(database, name))?;
        from_json(
            &self.rows().function(held.entity, &name.to_lowercase()).await?.ok_or_else(|| missing(database, name))?,
        )
    }

    /// By database and name. Without a database, those of all.
    pub async fn functions(&self, database: Option<&str>, pattern: &Pattern) -> Result<Vec<Function>> {
        let databases = match database {
            Some(name) => Vec::from_iter(self.find_database(name).await?.map(|held| held.entity)),
            None => {
                Vec::from_iter(self.visible(self.rows().databases().await?, &Pattern::ANY).iter().map(|one| one.entity))
            }
        };
        let mut all: Vec<Function> =
            self.rows().functions(&databases).await?.iter().map(|object| from_json(object)).collect::<Result<_>>()?;
        all.retain(|function| pattern.fits(&function.name));
        all.sort_unstable_by(|a, b| (&a.db_name, &a.name).cmp(&(&b.db_name, &b.name)));
        Ok(all)
    }

    async fn home_of_functions(&self, database: &str) -> Result<Version> {
        let held = self.database_to_change(database).await?;
        self.view.may_ingest(Action::Edit, held.entity)?;
        Ok(held.as_read())
    }

    pub async fn create_function(&self, new: Function) -> Result<()> {
        let home = self.home_of_functions(&new.db_name).await?;
        let change = self.begin(&[home]).await?;
        add(&change.rows(), home.0, Function { create_time: seconds_now(), ..new }).await?;
        change.commit().await
    }

    /// `None` drops it. Another name renames it.
    pub async fn replace_function(&self, database: &str, name: &str, new: Option<Function>) -> Result<()> {
        let home = self.home_of_functions(database).await?;
        let create_time = self.function(database, name).await?.create_time;
        let new_home = self.home_of_functions(new.as_ref().map_or(database, |new| &new.db_name)).await?;
        // Always in one order, or two renames could wait for each other.
        let change = self.begin(&[home.min(new_home), home.max(new_home)]).await?;
        if !change.rows().remove_function(home.0, &name.to_lowercase()).await? {
            return Err(missing(database, name));
        }
        if let Some(new) = new {
            add(&change.rows(), new_home.0, Function { create_time, ..new }).await?;
        }
        change.commit().await
    }
}
