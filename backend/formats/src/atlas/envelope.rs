//! What Atlas wraps a Kafka message in. A long one is compressed, and a longer one is also split.

use std::collections::{BTreeMap, HashMap};
use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use gazetteer_model::{ErrorCode, Fault, Guid, Millis, excerpt, now, say};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{parse, to_bytes};

/// Atlas's own bound, just under the size of a record that Kafka takes by default.
const RECORD_BYTES: usize = 999_488;
const MESSAGE_BYTES: usize = 256 << 20;
const PARTS_WAIT: Millis = 15 * 60 * 1_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Envelope<'a> {
    version: Option<Version>,
    msg_id: Option<String>,
    msg_compression_kind: Option<String>,
    msg_split_idx: Option<usize>,
    msg_split_count: Option<usize>,
    pub msg_creation_time: Option<Millis>,
    #[serde(borrow)]
    message: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Version {
    version: String,
}

fn invalid(message: String) -> Fault {
    Fault::new(ErrorCode::InvalidRequest, message)
}

impl<'a> Envelope<'a> {
    /// A record without a version is the bare message.
    pub fn open(record: &'a [u8]) -> Result<(Self, &'a [u8]), Fault> {
        let envelope: Self = parse(record)?;
        match (&envelope.version, envelope.message) {
            (Some(Version { version }), _)
                if !["1", "1.0", "1.0.0"].contains(&version.as_str()) && !version.starts_with('0') =>
            {
                Err(invalid(say!("its version is {}, and we read 1.0.0", excerpt(version))))
            }
            (Some(_), Some(message)) => Ok((envelope, message.get().as_bytes())),
            _ => Ok((envelope, record)),
        }
    }
}

struct Parts {
    since: Millis,
    /// Of the record that came first.
    offset: i64,
    texts: BTreeMap<usize, String>,
}

/// Turns records into plain messages.
#[derive(Default)]
pub struct Assembler {
    waiting: HashMap<String, Parts>,
    /// The offset at which none was waiting for the last time.
    clear_until: i64,
}

impl Assembler {
    /// None for a part of a message that is not yet whole.
    pub fn take(&mut self, record: &[u8], offset: i64) -> Result<Option<Vec<u8>>, Fault> {
        let (envelope, message) = Envelope::open(record)?;
        let (count, is_packed) =
            (envelope.msg_split_count.unwrap_or(1), envelope.msg_compression_kind.as_deref() == Some("GZIP"));
        if count <= 1 && !is_packed {
            return Ok(Some(record.to_vec()));
        }
        let mut text: String = parse(message)?;
        if count > 1 {
            let held = self.waiting.values().flat_map(|parts| parts.texts.values()).map(String::len).sum::<usize>()
                + text.len();
            if held > MESSAGE_BYTES {
                return Err(Fault::over_limit(say!("the size in bytes of the parts that wait"), held, MESSAGE_BYTES));
            }
            if self.waiting.is_empty() {
                self.clear_until = offset;
            }
            let id = envelope.msg_id.unwrap_or_default();
            let parts = self.waiting.entry(id.clone()).or_insert_with(|| Parts {
                since: now(),
                offset,
                texts: BTreeMap::new(),
            });
            parts.texts.insert(envelope.msg_split_idx.unwrap_or_default(), text);
            if parts.texts.len() < count {
                return Ok(None);
            }
            text = self.waiting.remove(&id).into_iter().flat_map(|parts| parts.texts.into_values()).collect();
        }
        let damaged =
            |cause: &dyn std::fmt::Display| invalid(say!("its compressed or split message is damaged ({cause})"));
        let packed = BASE64_STANDARD.decode(text.replace(['\r', '\n'], "")).map_err(|cause| damaged(&cause))?;
        if !is_packed {
            return Ok(Some(packed));
        }
        let mut plain = Vec::new();
        MultiGzDecoder::new(&packed[..])
            .take(MESSAGE_BYTES as u64 + 1)
            .read_to_end(&mut plain)
            .map_err(|cause| damaged(&cause))?;
        match plain.len() {
            size if size > MESSAGE_BYTES => {
                Err(Fault::over_limit(say!("its size in bytes, unpacked,"), size, MESSAGE_BYTES))
            }
            _ => Ok(Some(plain)),
        }
    }

    /// Reading must start again here after a restart, or parts would be lost, or come without their others.
    pub fn first_waiting(&self) -> Option<i64> {
        (!self.waiting.is_empty()).then_some(self.clear_until)
    }

    /// Gives up the messages whose other parts have not come in time, each with its first offset and the parts that did.
    pub fn expired(&mut self) -> Vec<(i64, Vec<u8>, Fault)> {
        let late = self.waiting.extract_if(|_, parts| parts.since + PARTS_WAIT < now());
        let fault =
            || invalid(say!("it was split, and its other parts did not come; have its hook send it again").into());
        late.map(|(id, parts)| (parts.offset, to_bytes(&json!({ "msgId": id, "parts": parts.texts })), fault()))
            .collect()
    }
}

pub fn enveloped(message: Value) -> Value {
    json!({
        "source": {},
        "version": { "version": "1.0.0", "versionParts": [1] },
        "msgCompressionKind": "NONE",
        "msgSplitIdx": 1,
        "msgSplitCount": 1,
        "msgSourceIP": "",
        "msgCreatedBy": "gazetteer",
        "msgCreationTime": now(),
        "spooled": false,
        "message": message,
    })
}

/// One, unless the message is very long.
pub fn records(message: Value) -> Vec<Vec<u8>> {
    let plain = to_bytes(&enveloped(message));
    if plain.len() <= RECORD_BYTES {
        return vec![plain];
    }
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let packed = packer.write_all(&plain).and_then(|()| packer.finish()).expect("a vector takes any bytes");
    let (text, id) = (BASE64_STANDARD.encode(packed), Guid::now_v7());
    let parts = text.as_bytes().chunks(RECORD_BYTES - 1_000);
    let count = parts.len();
    let record = |(place, part)| {
        let mut record = enveloped(String::from_utf8_lossy(part).into());
        (record["msgId"], record["msgCompressionKind"]) = (json!(id), "GZIP".into());
        (record["msgSplitIdx"], record["msgSplitCount"]) = (json!(if count == 1 { 1 } else { place }), count.into());
        to_bytes(&record)
    };
    parts.enumerate().map(record).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_is_split_and_comes_whole_in_any_order() {
        let message =
            json!(Vec::from_iter((0..80_000_u32).map(|seed| Guid::new_v5(&Guid::NAMESPACE_OID, &seed.to_be_bytes()))));
        let (mut assembler, mut records) = (Assembler::default(), records(message.clone()));
        assert!(records.len() > 1 && records.iter().all(|record| record.len() <= RECORD_BYTES));
        let first = records.remove(0);
        (7..).zip(&records).for_each(|(offset, record)| assert_eq!(assembler.take(record, offset).unwrap(), None));
        assert_eq!(assembler.first_waiting(), Some(7));
        let whole: Value = parse(&assembler.take(&first, 99).unwrap().unwrap()).unwrap();
        assert_eq!((&whole["message"], assembler.first_waiting()), (&message, None));
    }

    #[test]
    fn reading_starts_again_before_all_messages_that_overlap() {
        let part = |id: &str, place: usize| {
            json!({ "version": { "version": "1.0.0" }, "msgId": id, "msgSplitIdx": place, "msgSplitCount": 2, "message": "e30g" }).to_string()
        };
        let mut assembler = Assembler::default();
        let steps = [("a", 0), ("b", 0), ("a", 1), ("b", 1)].into_iter().zip(5..).map(|((id, place), offset)| {
            (assembler.take(part(id, place).as_bytes(), offset).unwrap().is_some(), assembler.first_waiting())
        });
        assert_eq!(Vec::from_iter(steps), [(false, Some(5)), (false, Some(5)), (true, Some(5)), (true, None)]);
    }
}
