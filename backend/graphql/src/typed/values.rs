//! Scalars, enums, structs and aspects in the typed schema.

use async_graphql::dynamic::{self, Enum, EnumItem, FieldFuture, FieldValue, Object, ResolverContext, Scalar, TypeRef};
use gazetteer_model::Values;
use gazetteer_model::types::{Attribute, Category, DataType, Primitive, Type, TypeSystem};
use gazetteer_model::value::shown;
use serde_json::Value;

use super::{Reading, Signature, described, names};
use crate::context::RequestContext;
use crate::entity::cost_of;
use crate::errors::Failure;

pub(super) const DATE: &str = "DateTime";
pub(super) const LONG: &str = "Long";
pub(super) const DECIMAL: &str = "Decimal";
pub(super) const JSON: &str = "JSON";

pub(super) fn scalars() -> Vec<dynamic::Type> {
    let scalars = [
        (DATE, "A moment in RFC 3339, such as `2026-03-01T08:30:00Z`."),
        (LONG, "A 64-bit whole number. Beyond 2^53 it is text, so that it loses no digit."),
        (DECIMAL, "A number of any size, as text."),
        (JSON, "Any JSON."),
    ];
    scalars.map(|(name, description)| Scalar::new(name).description(description).into()).into()
}

/// The name of the type of its values, or of its items. GraphQL has no object without fields.
pub(super) fn leaf_name(types: &TypeSystem, data_type: &DataType) -> String {
    match data_type {
        DataType::Primitive(primitive) => match primitive {
            Primitive::Boolean => TypeRef::BOOLEAN,
            Primitive::Byte | Primitive::Short | Primitive::Int => TypeRef::INT,
            Primitive::Long => LONG,
            Primitive::Float | Primitive::Double => TypeRef::FLOAT,
            Primitive::BigInteger | Primitive::BigDecimal => DECIMAL,
            Primitive::Date => DATE,
            Primitive::String => TypeRef::STRING,
        }
        .to_owned(),
        DataType::Reference(_) => TypeRef::ID.to_owned(),
        DataType::Array(element) => leaf_name(types, element),
        DataType::Enum(id) => names::of_type(types[*id].name()),
        DataType::Struct(id) if !types[*id].attributes.is_empty() => names::of_type(types[*id].name()),
        DataType::Struct(_) | DataType::Map(..) => JSON.to_owned(),
    }
}

fn type_ref(types: &TypeSystem, data_type: &DataType) -> TypeRef {
    match data_type {
        DataType::Array(element) => TypeRef::List(Box::new(TypeRef::NonNull(Box::new(type_ref(types, element))))),
        leaf => TypeRef::named(leaf_name(types, leaf)),
    }
}

/// Even a required attribute may be null, since an incomplete entity lacks it.
pub(super) fn signature(types: &TypeSystem, attribute: &Attribute) -> Signature {
    let (definition, name) = (&attribute.definition, names::of_field(&attribute.definition.name));
    let description = described(&definition.name, &name, definition.description.as_deref());
    Signature::new(name, type_ref(types, &attribute.data_type), description)
}

fn converted(types: &TypeSystem, data_type: &DataType, value: &Value) -> FieldValue<'static> {
    match (data_type, value) {
        (DataType::Array(element), Value::Array(items)) => {
            FieldValue::list(items.iter().map(|item| converted(types, element, item)))
        }
        (DataType::Struct(id), Value::Object(fields)) if !types[*id].attributes.is_empty() => {
            FieldValue::owned_any(fields.clone())
        }
        (DataType::Enum(_), Value::String(element)) => FieldValue::value(names::of_element(element)),
        _ => FieldValue::value(async_graphql::Value::from_json(shown(types, data_type, value)).unwrap_or_default()),
    }
}

/// The attribute's value among those of the parent.
pub(super) fn answer<'a>(ctx: &ResolverContext<'a>, attribute: &Attribute, values: Option<&Values>) -> FieldFuture<'a> {
    let Some(value) = values.and_then(|values| values.get(&attribute.definition.name)) else {
        return FieldFuture::Value(None);
    };
    match ctx.ctx.spend(cost_of(value) - usize::from(!value.is_array() && !value.is_object())) {
        Ok(()) => FieldFuture::Value(Some(converted(
            &ctx.data_unchecked::<Reading>().scope.snapshot().types,
            &attribute.data_type,
            value,
        ))),
        Err(fault) => FieldFuture::new(async { Err::<Option<FieldValue>, _>(Failure(fault).into()) }),
    }
}

/// For an enum, a struct or business metadata.
pub(super) fn of_type(types: &TypeSystem, found: &Type) -> Option<dynamic::Type> {
    let name = names::of_type(found.name());
    let description = described(found.name(), &name, found.definition.description.as_deref());
    if found.category() == Category::Enum {
        let items = found.definition.elements.iter().map(|element| {
            let item = names::of_element(&element.value);
            EnumItem::new(&item).description(described(&element.value, &item, element.description.as_deref()))
        });
        return Some(Enum::new(name).description(description).items(items).into());
    }
    let fields = found.attributes.values().cloned().map(|attribute| {
        signature(types, &attribute).answered_by(move |ctx| answer(&ctx, &attribute, ctx.parent_value.downcast_ref()))
    });
    (!found.attributes.is_empty())
        .then(|| fields.fold(Object::new(name).description(description), Object::field).into())
}
