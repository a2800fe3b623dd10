//! What the company's people add to what its systems report: teams, owners and tags.

use gazetteer_model::types::{Category, TypeDefinition};
use gazetteer_model::{Aspect, AspectWrite, DefineMode, EndMode, EntityRef, EntityWrite, Operation, TagWrite, Values};
use serde_json::json;

use super::company::{Asset, Company};
use super::files::Team;
use super::writes::entity;

const TEAM: &str = "generic_team";

pub fn team(id: &str) -> EntityRef {
    EntityRef::named(TEAM, &qualified_name(id))
}

pub fn operations(company: &Company) -> Vec<Operation> {
    let classification =
        |given: &TypeDefinition| TypeDefinition { category: Category::Classification, ..given.clone() };
    let classifications = company.classifications.iter().map(classification).collect();

    let places = company.places.iter().filter_map(|place| Some(owned(place.reference()?, place.owner.as_ref()?)));
    let assets =
        company.assets.values().filter_map(|asset| Some(owned(asset.reference(), asset.entry.owner.as_ref()?)));
    let tagged = company.assets.values().flat_map(tagged_columns);
    vec![
        // The catalog may have a PII of its own already.
        Operation::DefineTypes(classifications, DefineMode::Extend),
        Operation::Put(company.teams.iter().map(team_write).chain(places).chain(assets).chain(tagged).collect()),
    ]
}

fn qualified_name(team_id: &str) -> String {
    format!("{team_id}@osmanthus-lane")
}

fn team_write(team: &Team) -> EntityWrite {
    let email = format!("{}@osmanthus-lane.example", team.id);
    let values = json!({ "description": team.about, "email": email });
    let in_chinese = AspectWrite::merge(Aspect::NAMES, Values::from_iter([("zh-CN".into(), json!(team.title))]));
    // This makes the team's assets the first user's own.
    let aliases = Vec::from_iter((team.id == "trade-analytics").then(|| gazetteer_accounts::FIRST_USER.to_owned()));
    EntityWrite { aliases, aspects: vec![in_chinese], ..entity(TEAM, &qualified_name(&team.id), &team.name, values) }
}

fn owned(entity: EntityRef, team_id: &str) -> EntityWrite {
    EntityWrite::existing(entity).with_end("owners", EndMode::Add, [team(team_id)])
}

fn tagged_columns(asset: &Asset) -> impl Iterator<Item = EntityWrite> {
    let tag = |name: &String| TagWrite { type_name: name.clone(), ..TagWrite::default() };
    asset.columns.iter().filter(|column| !column.tags.is_empty()).map(move |column| EntityWrite {
        tags: column.tags.iter().map(tag).collect(),
        ..EntityWrite::existing(asset.column_reference(&column.name))
    })
}
