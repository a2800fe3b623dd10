//! `gazetteer check`.

use std::process::ExitCode;

use anyhow::Result;
use gazetteer_catalog::Findings;
use serde_json::json;

use crate::cli::Storage;
use crate::output::outln;

/// What is wrong with SQLite's file, and what was found in each catalog.
async fn inspect(storage: &Storage) -> Result<(Vec<String>, Vec<(String, Findings)>)> {
    let store = storage.open_as_it_is().await?;
    let (damage, mut catalogs) = (store.damage().await?, Vec::new());
    for (id, name) in store.all_tenants().await? {
        let unreadable =
            |error| Findings { problems: vec![format!("it cannot be read: {error}")], ..Findings::default() };
        catalogs.push((name, gazetteer_catalog::check(&store, &storage.data_dir, id).await.unwrap_or_else(unreadable)));
    }
    store.close().await?;
    Ok((damage, catalogs))
}

pub async fn check(storage: &Storage, as_json: bool) -> Result<ExitCode> {
    let unreadable = |error: anyhow::Error| {
        let damage = error.downcast_ref().and_then(gazetteer_store::damage_in);
        damage.map(|damage| (vec![damage], Vec::new())).ok_or(error)
    };
    let (damage, catalogs) = inspect(storage).await.or_else(unreadable)?;
    let is_clean = damage.is_empty() && catalogs.iter().all(|(_, found)| found.is_clean());
    if as_json {
        let one = |(name, Findings { position, entities, problems, stale_files, notes }): &(String, Findings)| json!({ "name": name, "position": position, "entities": entities, "problems": problems, "staleFiles": stale_files, "notes": notes });
        outln!(
            "{}",
            json!({ "clean": is_clean, "damage": damage, "catalogs": Vec::from_iter(catalogs.iter().map(one)) })
        );
    } else {
        print(&damage, &catalogs);
    }
    Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print(damage: &[String], catalogs: &[(String, Findings)]) {
    damage.iter().for_each(|line| outln!("SQLite's file is damaged: {line}"));
    for (name, found) in catalogs {
        let verdict = if found.is_clean() { "clean" } else { "NOT CLEAN" };
        outln!("{name}: {verdict}; {} entities after {} writes", found.entities, found.position);
        let lines = found.problems.iter().chain(&found.stale_files).chain(&found.notes);
        lines.for_each(|line| outln!("  {}", crate::client::plain(line)));
    }
    if !damage.is_empty() || catalogs.iter().any(|(_, found)| !found.problems.is_empty()) {
        outln!("The database is at fault. Keep a copy of it, and restore a backup.");
    } else if catalogs.iter().any(|(_, found)| !found.stale_files.is_empty()) {
        outln!(
            "Either the data folder's files are wrong, or the database has lost rows; keep a copy of both. To go on with the \
             database as it is, stop the server and delete index/ and snapshots/. Otherwise restore a backup."
        );
    }
}
