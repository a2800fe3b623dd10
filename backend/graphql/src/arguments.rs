//! Reads the arguments that many fields take.

use async_graphql::{ID, InputObject, Json};
use gazetteer_model::{self as model, EntityRef, ErrorCode, Fault, Guid, QUALIFIED_NAME, excerpt, say};
use serde_json::Value;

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

/// Names one entity. Give exactly one of `id`, `qualifiedName`, `unique`, `alias` and `placeholder`.
#[derive(InputObject, Default)]
pub(crate) struct EntityReference {
    /// Its GUID. Only this finds a deleted entity.
    pub id: Option<ID>,
    /// Narrows `qualifiedName` or `unique` to this type and its subtypes.
    #[graphql(name = "type")]
    pub type_name: Option<String>,
    /// Its qualified name.
    pub qualified_name: Option<String>,
    /// The value of another unique attribute.
    pub unique: Option<UniqueValue>,
    /// One of its aliases.
    pub alias: Option<String>,
    /// The placeholder of an entity in the same mutation.
    pub placeholder: Option<String>,
}

/// The value of a unique attribute.
#[derive(InputObject)]
pub(crate) struct UniqueValue {
    /// The attribute's name.
    attribute: String,
    /// Its value.
    value: Json<Value>,
}

impl TryFrom<EntityReference> for EntityRef {
    type Error = Fault;

    fn try_from(reference: EntityReference) -> Result<Self, Fault> {
        let EntityReference { id, type_name, qualified_name, unique, alias, placeholder } = reference;
        match (id, qualified_name, unique, alias, placeholder) {
            (Some(id), None, None, None, None) => Ok(Self::Id(guid(&id)?)),
            (None, Some(name), None, None, None) => {
                Ok(Self::Unique { type_name, attribute: QUALIFIED_NAME.into(), value: name.into() })
            }
            (None, None, Some(UniqueValue { attribute, value }), None, None) => {
                Ok(Self::Unique { type_name, attribute, value: value.0 })
            }
            (None, None, None, Some(alias), None) => Ok(Self::Alias(alias)),
            (None, None, None, None, Some(placeholder)) => Ok(Self::Placeholder(placeholder)),
            _ => Err(Fault::new(
                ErrorCode::InvalidValue,
                say!("name the entity in exactly one way, such as by id or qualifiedName"),
            )),
        }
    }
}
