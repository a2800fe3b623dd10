//! Thrift's strict binary protocol, unframed. No length that a peer claims is allocated before its bytes have come.

mod extent;
mod wire;

use gazetteer_model::{ErrorCode, Fault, say};

pub use self::extent::{Extent, MESSAGE_BYTES};
pub use self::wire::{Binary, Opaque, Reader, Wire, read_fields, write_field};

const VERSION: u32 = 0x8001_0000;
/// The kind of [`ApplicationException`] for a call that the server does not have.
pub const UNKNOWN_METHOD: i32 = 1;

/// The codes of the types.
pub mod kind {
    pub const STOP: u8 = 0;
    pub const BOOL: u8 = 2;
    pub const BYTE: u8 = 3;
    pub const DOUBLE: u8 = 4;
    pub const I16: u8 = 6;
    pub const I32: u8 = 8;
    pub const I64: u8 = 10;
    pub const STRING: u8 = 11;
    pub const STRUCT: u8 = 12;
    pub const MAP: u8 = 13;
    pub const SET: u8 = 14;
    pub const LIST: u8 = 15;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MessageKind {
    Call = 1,
    Reply = 2,
    Exception = 3,
    OneWay = 4,
}

#[derive(Debug, PartialEq)]
pub struct Header {
    pub kind: MessageKind,
    pub name: String,
    pub sequence: i32,
}

fn malformed() -> Fault {
    Fault::new(
        ErrorCode::InvalidRequest,
        say!("it does not speak Thrift's binary protocol, unframed and without SASL; check the port"),
    )
}

impl Header {
    pub fn read(reader: &mut Reader) -> Result<Self, Fault> {
        let kinds = [MessageKind::Call, MessageKind::Reply, MessageKind::Exception, MessageKind::OneWay];
        let word = i32::read(reader)?.cast_unsigned();
        let kind = kinds.into_iter().find(|kind| word == VERSION | *kind as u32).ok_or_else(malformed)?;
        Ok(Self { kind, name: Wire::read(reader)?, sequence: Wire::read(reader)? })
    }

    /// The whole message.
    pub fn with(&self, body: &impl Wire) -> Vec<u8> {
        let mut out = (VERSION | self.kind as u32).to_be_bytes().to_vec();
        self.name.write(&mut out);
        self.sequence.write(&mut out);
        body.write(&mut out);
        out
    }
}

/// Declares structs by their fields' ids. An absent field reads as its default, and one that is `None` is not written.
#[macro_export]
macro_rules! thrift_structs {
    ($($(#[$meta:meta])* $name:ident $(<$inner:ident>)? { $($id:literal $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Default, PartialEq)]
        pub struct $name $(<$inner>)? {
            $(pub $field: $type),*
        }

        impl $(<$inner: $crate::thrift::Wire + Default>)? $crate::thrift::Wire for $name $(<$inner>)? {
            const KIND: u8 = $crate::thrift::kind::STRUCT;

            #[allow(unused, reason = "a struct may have no fields")]
            fn read(reader: &mut $crate::thrift::Reader) -> Result<Self, gazetteer_model::Fault> {
                let mut read = Self::default();
                $crate::thrift::read_fields(reader, |reader, id, kind| {
                    $(if (id, kind) == ($id, <$type as $crate::thrift::Wire>::KIND) {
                        read.$field = $crate::thrift::Wire::read(reader)?;
                        return Ok(true);
                    })*
                    Ok(false)
                })?;
                Ok(read)
            }

            fn write(&self, out: &mut Vec<u8>) {
                $($crate::thrift::write_field($id, &self.$field, out);)*
                out.push($crate::thrift::kind::STOP);
            }
        }
    )*};
}

thrift_structs! {
    /// The body of a message of the kind `Exception`.
    ApplicationException { 1 message: String, 2 kind: i32 }
    /// Any struct that has just the field 1.
    Only<T> { 1 only: T }
    Nothing {}
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    thrift_structs! {
        Wide { 1 name: String, 2 parts: Vec<ApplicationException>, 3 sizes: BTreeMap<String, i64>, 4 flag: Option<bool> }
        Narrow { 1 name: i32, 4 flag: Option<bool> }
    }

    fn message() -> (Wide, Vec<u8>) {
        let parts = vec![ApplicationException { message: "订单".into(), kind: -1 }; 2];
        let wide = Wide { name: "a".into(), parts, sizes: [("b".into(), 1 << 40)].into(), flag: Some(true) };
        let bytes = Header { kind: MessageKind::Call, name: "get".into(), sequence: 7 }.with(&wide);
        (wide, bytes)
    }

    fn body<T: Wire>(bytes: &[u8]) -> Result<T, Fault> {
        let mut reader = Reader::new(bytes);
        Header::read(&mut reader).and_then(|_| T::read(&mut reader))
    }

    #[test]
    fn what_is_written_is_read_and_unknown_fields_are_skipped() {
        let (wide, bytes) = message();
        assert_eq!(body::<Wide>(&bytes).unwrap(), wide);
        assert_eq!(body::<Narrow>(&bytes).unwrap(), Narrow { name: 0, flag: Some(true) });
    }

    #[test]
    fn a_message_that_comes_byte_by_byte_ends_at_its_last() {
        let (mut extent, bytes) = (Extent::of_message(), message().1);
        for length in 0..bytes.len() {
            assert_eq!(extent.within(&bytes[..length]).unwrap(), None);
            assert!(body::<Wide>(&bytes[..length]).is_err());
        }
        assert_eq!(extent.within(&[&bytes[..], b"next"].concat()).unwrap(), Some(bytes.len()));
    }

    #[test]
    fn a_small_message_cannot_take_much_memory() {
        let empty_items = Only { only: vec![Nothing {}; 4 << 20] };
        let bytes = Header { kind: MessageKind::Call, name: "get".into(), sequence: 7 }.with(&empty_items);
        assert_eq!(body::<Only<Vec<Wide>>>(&bytes).unwrap_err().code, ErrorCode::LimitExceeded);
    }

    #[test]
    fn what_claims_too_much_or_is_not_thrift_is_refused_at_once() {
        let start = |body: &[u8]| [&message().1[..15], body].concat();
        let (text, list) = ([11, 0, 1, 127, 0, 0, 0], [15, 0, 1, 12, 127, 0, 0, 0]);
        for bytes in [start(&text), start(&list), start(&[12, 0, 1].repeat(100)), b"HTTP/1.1 400".to_vec()] {
            assert!(Extent::of_message().within(&bytes).is_err(), "{bytes:?}");
        }
    }
}
