//! Wires the parts together, and serves until told to stop.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gazetteer_accounts::{Accounts, FIRST_USER};
use gazetteer_activity::Activity;
use gazetteer_catalog::Catalog;
use gazetteer_governance::Governance;
use gazetteer_governance::stewardship::Stewardship;
use gazetteer_graphql::Services;
use gazetteer_ingest::sources::{Guard, Secrets, Sources};
use gazetteer_ingest::{Feeds, Imports};
use gazetteer_model::TenantId;
use gazetteer_operations::Status;
use gazetteer_store::Store;
use tokio_util::sync::CancellationToken;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use crate::cli::Serve;
use crate::http::{Gate, Listener, origins, web};
use crate::output::outln;
use crate::signals::SIGNALS;
use crate::{chores, demo};

/// How long requests and imports get to finish after a signal.
const DRAIN: Duration = Duration::from_secs(10);
/// For the last words to a database that may be gone.
const PARTING: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
#[error("the database has lost writes that this server knew of, as after a restore or a failover; starting again")]
pub struct Diverged;

pub async fn run(options: Serve) -> Result<()> {
    let stop = CancellationToken::new();
    let _claim = options.storage.claim()?;
    let listener = Listener::bind(&options.network).await?;
    let (address, tls) = (listener.url()?, listener.tls());
    let gate = Arc::new(Gate::new(Duration::from_secs(options.network.client_timeout_seconds)));
    let listening = tokio::spawn(listener.serve(gate.clone(), stop.clone()));
    let store = Store::open(&options.storage.location_to_serve()?).await?;
    let secret_key = options.secret_key.map_or_else(|| options.storage.secret_key(), Ok)?;
    ensure!(secret_key.trim().len() >= 32, "the secret key is too short; make one with: openssl rand -hex 32");

    let accounts = Arc::new(Accounts::open(store.clone(), options.sign_on.providers()?).await?);
    tokio::spawn(stop.clone().run_until_cancelled_owned(accounts.clone().keep_clearing_log(options.security_log_days)));
    if let Some(password) = accounts.ensure_first_user(options.admin_password.as_deref()).await? {
        outln!("The user {FIRST_USER} has the password {password}");
        outln!("It is shown only this once. `gazetteer reset-password` makes a new one.");
    }
    let catalog = Arc::new(Catalog::new(store.clone(), options.storage.data_dir.clone(), Arc::new(Governance)));
    tokio::spawn(catalog.clone().keep_unloading(Duration::from_secs(options.catalog_idle_seconds)));
    tokio::spawn(stop.clone().run_until_cancelled_owned(chores::keep_releasing_memory(store.clone())));
    let tenant = catalog.tenant(TenantId::FIRST).await?;
    if options.demo {
        demo::load(&tenant).await.context("cannot load the demo")?;
    }
    let status = Arc::new(Status::new(store.clone(), catalog.clone(), tenant, &secret_key, options.history_days));
    tokio::spawn(stop.clone().run_until_cancelled_owned(status.clone().keep_announcing()));

    let guard = Guard {
        hosts: options.source_hosts,
        folders: options.source_folders,
        data_folder: options.storage.data_dir.clone(),
    };
    let sources = Arc::new(Sources::new(
        store.clone(),
        catalog.clone(),
        guard,
        Secrets::new(&secret_key, options.source_secrets),
    ));
    tokio::spawn(stop.clone().run_until_cancelled_owned(sources.clone().keep_crawling()));

    let feeds = Feeds::new(Activity::new(store.clone()));
    let (hooks, webhooks) = crate::events::start(&options.events, &secret_key, &store, &catalog, &feeds, &stop).await?;

    tokio::spawn(
        stop.clone().run_until_cancelled_owned(Activity::new(store.clone()).keep_expiring_runs(options.run_days)),
    );
    let metastore = options.metastore.open(store.clone(), &options.storage.data_dir)?;
    let (for_engines, engines) = options.metastore.listen((&metastore, &catalog, &accounts), tls, &stop).await?;
    let imports = Imports::new(store.clone(), feeds.clone());
    let forgetting = chores::keep_forgetting(store.clone(), imports.clone(), options.history_days);
    tokio::spawn(stop.clone().run_until_cancelled_owned(forgetting));
    let atlas = gazetteer_rest::Services {
        catalog: catalog.clone(),
        accounts: accounts.clone(),
        activity: Activity::new(store.clone()),
        imports: imports.clone(),
        hooks: hooks.clone(),
        hook_topic: options.events.kafka_hook_topic,
        has_lineage_on_demand: options.atlas_lineage_on_demand,
        folder: options.storage.data_dir.clone(),
    };
    let services = Services {
        catalog: catalog.clone(),
        accounts: accounts.clone(),
        activity: Activity::new(store.clone()),
        imports: imports.clone(),
        feeds: feeds.clone(),
        hooks,
        webhooks,
        stewardship: Stewardship::new(store.clone()),
        sources,
        metastore,
        upload_folder: options.storage.data_dir,
        status: status.clone(),
        public_url: (options.network.public_url.as_ref())
            .map_or_else(|| address.clone(), |url| url.as_str().trim_end_matches('/').to_owned()),
        base_path: options.network.base_path().to_owned(),
    };
    let app = gazetteer_graphql::router(services)
        .merge(gazetteer_mcp::router(catalog.clone(), accounts.clone(), &options.allowed_origins))
        .merge(gazetteer_rest::router(atlas))
        .merge(gazetteer_feeds::router(gazetteer_feeds::Services {
            catalog: catalog.clone(),
            accounts: accounts.clone(),
            feeds,
        }))
        .layer(origins::layer(&options.allowed_origins))
        .merge(web::router(options.network.base_path()))
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest));
    gate.open(app, status.clone());

    SIGNALS.is_serving.store(true, SeqCst);

    outln!("Listening on {address}");
    for address in for_engines {
        outln!("The metastore is at thrift://{address}");
    }
    if options.demo {
        outln!("Open the demo, signed in: {address}/sign-in#token={}", accounts.link_token().await?);
    }
    let has_diverged = tokio::select! {
        () = SIGNALS.asked_to_stop.cancelled() => false,
        () = catalog.diverged() => true,
    };
    stop.cancel();
    let draining = async {
        drop(listening.await);
        engines.wait().await;
        imports.idle().await
    };
    if tokio::time::timeout(DRAIN, draining).await.is_err() {
        tracing::warn!("some requests or imports were still running, and were cut off");
    }
    let leaving = async { gazetteer_events::hand_over(&store).await.and(status.leave().await) };
    if !matches!(tokio::time::timeout(PARTING, leaving).await, Ok(Ok(()))) {
        tracing::warn!(
            "the database did not answer, so another server will take over only when this one's leases run out"
        );
    }
    catalog.close().await;
    tokio::time::timeout(PARTING, store.close()).await.unwrap_or(Ok(()))?;
    SIGNALS.is_serving.store(false, SeqCst);
    if has_diverged && !SIGNALS.asked_to_stop.is_cancelled() { Err(Diverged.into()) } else { Ok(()) }
}
