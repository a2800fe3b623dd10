//! Attribute values, as plain JSON and as typed objects.

use std::sync::Arc;

use async_graphql::{Context, ID, Json, Object, SimpleObject, Union};
use chrono::{DateTime, Utc};
use gazetteer_model::types::{self as declared, DataType, Primitive, Type};
use gazetteer_model::value::{shown, shown_values};
use gazetteer_model::{EntityRef, Origin, Provenance, TypeId, Values};
use serde_json::Value;

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::scalars::time;
use crate::scope::{Entity, Scope};

pub(crate) fn cost_of(value: &Value) -> usize {
    match value {
        Value::String(text) => 1 + text.len() / limits::BYTES_PER_COST,
        Value::Array(items) => items.iter().map(cost_of).sum(),
        Value::Object(entries) => entries.values().map(cost_of).sum(),
        _ => 1,
    }
}

pub(crate) fn json(ctx: &Context<'_>, scope: &Scope, data_type: &DataType, value: &Value) -> Result<Json<Value>> {
    ctx.spend(cost_of(value))?;
    Ok(Json(shown(&scope.snapshot().types, data_type, value)))
}

pub(crate) fn json_of_all(ctx: &Context<'_>, scope: &Scope, holder: TypeId, values: &Values) -> Result<Json<Value>> {
    ctx.spend(values.values().map(cost_of).sum())?;
    Ok(Json(shown_values(&scope.snapshot().types, &scope.snapshot().types[holder], values).into()))
}

pub(crate) struct Attribute {
    scope: Arc<Scope>,
    declared: Arc<declared::Attribute>,
    value: Value,
    origin: Option<Origin>,
}

impl Attribute {
    pub fn all(
        ctx: &Context<'_>,
        scope: &Arc<Scope>,
        holder: &Type,
        values: &Values,
        provenance: Option<&Provenance>,
    ) -> Result<Vec<Self>> {
        ctx.spend(values.values().map(cost_of).sum())?;
        ctx.listed(holder.attributes.iter().filter_map(|(name, declared)| {
            let value = values.get(name)?;
            let origin = provenance.map(|provenance| provenance.origin_of(name, value).clone());
            Some(Self { scope: scope.clone(), declared: declared.clone(), value: value.clone(), origin })
        }))
    }
}

/// An attribute that is set.
#[Object]
impl Attribute {
    /// Its name.
    async fn name(&self) -> &str {
        &self.declared.definition.name
    }

    /// Such as `string`, `date` or `array<string>`.
    async fn type_name(&self) -> &str {
        &self.declared.definition.type_name
    }

    /// Its value as JSON, in a form that mutations take back. Dates are RFC 3339 text. Big integers and decimals, and
    /// longs beyond 2^53, are text, so that they lose no digit.
    async fn json(&self, ctx: &Context<'_>) -> Result<Json<Value>> {
        json(ctx, &self.scope, &self.declared.data_type, &self.value)
    }

    /// Its value, typed.
    async fn value(&self, ctx: &Context<'_>) -> Result<AttributeValue<'_>> {
        ctx.spend(cost_of(&self.value))?;
        Ok(Typed { scope: &self.scope, data_type: &self.declared.data_type, value: &self.value }.into())
    }

    /// The source whose value this is. Null when people wrote it.
    async fn source(&self) -> Option<&str> {
        match self.origin.as_ref()? {
            Origin::Source(name) => Some(name),
            Origin::People => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Typed<'a> {
    scope: &'a Arc<Scope>,
    data_type: &'a DataType,
    value: &'a Value,
}

/// A value, by the kind of its type.
#[derive(Union)]
enum AttributeValue<'a> {
    Text(TextValue<'a>),
    Boolean(BooleanValue),
    Number(NumberValue),
    Date(DateValue),
    Enum(EnumValue<'a>),
    List(ListValue<'a>),
    Map(MapValue<'a>),
    Struct(StructValue<'a>),
    Reference(ReferenceValue<'a>),
}

impl<'a> From<Typed<'a>> for AttributeValue<'a> {
    fn from(typed: Typed<'a>) -> Self {
        let Typed { scope, data_type, value } = typed;
        let text = value.as_str().unwrap_or_default();
        match data_type {
            DataType::Primitive(Primitive::String) => TextValue { text }.into(),
            DataType::Primitive(Primitive::Boolean) => BooleanValue { boolean: *value == true }.into(),
            DataType::Primitive(Primitive::Date) => DateValue { date: time(value.as_i64().unwrap_or_default()) }.into(),
            DataType::Primitive(_) => {
                let digits = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                NumberValue { number: digits.parse().ok().filter(|number: &f64| number.is_finite()), digits }.into()
            }
            DataType::Enum(_) => EnumValue { element: text }.into(),
            DataType::Array(element) => ListValue(Typed { data_type: element, ..typed }).into(),
            DataType::Map(_, element) => MapValue(Typed { data_type: element, ..typed }).into(),
            DataType::Struct(id) => StructValue { scope, holder: &scope.snapshot().types[*id], value }.into(),
            DataType::Reference(_) => ReferenceValue { scope, id: text.into() }.into(),
        }
    }
}

/// A string.
#[derive(SimpleObject)]
struct TextValue<'a> {
    /// The text.
    text: &'a str,
}

/// True or false.
#[derive(SimpleObject)]
struct BooleanValue {
    /// The value.
    boolean: bool,
}

/// A number of any of the numeric types.
#[derive(SimpleObject)]
struct NumberValue {
    /// The nearest float. Null when it is beyond all floats.
    number: Option<f64>,
    /// The number exactly.
    digits: String,
}

/// A moment.
#[derive(SimpleObject)]
struct DateValue {
    /// The moment, to the millisecond.
    date: DateTime<Utc>,
}

/// An element of an enum.
#[derive(SimpleObject)]
struct EnumValue<'a> {
    /// As its type spells it.
    element: &'a str,
}

/// Holds the type of its items.
struct ListValue<'a>(Typed<'a>);

/// An array.
#[Object]
impl<'a> ListValue<'a> {
    /// In order.
    async fn items(&self, ctx: &Context<'_>) -> Result<Vec<AttributeValue<'a>>> {
        ctx.listed(self.0.value.as_array().into_iter().flatten().map(|value| Typed { value, ..self.0 }.into()))
    }
}

/// Holds the type of its entries' values.
struct MapValue<'a>(Typed<'a>);

/// One key of a map, with its value.
#[derive(SimpleObject)]
struct MapEntry<'a> {
    /// The key, as text.
    key: &'a str,
    /// The value.
    value: AttributeValue<'a>,
}

/// A map.
#[Object]
impl<'a> MapValue<'a> {
    /// By key.
    async fn entries(&self, ctx: &Context<'_>) -> Result<Vec<MapEntry<'a>>> {
        let entries = self.0.value.as_object().into_iter().flatten();
        ctx.listed(entries.map(|(key, value)| MapEntry { key, value: Typed { value, ..self.0 }.into() }))
    }
}

struct StructValue<'a> {
    scope: &'a Arc<Scope>,
    holder: &'a Type,
    value: &'a Value,
}

/// A value of a struct type.
#[Object]
impl StructValue<'_> {
    /// The name of the struct type.
    async fn type_name(&self) -> &str {
        self.holder.name()
    }

    /// Those that are set.
    async fn attributes(&self, ctx: &Context<'_>) -> Result<Vec<Attribute>> {
        Attribute::all(ctx, self.scope, self.holder, self.value.as_object().unwrap_or(&Values::new()), None)
    }
}

struct ReferenceValue<'a> {
    scope: &'a Arc<Scope>,
    id: ID,
}

/// An entity's id within a value. Unlike a link, it may lead to nothing.
#[Object]
impl ReferenceValue<'_> {
    /// The id.
    async fn id(&self) -> &ID {
        &self.id
    }

    /// The entity, if it is in the catalog.
    async fn entity(&self) -> Result<Option<Entity>> {
        Ok(self.scope.find(&EntityRef::Id(guid(&self.id)?)).await?)
    }
}
