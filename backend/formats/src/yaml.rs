//! YAML, whose aliases let a small file stand for a huge value.

use std::cell::Cell;
use std::fmt;

use gazetteer_model::{ErrorCode, Fault, say};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// What a value counts for, besides its text.
const VALUE_BYTES: usize = 8;
/// More than any file without aliases comes to.
const GROWTH: usize = 16;
const SPARE_BYTES: usize = 1 << 20;

pub(crate) fn parse(text: &str) -> Result<Value, Fault> {
    // The library bounds how often aliases are followed, and not how much each brings. So this is counted first.
    let room = Cell::new(Some(GROWTH * text.len() + SPARE_BYTES));
    let measured = Measure(&room).deserialize(serde_norway::Deserializer::from_str(text));
    if room.get().is_none() {
        let message = say!("its aliases make it more than {GROWTH} times as large; use fewer of them");
        return Err(Fault::new(ErrorCode::LimitExceeded, message));
    }
    measured
        .and_then(|()| serde_norway::from_str(text))
        .map_err(|cause| Fault::new(ErrorCode::InvalidFile, say!("it is not YAML ({cause}); mend it there")))
}

/// Walks a value without keeping it, until no room is left.
#[derive(Clone, Copy)]
struct Measure<'a>(&'a Cell<Option<usize>>);

impl Measure<'_> {
    fn take<E: Error>(self, bytes: usize) -> Result<(), E> {
        self.0.set(self.0.get().and_then(|room| room.checked_sub(bytes)));
        self.0.get().map(drop).ok_or_else(|| E::custom("no room is left"))
    }
}

impl<'de> DeserializeSeed<'de> for Measure<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.take(VALUE_BYTES)?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! without_text {
    ($($visit:ident($($type:ty)?)),*) => {$(
        fn $visit<E: Error>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Measure<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any valid JSON value")
    }

    without_text!(visit_unit(), visit_none(), visit_bool(bool), visit_f64(f64));
    without_text!(visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.take(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            self.take(VALUE_BYTES + key.len())?;
            entries.next_value_seed(self)?;
        }
        Ok(())
    }
}
