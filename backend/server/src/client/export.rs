//! `gazetteer export`: saves an archive in Atlas's layout.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::{Client, plain};
use crate::cli::Export;
use crate::output::outln;

/// The file appears only when it is whole.
pub async fn export(
    Export { file, entities, fetch, since, skip_lineage, json, connection }: Export,
) -> Result<ExitCode> {
    let (client, mut items) = (Client::connect(connection).await?, Vec::new());
    for given in &entities {
        let (id, name) =
            if given.parse::<gazetteer_model::Guid>().is_ok() { (Some(given), None) } else { (None, Some(given)) };
        let query = "query ($id: ID, $name: String) { answer: entity(id: $id, qualifiedName: $name) { guid: id } }";
        let found: Option<Value> = client.ask(query, json!({ "id": id, "name": name })).await?;
        items.push(found.with_context(|| format!("there is no {given}; give a qualified name or an id"))?);
    }
    let options = json!({ "fetchType": fetch, "changedSince": since, "skipLineage": skip_lineage });
    let request =
        client.post_to("api/atlas/admin/export")?.json(&json!({ "itemsToExport": items, "options": options }));
    let mut reply = request.send().await?;
    if !reply.status().is_success() {
        bail!("{}", plain(reply.json::<Value>().await?["errorMessage"].as_str().unwrap_or("the export failed")));
    }
    let cannot_write = || format!("cannot write {}", file.display());
    let mut partial = tempfile::NamedTempFile::new_in(std::path::absolute(&file)?.parent().with_context(cannot_write)?)
        .with_context(cannot_write)?;
    while let Some(chunk) = reply.chunk().await.context("the server hung up; export again")? {
        partial.write_all(&chunk).with_context(cannot_write)?;
    }
    let about: Value =
        serde_json::from_reader(zip::ZipArchive::new(partial.reopen()?)?.by_name("atlas-export-info.json")?)?;
    partial.persist(&file).with_context(cannot_write)?;
    let count: u64 =
        about["metrics"].as_object().into_iter().flat_map(|counts| counts.values()).filter_map(Value::as_u64).sum();
    match json {
        true => outln!("{}", json!({ "file": file, "entities": count, "changeMarker": about["changeMarker"] })),
        false => outln!(
            "{}: {count} entities. For what changes from now on, export with --since {}",
            file.display(),
            about["changeMarker"]
        ),
    }
    Ok(ExitCode::SUCCESS)
}
