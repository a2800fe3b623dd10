//! SASL PLAIN as Thrift's transports send it, with an API token for the password.

use std::io::{Error, Result};

use gazetteer_accounts::Accounts;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::Stream;

/// Each message is one of these, a length, and so many bytes.
pub(crate) const START: u8 = 1;
const BAD: u8 = 3;
const COMPLETE: u8 = 5;
/// Room for a provider's JWT.
const MESSAGE_BYTES: usize = 32 << 10;

async fn receive(stream: &mut impl Stream) -> Result<Vec<u8>> {
    let (_status, length) = (stream.read_u8().await?, stream.read_u32().await? as usize);
    if length > MESSAGE_BYTES {
        return refuse(stream, &format!("a SASL message has at most {MESSAGE_BYTES} bytes")).await;
    }
    let mut payload = vec![0; length];
    stream.read_exact(&mut payload).await.map(|_| payload)
}

async fn send(stream: &mut impl Stream, status: u8, text: &str) -> Result<()> {
    stream.write_all(&[&[status][..], &(text.len() as u32).to_be_bytes(), text.as_bytes()].concat()).await?;
    stream.flush().await
}

async fn refuse<T>(stream: &mut impl Stream, why: &str) -> Result<T> {
    send(stream, BAD, why).await?;
    Err(Error::other(why.to_owned()))
}

/// Returns the token. The user's name that comes with it is not looked at.
pub(crate) async fn sign_in(stream: &mut impl Stream, accounts: &Accounts, address: &str) -> Result<String> {
    let (mechanism, response) = (receive(stream).await?, receive(stream).await?);
    if mechanism != b"PLAIN" {
        return refuse(stream, "the only mechanism is PLAIN; send an API token as its password").await;
    }
    let token = String::from_utf8_lossy(&response).rsplit('\0').next().unwrap_or_default().to_owned();
    match accounts.check_bearer(&token, address).await {
        Ok(_) => send(stream, COMPLETE, "").await.map(|()| token),
        Err(error) => refuse(stream, &error.into_faults().swap_remove(0).message).await,
    }
}
