//! Sources' passwords: encrypted with a key that is not in the database, or kept by the operator.

use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use gazetteer_model::{Error, ErrorCode, Fault, Result, excerpt, say};
use gazetteer_sources::{Address, Place};
use sha2::{Digest, Sha256};

const NONCE_BYTES: usize = 24;

pub struct Secrets {
    cipher: XChaCha20Poly1305,
    /// The environment variables that a source may take its password from.
    pub(super) allowed: Vec<String>,
}

/// A password opens only for the hosts that it was given for.
fn bound_to(address: &Address) -> String {
    let host =
        |place: &Place| if let Place::Host { name, port } = place { Some(format!("{name}:{port}")) } else { None };
    Vec::from_iter(address.places.iter().filter_map(host)).join(" ")
}

impl Secrets {
    /// `key` must be random: it is not stretched.
    pub fn new(key: &str, allowed: Vec<String>) -> Self {
        Self { cipher: XChaCha20Poly1305::new(&Sha256::digest(key.trim())), allowed }
    }

    /// The nonce and then the encrypted password, or nothing if there is none.
    pub(super) fn seal(&self, address: &Address) -> Result<Vec<u8>> {
        let Some(password) = &address.password else { return Ok(Vec::new()) };
        let nonce: [u8; NONCE_BYTES] = rand::random();
        let sealed =
            self.cipher.encrypt(&nonce.into(), Payload { msg: password.as_bytes(), aad: bound_to(address).as_bytes() });
        Ok([&nonce[..], &sealed.map_err(|cause| Error::failed("encrypting a password", cause.to_string()))?].concat())
    }

    pub(super) fn open(&self, sealed: &[u8], address: &Address) -> Result<Option<String>, Fault> {
        let Some((nonce, msg)) = sealed.split_first_chunk::<NONCE_BYTES>() else { return Ok(None) };
        let opened = self.cipher.decrypt(&XNonce::from(*nonce), Payload { msg, aad: bound_to(address).as_bytes() });
        opened.ok().and_then(|bytes| String::from_utf8(bytes).ok()).map(Some).ok_or_else(|| {
            let message = say!("its password was stored under another --secret-key; start the server with that key, or give the password again");
            Fault::new(ErrorCode::InvalidValue, message)
        })
    }

    pub(super) fn named(&self, name: &str) -> Result<String, Fault> {
        let value = self.allowed.iter().find(|allowed| *allowed == name).and_then(|name| std::env::var(name).ok());
        value.ok_or_else(|| {
            let message = say!(
                "the server has no secret {}; its operator sets that variable, and names it in --source-secrets",
                excerpt(name)
            );
            Fault::new(ErrorCode::InvalidValue, message)
        })
    }
}
