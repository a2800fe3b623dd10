//! From a message to its call, and from the call's outcome to a reply.

use std::collections::HashMap;
use std::sync::LazyLock;

use gazetteer_formats::hive::Refusal;
use gazetteer_formats::thrift::{ApplicationException, Header, MessageKind, Reader, UNKNOWN_METHOD, kind};
use gazetteer_hive::{LEASE_OF_LOCK, retried};
use gazetteer_model::{Error, ErrorCode, Fault, excerpt};

use crate::call::{Call, Raised, field};
use crate::session::Session;

/// Kinds of [`ApplicationException`].
const INTERNAL_ERROR: i32 = 6;
const PROTOCOL_ERROR: i32 = 7;

/// The exceptions that could tell it, the fittest first. A call declares only some.
fn exceptions_for(fault: &Fault) -> &'static [Raised] {
    use Raised::*;
    let is_of_a_lock = fault.path == [LEASE_OF_LOCK];
    match fault.code {
        ErrorCode::NotFound if is_of_a_lock => &[NoSuchLock],
        ErrorCode::WrongStatus if is_of_a_lock => &[TxnOpen],
        ErrorCode::NotFound => &[NoSuchObject, UnknownTable, NoSuchTxn, InvalidOperation, InvalidObject, Meta],
        ErrorCode::WrongStatus => &[TxnAborted, Meta],
        ErrorCode::AlreadyExists => &[AlreadyExists, InvalidOperation, Meta],
        ErrorCode::InvalidValue => &[InvalidObject, InvalidOperation, Meta],
        ErrorCode::IncompatibleChange => &[InvalidOperation, Meta],
        _ => &[Meta],
    }
}

fn exception(header: Header, kind: i32, message: String) -> Vec<u8> {
    Header { kind: MessageKind::Exception, ..header }.with(&ApplicationException { message, kind })
}

fn reply(header: Header, field: Vec<u8>) -> Vec<u8> {
    let mut message = Header { kind: MessageKind::Reply, ..header }.with(&());
    message.extend(field);
    message.push(kind::STOP);
    message
}

/// None for a call that takes no reply.
pub(crate) async fn answer(session: &Session, message: &[u8]) -> Option<Vec<u8>> {
    static BY_NAME: LazyLock<HashMap<&str, &Call>> = LazyLock::new(|| {
        crate::calls::all().flat_map(|call| call.names.iter().map(move |name| (*name, call))).collect()
    });
    let header = match Header::read(&mut Reader::new(message)) {
        Ok(header) => header,
        Err(fault) => return Some(last_words(message, &fault)),
    };
    // Clients send `shutdown` as they close, and older ones do not mark it as one-way.
    if header.kind == MessageKind::OneWay || header.name == "shutdown" {
        return None;
    }
    let Some(call) = BY_NAME.get(header.name.as_str()) else {
        // Flink looks for these words.
        let message = format!("Invalid method name: '{}'", excerpt(&header.name));
        return Some(exception(header, UNKNOWN_METHOD, message));
    };
    let error = match retried(|| (call.run)(session, message)).await {
        Ok(success) => return Some(reply(header, success)),
        Err(error) => error,
    };
    if matches!(error, Error::Failed { .. }) {
        tracing::error!(%error, call = header.name, "a call to the metastore failed");
    } else if error.is(ErrorCode::Forbidden) {
        session.log_denial(&header.name).await;
    }
    let fault = error.into_faults().swap_remove(0);
    Some(match exceptions_for(&fault).iter().find_map(|fit| call.raises.iter().position(|declared| declared == fit)) {
        Some(place) => reply(header, field(place as i16 + 1, &Refusal { message: fault.message })),
        None => exception(header, INTERNAL_ERROR, fault.message),
    })
}

/// Says why the connection is about to be closed. `message` may be only the start of one.
pub(crate) fn last_words(message: &[u8], fault: &Fault) -> Vec<u8> {
    let unnamed = |_| Header { kind: MessageKind::Exception, name: String::new(), sequence: 0 };
    exception(Header::read(&mut Reader::new(message)).unwrap_or_else(unnamed), PROTOCOL_ERROR, fault.message.clone())
}
