//! Reads a request from a query string, a JSON body, or a multipart body with a file.

use std::collections::HashMap;
use std::io::Seek;

use async_graphql::{Request, UploadValue, Variables};
use axum::body::to_bytes;
use axum::extract::multipart::{Field, MultipartError};
use axum::extract::{FromRequest, Multipart, Query};
use axum::http::{Method, StatusCode, header};
use gazetteer_catalog::off_thread;
use gazetteer_formats::json::Exact;
use gazetteer_formats::json_size::check_values;
use gazetteer_model::{Action, Error, ErrorCode, Fault, Values, say};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::AsyncWriteExt;

use super::{Refusal, malformed};
use crate::{context, limits};

/// A larger body is parsed off the threads that serve others.
const QUICK_BYTES: usize = 128 << 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parameters<Variables, Extensions> {
    query: String,
    operation_name: Option<String>,
    variables: Option<Variables>,
    /// Read so that a malformed one is refused.
    #[serde(rename = "extensions")]
    _extensions: Option<Extensions>,
}

fn invalid(cause: impl std::fmt::Display) -> Fault {
    let shape = r#"{"query": "…", "variables": {…}}"#;
    Fault::new(ErrorCode::InvalidRequest, say!("the request is not of the form {shape}: {cause}"))
}

fn request(query: String, operation_name: Option<String>, variables: Option<Exact>) -> Result<Request, Fault> {
    let mut request = Request::new(query);
    request.operation_name = operation_name;
    match variables.unwrap_or_default().0 {
        Value::Null => Ok(request),
        object @ Value::Object(_) => Ok(request.variables(Variables::from_json(object))),
        _ => Err(invalid(say!("variables is not an object"))),
    }
}

fn from_json(bytes: &[u8]) -> Result<Request, Fault> {
    check_values(bytes)?;
    let parameters: Parameters<Exact, Values> = serde_json::from_slice(bytes).map_err(invalid)?;
    request(parameters.query, parameters.operation_name, parameters.variables)
}

pub(super) async fn read(http: axum::extract::Request, context: &context::Request) -> Result<Request, Refusal> {
    if http.method() != Method::POST {
        let Query(parameters) = Query::<Parameters<String, String>>::try_from_uri(http.uri()).map_err(invalid)?;
        let variables = parameters.variables.as_deref().map(serde_json::from_str).transpose().map_err(invalid)?;
        return Ok(request(parameters.query, parameters.operation_name, variables)?);
    }
    let content_type = http.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    match content_type.unwrap_or_default().split(';').next().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
        "application/json" => read_json(http, context).await,
        "multipart/form-data" => read_multipart(http, context).await,
        _ => Err(malformed(StatusCode::UNSUPPORTED_MEDIA_TYPE, say!("send the header Content-Type: application/json"))),
    }
}

fn too_large(limit: usize) -> Fault {
    Fault::new(ErrorCode::LimitExceeded, say!("the request is larger than {limit} bytes; send it in parts"))
}

async fn read_json(http: axum::extract::Request, context: &context::Request) -> Result<Request, Refusal> {
    let (limit, refusal) = match context.user() {
        Ok(_) => (limits::BODY_BYTES, too_large(limits::BODY_BYTES)),
        Err(not_signed_in) => (limits::ANONYMOUS_BODY_BYTES, not_signed_in),
    };
    let bytes = to_bytes(http.into_body(), limit).await.map_err(|_| refusal)?;
    Ok(if bytes.len() <= QUICK_BYTES { from_json(&bytes)? } else { off_thread(move || Ok(from_json(&bytes)?)).await? })
}

fn broken(error: MultipartError) -> Refusal {
    match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => too_large(limits::UPLOAD_BYTES).into(),
        status => malformed(status, say!("the multipart body is malformed: {}", error.body_text())),
    }
}

/// The parts come as the multipart specification orders them: `operations`, `map`, and then the file.
async fn read_multipart(http: axum::extract::Request, context: &context::Request) -> Result<Request, Refusal> {
    context
        .tenant()
        .await?
        .may_any(&context.caller()?, &[Action::Ingest, Action::Edit, Action::ManageGlossary])
        .await?;
    let mut parts =
        Multipart::from_request(http, &()).await.map_err(|error| malformed(error.status(), error.body_text()))?;
    let mut request = from_json(&text_part(&mut parts, "operations").await?)?;
    let map: HashMap<String, Vec<String>> = serde_json::from_slice(&text_part(&mut parts, "map").await?)
        .map_err(|cause| malformed(StatusCode::BAD_REQUEST, say!("the part \"map\" is malformed: {cause}")))?;
    let mut uploads = map.into_iter().flat_map(|(name, paths)| paths.into_iter().map(move |path| (name.clone(), path)));
    match (uploads.next(), uploads.next()) {
        (None, _) => {}
        (Some((name, path)), None) => request.set_upload(&path, keep(part(&mut parts, &name).await?, context).await?),
        _ => return Err(malformed(StatusCode::BAD_REQUEST, say!("a request takes one file; send the others apart"))),
    }
    Ok(request)
}

async fn part<'a>(parts: &'a mut Multipart, name: &str) -> Result<Field<'a>, Refusal> {
    let missing = || {
        malformed(StatusCode::BAD_REQUEST, say!("send the parts \"operations\", \"map\" and the file, in that order"))
    };
    parts.next_field().await.map_err(broken)?.filter(|part| part.name() == Some(name)).ok_or_else(missing)
}

async fn text_part(parts: &mut Multipart, name: &str) -> Result<Vec<u8>, Refusal> {
    let (mut part, mut bytes) = (part(parts, name).await?, Vec::new());
    while let Some(chunk) = part.chunk().await.map_err(broken)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > limits::BODY_BYTES {
            return Err(too_large(limits::BODY_BYTES).into());
        }
    }
    Ok(bytes)
}

/// The file has no name on disk, so it goes when it is closed, even after a crash.
async fn keep(mut part: Field<'_>, context: &context::Request) -> Result<UploadValue, Refusal> {
    let failed = |cause: std::io::Error| Error::failed("keeping the upload", cause);
    let mut file = tokio::fs::File::from_std(tempfile::tempfile_in(&context.services.upload_folder).map_err(failed)?);
    while let Some(chunk) = part.chunk().await.map_err(broken)? {
        file.write_all(&chunk).await.map_err(failed)?;
    }
    file.flush().await.map_err(failed)?;
    let mut content = file.into_std().await;
    content.rewind().map_err(failed)?;
    Ok(UploadValue { filename: part.file_name().unwrap_or("the upload").to_owned(), content_type: None, content })
}
