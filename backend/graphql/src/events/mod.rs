//! Hooks' dead letters, and webhooks.

mod dead_letters;
mod webhooks;

pub(crate) use dead_letters::{DeadLetterMutation, DeadLetterQuery};
pub(crate) use webhooks::{WebhookMutation, WebhookQuery};
