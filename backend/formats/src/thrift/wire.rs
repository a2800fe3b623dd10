//! Values to and from bytes.

use std::collections::BTreeMap;

use gazetteer_model::Fault;

use super::{Extent, kind, malformed};

pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..length).ok_or_else(malformed)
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
            reader.take(Extent::of_value(kind).within(reader.0)?.ok_or_else(malformed)?)?;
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

numbers!(i16: I16, i32: I32, i64: I64);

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
        (0..reader.size_of([T::KIND])?).map(|_| T::read(reader)).collect()
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_size(&[T::KIND], self.len(), out);
        self.iter().for_each(|item| item.write(out));
    }
}

impl<K: Wire + Ord, V: Wire> Wire for BTreeMap<K, V> {
    const KIND: u8 = kind::MAP;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        (0..reader.size_of([K::KIND, V::KIND])?).map(|_| Ok((K::read(reader)?, V::read(reader)?))).collect()
    }

    fn write(&self, out: &mut Vec<u8>) {
        write_size(&[K::KIND, V::KIND], self.len(), out);
        for (key, value) in self {
            key.write(out);
            value.write(out);
        }
    }
}
