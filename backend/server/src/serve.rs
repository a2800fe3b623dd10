//! Wires the parts together, and serves until told to stop.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use axum::routing::get;
use gazetteer_accounts::{Accounts, FIRST_USER, Providers};
use gazetteer_activity::Activity;
use gazetteer_catalog::{Catalog, Tenant};
use gazetteer_governance::Governance;
use gazetteer_governance::stewardship::Stewardship;
use gazetteer_graphql::Services;
use gazetteer_ingest::sources::{Guard, Secrets, Sources};
use gazetteer_ingest::{Feeds, Imports};
use gazetteer_model::TenantId;
use gazetteer_store::{Location, Store};
use tokio_util::sync::CancellationToken;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::cli::{Serve, Storage};
use crate::listen::Listener;
use crate::{demo, web};

/// How long requests in flight get to finish after a signal.
const DRAIN: Duration = Duration::from_secs(10);
const RELEASE_EVERY: Duration = Duration::from_secs(3);

pub async fn run(options: Serve) -> Result<()> {
    let stop = CancellationToken::new();
    let _claim = options.storage.claim()?;
    let listener = Listener::bind(&options.network).await?;
    let address = listener.url()?;
    let secret_key = options.secret_key.map_or_else(|| options.storage.secret_key(), Ok)?;
    ensure!(secret_key.trim().len() >= 32, "the secret key is too short; make one with: openssl rand -hex 32");
    let store = Store::open(&options.storage.location()?).await?;

    let accounts = Arc::new(Accounts::open(store.clone(), options.sign_on.providers()?).await?);
    tokio::spawn(stop.clone().run_until_cancelled_owned(accounts.clone().keep_clearing_log(options.security_log_days)));
    if let Some(password) = accounts.ensure_first_user(options.admin_password.as_deref()).await? {
        println!("The user {FIRST_USER} has the password {password}");
        println!("It is shown only this once. `gazetteer reset-password` makes a new one.");
    }
    let catalog = Arc::new(Catalog::new(store.clone(), options.storage.data_dir.clone(), Arc::new(Governance)));
    tokio::spawn(catalog.clone().keep_unloading(Duration::from_secs(options.catalog_idle_seconds)));
    tokio::spawn(stop.clone().run_until_cancelled_owned(keep_releasing_memory(store.clone())));
    // The check of readiness holds it, so it is never unloaded.
    let tenant = catalog.tenant(TenantId::FIRST).await?;
    if options.demo {
        demo::load(&tenant).await.context("cannot load the demo")?;
    }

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
    let (for_engines, engines) =
        options.metastore.listen((&metastore, &catalog, &accounts), listener.tls(), &stop).await?;
    let imports = Imports::new(Activity::new(store.clone()), feeds.clone());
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
        imports,
        feeds: feeds.clone(),
        hooks,
        webhooks,
        stewardship: Stewardship::new(store.clone()),
        sources,
        metastore,
        upload_folder: options.storage.data_dir,
        public_url: options
            .network
            .public_url
            .map_or_else(|| address.clone(), |url| url.as_str().trim_end_matches('/').to_owned()),
    };
    let app = gazetteer_graphql::router(services)
        .merge(gazetteer_mcp::router(catalog.clone(), accounts.clone(), &options.allowed_origins))
        .merge(gazetteer_rest::router(atlas))
        .merge(gazetteer_feeds::router(gazetteer_feeds::Services {
            catalog: catalog.clone(),
            accounts: accounts.clone(),
            feeds,
        }))
        .layer(crate::origins::layer(&options.allowed_origins))
        .merge(health(store.clone(), tenant))
        .merge(web::router())
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest))
        .layer(SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")));

    let signal = stop_signal()?;

    println!("Listening on {address}");
    for address in for_engines {
        println!("The metastore is at thrift://{address}");
    }
    if options.demo {
        println!("Open the demo, signed in: {address}/sign-in#token={}", accounts.link_token().await?);
    }
    let serving = async {
        listener.serve(app, stop.clone()).await?;
        engines.wait().await;
        anyhow::Ok(())
    };
    let deadline = async {
        signal.await;
        stop.cancel();
        tokio::time::sleep(DRAIN).await;
    };
    tokio::select! {
        served = serving => served?,
        () = deadline => tracing::warn!("some requests were still running, and were cut off"),
    }
    if let Err(error) = gazetteer_events::hand_over(&store).await {
        tracing::warn!(%error, "another server will take over notifications only when this one's leases run out");
    }
    catalog.close().await;
    Ok(store.close().await?)
}

async fn keep_releasing_memory(store: Store) {
    let mut written = 0;
    loop {
        tokio::time::sleep(RELEASE_EVERY).await;
        match store.release_idle_cache(written).await {
            Ok(so_far) => written = so_far,
            Err(error) => tracing::warn!(%error, "the database's cache could not be emptied"),
        }
        gazetteer_allocator::release_free_memory();
    }
}

fn health(store: Store, tenant: Arc<Tenant>) -> Router {
    let ready = async move || match (store.ping().await, tenant.is_searchable()) {
        (Ok(()), true) => (StatusCode::OK, "ready\n"),
        (Ok(()), false) => (StatusCode::SERVICE_UNAVAILABLE, "the search index is being built\n"),
        (Err(_), _) => (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be reached\n"),
    };
    Router::new().route("/healthz", get("alive\n")).route("/readyz", get(ready))
}

/// Listens from the call on, not from the first poll.
fn stop_signal() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    })
}

pub async fn reset_password(storage: &Storage, name: &str) -> Result<()> {
    let location = storage.location()?;
    if let Location::Sqlite(file) = &location {
        ensure!(file.exists(), "there is no catalog at {}; name the server's --data-dir", file.display());
    }
    let store = Store::open(&location).await?;
    let password = Accounts::open(store.clone(), Providers::default()).await?.reset_password(name).await?;
    println!("The user {name} has the password {password}");
    Ok(store.close().await?)
}
