//! Lets a request in, takes its messages, and says why not.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{FromRequestParts, OriginalUri};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use gazetteer_accounts::catalog_of;
use gazetteer_catalog::Tenant;
use gazetteer_formats::feed::Message;
use gazetteer_formats::json_size::check_values;
use gazetteer_model::{Action, Caller, Error, ErrorCode, Fault};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::{BODY_BYTES, RECORDS, Services};

pub(crate) type Result<T = Response> = std::result::Result<T, Refusal>;
pub(crate) type Body = std::result::Result<Bytes, BytesRejection>;

pub(crate) struct Refusal(pub Fault);

impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        let error = error.into();
        if matches!(error, Error::Failed { .. }) {
            tracing::error!(%error, "a request failed");
        }
        Self(error.into_faults().swap_remove(0))
    }
}

impl Refusal {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self(Fault::new(ErrorCode::InvalidValue, message))
    }

    pub fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.0.code.http_status()).unwrap_or(StatusCode::BAD_REQUEST)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = self.status();
        let advice = (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (status, advice, Json(json!({ "status": status.as_u16(), "message": self.0.message }))).into_response()
    }
}

pub(crate) fn bytes_of(body: Body) -> Result<Bytes> {
    Ok(body.map_err(|cause| match cause.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Fault::new(
            ErrorCode::LimitExceeded,
            format!("the body has more than {} MiB; send less at once", BODY_BYTES >> 20),
        ),
        _ => Fault::new(ErrorCode::InvalidValue, format!("the body cannot be read ({cause}); send it again")),
    })?)
}

pub(crate) fn parsed<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T> {
    check_values(json)?;
    serde_json::from_slice(json)
        .map_err(|cause| Refusal::invalid(format!("the body is not JSON ({cause}); mend it there")))
}

/// It is counted before it is built, since a list of small items takes many times the memory of its text.
pub(crate) fn listed(json: &[u8], what: &str) -> Result<Vec<Value>> {
    match serde_json::from_slice::<Vec<IgnoredAny>>(json).map(|items| items.len()) {
        Ok(count) if count > RECORDS => Err(Fault::over_limit(&format!("the number of {what}"), count, RECORDS).into()),
        Err(cause) if cause.is_data() => Err(Refusal::invalid(format!("send a list of {what}"))),
        _ => parsed(json),
    }
}

/// One who may ingest.
pub(crate) struct Sender {
    services: Arc<Services>,
    tenant: Arc<Tenant>,
    caller: Caller,
    route: String,
}

async fn logged<T>(
    services: &Services,
    caller: &Caller,
    route: &str,
    outcome: gazetteer_model::Result<T>,
) -> Result<T> {
    if outcome.as_ref().is_err_and(|error| error.is(ErrorCode::Forbidden)) {
        services.accounts.log_denial(caller, route.to_owned()).await;
    }
    Ok(outcome?)
}

impl FromRequestParts<Arc<Services>> for Sender {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, services: &Arc<Services>) -> Result<Self> {
        // A browser that was once asked for a password sends it again by itself, for another site's form too.
        if parts.headers.contains_key(header::ORIGIN) && !parts.headers.contains_key("x-requested-with") {
            return Err(Fault::new(ErrorCode::Forbidden, "a browser must send the header X-Requested-With").into());
        }
        let who = services.accounts.require_header(&parts.headers).await?;
        let route = format!(
            "{} {}",
            parts.method,
            parts.extensions.get::<OriginalUri>().map_or(&parts.uri, |uri| &uri.0).path()
        );
        let entered = services.accounts.enter(&who, catalog_of(&parts.headers)).await;
        let (_, caller) = logged(services, who.in_account(), &route, entered).await?;
        let tenant = services.catalog.tenant(caller.tenant).await?;
        logged(services, &caller, &route, tenant.may_any(&caller, &[Action::Ingest]).await).await?;
        Ok(Self { services: services.clone(), tenant, caller, route })
    }
}

impl Sender {
    pub async fn send<M: Message>(&self, messages: Vec<M>) -> Result<()> {
        let taken = self.services.feeds.take(self.tenant.clone(), &self.caller, messages).await;
        logged(&self.services, &self.caller, &self.route, taken).await
    }
}
