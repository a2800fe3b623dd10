//! One client's connection: TLS, SASL, and then its calls, one after another.

use std::io::{Error, ErrorKind, Result};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use gazetteer_formats::thrift::{Extent, MESSAGE_BYTES};
use gazetteer_model::{ErrorCode, Fault};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;
use tokio_util::either::Either;
use tokio_util::sync::CancellationToken;

use crate::session::Session;
use crate::{Listener, Stream, Trust, dispatch, sasl};

/// For a greeting, and for a message once it has begun. Between calls a client may be silent for ever.
const PATIENCE: Duration = Duration::from_secs(120);
const DISCARD_FOR: Duration = Duration::from_secs(5);
/// Of a call that will be refused whatever it says.
const STRANGERS_BYTES: usize = 32 << 10;
/// The messages of all connections together, but for the start of each, so that ordinary ones always fit.
const BYTES_AT_ONCE: usize = 256 << 20;
const FREE_BYTES: usize = 64 << 10;

static ROOM: Semaphore = Semaphore::const_new(BYTES_AT_ONCE);

struct Connection<S> {
    stream: BufReader<S>,
    /// After SASL, bytes come and go in frames.
    is_framed: bool,
    /// Bytes of messages that have not been answered.
    received: Vec<u8>,
    /// What the frame that is being read still holds.
    left_in_frame: usize,
}

enum Message {
    /// With its share of the room.
    Whole(Vec<u8>, Vec<SemaphorePermit<'static>>),
    Refused(Fault),
}

fn no_room() -> Fault {
    let message = format!("the server is taking in {} MiB of large calls; try again shortly", BYTES_AT_ONCE >> 20);
    Fault::new(ErrorCode::Unavailable, message)
}

impl<S: Stream> Connection<S> {
    /// False if the client hung up.
    async fn has_more(&mut self) -> Result<bool> {
        Ok(!self.received.is_empty() || !self.stream.fill_buf().await?.is_empty())
    }

    async fn receive(&mut self, most: usize) -> Result<Message> {
        let (mut extent, mut share, mut paid) = (Extent::of_message(), Vec::new(), FREE_BYTES);
        loop {
            match extent.within(&self.received) {
                Ok(Some(length)) => {
                    let rest = self.received.split_off(length);
                    return Ok(Message::Whole(std::mem::replace(&mut self.received, rest), share));
                }
                Ok(None) if self.received.len() > most => return Ok(Message::Refused(Session::stranger())),
                Ok(None) => {}
                Err(fault) => return Ok(Message::Refused(fault)),
            }
            if let Some(due) = self.received.len().checked_sub(paid).filter(|due| *due > 0) {
                let Ok(permit) = ROOM.try_acquire_many(due as u32) else { return Ok(Message::Refused(no_room())) };
                share.push(permit);
                paid += due;
            }
            while self.is_framed && self.left_in_frame == 0 {
                self.left_in_frame = self.stream.read_u32().await? as usize;
            }
            let come = self.stream.fill_buf().await?;
            let length = if self.is_framed { come.len().min(self.left_in_frame) } else { come.len() };
            if length == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            self.received.extend(&come[..length]);
            self.stream.consume(length);
            self.left_in_frame = self.left_in_frame.saturating_sub(length);
        }
    }

    async fn send(&mut self, mut message: Vec<u8>) -> Result<()> {
        if self.is_framed {
            message.splice(..0, (message.len() as u32).to_be_bytes());
        }
        timeout(PATIENCE, self.stream.write_all(&message)).await??;
        timeout(PATIENCE, self.stream.flush()).await?
    }
}

pub(crate) async fn converse(
    listener: Arc<Listener>,
    stream: TcpStream,
    peer: SocketAddr,
    stop: CancellationToken,
) -> Result<()> {
    stream.set_nodelay(true)?;
    let address = peer.ip().to_canonical();
    let is_trusted = listener.trust == Trust::Network || (listener.trust == Trust::Loopback && address.is_loopback());
    let greeting = async {
        let mut stream = BufReader::new(match &listener.tls {
            Some(tls) => Either::Left(timeout(PATIENCE, tls.accept(stream)).await??),
            None => Either::Right(stream),
        });
        // A trusted client may connect long before its first call.
        let first =
            timeout(if is_trusted { Duration::MAX } else { PATIENCE }, stream.fill_buf()).await??.first().copied();
        let token = match first {
            Some(sasl::START) => {
                Some(timeout(PATIENCE, sasl::sign_in(&mut stream, &listener.accounts, &address.to_string())).await??)
            }
            _ => None,
        };
        Ok::<_, Error>((stream, token))
    };
    let Some((stream, token)) = stop.run_until_cancelled(greeting).await.transpose()? else { return Ok(()) };
    let is_known = is_trusted || token.is_some();
    let mut connection = Connection { stream, is_framed: token.is_some(), received: Vec::new(), left_in_frame: 0 };
    let session = Session::new(listener, address.to_string(), token);

    while stop.run_until_cancelled(connection.has_more()).await.transpose()? == Some(true) {
        let receiving = timeout(PATIENCE, connection.receive(if is_known { MESSAGE_BYTES } else { STRANGERS_BYTES }));
        let Some(message) = stop.run_until_cancelled(receiving).await else { break };
        let (message, fault) = match message?? {
            Message::Whole(message, _share) if is_known => {
                if let Some(reply) = dispatch::answer(&session, &message).await {
                    connection.send(reply).await?;
                }
                continue;
            }
            Message::Whole(message, _) => (message, Session::stranger()),
            Message::Refused(fault) => (std::mem::take(&mut connection.received), fault),
        };
        connection.send(dispatch::last_words(&message, &fault)).await?;
        drop(message);
        // A client that is cut off while it sends would not hear why.
        connection.stream.shutdown().await?;
        let mut nowhere = tokio::io::sink();
        drop(
            stop.run_until_cancelled(timeout(DISCARD_FOR, tokio::io::copy_buf(&mut connection.stream, &mut nowhere)))
                .await,
        );
        return Err(Error::other(fault));
    }
    Ok(())
}
