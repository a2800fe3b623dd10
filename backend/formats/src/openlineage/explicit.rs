//! Restates the facet `lineage` as the inputs, outputs and `columnLineage` that it takes the place of.

use serde_json::{Value, json};

use super::identity;
use crate::feed::{entries, items};

fn data_sets(list: &Value) -> impl Iterator<Item = &Value> {
    items(list).filter(|one| one["type"] == "DATASET")
}

/// The data set of that name in one of the event's lists, which gains it if need be.
fn listed<'a>(list: &'a mut Value, named: &Value) -> Option<&'a mut Value> {
    if list.is_null() {
        *list = json!([]);
    }
    let (list, named) = (list.as_array_mut()?, identity(named));
    let place = list.iter().position(|one| identity(one) == named).unwrap_or(list.len());
    list.extend((place == list.len()).then_some(named));
    list.get_mut(place)
}

pub(super) fn restate(event: &mut Value) {
    let own = items(&event["outputs"]).map(|output| (identity(output), output["facets"]["lineage"].clone()));
    let of_job = data_sets(&event["job"]["facets"]["lineage"]["entries"]).map(|entry| (identity(entry), entry.clone()));
    for (target, stated) in Vec::from_iter(own.chain(of_job).filter(|(_, stated)| stated.is_object())) {
        let fields = Vec::from_iter(entries(&stated["fields"]).map(|(name, field)| (name, &field["inputs"])));
        for input in fields.iter().map(|(_, inputs)| *inputs).chain([&stated["inputs"]]).flat_map(data_sets) {
            listed(&mut event["inputs"], input);
        }
        let Some(output) = listed(&mut event["outputs"], &target).filter(|_| !fields.is_empty()) else { continue };
        let flow = |(name, inputs): (&String, &Value)| {
            (name.clone(), json!({ "inputFields": Vec::from_iter(data_sets(inputs)) }))
        };
        if output["facets"].is_object() || (output.is_object() && output["facets"].is_null()) {
            output["facets"]["columnLineage"] = json!({ "fields": Value::from_iter(fields.into_iter().map(flow)) });
        }
    }
}
