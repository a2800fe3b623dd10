//! Hooks' messages without Kafka. Atlas only queues them; here they are applied before the reply.

use axum::body::Bytes;
use axum::routing::post;
use gazetteer_atlas::hooks::Letter;
use gazetteer_model::{Action, Guid, excerpt};
use serde_json::value::RawValue;

use crate::Routes;
use crate::ask::body;
use crate::entry::Feed;
use crate::reply::{DONE, Result, ensure};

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
    let letters = {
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
        let lost = Vec::from_iter(assembler.expired().into_iter().map(|(_, parts, fault)| letter(parts, Some(fault))));
        let whole =
            records.iter().map(|record| record.get().as_bytes()).filter_map(|record| match assembler.take(record, 0) {
                Ok(whole) => whole.map(|text| letter(text, None)),
                Err(fault) => Some(letter(record.to_vec(), Some(fault))),
            });
        Vec::from_iter(lost.into_iter().chain(whole))
    };
    let applied = services.hooks.apply(&ask.tenant, ask.view.caller(), None, &letters).await;
    ask.tenant.settle().await?;
    applied?;
    DONE
}
