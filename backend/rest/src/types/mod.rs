//! Type definitions.

mod rules;

use axum::body::Bytes;
use axum::routing::get;
use gazetteer_catalog::View;
use gazetteer_formats::atlas::{CATEGORIES, TypesDef, category_name, show_type, show_types, type_guid, without_nulls};
use gazetteer_model::types::well_known::INTERNAL;
use gazetteer_model::types::{Type, TypeDefinition};
use gazetteer_model::{Action, DefineMode, ErrorCode, Operation, excerpt};
use serde_json::{Value, json};

use crate::Routes;
use crate::ask::{Ask, body};
use crate::reply::{DONE, Refusal, Result, answer, ensure};

pub(crate) fn routes() -> Routes {
    let (create, update) =
        (|ask, bytes| define(ask, bytes, DefineMode::Create), |ask, bytes| define(ask, bytes, DefineMode::Update));
    Routes::new()
        .route("/typedefs", get(all).post(create).put(update).delete(delete_many))
        .route("/typedefs/headers", get(headers))
        .route("/{kind}/name/{name}", get(one).delete(delete_one))
        .route("/{kind}/guid/{guid}", get(one))
}

/// A category as a route spells it. Filters also take its name of old.
fn plain(category: &str) -> String {
    match category.to_lowercase().replace('_', "").as_str() {
        "class" => "entity".into(),
        "trait" => "classification".into(),
        other => other.into(),
    }
}

fn chosen(ask: &Ask) -> Vec<&Type> {
    let types = &ask.view.snapshot().types;
    let is_below =
        |one: &Type, name: &str| types.by_name(name).is_some_and(|above| above.id != one.id && one.is_a(above.id));
    let is_of = |one: &Type, service: &str| one.definition.service.as_deref() == Some(service);
    let fits = |one: &&Type| {
        ask.all("type").all(|wanted| wanted == "all" || plain(wanted) == plain(category_name(one.category())))
            && ask.all("name").all(|name| one.name() == name)
            && !ask.all("notname").any(|name| one.name() == name)
            && ask.all("supertype").all(|name| is_below(one, name))
            && !ask.all("notsupertype").any(|name| is_below(one, name))
            && ask.all("servicetype").all(|service| is_of(one, service))
            && !ask.all("notservicetype").any(|service| is_of(one, service))
            && !(ask.flag("excludeInternalTypesAndReferences") && one.is_a(INTERNAL))
    };
    let mut all = Vec::from_iter(types.iter().filter(fits));
    all.sort_by_key(|one| one.id);
    all
}

async fn shown(view: &View, chosen: Vec<&Type>) -> Result {
    let stamps = view.type_stamps().await?;
    answer(show_types(&view.snapshot().types, chosen, |one| stamps.of(one.id)))
}

async fn all(ask: Ask) -> Result {
    shown(&ask.view, chosen(&ask)).await
}

async fn headers(ask: Ask) -> Result {
    let header = |one: &Type| {
        without_nulls(
            json!({ "guid": type_guid(one), "name": one.name(), "category": category_name(one.category()), "serviceType": one.definition.service }),
        )
    };
    answer(chosen(&ask).into_iter().map(header).collect::<Value>())
}

fn named(ask: &Ask) -> Result<&Type> {
    let (types, kind) = (&ask.view.snapshot().types, ask.part("kind").strip_suffix("def").unwrap_or_default());
    let category = CATEGORIES.iter().find(|(_, name, _)| plain(name) == kind).map(|(category, ..)| *category);
    let (found, code, given) = match ask.part("guid") {
        "" => (types.by_name(ask.part("name")), "404-00-001", ask.part("name")),
        guid => (types.iter().find(|one| type_guid(one).to_string() == guid), "404-00-002", guid),
    };
    let found = found.filter(|one| kind == "type" || Some(one.category()) == category);
    found.ok_or_else(|| {
        Refusal::new(code, format!("there is no {}def \"{}\"; check the spelling", excerpt(kind), excerpt(given)))
    })
}

async fn one(ask: Ask) -> Result {
    let found = named(&ask)?;
    answer(show_type(&ask.view.snapshot().types, found, &ask.view.type_stamps().await?.of(found.id)))
}

async fn define(ask: Ask, bytes: Bytes, mode: DefineMode) -> Result {
    ask.view.may(Action::ManageTypes)?;
    let (types, mut definitions) = (&ask.view.snapshot().types, body::<TypesDef>(&bytes)?.into_definitions());
    let mut names = std::collections::HashSet::new();
    for new in &mut definitions {
        rules::check(new)?;
        ensure(names.insert(new.name.clone()), "409-00-001", || format!("{} is sent twice", excerpt(&new.name)))?;
        if let Some(old) = types.by_name(&new.name).filter(|_| mode == DefineMode::Update) {
            ensure(old.category() == new.category, "404-00-001", || format!("{} is of another category", new.name))?;
            rules::check_update(&old.definition, new)?;
            // Atlas has no word for it, so a client cannot have meant to take it away.
            new.presentation = old.definition.presentation.clone();
        }
    }
    let defined = ask.commit(vec![Operation::DefineTypes(definitions.clone(), mode)]).await;
    let (_, view) =
        defined.map_err(|error| Refusal::of(error, |fault| Some(rules::code_of(fault, types, &definitions))))?;
    shown(&view, definitions.iter().filter_map(|new| view.snapshot().types.by_name(&new.name)).collect()).await
}

async fn delete_many(ask: Ask, bytes: Bytes) -> Result {
    delete(
        &ask,
        body::<TypesDef>(&bytes)?.into_definitions().into_iter().map(|TypeDefinition { name, .. }| name).collect(),
    )
    .await
}

async fn delete_one(ask: Ask) -> Result {
    delete(&ask, vec![named(&ask)?.name().to_owned()]).await
}

async fn delete(ask: &Ask, names: Vec<String>) -> Result {
    ask.view.may(Action::ManageTypes)?;
    for other in ask.view.snapshot().types.iter().filter(|other| !names.contains(&other.definition.name)) {
        let mut ends = other.definition.relationship.iter().flat_map(|joins| &joins.ends);
        ensure(!ends.any(|end| names.contains(&end.type_name)), "409-00-005", || {
            format!("it is an end of {}; delete that first", other.name())
        })?;
    }
    let code = |fault: &gazetteer_model::Fault| {
        Some(if fault.code == ErrorCode::UnknownType { "404-00-001" } else { "409-00-002" })
    };
    ask.commit(vec![Operation::DeleteTypes(names)]).await.map_err(|error| Refusal::of(error, code))?;
    DONE
}
