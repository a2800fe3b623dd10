//! Reads the arguments that many fields take.

use async_graphql::ID;
use gazetteer_model::{self as model, ErrorCode, Fault, Guid, excerpt, say};

pub(crate) fn guid(id: &ID) -> Result<Guid, Fault> {
    id.trim().parse().map_err(|_| {
        let message = say!("\"{}\" is not an id; ids are GUIDs, such as an entity's `id` gives", excerpt(id));
        Fault::new(ErrorCode::InvalidValue, message)
    })
}

/// Converts each item of an argument, and reports all that fail, each under its place in the list.
pub(crate) fn convert_each<T, U>(items: Vec<T>, convert: impl Fn(T) -> Result<U, Fault>) -> model::Result<Vec<U>> {
    let mut faults = Vec::new();
    let one = |(index, item)| convert(item).map_err(|fault| faults.push(fault.under(index))).ok();
    let converted = items.into_iter().enumerate().filter_map(one).collect();
    model::Error::check(faults).map(|()| converted)
}
