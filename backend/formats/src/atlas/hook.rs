//! The messages of Atlas's hooks, of both generations.

use gazetteer_model::{ErrorCode, Fault, Millis, excerpt, say};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::envelope::Envelope;
use super::{AtlasEntity, Classification, Entities, parse};
use crate::json::Exact;

#[derive(Debug)]
pub struct Hook {
    pub user: Option<String>,
    pub sent_at: Option<Millis>,
    pub action: HookAction,
}

/// Entities are named by object ids.
#[derive(Debug)]
pub enum HookAction {
    Upsert(Vec<AtlasEntity>),
    /// The first entity is what changes in the one that is named.
    Update(Value, Vec<AtlasEntity>),
    Delete(Vec<Value>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fields<'a> {
    #[serde(rename = "type")]
    kind: String,
    user: Option<String>,
    #[serde(borrow)]
    entities: Option<&'a serde_json::value::RawValue>,
    #[serde(borrow)]
    entity: Option<&'a serde_json::value::RawValue>,
    entity_id: Option<Value>,
    type_name: Option<String>,
    attribute: Option<String>,
    attribute_value: Option<Value>,
}

impl Hook {
    /// Of a record that is neither compressed nor split.
    pub fn read(record: &[u8]) -> Result<Self, Fault> {
        let (envelope, message) = Envelope::open(record)?;
        let fields: Fields = parse(message)?;
        let [entities, entity] =
            [fields.entities, fields.entity].map(|raw| raw.map_or("null", |raw| raw.get()).as_bytes());
        let named = || json!({ "typeName": fields.type_name, "uniqueAttributes": { fields.attribute.clone().unwrap_or_default(): fields.attribute_value } });
        let action = match fields.kind.as_str() {
            "ENTITY_CREATE_V2" | "ENTITY_FULL_UPDATE_V2" => {
                HookAction::Upsert(parse::<Entities>(entities)?.reachable())
            }
            "ENTITY_PARTIAL_UPDATE_V2" => {
                HookAction::Update(fields.entity_id.clone().unwrap_or_default(), parse::<Entities>(entity)?.reachable())
            }
            "ENTITY_DELETE_V2" => HookAction::Delete(parse(entities)?),
            "ENTITY_CREATE" | "ENTITY_FULL_UPDATE" => HookAction::Upsert(of_first_generation(parse(entities)?)),
            "ENTITY_PARTIAL_UPDATE" => HookAction::Update(named(), of_first_generation(vec![parse(entity)?])),
            "ENTITY_DELETE" => HookAction::Delete(vec![named()]),
            // Atlas drops them too.
            "TYPE_CREATE" | "TYPE_UPDATE" => HookAction::Upsert(Vec::new()),
            other => {
                return Err(Fault::new(ErrorCode::InvalidRequest, say!("no hook sends the type {}", excerpt(other))));
            }
        };
        Ok(Self { user: fields.user, sent_at: envelope.msg_creation_time, action })
    }
}

/// By GUID, in the order in which they were met.
type Found = IndexMap<String, AtlasEntity>;

/// These nest whole entities in each other, and one may come many times.
fn of_first_generation(tops: Vec<Exact>) -> Vec<AtlasEntity> {
    let mut found = Found::new();
    tops.into_iter().for_each(|Exact(top)| drop(take_entity(top, &mut found)));
    found.into_values().collect()
}

fn take_entity(mut whole: Value, found: &mut Found) -> Value {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let (type_name, guid) = (text(&whole["typeName"]), text(&whole["id"]["id"]));
    let guid = if guid.is_empty() { format!("-unnamed{}", found.len()) } else { guid };
    let reference = json!({ "guid": guid, "typeName": type_name });
    if !found.contains_key(&guid) {
        let place = found.len();
        found.insert(guid.clone(), AtlasEntity { type_name, guid, ..AtlasEntity::default() });
        let mut members = |value: Option<Value>| {
            let fields = if let Some(Value::Object(fields)) = value { fields } else { Default::default() };
            fields.into_iter().map(|(name, value)| (name, Exact(converted(value, found)))).collect()
        };
        let attributes = members(whole.get_mut("values").map(Value::take));
        let traits = whole["traits"].as_object().into_iter().flatten();
        let tags = traits.map(|(name, tag)| Classification {
            type_name: name.clone(),
            attributes: members(tag.get("values").cloned()),
            ..Classification::default()
        });
        let tags = Some(tags.collect());
        (found[place].attributes, found[place].classifications) = (attributes, tags);
    }
    reference
}

fn converted(mut value: Value, found: &mut Found) -> Value {
    match value["jsonClass"].as_str().and_then(|class| class.rsplit('$').next()) {
        Some("_Reference") => take_entity(value, found),
        Some("_Id") => json!({ "guid": value["id"], "typeName": value["typeName"] }),
        Some("_Struct") => {
            json!({ "typeName": value["typeName"], "attributes": converted(value["values"].take(), found) })
        }
        _ => match value {
            Value::Array(items) => items.into_iter().map(|item| converted(item, found)).collect(),
            Value::Object(fields) => fields.into_iter().map(|(name, field)| (name, converted(field, found))).collect(),
            plain => plain,
        },
    }
}
