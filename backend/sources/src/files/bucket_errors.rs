//! Says why a bucket could not be read, and what to do about it.

use gazetteer_model::{ErrorCode, Fault, say};
use object_store::Error;

use crate::address::invalid;
use crate::unreached;

/// A failed listing is of no special kind in the library, so the store's own code is looked for in its text.
pub(super) fn failure(error: Error) -> Fault {
    let text = error.to_string();
    let code = text.split_once("<Code>").and_then(|(_, rest)| rest.split_once("</Code>")).map(|(code, _)| code);
    let status = text.split_once("status code: ").and_then(|(_, rest)| rest.get(..3));
    match (&error, status) {
        (Error::InvalidPath { .. }, _) => {
            invalid(say!("it has a key that cannot be read ({error}); name a prefix without it"))
        }
        (_, Some(status)) if status < "500" && status != "429" => {
            let code = gazetteer_model::excerpt(code.unwrap_or(status));
            Fault::new(
                ErrorCode::InvalidValue,
                say!("it refused ({code}); check the bucket, the region, the keys and their rights"),
            )
        }
        (_, Some(message)) => crate::failed(message),
        _ if text.contains("redirect") => {
            invalid(say!("the bucket lies in another region; name it, as in ?region=eu-west-1"))
        }
        _ => unreached(error),
    }
}
