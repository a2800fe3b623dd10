//! The settings of the Hive Metastore, and its listeners.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gazetteer_accounts::Accounts;
use gazetteer_catalog::Catalog;
use gazetteer_hive::{Metastore, Warehouse};
use gazetteer_metastore::{Listener, Trust};
use gazetteer_store::Store;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

#[derive(clap::Args)]
#[command(next_help_heading = "The Hive Metastore")]
pub struct Options {
    /// Where engines connect: a port on loopback or ADDRESS:PORT, and then =CATALOG for one catalog; with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = place)]
    metastore_listen: Vec<(SocketAddr, Option<String>)>,
    /// Who is served without a token
    #[arg(long, default_value = "loopback", value_parser = PossibleValuesParser::new(["loopback", "network", "nobody"]).map(trust))]
    metastore_trust: Trust,
    /// Serves it with --tls-certificate and --tls-key
    #[arg(long)]
    metastore_tls: bool,
    /// The folder or URL beneath which tables lie; without it, warehouse in the data folder
    #[arg(long, value_name = "LOCATION")]
    metastore_warehouse: Option<String>,
    /// For a warehouse in S3, settings as NAME=VALUE, such as endpoint=https://host, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    metastore_s3_settings: Vec<String>,
    /// What follows the @ in qualified names, as atlas.metadata.namespace does for Hive's hook
    #[arg(long, default_value = "primary", value_name = "NAME", value_parser = cluster)]
    metastore_cluster: String,
    /// How long a lock or a transaction outlives its last heartbeat
    #[arg(long, default_value_t = 300, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    metastore_lease_seconds: u32,
}

fn place(text: &str) -> Result<(SocketAddr, Option<String>), &'static str> {
    let (address, catalog) =
        text.trim().split_once('=').map_or((text.trim(), None), |(address, name)| (address, Some(name.to_lowercase())));
    let on_loopback = address.parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    Ok((on_loopback.or_else(|_| address.parse()).map_err(|_| "write it as 9083, 0.0.0.0:9083 or 9084=sales")?, catalog))
}

fn trust(name: String) -> Trust {
    match name.as_str() {
        "loopback" => Trust::Loopback,
        "network" => Trust::Network,
        _ => Trust::Nobody,
    }
}

fn cluster(name: &str) -> Result<String, &'static str> {
    if name.trim().is_empty() || name.contains('@') { Err("give a name without @") } else { Ok(name.to_owned()) }
}

impl Options {
    /// GraphQL uses it even when nothing listens.
    pub fn open(&self, store: Store, data_folder: &Path) -> Result<Arc<Metastore>> {
        // Clap's own message would repeat the setting, which may be a secret.
        let pair =
            |setting: &String| setting.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned()));
        let settings: Option<Vec<_>> = self.metastore_s3_settings.iter().map(pair).collect();
        let settings = settings.context("write each of --metastore-s3-settings as NAME=VALUE")?;
        let root = match &self.metastore_warehouse {
            Some(root) => root.clone(),
            None => data_folder.canonicalize()?.join("warehouse").display().to_string(),
        };
        let warehouse =
            Warehouse::new(&root, &settings).map_err(|fault| anyhow!("--metastore-warehouse: {}", fault.message))?;
        let lease = Duration::from_secs(self.metastore_lease_seconds.into());
        Ok(Arc::new(Metastore {
            store,
            warehouse,
            cluster: self.metastore_cluster.clone(),
            lease,
            due_sums: Default::default(),
        }))
    }

    /// Returns their addresses, and their tasks, which end once they are told to stop and have answered.
    pub async fn listen(
        &self,
        (metastore, catalog, accounts): (&Arc<Metastore>, &Arc<Catalog>, &Arc<Accounts>),
        tls: Option<TlsAcceptor>,
        stop: &CancellationToken,
    ) -> Result<(Vec<SocketAddr>, TaskTracker)> {
        let tls = self
            .metastore_tls
            .then(|| tls.context("--metastore-tls needs --tls-certificate and --tls-key"))
            .transpose()?;
        let (mut addresses, tasks) = (Vec::new(), TaskTracker::new());
        for (address, only_catalog) in self.metastore_listen.clone() {
            let socket = TcpListener::bind(address)
                .await
                .with_context(|| format!("cannot listen on {address}; choose another --metastore-listen"))?;
            addresses.push(socket.local_addr()?);
            let (metastore, catalog, accounts) = (metastore.clone(), catalog.clone(), accounts.clone());
            let listener =
                Listener { metastore, catalog, accounts, trust: self.metastore_trust, tls: tls.clone(), only_catalog };
            tasks.spawn(listener.serve(socket, stop.clone()));
        }
        tasks.close();
        Ok((addresses, tasks))
    }
}
