//! Finds where a value ends. An unframed message does not say, so it is walked as its bytes come.

use gazetteer_model::{Fault, say};

use super::kind::*;
use super::{VERSION, malformed};

/// That of Thrift's own libraries.
pub const MESSAGE_BYTES: usize = 100 << 20;
const NESTING: usize = 64;

enum Open {
    Header,
    Struct,
    /// A map's keys and values take turns.
    Items {
        kinds: [u8; 2],
        left: usize,
    },
}

pub struct Extent {
    open: Vec<Open>,
    walked: usize,
}

/// The bytes of a value up to its contents, and those contents if it has any.
type Opening = Option<(usize, Option<Open>)>;

fn count(bytes: &[u8], at: usize) -> Result<Option<usize>, Fault> {
    let Some(word) = bytes.get(at..).and_then(<[u8]>::first_chunk) else { return Ok(None) };
    match u32::from_be_bytes(*word) as usize {
        count if count > MESSAGE_BYTES => Err(too_large(count)),
        count => Ok(Some(count)),
    }
}

fn too_large(size: usize) -> Fault {
    Fault::over_limit(say!("the size of a Thrift message in bytes"), size, MESSAGE_BYTES)
}

fn opening(kind: u8, bytes: &[u8]) -> Result<Opening, Fault> {
    Ok(match kind {
        BOOL | BYTE => Some((1, None)),
        I16 => Some((2, None)),
        I32 => Some((4, None)),
        I64 | DOUBLE => Some((8, None)),
        STRING => count(bytes, 0)?.map(|length| (4 + length, None)),
        STRUCT => Some((0, Some(Open::Struct))),
        LIST | SET => count(bytes, 1)?.map(|left| (5, Some(Open::Items { kinds: [bytes[0]; 2], left }))),
        MAP => count(bytes, 2)?.map(|pairs| (6, Some(Open::Items { kinds: [bytes[0], bytes[1]], left: 2 * pairs }))),
        _ => return Err(malformed()),
    })
}

impl Extent {
    pub fn of_message() -> Self {
        Self { open: vec![Open::Header], walked: 0 }
    }

    pub(super) fn of_value(kind: u8) -> Self {
        Self { open: vec![Open::Items { kinds: [kind; 2], left: 1 }], walked: 0 }
    }

    /// Its length, once `bytes` hold all of it. Each call must give the bytes of the last, and any that came since.
    pub fn within(&mut self, bytes: &[u8]) -> Result<Option<usize>, Fault> {
        while let Some(innermost) = self.open.last_mut() {
            let rest = &bytes[self.walked..];
            let (next, closes) = match (&*innermost, rest) {
                (Open::Items { left: 0, .. }, _) => (Some((0, None)), true),
                (Open::Items { kinds, left }, _) => (opening(kinds[left % 2], rest)?, false),
                (Open::Struct, [STOP, ..]) => (Some((1, None)), true),
                (Open::Struct, [kind, _, _, value @ ..]) => {
                    (opening(*kind, value)?.map(|(length, inner)| (3 + length, inner)), false)
                }
                (Open::Header, [first, second, ..]) if [*first, *second] != VERSION.to_be_bytes()[..2] => {
                    return Err(malformed());
                }
                (Open::Header, _) => (count(rest, 4)?.map(|name| (12 + name, Some(Open::Struct))), true),
                (Open::Struct, _) => (None, false),
            };
            let Some((length, inner)) = next else { return Ok(None) };
            if self.walked + length > MESSAGE_BYTES {
                return Err(too_large(self.walked + length));
            }
            if length > rest.len() {
                return Ok(None);
            }
            self.walked += length;
            match innermost {
                _ if closes => drop(self.open.pop()),
                Open::Items { left, .. } => *left -= 1,
                _ => {}
            }
            self.open.extend(inner);
            if self.open.len() > NESTING {
                return Err(Fault::over_limit(say!("the nesting of a Thrift message"), self.open.len(), NESTING));
            }
        }
        Ok(Some(self.walked))
    }
}
