//! Serves the schema over a WebSocket, with the graphql-ws protocol.

use std::future::ready;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use async_graphql::http::{WebSocket, WebSocketProtocols, WsMessage};
use async_graphql::{Data, Executor, Response};
use axum::extract::ws::{CloseFrame, Message, WebSocketUpgrade, close_code};
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use futures_util::stream::{self, BoxStream};
use futures_util::{SinkExt, StreamExt};
use gazetteer_accounts::CATALOG_HEADER;
use gazetteer_model::{ErrorCode, Fault, say};

use super::{Api, credentials, server_error, size};
use crate::context::Request;
use crate::errors::{Failure, Result};
use crate::limits;

const PROTOCOL: WebSocketProtocols = WebSocketProtocols::GraphQLWS;

#[derive(Clone)]
struct Guarded(Arc<Api>);

pub(super) fn upgrade(api: Arc<Api>, socket: WebSocketUpgrade, headers: HeaderMap) -> axum::response::Response {
    let socket = socket.protocols([PROTOCOL.sec_websocket_protocol()]).max_message_size(limits::SOCKET_MESSAGE_BYTES);
    socket.on_upgrade(async move |socket| {
        let (mut output, input) = socket.split();
        let is_broken = AtomicBool::new(false);
        let input = input.inspect(|message| is_broken.store(message.is_err(), Relaxed));
        let input = input.take_while(|message| ready(message.is_ok())).filter_map(|message| {
            ready(if let Ok(Message::Text(text)) = message { Some(axum::body::Bytes::from(text)) } else { None })
        });
        let executor = Guarded(api);
        let opening = executor.clone();
        let open = async move |payload: serde_json::Value| {
            let headers = with_credentials(credentials::of_socket(&opening.0.services, headers), &payload);
            opening.sign_in(&headers).await?;
            let mut data = Data::default();
            data.insert(headers);
            Ok(data)
        };
        let mut replies = std::pin::pin!(WebSocket::new(executor, input, PROTOCOL).on_connection_init(open));
        while let Some(reply) = replies.next().await {
            let message = match reply {
                WsMessage::Text(text) => Message::Text(text.into()),
                WsMessage::Close(code, reason) => Message::Close(Some(CloseFrame { code, reason: reason.into() })),
            };
            if output.send(message).await.is_err() {
                return;
            }
        }
        if is_broken.load(Relaxed) {
            let reason =
                format!("a message is malformed or over {} bytes; POST large ones", limits::SOCKET_MESSAGE_BYTES);
            drop(output.send(Message::Close(Some(CloseFrame { code: close_code::SIZE, reason: reason.into() }))).await);
        }
    })
}

/// A browser cannot set a socket's headers, so clients send these with their first message.
fn with_credentials(mut headers: HeaderMap, payload: &serde_json::Value) -> HeaderMap {
    for header in [header::AUTHORIZATION, HeaderName::from_static(CATALOG_HEADER)] {
        let given =
            payload.as_object().into_iter().flatten().find(|(name, _)| name.eq_ignore_ascii_case(header.as_str()));
        headers.extend(given.and_then(|(_, value)| Some((header, HeaderValue::from_str(value.as_str()?).ok()?))));
    }
    headers
}

fn refusal(Failure(fault): Failure) -> Response {
    Response::from_errors(vec![server_error(fault)])
}

impl Guarded {
    async fn sign_in(&self, headers: &HeaderMap) -> Result<Arc<Request>> {
        let request = Request::enter(self.0.services.clone(), headers.clone()).await?;
        request.who()?;
        Ok(Arc::new(request))
    }

    async fn start(
        self,
        mut request: async_graphql::Request,
        headers: HeaderMap,
    ) -> Result<BoxStream<'static, Response>> {
        let context = self.sign_in(&headers).await?;
        let full =
            |_| Fault::new(ErrorCode::LimitExceeded, say!("{} subscriptions are open; end one", limits::SUBSCRIPTIONS));
        let place = self.0.subscriptions.clone().try_acquire_owned().map_err(full)?;
        size::check_text(&request.query)?;
        if let Ok(document) = request.parsed_query() {
            size::check_document(document, true)?;
        }
        let replies = Executor::execute_stream(&self.0.schema, request.data(context.clone()), None);
        // Each reply has the budget of a request. A change is sent only while the credentials still hold.
        let next = async |state: Option<(BoxStream<'static, Response>, Arc<Request>, _)>| {
            let (mut replies, context, place) = state?;
            let reply = replies.next().await?;
            context.renew_budget();
            super::log_denials(&context, &reply).await;
            Some(match context.renewed().await {
                Ok(_) => (reply, Some((replies, context, place))),
                Err(error) => (refusal(error.into()), None),
            })
        };
        Ok(stream::unfold(Some((replies, context, place)), next).boxed())
    }
}

impl Executor for Guarded {
    async fn execute(&self, request: async_graphql::Request) -> Response {
        self.execute_stream(request, None).next().await.unwrap_or_default()
    }

    fn execute_stream(
        &self,
        request: async_graphql::Request,
        session: Option<Arc<Data>>,
    ) -> BoxStream<'static, Response> {
        let headers = session.and_then(|data| data.get(&std::any::TypeId::of::<HeaderMap>())?.downcast_ref().cloned());
        let started = self.clone().start(request, headers.unwrap_or_default());
        stream::once(started)
            .flat_map(|started| started.unwrap_or_else(|failure| stream::iter([refusal(failure)]).boxed()))
            .boxed()
    }
}
