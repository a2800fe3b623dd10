//! Reads the model files that Atlas ships, and patches them as Atlas does on a first start.

use std::fs;
use std::path::{Path, PathBuf};

use gazetteer_formats::atlas::TypesDef;
use gazetteer_model::types::TypeDefinition;
use serde_json::Value;

pub struct Model {
    /// The file's name, without its number and extension.
    pub name: String,
    json: Value,
}

impl Model {
    pub fn definitions(&self) -> Vec<TypeDefinition> {
        serde_json::from_value::<TypesDef>(self.json.clone()).unwrap().into_definitions()
    }
}

pub fn unpatched(folder: &Path) -> Vec<Model> {
    sorted_entries(folder).iter().flat_map(|area| models_in(area)).collect()
}

pub fn patched(folder: &Path) -> Vec<Model> {
    let mut models = Vec::new();
    for area in sorted_entries(folder) {
        models.extend(models_in(&area));
        for file in sorted_entries(&area.join("patches")) {
            read(&file)["patches"].as_array().unwrap().iter().for_each(|patch| apply(&mut models, patch));
        }
    }
    models
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.is_dir().then(|| fs::read_dir(folder).unwrap()).into_iter().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn read(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn models_in(area: &Path) -> Vec<Model> {
    let name = |file: &Path| file.file_stem().unwrap().to_str().unwrap().split_once('-').unwrap().1.to_owned();
    let files = sorted_entries(area).into_iter().filter(|path| path.is_file());
    files.map(|file| Model { name: name(&file), json: read(&file) }).collect()
}

fn find<'a>(models: &'a mut [Model], name: &Value) -> Option<&'a mut Value> {
    let groups = models.iter_mut().flat_map(|model| model.json.as_object_mut().unwrap().values_mut());
    groups.filter_map(Value::as_array_mut).flatten().find(|definition| definition["name"] == *name)
}

fn list<'a>(definition: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    definition.as_object_mut().unwrap().entry(key).or_insert(Value::Array(Vec::new())).as_array_mut().unwrap()
}

fn apply(models: &mut [Model], patch: &Value) {
    let Some(target) = find(models, &patch["typeName"]) else { return };
    let (version, wanted) =
        (target["typeVersion"].as_str().unwrap_or("1.0"), patch["applyToVersion"].as_str().unwrap());
    if version != wanted && !version.starts_with(&format!("{wanted}.")) {
        return;
    }
    target["typeVersion"] = patch["updateToVersion"].clone();
    let given = |key: &str| patch[key].as_array().unwrap().clone();
    match patch["action"].as_str().unwrap() {
        "ADD_ATTRIBUTE" | "UPDATE_ATTRIBUTE" => {
            for attribute in given("attributeDefs") {
                list(target, "attributeDefs").retain(|old| old["name"] != attribute["name"]);
                list(target, "attributeDefs").push(attribute);
            }
        }
        "ADD_SUPER_TYPES" => list(target, "superTypes").extend(given("superTypes")),
        "UPDATE_ENUMDEF" => {
            for element in given("elementDefs") {
                list(target, "elementDefs").retain(|old| old["value"] != element["value"]);
                list(target, "elementDefs").push(element);
            }
        }
        "REMOVE_LEGACY_REF_ATTRIBUTES" => {
            let ends = [target["endDef1"].clone(), target["endDef2"].clone()];
            if let Some(category) = patch["params"].get("relationshipCategory") {
                target["relationshipCategory"] = category.clone();
            }
            if patch["params"]["swapEnds"] == "true" {
                [target["endDef2"], target["endDef1"]] = ends.clone();
            }
            for end in ends {
                list(find(models, &end["type"]).unwrap(), "attributeDefs").retain(|old| old["name"] != end["name"]);
            }
        }
        // These change nothing that is compared, but the version that they set decides which later patches apply.
        "SET_SERVICE_TYPE"
        | "UPDATE_ATTRIBUTE_METADATA"
        | "UPDATE_TYPEDEF_OPTIONS"
        | "SET_ATTRIBUTE_DEF_OVERRIDES"
        | "SET_PROPAGATE_DELETE"
        | "SET_PROPAGATE_RENAME" => {}
        other => panic!("unknown patch action {other}"),
    }
}
