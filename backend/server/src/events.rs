//! Starts what the settings ask for: Kafka in and out, and webhooks.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use gazetteer_atlas::hooks::Hooks;
use gazetteer_atlas::webhooks::Webhooks;
use gazetteer_catalog::Catalog;
use gazetteer_formats::atlas::HookFilters;
use gazetteer_ingest::Feeds;
use gazetteer_kafka::Brokers;
use gazetteer_model::AccountId;
use gazetteer_store::Store;
use tokio_util::sync::CancellationToken;

use crate::cli::Events;

const NO_TOPIC: &str = "-";

/// A list is cut at every comma. This joins again each piece that `continues` the one before.
fn rejoined(pieces: &[String], continues: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let mut items = Vec::<String>::new();
    for piece in pieces {
        match items.last_mut().filter(|last| continues(last, piece)) {
            Some(last) => *last += &format!(",{piece}"),
            None => items.push(piece.clone()),
        }
    }
    items
}

fn patterns(pieces: &[String]) -> Vec<String> {
    rejoined(pieces, |last, _| {
        [('{', '}'), ('[', ']')].iter().any(|(open, close)| last.rfind(*open) > last.rfind(*close))
    })
}

pub async fn start(
    options: &Events,
    secret_key: &str,
    store: &Store,
    catalog: &Arc<Catalog>,
    feeds: &Feeds,
    stop: &CancellationToken,
) -> Result<(Arc<Hooks>, Arc<Webhooks>)> {
    let filters = HookFilters::new(
        &patterns(&options.hook_ignore_tables),
        &patterns(&options.hook_prune_tables),
        &patterns(&options.hook_ignore_types),
        &patterns(&options.hook_ignore_names),
    );
    let hooks = Arc::new(Hooks::new(store.clone(), filters.map_err(|fault| anyhow!(fault.message))?));
    let webhooks = Arc::new(Webhooks::new(store.clone(), options.webhook_hosts.clone(), secret_key.to_owned()));
    if webhooks.allows_any() {
        let calling = gazetteer_events::keep_calling_webhooks(webhooks.clone(), store.clone(), catalog.clone());
        tokio::spawn(stop.clone().run_until_cancelled_owned(calling));
    }
    if options.kafka_brokers.is_empty() {
        return Ok((hooks, webhooks));
    }
    // Clap's own message would repeat the setting, which may be a password.
    let pair =
        |setting: &String| setting.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned()));
    let settings = rejoined(&options.kafka_settings, |_, piece| !piece.contains('='))
        .iter()
        .map(pair)
        .collect::<Option<_>>()
        .ok_or_else(|| anyhow!("write each of --kafka-settings as NAME=VALUE"))?;
    let brokers = Brokers { addresses: options.kafka_brokers.join(","), settings, ..Brokers::default() };
    let unknown =
        || anyhow!("there is no catalog {}; make it before you name it in --kafka-catalog", options.kafka_catalog);
    let tenant = catalog
        .tenant(store.catalog_named(AccountId::FIRST, &options.kafka_catalog).await?.ok_or_else(unknown)?.id)
        .await?;
    if options.kafka_hook_topic != NO_TOPIC {
        let consumer = brokers.consumer(&options.kafka_group, &options.kafka_hook_topic)?;
        let consuming =
            gazetteer_events::keep_consuming(consumer, options.kafka_hook_topic.clone(), hooks.clone(), tenant.clone());
        tokio::spawn(stop.clone().run_until_cancelled_owned(consuming));
    }
    if let Some(topic) = options.kafka_lineage_topic.clone() {
        let consumer = brokers.consumer(&format!("{}-lineage", options.kafka_group), &topic)?;
        let consuming =
            gazetteer_events::keep_consuming_lineage(consumer, topic, feeds.clone(), hooks.clone(), tenant.clone());
        tokio::spawn(stop.clone().run_until_cancelled_owned(consuming));
    }
    if options.kafka_entities_topic != NO_TOPIC {
        let topic = &options.kafka_entities_topic;
        let publishing = gazetteer_events::publish(brokers.producer(topic)?, topic, store.clone(), tenant).await?;
        tokio::spawn(stop.clone().run_until_cancelled_owned(publishing));
    }
    Ok((hooks, webhooks))
}
