//! The door that engines use as their Hive Metastore. It only translates: the rules are in `gazetteer-hive`.

mod call;
mod calls;
mod connection;
mod dispatch;
mod sasl;
mod session;

use std::sync::Arc;
use std::time::Duration;

use gazetteer_accounts::Accounts;
use gazetteer_catalog::Catalog;
use gazetteer_hive::Metastore;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

const CONNECTIONS: usize = 10_000;

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

/// Whose word is taken for who they are. Everyone else must send a token.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    Nobody,
    Loopback,
    Network,
}

pub struct Listener {
    pub metastore: Arc<Metastore>,
    pub catalog: Arc<Catalog>,
    pub accounts: Arc<Accounts>,
    pub trust: Trust,
    pub tls: Option<TlsAcceptor>,
    /// The only catalog that it serves.
    pub only_catalog: Option<String>,
}

/// The names of all the calls that are answered, from which a test learns of each.
#[doc(hidden)]
pub fn call_names() -> impl Iterator<Item = &'static str> {
    calls::all().flat_map(|call| call.names).copied()
}

impl Listener {
    /// Once told to stop, it returns when the calls in flight have been answered.
    pub async fn serve(self, socket: TcpListener, stop: CancellationToken) {
        let (listener, room, connections) = (Arc::new(self), Arc::new(Semaphore::new(CONNECTIONS)), TaskTracker::new());
        while let Some(accepted) = stop.run_until_cancelled(socket.accept()).await {
            let (stream, peer) = match accepted {
                Ok(accepted) => accepted,
                Err(error) => {
                    // As when the process is out of file handles.
                    tracing::warn!(%error, "the metastore cannot take a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            let Ok(place) = room.clone().try_acquire_owned() else {
                tracing::warn!(%peer, "the metastore has {CONNECTIONS} connections, and closed another");
                continue;
            };
            let (listener, stop) = (listener.clone(), stop.clone());
            connections.spawn(async move {
                if let Err(error) = connection::converse(listener, stream, peer, stop).await {
                    tracing::info!(%error, %peer, "a connection to the metastore was closed");
                }
                drop(place);
            });
        }
        connections.close();
        connections.wait().await;
    }
}
