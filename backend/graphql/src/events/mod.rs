//! Hooks' dead letters, and webhooks.

mod dead_letters;
mod webhooks;

pub(crate) use self::dead_letters::{DeadLetterMutation, DeadLetterQuery};
pub(crate) use self::webhooks::{WebhookMutation, WebhookQuery};
