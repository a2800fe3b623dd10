//! Answers and errors in Atlas's form.

use axum::extract::multipart::MultipartError;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use gazetteer_formats::atlas::to_bytes;
use gazetteer_model::{Error, ErrorCode, Fault};
use serde::Serialize;
use serde_json::json;

/// Of the faults of one request.
const LISTED: usize = 10;

/// Status 200 with a body, or 204 without. Atlas's clients accept no other.
pub(crate) struct Reply(Option<Vec<u8>>);

pub(crate) type Result<T = Reply> = std::result::Result<T, Refusal>;

pub(crate) const DONE: Result = Ok(Reply(None));

pub(crate) fn answer(body: impl Serialize) -> Result {
    Ok(Reply(Some(to_bytes(&body))))
}

#[derive(Debug)]
pub(crate) struct Refusal {
    /// Without `ATLAS-`. Its first number is the status, with two exceptions.
    code: &'static str,
    pub message: String,
}

impl Refusal {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub fn too_large(limit: usize) -> Self {
        Self::new("413-00-001", format!("the body has more than {} MiB; send less at once", limit >> 20))
    }

    /// `special` gives the codes that mean something else on this route than on the others.
    pub fn of(error: impl Into<Error>, special: impl Fn(&Fault) -> Option<&'static str>) -> Self {
        let error = error.into();
        if matches!(error, Error::Failed { .. }) {
            tracing::error!(%error, "a request failed");
        }
        let faults = error.into_faults();
        let code = match faults[0].code {
            ErrorCode::Unauthenticated | ErrorCode::SignInFailed => "401-00-001",
            ErrorCode::Forbidden => "403-00-001",
            ErrorCode::TooManyRequests => "429-00-001",
            ErrorCode::Unavailable => "503-00-001",
            ErrorCode::Internal => "500-00-001",
            ErrorCode::LimitExceeded => "400-00-01A",
            other => special(&faults[0]).unwrap_or(match other {
                ErrorCode::UnknownType => "400-00-014",
                ErrorCode::UnknownAttribute => "400-00-023",
                ErrorCode::NotFound => "404-00-005",
                ErrorCode::InvalidValue | ErrorCode::MissingValue | ErrorCode::Ambiguous => "400-00-01A",
                _ => "400-00-029",
            }),
        };
        Self::new(code, Vec::from_iter(faults.into_iter().take(LISTED).map(|fault| fault.message)).join("; "))
    }

    pub fn status(&self) -> StatusCode {
        match self.code {
            "400-00-069" | "400-00-06A" => StatusCode::NOT_FOUND,
            "500-00-006" => StatusCode::CONFLICT,
            code => code[..3].parse().unwrap_or(StatusCode::BAD_REQUEST),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::of(error, |_| None)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::of(fault, |_| None)
    }
}

/// Refuses with that code unless the condition holds.
pub(crate) fn ensure(holds: bool, code: &'static str, message: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Refusal::new(code, message())) }
}

pub(crate) fn unreadable(limit: usize) -> impl Fn(MultipartError) -> Refusal {
    move |cause| match cause.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::too_large(limit),
        _ => Refusal::new("400-00-029", format!("the upload cannot be read: {}", cause.body_text())),
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        match self.0 {
            Some(body) => ([(header::CONTENT_TYPE, "application/json;charset=utf-8")], body).into_response(),
            None => StatusCode::NO_CONTENT.into_response(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = json!({ "errorCode": format!("ATLAS-{}", self.code), "errorMessage": self.message });
        // Some clients send their password only when asked.
        let challenge = (self.status() == StatusCode::UNAUTHORIZED)
            .then_some([(header::WWW_AUTHENTICATE, "Basic realm=\"gazetteer\"")]);
        (self.status(), challenge, Reply(Some(to_bytes(&body)))).into_response()
    }
}
