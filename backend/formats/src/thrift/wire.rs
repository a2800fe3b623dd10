//! Values to and from bytes.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::*;
use gazetteer_model::{Fault, say};
use serde::{Deserialize, Serialize};

use super::{Extent, kind, malformed};

/// An empty struct is one byte as it comes, and hundreds once it is read.
const ITEMS_BYTES: usize = 256 << 20;

pub struct Reader<'a> {
    rest: &'a [u8],
    /// What the items of its lists and maps take in memory, without their texts.
    items_bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, items_bytes: 0 }
    }

    fn value(&mut self, kind: u8) -> Result<&'a [u8], Fault> {
        self.take(Extent::of_value(kind).within(self.rest)?.ok_or_else(malformed)?)
    }

    /// As [`Reader::size_of`], for items that become a `T` each.
    fn count_of<T, const N: usize>(&mut self, kinds: [u8; N]) -> Result<u32, Fault> {
        let count = self.size_of(kinds)?;
        self.items_bytes += count as usize * size_of::<T>();
        match self.items_bytes {
            ..=ITEMS_BYTES => Ok(count),
            size => Err(Fault::over_limit(say!("the memory for a Thrift message's lists in bytes"), size, ITEMS_BYTES)),
        }
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.rest.split_off(..length).ok_or_else(malformed)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N)?.try_into().map_err(|_| malformed())
    }

    /// The size of a list or a map, whose items must be of these kinds if it has any.
    fn size_of<const N: usize>(&mut self, kinds: [u8; N]) -> Result<u32, Fault> {
        let (found, size) = (self.array()?, u32::from_be_bytes(self.array()?));
        if size == 0 || found == kinds { Ok(size) } else { Err(malformed()) }
    }
}

pub trait Wire: Sized {
    const KIND: u8;

    fn read(reader: &mut Reader) -> Result<Self, Fault>;

    fn write(&self, out: &mut Vec<u8>);

    fn is_absent(&self) -> bool {
        false
    }
}

/// `take` is given each field's id and kind, and says whether it has read the value.
pub fn read_fields(
    reader: &mut Reader,
    mut take: impl FnMut(&mut Reader, i16, u8) -> Result<bool, Fault>,
) -> Result<(), Fault> {
    loop {
        let [kind] = reader.array()?;
        if kind == kind::STOP {
            return Ok(());
        }
        let id = i16::read(reader)?;
        if !take(reader, id, kind)? {
            reader.value(kind)?;
        }
    }
}

pub fn write_field<T: Wire>(id: i16, value: &T, out: &mut Vec<u8>) {
    if !value.is_absent() {
        out.push(T::KIND);
        id.write(out);
        value.write(out);
    }
}

fn write_size(kinds: &[u8], size: usize, out: &mut Vec<u8>) {
    out.extend(kinds);
    out.extend((size as u32).to_be_bytes());
}

macro_rules! numbers {
    ($($type:ty: $kind:ident),*) => {$(
        impl Wire for $type {
            const KIND: u8 = kind::$kind;

            fn read(reader: &mut Reader) -> Result<Self, Fault> {
                reader.array().map(Self::from_be_bytes)
            }

            fn write(&self, out: &mut Vec<u8>) {
                out.extend(self.to_be_bytes());
            }
        }
    )*};
}

numbers!(i16: I16, i32: I32, i64: I64, f64: DOUBLE);

impl Wire for bool {
    const KIND: u8 = kind::BOOL;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        Ok(reader.array()? != [0])
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }
}

impl Wire for String {
    const KIND: u8 = kind::STRING;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        let length = reader.size_of([])?;
        Self::from_utf8(reader.take(length as usize)?.to_vec()).map_err(|_| malformed())
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_size(&[], self.len(), out);
        out.extend(self.as_bytes());
    }
}

impl<T: Wire> Wire for Option<T> {
    const KIND: u8 = T::KIND;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        T::read(reader).map(Some)
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|value| value.write(out));
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Wire> Wire for Vec<T> {
    const KIND: u8 = kind::LIST;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        (0..reader.count_of::<T, 1>([T::KIND])?).map(|_| T::read(reader)).collect()
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_size(&[T::KIND], self.len(), out);
        self.iter().for_each(|item| item.write(out));
    }
}

impl<K: Wire + Ord, V: Wire> Wire for BTreeMap<K, V> {
    const KIND: u8 = kind::MAP;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        (0..reader.count_of::<(K, V), 2>([K::KIND, V::KIND])?)
            .map(|_| Ok((K::read(reader)?, V::read(reader)?)))
            .collect()
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_size(&[K::KIND, V::KIND], self.len(), out);
        for (key, value) in self {
            key.write(out);
            value.write(out);
        }
    }
}

impl<T: Wire + Ord> Wire for BTreeSet<T> {
    const KIND: u8 = kind::SET;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        Vec::read(reader).map(Self::from_iter)
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_size(&[T::KIND], self.len(), out);
        self.iter().for_each(|item| item.write(out));
    }
}

/// What a call that returns nothing returns.
impl Wire for () {
    const KIND: u8 = kind::STOP;

    fn read(_: &mut Reader) -> Result<Self, Fault> {
        Ok(())
    }

    fn write(&self, _: &mut Vec<u8>) {}

    fn is_absent(&self) -> bool {
        true
    }
}

/// In JSON it is Base64.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Binary(pub Vec<u8>);

impl From<Binary> for String {
    fn from(Binary(bytes): Binary) -> Self {
        BASE64_STANDARD.encode(bytes)
    }
}

impl TryFrom<String> for Binary {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_STANDARD.decode(text).map(Self)
    }
}

impl Wire for Binary {
    const KIND: u8 = kind::STRING;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        let length = reader.size_of([])?;
        Ok(Self(reader.take(length as usize)?.to_vec()))
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_size(&[], self.0.len(), out);
        out.extend(&self.0);
    }
}

/// A struct that is kept as it came, unread.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Opaque(Binary);

impl Wire for Opaque {
    const KIND: u8 = kind::STRUCT;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        Ok(Self(Binary(reader.value(kind::STRUCT)?.to_vec())))
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.extend(&self.0.0);
    }
}
