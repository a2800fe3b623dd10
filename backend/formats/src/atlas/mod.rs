//! Apache Atlas's JSON, its messages and its export archives.

mod archive;
mod entity;
mod envelope;
mod hook;
mod hook_filters;
mod import_options;
mod sent;
mod shown;
mod shown_types;
mod steps;
mod tag;
mod transformers;
mod typedefs;
mod values;

pub use archive::{Archive, Record};
pub use entity::{AtlasEntity, Converted, EntityWithReferred, object_id, unique_reference};
pub use envelope::{Assembler, enveloped, records};
pub use hook::{Hook, HookAction};
pub use hook_filters::HookFilters;
pub use import_options::ImportOptions;
pub use sent::{Entities, Sending, shells};
pub use shown::*;
pub use shown_types::*;
pub use tag::Classification;
pub use typedefs::TypesDef;
pub use values::{convert_values, guid};

use gazetteer_model::{ErrorCode, Fault, say};
use serde::{Deserialize, Deserializer};

/// The option of an attribute that notifications carry.
pub const IN_NOTIFICATION: &str = "includeInNotification";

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
