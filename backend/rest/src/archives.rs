//! Exports and imports.

use std::collections::BTreeMap;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Multipart};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{delete, get, post};
use gazetteer_atlas::export::{self, ExportRequest};
use gazetteer_atlas::replication::Copied;
use gazetteer_catalog::off_thread;
use gazetteer_formats::atlas::{ImportOptions, guid};
use gazetteer_ingest::{Import, Options, Stage};
use gazetteer_model::{Action, Error, ErrorCode, excerpt, now};
use serde_json::{Value, json};
use tokio::io::{AsyncSeekExt, AsyncWriteExt};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;
use tokio_util::io::ReaderStream;

use crate::Routes;
use crate::ask::{Ask, body};
use crate::entry::Feed;
use crate::reply::{DONE, Refusal, Result, answer, ensure, unreadable};

const UPLOAD_BYTES: usize = 8 << 30;
const REQUEST_BYTES: usize = 1 << 20;
static EXPORTS: Semaphore = Semaphore::const_new(2);

pub(crate) fn routes() -> Routes {
    let queue = async |Feed(ask): Feed, form: Multipart| answer(status(&start(&ask, form).await?.0));
    Routes::new()
        .route("/import", post(import))
        .route("/async/import", post(queue))
        .layer(DefaultBodyLimit::max(UPLOAD_BYTES))
        .route("/async/import/status", get(async |Feed(ask): Feed| answer(json!({ "list": ask.services().imports.all(ask.view.caller()).await?.iter().map(status).collect::<Value>() }))))
        .route("/async/import/status/{guid}", get(progress))
        .route("/async/import/{guid}", delete(abort))
.route("/export", post(export))
}

fn kept(cause: std::io::Error) -> Refusal {
    Error::failed("keeping the archive", cause).into()
}

/// It is written whole first, so that a failure is an error and never half an archive.
async fn export(ask: Ask, bytes: Bytes) -> Result<impl IntoResponse> {
    ask.view.may(Action::Export)?;
    let request = body::<ExportRequest>(&bytes)?;
    let index = ask.index().await?.for_export(&format!("archive {}", String::from_utf8_lossy(&bytes))).await?;
    let target = request.option("replicatedTo");
    let turn = EXPORTS
        .try_acquire()
        .map_err(|_| Refusal::new("500-00-006", "two exports are running; wait for one to end"))?;
    let file = tempfile::tempfile_in(&ask.services().folder).map_err(kept)?;
    let written = off_thread(move || (export::export(&index, &request, file), turn).0).await;
    let file = written
        .map_err(|error| Refusal::of(error, |fault| (fault.code == ErrorCode::NotFound).then_some("404-00-009")))?;
    if let Some(target) = target
        && let Some(copied) = Copied::read(&file)?
    {
        copied.note(&ask.tenant, ask.view.caller(), &target).await?;
    }
    let headers = [
        (header::CONTENT_TYPE, "application/zip".to_owned()),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"export.zip\"".to_owned()),
        (header::CONTENT_LENGTH, file.metadata().map_err(kept)?.len().to_string()),
    ];
    Ok((headers, Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(file), 256 << 10))))
}

/// Also returns the request, and the work that ends once the import and its note of replication have.
async fn start(ask: &Ask, mut form: Multipart) -> Result<(Import, Value, JoinHandle<gazetteer_model::Result<()>>)> {
    ask.view.may(Action::Ingest)?;
    let (mut file, mut request) =
        (tokio::fs::File::from_std(tempfile::tempfile_in(&ask.services().folder).map_err(kept)?), Vec::new());
    while let Some(mut field) = form.next_field().await.map_err(unreadable(UPLOAD_BYTES))? {
        let is_data = field.name() == Some("data");
        while let Some(chunk) = field.chunk().await.map_err(unreadable(UPLOAD_BYTES))? {
            match is_data {
                true => file.write_all(&chunk).await.map_err(kept)?,
                false if request.len() < REQUEST_BYTES => request.extend(chunk),
                false => return Err(Refusal::new("400-00-029", "send the archive in the part named data")),
            }
        }
    }
    file.flush().await.and(file.rewind().await).map_err(kept)?;
    let request: Value = if request.trim_ascii().is_empty() { json!({}) } else { body(&request)? };
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let given = request["options"].as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let atlas = ImportOptions::read(&BTreeMap::from_iter(given.map(|(name, value)| (name.clone(), text(value)))))?;
    let (caller, options) = (ask.view.caller().clone(), Options { atlas, ..Options::default() });
    let (file, source) = (file.into_std().await, request["options"]["replicatedFrom"].as_str().map(str::to_owned));
    let copied = if source.is_some() { Copied::read(&file)? } else { None };
    let started = ask.services().imports.start(ask.tenant.clone(), caller.clone(), "import.zip", file, options).await;
    let import = started.map_err(|error| Refusal::new("500-00-006", Refusal::from(error).message))?;
    let (mut running, tenant) = (import.clone(), ask.tenant.clone());
    let noted = tokio::spawn(async move {
        running.finished().await;
        match copied.zip(source).filter(|_| running.report().failure.is_none()) {
            Some((copied, source)) => copied.note(&tenant, &caller, &source).await,
            None => Ok(()),
        }
    });
    Ok((import, request, noted))
}

async fn import(Feed(ask): Feed, form: Multipart) -> Result {
    let (import, request, noted) = start(&ask, form).await?;
    noted.await.map_err(|cause| Error::failed("the import", cause))??;
    let report = import.report();
    if let Some(fault) = report.failure {
        let problems = String::from_iter(
            report.problems.iter().take(5).map(|problem| format!("; {}: {}", problem.place, problem.message)),
        );
        let code = if report.invalid == 0 { "400-00-08A" } else { "404-00-007" };
        return Err(Refusal::of(gazetteer_model::Fault { message: fault.message + &problems, ..fault }, |_| {
            Some(code)
        }));
    }
    let metrics = report.counts.by_type.iter().map(|(name, count)| (format!("entity:{name}"), *count));
    let totals = [("entity:created", report.counts.created), ("entity:updated", report.counts.updated)]
        .map(|(name, count)| (name.into(), count));
    answer(json!({
        "request": request,
        "userName": ask.user.name,
        "timeStamp": now(),
        "metrics": metrics.chain(totals).collect::<Value>(),
        "processedEntities": *report.entities,
        "operationStatus": "SUCCESS",
    }))
}

fn status(import: &Import) -> Value {
    let report = import.report();
    let status = match report.stage {
        _ if report.is_aborted => "ABORTED",
        Stage::Checking => "STAGING",
        Stage::Writing => "PROCESSING",
        Stage::Done => "SUCCESSFUL",
        Stage::Failed => "FAILED",
    };
    json!({ "importId": import.id, "status": status, "importRequestUser": import.started_by, "failure": report.failure.map(|fault| fault.message) })
}

async fn named(ask: &Ask) -> Result<Import> {
    ask.services()
        .imports
        .get(ask.view.caller(), guid(ask.part("guid")))
        .await?
        .ok_or_else(|| Refusal::new("404-00-005", format!("there is no import {}", excerpt(ask.part("guid")))))
}

async fn progress(Feed(ask): Feed) -> Result {
    answer(status(&named(&ask).await?))
}

async fn abort(Feed(ask): Feed) -> Result {
    ensure(named(&ask).await?.abort(), "400-00-029", || {
        "the import has begun to write, has ended, or runs on another replica".into()
    })?;
    DONE
}
