//! Hooks' messages without Kafka. Atlas only queues them; here they are applied before the reply.

use axum::body::Bytes;
use axum::routing::post;
use gazetteer_atlas::hooks::Letter;
use gazetteer_model::{Action, Guid, excerpt};
use serde_json::value::RawValue;

use crate::ask::{Ask, body};
use crate::entry::Feed;
use crate::reply::{DONE, Result, ensure};
use crate::{BODY_BYTES, Routes};

pub(crate) fn routes() -> Routes {
    Routes::new().route("/topic/{topic}", post(notify))
}

async fn notify(Feed(ask): Feed, bytes: Bytes) -> Result {
    let (topic, services) = (ask.part("topic"), ask.services());
    ask.view.may(Action::Ingest)?;
    ensure(topic == services.hook_topic, "400-00-101", || {
        format!("the topic is {}, and not {}", services.hook_topic, excerpt(topic))
    })?;
    let records: Vec<&RawValue> =
        if bytes.trim_ascii_start().starts_with(b"[") { body(&bytes)? } else { vec![body(&bytes)?] };
    let (mut records, mut applied) = (records.into_iter(), Ok(()));
    while applied.is_ok() {
        let letters = next_letters(&ask, &mut records);
        applied = services.hooks.apply(&ask.tenant, ask.view.caller(), None, &letters).await;
        if records.len() == 0 {
            break;
        }
    }
    ask.tenant.settle().await?;
    applied?;
    DONE
}

/// Stops at the size of a body, since each record may unpack to far more than that.
fn next_letters<'a>(ask: &Ask, records: &mut impl Iterator<Item = &'a RawValue>) -> Vec<Letter> {
    let mut assemblers = ask.shared.assemblers.lock().expect("nothing panics with it");
    assemblers.retain(|_, assembler| assembler.first_waiting().is_some());
    let assembler = assemblers.entry(ask.tenant.id()).or_default();
    let letter = |text, fault| Letter {
        id: Guid::now_v7(),
        place: format!("REST, from {}", ask.user.name),
        text,
        fault,
        mark: String::new(),
    };
    let mut letters =
        Vec::from_iter(assembler.expired().into_iter().map(|(_, parts, fault)| letter(parts, Some(fault))));
    let mut size = 0;
    while size < BODY_BYTES
        && let Some(record) = records.next().map(|record| record.get().as_bytes())
    {
        let whole = match assembler.take(record, 0) {
            Ok(whole) => whole.map(|text| letter(text, None)),
            Err(fault) => Some(letter(record.to_vec(), Some(fault))),
        };
        size += whole.as_ref().map_or(0, |letter| letter.text.len());
        letters.extend(whole);
    }
    letters
}
