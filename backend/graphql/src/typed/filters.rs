//! The `where` and `orderBy` of the typed schema, and the conditions that they stand for.

use async_graphql::dynamic::{self, Enum, InputObject, InputValue, TypeRef};
use gazetteer_model::types::{Category, DataType, Type, TypeSystem};
use gazetteer_model::{ErrorCode, Fault, Result, Values, excerpt, say};
use gazetteer_search::{Comparison, Condition, Finder, Named, Order, Path, TEXT_LENGTH, Test};
use serde_json::Value;

use super::entities::{ends, far_type};
use super::values::{DATE, DECIMAL, LONG, leaf_name};
use super::{described, names};

const ANY_FILTER: &str = "_Entity__Where";
const COMPARISONS: [(&str, Comparison); 4] =
    [("lt", Comparison::Less), ("lte", Comparison::AtMost), ("gte", Comparison::AtLeast), ("gt", Comparison::Greater)];
type TextTest = fn(String) -> Test;
const TEXT_TESTS: [(&str, TextTest); 4] = [
    ("contains", Test::Contains),
    ("startsWith", Test::StartsWith),
    ("endsWith", Test::EndsWith),
    ("like", Test::Like),
];
const SYSTEM_ORDERS: [(&str, &str); 2] = [("_createdAt", "__timestamp"), ("_updatedAt", "__modificationTimestamp")];

fn tests_of(leaf: &str) -> String {
    format!("{leaf}__Test")
}

fn tests(leaf: &str, is_ordered: bool) -> dynamic::Type {
    let mut fields = vec![
        InputValue::new("eq", TypeRef::named(leaf)),
        InputValue::new("in", TypeRef::named_nn_list(leaf)),
        InputValue::new("isSet", TypeRef::named(TypeRef::BOOLEAN)),
    ];
    fields.extend(
        COMPARISONS.iter().filter(|_| is_ordered).map(|(name, _)| InputValue::new(*name, TypeRef::named(leaf))),
    );
    fields.extend(
        TEXT_TESTS
            .iter()
            .filter(|_| leaf == TypeRef::STRING)
            .map(|(name, _)| InputValue::new(*name, TypeRef::named(leaf))),
    );
    let object = InputObject::new(tests_of(leaf))
        .description("One value must pass all that are given. Letter case does not count.");
    fields.into_iter().fold(object, InputObject::field).into()
}

fn filter(name: &str) -> InputObject {
    let texts = || TypeRef::named_nn_list(TypeRef::STRING);
    let fields = [
        ("_and", TypeRef::named_nn_list(name), "It meets all of these."),
        ("_or", TypeRef::named_nn_list(name), "It meets one of these."),
        ("_not", TypeRef::named(name), "It does not meet this."),
        ("_id", TypeRef::named(tests_of(TypeRef::ID)), "Its GUID."),
        ("_tags", texts(), "It holds one of these classifications, or a subtype."),
        ("_terms", texts(), "It has one of these glossary terms, by id, name or qualified name."),
        ("_text", TypeRef::named(TypeRef::STRING), "It has each of these words, as a search would find them."),
    ];
    let object = InputObject::new(name)
        .description("An entity must meet all that is given. Of a list or a link, any one item may.");
    fields.into_iter().fold(object, |object, (name, taken, description)| {
        object.field(InputValue::new(name, taken).description(description))
    })
}

pub(super) fn shared() -> Vec<dynamic::Type> {
    let ordered = [TypeRef::STRING, TypeRef::INT, TypeRef::FLOAT, LONG, DECIMAL, DATE].map(|leaf| tests(leaf, true));
    ordered
        .into_iter()
        .chain([tests(TypeRef::BOOLEAN, false), tests(TypeRef::ID, false), filter(ANY_FILTER).into()])
        .collect()
}

fn is_plain(data_type: &DataType) -> bool {
    match data_type {
        DataType::Array(element) => is_plain(element),
        other => !matches!(other, DataType::Struct(_) | DataType::Map(..)),
    }
}

fn sortable(found: &Type) -> impl Iterator<Item = (String, &str)> {
    let single = found
        .attributes
        .iter()
        .filter(|(_, attribute)| matches!(attribute.data_type, DataType::Primitive(_) | DataType::Enum(_)));
    single
        .map(|(name, _)| (names::of_element(name), name.as_str()))
        .chain(SYSTEM_ORDERS.map(|(item, path)| (item.to_owned(), path)))
}

pub(super) fn of_type(types: &TypeSystem, found: &Type) -> Vec<dynamic::Type> {
    let mut all = Vec::new();
    let mut object = filter(&names::filter(found.name()));
    let mut add = |real: &str, taken: String| {
        let name = names::of_field(real);
        let field = InputValue::new(&name, TypeRef::named(taken)).description(described(real, &name, None));
        object = std::mem::replace(&mut object, InputObject::new("")).field(field);
    };
    for (name, attribute) in found.attributes.iter().filter(|(_, attribute)| is_plain(&attribute.data_type)) {
        let leaf = leaf_name(types, &attribute.data_type);
        all.extend(matches!(attribute.data_type.leaf(), DataType::Enum(_)).then(|| tests(&leaf, false)));
        add(name, tests_of(&leaf));
    }
    for end in ends(found) {
        add(&end.name, far_type(types, end).map_or(ANY_FILTER.to_owned(), |far| names::filter(far.name())));
    }
    let order = Enum::new(names::order(found.name())).items(sortable(found).map(|(item, _)| item));
    all.extend([object.into(), order.description("What entities can be ordered by.").into()]);
    all
}

pub(super) fn order(types: &TypeSystem, found: &Type, item: &str, descending: bool) -> Result<Option<Order>, Fault> {
    let attribute = sortable(found).find(|(known, _)| known == item);
    attribute.map(|(_, name)| Order::new(Path::new(types, &[found], &[name])?, descending)).transpose()
}

/// A variable may give one item for a list.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The library checks the fields of an input object, but lets anything else pass for one.
fn fields_of<'a>(given: &'a Value, example: &str) -> Result<Option<&'a Values>, Fault> {
    let message = || say!("{} is not a test; write it as {example}", excerpt(&given.to_string()));
    if given.is_object() || given.is_null() {
        Ok(given.as_object())
    } else {
        Err(Fault::new(ErrorCode::InvalidValue, message()))
    }
}

pub(super) fn condition(finder: &Finder, holder: Option<&Type>, given: &Value) -> Result<Condition> {
    let types = &finder.snapshot.types;
    let mut parts = Vec::new();
    for (field, value) in
        fields_of(given, "{ name: { eq: \"orders\" } }")?.into_iter().flatten().filter(|(_, value)| !value.is_null())
    {
        let each = |one: &dyn Fn(&Value) -> Result<Condition>| items(value).iter().map(one).collect::<Result<Vec<_>>>();
        parts.push(match field.as_str() {
            "_and" => Condition::All(each(&|inner| condition(finder, holder, inner))?),
            "_or" => Condition::Any(each(&|inner| condition(finder, holder, inner))?),
            "_not" => !condition(finder, holder, value)?,
            "_id" => tested(types, &Path::new(types, &[], &["__guid"])?, None, value)?,
            "_tags" => Condition::Any(each(&|tag| {
                Ok(Condition::tag(types.require(text(tag), Category::Classification)?.family.clone()))
            })?),
            "_terms" => Condition::Any(each(&|term| finder.relating_to(Named::Term, text(term), false))?),
            "_text" => match text(value).chars().count() {
                length if length > TEXT_LENGTH => {
                    return Err(Fault::over_limit(say!("the length of _text"), length, TEXT_LENGTH).into());
                }
                _ if text(value).trim().is_empty() => Condition::ALWAYS,
                _ => Condition::Words(text(value).to_owned()),
            },
            _ => holder.map_or(Ok(Condition::ALWAYS), |holder| member(finder, holder, field, value))?,
        });
    }
    Ok(Condition::All(parts))
}

fn member(finder: &Finder, holder: &Type, field: &str, given: &Value) -> Result<Condition> {
    let types = &finder.snapshot.types;
    if let Some((name, attribute)) = holder.attributes.iter().find(|(name, _)| names::of_field(name) == field) {
        let enumeration = if let DataType::Enum(id) = attribute.data_type.leaf() { Some(&types[*id]) } else { None };
        return Ok(tested(types, &Path::new(types, &[holder], &[name])?, enumeration, given)?);
    }
    let end = ends(holder).find(|end| names::of_field(&end.name) == field);
    end.map_or(Ok(Condition::ALWAYS), |end| {
        Ok(Condition::Linked(end.ways.clone(), Box::new(condition(finder, far_type(types, end), given)?)))
    })
}

fn tested(types: &TypeSystem, path: &Path, enumeration: Option<&Type>, given: &Value) -> Result<Condition, Fault> {
    let fields = fields_of(given, "{ eq: … }")?;
    let given = |name: &str| fields?.get(name).filter(|value| !value.is_null());
    let real = |value: &Value| {
        let mut elements = enumeration.iter().flat_map(|found| &found.definition.elements);
        elements
            .find(|element| *value == names::of_element(&element.value))
            .map_or_else(|| value.clone(), |element| element.value.as_str().into())
    };
    let choices =
        ["eq", "in"].into_iter().filter_map(|name| Some(Test::OneOf(items(given(name)?).iter().map(real).collect())));
    let bounds =
        COMPARISONS.into_iter().filter_map(|(name, comparison)| Some(Test::Compare(comparison, given(name)?.clone())));
    let patterns = TEXT_TESTS.into_iter().filter_map(|(name, test)| Some(test(text(given(name)?).to_owned())));
    let tests = Vec::from_iter(choices.chain(bounds).chain(patterns));
    let is_set = given("isSet").map(|wanted| Ok(path.passing(types, &Test::IsSet)?.is(*wanted == true)));
    let passes = (!tests.is_empty()).then(|| path.passing(types, &Test::Each(tests)));
    is_set.into_iter().chain(passes).collect::<Result<_, _>>().map(Condition::All)
}
