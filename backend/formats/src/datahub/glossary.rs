//! The YAML file of DataHub's business glossary, as the proposals that its own reader would send.

use gazetteer_model::{ErrorCode, Fault, say};
use serde_json::{Value, json};

use super::{Change, Proposal};
use crate::feed::{items, owned, text};

/// A reference is a URN, or a path of names with dots.
fn urn(entity_type: &str, path: &str) -> String {
    let words = |step: &str| {
        let kept = step.replace(|one: char| !(one.is_alphanumeric() || one == ' ' || one == '-'), "");
        Some(Vec::from_iter(kept.split([' ', '-']).filter(|word| !word.is_empty())).join("-"))
            .filter(|step| !step.is_empty())
    };
    match path.starts_with("urn:li:") {
        true => path.to_owned(),
        false => format!("urn:li:{entity_type}:{}", Vec::from_iter(path.split('.').filter_map(words)).join(".")),
    }
}

/// Each counts once for every term and node that inherits it.
const OWNERS: usize = 250_000;

fn ownership(owners: &Value) -> Value {
    let of = |list: &str, entity_type: &str| {
        let names = items(owners).chain([owners]).flat_map(|owners| items(&owners[list])).filter_map(text);
        Vec::from_iter(names.map(|name| json!({ "owner": if name.starts_with("urn:li:") { name.to_owned() } else { format!("urn:li:{entity_type}:{name}") } })))
    };
    json!({ "owners": ([of("users", "corpuser"), of("groups", "corpGroup")].concat()) })
}

fn add(
    holder: &Value,
    outer: (&str, Option<&str>),
    owners: &Value,
    all: &mut Vec<Proposal>,
    owners_so_far: &mut usize,
) -> Result<(), Fault> {
    let (outer_path, parent) = outer;
    for (list, entity_type) in [("nodes", "glossaryNode"), ("terms", "glossaryTerm")] {
        for (place, entry) in items(&holder[list]).enumerate() {
            let nameless =
                || Fault::new(ErrorCode::InvalidFile, say!("{outer_path}{list}[{place}] has no name; give it one"));
            let name = owned(&entry["name"])
                .or_else(|| entry["name"].as_number().map(ToString::to_string))
                .ok_or_else(nameless)?;
            let path = format!("{outer_path}{name}");
            let own = match text(&entry["id"]) {
                Some(id) if !id.starts_with("urn:li:") => format!("urn:li:{entity_type}:{id}"),
                id => urn(entity_type, id.unwrap_or(&path)),
            };
            let owners = Some(&entry["owners"]).filter(|own| !own.is_null()).unwrap_or(owners);
            let ownership = ownership(owners);
            *owners_so_far += items(&ownership["owners"]).count();
            if *owners_so_far > OWNERS {
                return Err(Fault::over_limit(
                    say!("the number of owners over all terms and nodes"),
                    *owners_so_far,
                    OWNERS,
                ));
            }
            let related =
                |list: &str| Vec::from_iter(items(&entry[list]).filter_map(text).map(|path| urn("glossaryTerm", path)));
            let info = json!({ "name": name, "definition": entry["description"], "parentNode": parent, "customProperties": entry["custom_properties"] });
            let relations = json!({
                "isRelatedTerms": related("inherits"), "hasRelatedTerms": related("contains"),
                "values": related("values"), "relatedTerms": related("related_terms"),
            });
            let only = |stated: &Value, aspect: Value| if stated.is_null() { Value::Null } else { aspect };
            let aspects = [
                (format!("{entity_type}Info"), info),
                ("ownership".into(), ownership),
                ("glossaryRelatedTerms".into(), relations),
                (
                    "institutionalMemory".into(),
                    only(&entry["knowledge_links"], json!({ "elements": entry["knowledge_links"] })),
                ),
            ];
            for (name, body) in aspects {
                all.push(
                    Proposal::new(&own.as_str().into(), Change::Upsert(name, body))
                        .map_err(|fault| fault.about(&path))?,
                );
            }
            add(entry, (&format!("{path}."), Some(&own)), owners, all, owners_so_far)?;
        }
    }
    Ok(())
}

/// None for YAML of another kind.
pub(crate) fn read_glossary(text: &str) -> Result<Option<Vec<Proposal>>, Fault> {
    let file = crate::yaml::parse(text)?;
    let mut all = Vec::new();
    add(&file, ("", None), &file["owners"], &mut all, &mut 0)?;
    Ok((!all.is_empty()).then_some(all))
}
