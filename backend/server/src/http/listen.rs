//! Takes connections, with TLS or without.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::body::Body;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_util::sync::CancellationToken;

use super::{Gate, arrival};
use crate::cli::Network;

/// Further ones wait in the system's queue.
const CONNECTIONS: u32 = 10_000;
/// For a request's line and headers, and so also what a connection may take while they come.
const HEAD_BYTES: usize = 128 << 10;

pub struct Listener {
    socket: TcpListener,
    tls: Option<TlsAcceptor>,
    network: Network,
}

fn acceptor(network: &Network) -> Result<Option<TlsAcceptor>> {
    let (certificate, key) = match (&network.tls_certificate, &network.tls_key) {
        (None, None) => return Ok(None),
        (certificate, key) => {
            certificate.as_ref().zip(key.as_ref()).context("give both --tls-certificate and --tls-key, or neither")?
        }
    };
    let chain = CertificateDer::pem_file_iter(certificate).and_then(Iterator::collect);
    let chain = chain.with_context(|| format!("cannot read PEM certificates from {}", certificate.display()))?;
    let key = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("cannot read an unencrypted PEM key from {}", key.display()))?;
    let settings = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key);
    Ok(Some(
        Arc::new(settings.context("--tls-key is not the key of the first certificate in --tls-certificate")?).into(),
    ))
}

impl Listener {
    pub async fn bind(network: &Network) -> Result<Self> {
        // The usual 1,024 open files would run out long before the connections do.
        drop(rlimit::increase_nofile_limit(u64::MAX));
        let socket = TcpListener::bind(network.listen)
            .await
            .with_context(|| format!("cannot listen on {}; choose another --listen", network.listen))?;
        Ok(Self { socket, tls: acceptor(network)?, network: network.clone() })
    }

    pub fn tls(&self) -> Option<TlsAcceptor> {
        self.tls.clone()
    }

    pub fn url(&self) -> Result<String> {
        Ok(format!("{}://{}", if self.tls.is_some() { "https" } else { "http" }, self.socket.local_addr()?))
    }

    /// Once told to stop, it returns when the requests in flight have ended.
    pub async fn serve(self, gate: Arc<Gate>, stop: CancellationToken) {
        let (Self { mut socket, tls, network }, places) = (self, Arc::new(Semaphore::new(CONNECTIONS as usize)));
        let front = Arc::new(Front { gate, network, tls, stop });
        let accepting = async {
            while let Ok(place) = places.clone().acquire_owned().await {
                // This one waits out errors, such as having too many files open.
                let ((stream, peer), front) = (axum::serve::Listener::accept(&mut socket).await, front.clone());
                tokio::spawn(async move { (front.take(stream, peer.ip()).await, place) });
            }
        };
        front.stop.run_until_cancelled(accepting).await;
        drop(socket);
        drop(places.acquire_many(CONNECTIONS).await);
        front.gate.idle().await;
    }
}

struct Front {
    gate: Arc<Gate>,
    network: Network,
    tls: Option<TlsAcceptor>,
    stop: CancellationToken,
}

/// The system then drops a client that has vanished, or that does not read its answer.
fn watch_over(stream: &TcpStream, patience: Duration) -> std::io::Result<()> {
    let socket = socket2::SockRef::from(stream);
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(patience))?;
    socket.set_tcp_keepalive(&socket2::TcpKeepalive::new().with_time(patience))?;
    stream.set_nodelay(true)
}

impl Front {
    async fn take(&self, stream: TcpStream, peer: IpAddr) {
        drop(watch_over(&stream, self.gate.patience));
        let Some(tls) = &self.tls else { return self.converse(stream, peer).await };
        let greeting = tokio::time::timeout(self.gate.patience, tls.accept(stream));
        if let Some(Ok(Ok(stream))) = self.stop.run_until_cancelled(greeting).await {
            self.converse(stream, peer).await;
        }
    }

    async fn converse(&self, stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static, peer: IpAddr) {
        let answer = service_fn(|request: hyper::Request<_>| {
            let request = arrival::note(request.map(Body::new), peer, &self.network);
            async { Ok::<_, Infallible>(self.gate.pass(request).await) }
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(self.gate.patience).max_buf_size(HEAD_BYTES);
        let mut connection = pin!(http.serve_connection(TokioIo::new(stream), answer).with_upgrades());
        if self.stop.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            drop(connection.await);
        }
    }
}
