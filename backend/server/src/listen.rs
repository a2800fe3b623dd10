//! Takes connections, with TLS or without.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::Request;
use axum::serve::ListenerExt;
use axum::{Router, ServiceExt};
use tls_listener::TlsListener;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_util::sync::CancellationToken;
use tower::util::MapRequest;

use crate::cli::Network;

pub struct Listener {
    socket: TcpListener,
    tls: Option<TlsAcceptor>,
    is_behind_proxy: bool,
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
        let socket = TcpListener::bind(network.listen)
            .await
            .with_context(|| format!("cannot listen on {}; choose another --listen", network.listen))?;
        Ok(Self { socket, tls: acceptor(network)?, is_behind_proxy: network.behind_proxy })
    }

    pub fn tls(&self) -> Option<TlsAcceptor> {
        self.tls.clone()
    }

    pub fn url(&self) -> Result<String> {
        Ok(format!("{}://{}", if self.tls.is_some() { "https" } else { "http" }, self.socket.local_addr()?))
    }

    /// Once told to stop, it returns when the requests in flight have ended.
    pub async fn serve(self, app: Router, stop: CancellationToken) -> std::io::Result<()> {
        let Self { socket, tls, is_behind_proxy } = self;
        let app = MapRequest::new(app, move |request: Request| crate::arrival::note(request, is_behind_proxy));
        let app = ServiceExt::<Request>::into_make_service_with_connect_info::<SocketAddr>(app);
        let hurry = |connection: &TcpStream| drop(connection.set_nodelay(true));
        match tls {
            Some(tls) => {
                axum::serve(TlsListener::new(tls, socket).tap_io(move |stream| hurry(stream.get_ref().0)), app)
                    .with_graceful_shutdown(stop.cancelled_owned())
                    .await
            }
            None => {
                axum::serve(socket.tap_io(move |stream| hurry(stream)), app)
                    .with_graceful_shutdown(stop.cancelled_owned())
                    .await
            }
        }
    }
}
