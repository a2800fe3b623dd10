//! Lets a request in: who sends it, to which catalog, and whether to read or to feed it.

use std::sync::{Arc, OnceLock};

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::future::BoxFuture;
use gazetteer_accounts::{User, catalog_of};
use gazetteer_model::{Action, Caller, Purpose};

use crate::Shared;
use crate::ask::Ask;
use crate::reply::{Refusal, Result, ensure};

/// A request that writes entities as a source states them. It is open to those who may only ingest.
pub(crate) struct Feed(pub Ask);

/// Filled in once the sender is known.
#[derive(Clone, Default)]
struct Sender(Arc<OnceLock<Caller>>);

fn enter<'a>(parts: &'a Parts, shared: &'a Shared) -> BoxFuture<'a, Result<(User, Caller)>> {
    Box::pin(async move {
        // A browser that was asked for the password sends it again by itself, for another site's form too.
        let is_from_a_form = parts.headers.contains_key(header::ORIGIN)
            && !["x-xsrf-header", "x-requested-with"].iter().any(|name| parts.headers.contains_key(*name));
        ensure(parts.method == Method::GET || !is_from_a_form, "403-00-001", || {
            "a browser must send the header X-XSRF-HEADER".into()
        })?;
        let accounts = &shared.services.accounts;
        let who = accounts
            .check_request(&parts.headers)
            .await?
            .ok_or_else(|| Refusal::new("401-00-001", "send a name and password as Basic, or a token as Bearer"))?;
        let entered = accounts.enter(&who, catalog_of(&parts.headers)).await;
        if let Some(Sender(sender)) = parts.extensions.get() {
            sender.get_or_init(|| entered.as_ref().map_or(who.in_account(), |(_, caller)| caller).clone());
        }
        Ok((who.user, entered?.1))
    })
}

impl FromRequestParts<Arc<Shared>> for Ask {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self> {
        let (user, caller) = enter(parts, shared).await?;
        Self::new(parts, shared, user, &caller).await
    }
}

impl FromRequestParts<Arc<Shared>> for Feed {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self> {
        let (user, mut caller) = enter(parts, shared).await?;
        if shared
            .services
            .catalog
            .tenant(caller.tenant)
            .await?
            .allowed_actions(&caller)
            .await?
            .contains(&Action::Ingest)
        {
            caller.purpose = Purpose::Ingest;
        }
        let ask = Ask::new(parts, shared, user, &caller).await?;
        ask.view.may_any(&[Action::Ingest, Action::Edit, Action::Delete])?;
        Ok(Self(ask))
    }
}

pub(crate) async fn log_denials(State(shared): State<Arc<Shared>>, mut request: Request, next: Next) -> Response {
    let (sender, method, uri) = (Sender::default(), request.method().clone(), request.uri().clone());
    request.extensions_mut().insert(sender.clone());
    let response = next.run(request).await;
    if let Some(caller) = sender.0.get().filter(|_| response.status() == StatusCode::FORBIDDEN) {
        shared.services.accounts.log_denial(caller, format!("{method} /api/atlas{}", uri.path())).await;
    }
    response
}
