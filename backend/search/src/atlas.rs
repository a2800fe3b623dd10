//! What Atlas's searches take for granted, and ours do not.

use gazetteer_model::types::{Category, DataType, Primitive, Type, TypeSystem};
use gazetteer_model::{Entity, TypeId};
use serde_json::Value;

use crate::Condition;
use crate::values::{Address, Check, Encoded, Field, Kind, SYSTEM_ATTRIBUTES};

/// The entity types whose attribute it is, if that is a number, a date or a flag.
fn holders_with_zero(types: &TypeSystem, field: &Field) -> Vec<TypeId> {
    let has_it = |holder: &&Type| {
        holder.attributes.iter().any(|(name, attribute)| {
            matches!(attribute.data_type, DataType::Primitive(primitive) if primitive != Primitive::String)
                && Address::ATTRIBUTES.then(name) == field.address
        })
    };
    types.iter().filter(|found| found.category() == Category::Entity).filter(has_it).map(|found| found.id).collect()
}

fn accepts_zero(field: &Field, check: &Check) -> bool {
    let zero = |kind: &Kind| match kind {
        Kind::Boolean => Encoded::new(*kind, &Value::Bool(false), usize::MAX),
        Kind::Number | Kind::Date => Encoded::new(*kind, &0.into(), usize::MAX),
        _ => None,
    };
    field.kinds.iter().filter_map(zero).any(|zero| check.accepts(&zero))
}

/// Of an attribute such as `__state`.
pub fn system_value(name: &str, entity: &Entity, of_type: &Type) -> Option<Value> {
    SYSTEM_ATTRIBUTES.iter().find(|(known, ..)| *known == name).map(|(.., read)| read(entity, of_type))
}

/// As Atlas shows a selected value.
pub(crate) fn restate(value: &mut Value, kind: Kind) {
    match kind {
        Kind::Date => *value = gazetteer_model::value::millis(value).unwrap_or_default().into(),
        Kind::Number if value.is_null() => *value = 0.into(),
        Kind::Boolean if value.is_null() => *value = false.into(),
        _ => {}
    }
}

impl Condition {
    /// Atlas stores zero or false for a number, a date or a flag that was not set.
    #[must_use]
    pub fn with_unset_as_zero(self, types: &TypeSystem) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(|part| part.with_unset_as_zero(types)).collect();
        match self {
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
            Self::Not(part) => !part.with_unset_as_zero(types),
            Self::Linked(ways, far) => Self::Linked(ways, far.with_unset_as_zero(types).into()),
            Self::Value(field, check) if accepts_zero(&field, &check) => {
                let unset =
                    vec![Self::Type(holders_with_zero(types, &field)), !Self::Value(field.clone(), Check::IsSet)];
                Self::Any(vec![Self::Value(field, check), Self::All(unset)])
            }
            other => other,
        }
    }
}
