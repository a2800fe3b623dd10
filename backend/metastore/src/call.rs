//! How a call is declared: its names, its arguments and its exceptions.

use futures_util::future::BoxFuture;
use gazetteer_formats::thrift::{Header, Reader, Wire, write_field};
use gazetteer_model::{Fault, Result};

use crate::session::Session;

/// Hive's exceptions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Raised {
    Meta,
    NoSuchObject,
    AlreadyExists,
    InvalidObject,
    InvalidOperation,
    InvalidInput,
    UnknownTable,
    UnknownDb,
    NoSuchLock,
    NoSuchTxn,
    TxnAborted,
    TxnOpen,
}

/// Takes the whole message, and gives the reply's field 0.
type Run = for<'a> fn(&'a Session, &'a [u8]) -> BoxFuture<'a, Result<Vec<u8>>>;

pub(crate) struct Call {
    /// Several share one where the later only add arguments.
    pub names: &'static [&'static str],
    /// In the order of their field ids, from 1.
    pub raises: &'static [Raised],
    pub run: Run,
}

/// Declares `CALLS`. The arguments after `request` are the fields of the one struct that is argument 1.
macro_rules! calls {
    ($session:ident; $($($name:literal)|+ $($request:ident)? ($($id:literal $argument:ident: $type:ty),*) [$($raised:ident),*] => $body:expr;)*) => {
        pub(super) const CALLS: &[$crate::call::Call] = &[$($crate::call::Call {
            names: &[$($name),+],
            raises: &[$($crate::call::Raised::$raised),*],
            run: |$session, message| Box::pin(async move {
                gazetteer_formats::thrift_structs! { Arguments { $($id $argument: $type),* } }
                let _ = $session;
                let Arguments { $($argument),* } = $crate::call::calls!(@read message $($request)?);
                Ok($crate::call::field(0, &$body))
            }),
        }),*];
    };
    (@read $message:ident) => { $crate::call::arguments($message)? };
    (@read $message:ident request) => { $crate::call::arguments::<gazetteer_formats::thrift::Only<_>>($message)?.only };
}
pub(crate) use calls;

pub(crate) fn arguments<T: Wire>(message: &[u8]) -> Result<T, Fault> {
    let mut reader = Reader::new(message);
    Header::read(&mut reader).and_then(|_| T::read(&mut reader))
}

pub(crate) fn field(id: i16, value: &impl Wire) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_field(id, value, &mut bytes);
    bytes
}
