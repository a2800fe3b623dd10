//! The addresses that are told of changes.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use gazetteer_atlas::{notifications, webhooks};

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;

/// The `operationType` of a notification.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "notifications::NotificationKind")]
enum NotificationKind {
    /// An entity is new, or back.
    EntityCreate,
    /// Its values or links changed.
    EntityUpdate,
    /// It gained a tag, directly or by propagation.
    ClassificationAdd,
    /// A tag that it holds changed.
    ClassificationUpdate,
    /// It lost a tag.
    ClassificationDelete,
    /// It was deleted.
    EntityDelete,
}

/// An address that is sent Atlas's notifications, signed, in order and at least once.
#[derive(SimpleObject)]
pub(crate) struct Webhook {
    /// A GUID that never changes.
    id: ID,
    /// Where they go.
    url: String,
    /// Those that it is sent. Empty means all.
    operations: Vec<NotificationKind>,
    /// The writes that it has not yet been told of.
    behind: i64,
    /// Why the last call failed. Null if it did not.
    failure: Option<String>,
    /// What its receiver checks signatures with, as the Standard Webhooks say. It is shown only when it is made.
    secret: Option<String>,
}

impl From<webhooks::Webhook> for Webhook {
    fn from(webhooks::Webhook { row, behind, trouble }: webhooks::Webhook) -> Self {
        let kinds = row.operations.iter().filter_map(|name| name.parse::<notifications::NotificationKind>().ok());
        Self {
            id: row.id.into(),
            url: row.url,
            operations: kinds.map(Into::into).collect(),
            behind,
            failure: trouble,
            secret: None,
        }
    }
}

payload! {
    /// The answer to making a webhook.
    WebhookCreatePayload {
        /// The webhook, with its secret.
        webhook: Webhook
    }
}

payload! {
    /// The answer to deleting a webhook.
    WebhookDeletePayload {
        /// Its id.
        deleted_id: ID
    }
}

#[derive(Default)]
pub(crate) struct WebhookQuery;

#[Object]
impl WebhookQuery {
    /// Oldest first. For administrators.
    async fn webhooks(&self, ctx: &Context<'_>) -> Result<Vec<Webhook>> {
        ctx.spend(limits::SCAN_COST)?;
        let request = ctx.request();
        ctx.listed(request.services.webhooks.all(request.scope().await?.view()).await?.into_iter().map(Webhook::from))
    }
}

#[derive(Default)]
pub(crate) struct WebhookMutation;

#[Object]
impl WebhookMutation {
    /// It is told of what changes from now on. Its host must be one that the operator allows. For administrators.
    async fn webhook_create(
        &self,
        ctx: &Context<'_>,
        url: String,
        #[graphql(default, desc = "Empty means all.")] operations: Vec<NotificationKind>,
    ) -> Result<WebhookCreatePayload> {
        let (request, kinds) = (ctx.request(), Vec::from_iter(operations.into_iter().map(Into::into)));
        let made = request.services.webhooks.create(request.fresh_scope().await?.view(), &url, &kinds).await;
        WebhookCreatePayload::of(made.map(|(webhook, secret)| Webhook { secret: Some(secret), ..webhook.into() }))
    }

    /// What it has not been sent is not sent. For administrators.
    async fn webhook_delete(&self, ctx: &Context<'_>, id: ID) -> Result<WebhookDeletePayload> {
        let request = ctx.request();
        WebhookDeletePayload::of(
            request.services.webhooks.delete(request.fresh_scope().await?.view(), guid(&id)?).await.map(|()| id),
        )
    }
}
