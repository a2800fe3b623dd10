//! Apache Atlas's JSON and its export archives.

mod archive;
mod entity;
mod tag;
mod typedefs;

pub use archive::{Archive, Record};
pub use entity::{AtlasEntity, Converted, EntityWithReferred};
pub use typedefs::TypesDef;

use gazetteer_model::{ErrorCode, Fault, say};
use serde::{Deserialize, Deserializer};

/// Atlas writes null for a list, map or flag that it has not set.
fn null_as_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

/// A fault says where in the document it lies.
pub fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Fault> {
    // Following the path costs time, so only a document that has failed is read that way.
    serde_json::from_slice(bytes).map_err(|plain| {
        let traced = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(bytes)).err();
        let why = traced.map_or_else(|| plain.to_string(), |traced| traced.to_string());
        Fault::new(
            ErrorCode::InvalidFile,
            say!("it is not JSON as Atlas writes it: {}", gazetteer_model::excerpt(&why)),
        )
    })
}
