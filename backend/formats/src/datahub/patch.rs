//! DataHub's patches. They look like JSON Patch, but name the items of a list by their keys.

use gazetteer_model::value::check_not_reserved;
use gazetteer_model::{Fault, limits, say};
use serde_json::{Value, json};

use crate::feed::{entries, invalid, items};

/// Joins the steps of a key that lies inside an item.
const WITHIN: char = '\u{241f}';

fn operations(patch: &Value) -> &Value {
    if patch.is_array() { patch } else { &patch["patch"] }
}

fn steps(operation: &Value) -> Option<Vec<String>> {
    let steps = operation["path"].as_str()?.strip_prefix('/')?.split('/');
    Some(steps.map(|step| step.replace("~1", "/").replace("~0", "~")).collect())
}

pub(super) fn check(patch: &Value) -> Result<(), Fault> {
    let is_sound = |one: &Value| {
        ["add", "remove", "replace"].iter().any(|name| one["op"] == *name)
            && steps(one).is_some_and(|steps| steps.len() <= limits::NESTING)
    };
    if !operations(patch).is_array() || !items(operations(patch)).all(is_sound) {
        return Err(invalid(say!(
            "it is not a patch; send a list, each item with op (add, remove or replace) and path"
        )));
    }
    // Both become keys of the aspect.
    let primary_keys = entries(&patch["arrayPrimaryKeys"]).flat_map(|(_, keys)| items(keys));
    primary_keys.filter_map(Value::as_str).try_for_each(check_not_reserved)?;
    items(operations(patch)).filter_map(steps).flatten().try_for_each(|step| check_not_reserved(&step))
}

/// None for what is not a list. A list of URNs has one key, which is empty.
fn keys_of(list: &str, patch: &Value) -> Option<Vec<String>> {
    let usual: &[&str] = match list {
        _ if patch["arrayPrimaryKeys"][list].is_array() => {
            return Some(
                items(&patch["arrayPrimaryKeys"][list]).filter_map(Value::as_str).map(str::to_owned).collect(),
            );
        }
        "upstreams" => &["dataset"],
        "tags" => &["tag"],
        "terms" => &["urn"],
        "owners" => &["owner", "type"],
        "editableSchemaFieldInfo" => &["fieldPath"],
        "properties" => &["propertyUrn"],
        "assets" => &["destinationUrn"],
        "domains"
        | "inputs"
        | "charts"
        | "datasets"
        | "inputDatasets"
        | "outputDatasets"
        | "inputDatasetFields"
        | "outputDatasetFields"
        | "siblings" => &[""],
        _ if list.ends_with("Edges") => &["destinationUrn"],
        _ => return None,
    };
    Some(usual.iter().map(|key| (*key).to_owned()).collect())
}

/// Empty for what is not a list. A copy would cost the whole list at each operation.
fn take_list(value: &mut Value) -> Vec<Value> {
    value.as_array_mut().map(std::mem::take).unwrap_or_default()
}

/// `value` is None to remove.
fn put(holder: &mut Value, steps: &[String], value: Option<&Value>, patch: &Value) {
    let Some((name, rest)) = steps.split_first() else { return *holder = value.cloned().unwrap_or_default() };
    if !holder.is_object() {
        *holder = json!({});
    }
    let Some(keys) = keys_of(name, patch).filter(|_| !rest.is_empty()) else {
        put(&mut holder[name], rest, value, patch);
        return holder.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    };
    let (wanted, inner) = rest.split_at(keys.len().min(rest.len()));
    let is_meant = |item: &Value| {
        let key = |key: &String| {
            key.split_terminator(WITHIN).fold(item, |outer, step| &outer[step]).as_str().unwrap_or_default()
        };
        keys.iter().map(key).zip(wanted).all(|(own, wanted)| own == wanted)
    };
    let mut list = take_list(&mut holder[name]);
    match (list.iter().position(is_meant), value) {
        (Some(place), _) if value.is_some() || !inner.is_empty() => put(&mut list[place], inner, value, patch),
        (None, Some(_)) => {
            let mut item = Value::from_iter(keys.iter().cloned().zip(wanted.iter().cloned()));
            put(&mut item, inner, value, patch);
            list.push(item);
        }
        _ => list.retain(|item| !is_meant(item)),
    }
    holder[name] = list.into();
}

/// The path holds all of the edge: how it is derived, the downstream field, the query and the upstream field.
fn put_column_edge(aspect: &mut Value, steps: &[String], is_added: bool) {
    let [list, operation, downstream, _, rest @ ..] = steps else { return };
    let (mut edges, downstreams) = (take_list(&mut aspect[list]), json!([downstream]));
    for edge in edges.iter_mut().filter(|edge| edge.is_object() && edge["downstreams"] == downstreams) {
        edge["upstreams"] =
            items(&edge["upstreams"]).filter(|own| rest.first().is_some_and(|named| *own != named)).cloned().collect();
    }
    edges.retain(|edge| items(&edge["upstreams"]).len() > 0);
    if is_added {
        edges.push(json!({ "downstreams": downstreams, "upstreams": rest, "transformOperation": operation }));
    }
    aspect[list] = edges.into();
}

pub(super) fn applied(mut aspect: Value, patch: &Value) -> Value {
    for (operation, steps) in items(operations(patch)).filter_map(|operation| Some((operation, steps(operation)?))) {
        let value = (operation["op"] != "remove").then_some(&operation["value"]);
        match steps[0] == "fineGrainedLineages" && steps.len() > 1 {
            true => put_column_edge(&mut aspect, &steps, value.is_some()),
            false => put(&mut aspect, &steps, value, patch),
        }
    }
    aspect
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_found_by_their_keys() {
        let keyed = |op: &str, tag: &str| {
            json!({ "arrayPrimaryKeys": { "tags": ["attribution\u{241f}source", "tag"] },
                    "patch": [{ "op": op, "path": format!("/tags//{tag}"), "value": { "tag": tag } }] })
        };
        let patches =
            [keyed("add", "a"), keyed("add", "b"), keyed("add", "b"), keyed("remove", "a"), keyed("remove", "c")];
        assert_eq!(patches.iter().fold(Value::Null, applied), json!({ "tags": [{ "tag": "b" }] }));
    }

    #[test]
    fn a_patch_reaches_inside_an_item() {
        let patch = json!([{ "op": "add", "path": "/editableSchemaFieldInfo/a~1b/globalTags/tags/t", "value": { "tag": "t" } }]);
        let field = json!({ "fieldPath": "a/b", "globalTags": { "tags": [{ "tag": "t" }] } });
        assert_eq!(applied(Value::Null, &patch), json!({ "editableSchemaFieldInfo": [field] }));
    }
}
