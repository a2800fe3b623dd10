//! Saved searches. They lie beside the web app's, in Atlas's own form.

use axum::body::Bytes;
use axum::http::Method;
use axum::routing::get;
use gazetteer_activity::{SavedSearch, SavedSearchChange, atlas_definition, atlas_form};
use gazetteer_formats::atlas::{guid, without_nulls};
use gazetteer_model::{ErrorCode, excerpt};
use serde_json::{Value, json};

use super::basic::Parameters;
use crate::Routes;
use crate::ask::{Ask, body};
use crate::reply::{DONE, Refusal, Result, answer, ensure};

pub(super) fn routes() -> Routes {
    Routes::new()
        .route("/", get(all).post(save).put(save))
        .route("/{name}", get(one).delete(delete))
        .route("/execute/{name}", get(execute))
        .route("/execute/guid/{guid}", get(execute))
}

fn check_is_own(ask: &Ask, owner: Option<&str>) -> Result<()> {
    ensure(owner.is_none_or(|owner| owner.is_empty() || owner == ask.user.name), "400-00-029", || {
        "each user has only their own saved searches".into()
    })
}

fn shown(saved: &SavedSearch) -> Option<Value> {
    let mut shown = atlas_form(saved)?;
    (shown["guid"], shown["name"], shown["ownerName"]) = (json!(saved.id), json!(saved.name), json!(saved.holder_name));
    Some(shown)
}

async fn own(ask: &Ask) -> Result<Vec<Value>> {
    check_is_own(ask, ask.text("user"))?;
    let all = ask.services().activity.saved_searches(ask.tenant.id(), &ask.user).await?;
    Ok(all.iter().filter(|saved| saved.holder == ask.user.id).filter_map(shown).collect())
}

async fn named(ask: &Ask) -> Result<Value> {
    let (field, wanted) =
        if ask.part("guid").is_empty() { ("name", ask.part("name")) } else { ("guid", ask.part("guid")) };
    let found = own(ask).await?.into_iter().find(|saved| saved[field] == wanted);
    found.ok_or_else(|| {
        Refusal::new(
            if field == "name" { "404-00-009" } else { "404-00-005" },
            format!("you have no saved search \"{}\"", excerpt(wanted)),
        )
    })
}

async fn all(ask: Ask) -> Result {
    answer(own(&ask).await?)
}

async fn one(ask: Ask) -> Result {
    answer(named(&ask).await?)
}

async fn save(method: Method, ask: Ask, bytes: Bytes) -> Result {
    let (sent, activity) = (Value::Object(body(&bytes)?), &ask.services().activity);
    check_is_own(&ask, sent["ownerName"].as_str())?;
    body::<Parameters>(sent["searchParameters"].to_string().as_bytes())?;
    let search_type = sent["searchType"].as_str().unwrap_or("BASIC");
    let kept = without_nulls(
        json!({ "searchType": search_type, "searchParameters": sent["searchParameters"], "uiParameters": sent["uiParameters"] }),
    );
    let change = SavedSearchChange {
        name: Some(sent["name"].as_str().unwrap_or_default().to_owned()),
        shared: None,
        definition: Some(atlas_definition(kept)),
    };
    let saved = match method {
        Method::POST => activity.create_search(ask.tenant.id(), &ask.user, change).await,
        _ => {
            activity
                .update_search(ask.view.caller(), &ask.user, guid(sent["guid"].as_str().unwrap_or_default()), change)
                .await
        }
    };
    let saved = saved.map_err(|error| {
        Refusal::of(error, |fault| (fault.code == ErrorCode::AlreadyExists).then_some("409-00-006"))
    })?;
    answer(shown(&saved).unwrap_or_default())
}

/// It is named by its GUID here.
async fn delete(ask: Ask) -> Result {
    ask.services().activity.delete_search(ask.view.caller(), &ask.user, guid(ask.part("name"))).await?;
    DONE
}

async fn execute(ask: Ask) -> Result {
    let saved = named(&ask).await?;
    let asked: Parameters = body(saved["searchParameters"].to_string().as_bytes())?;
    if saved["searchType"] != "ADVANCED" {
        return answer(super::basic::search(&ask, asked).await?);
    }
    let text = super::dsl::joined(asked.type_name.as_deref(), asked.query.as_deref(), asked.classification.as_deref());
    answer(super::dsl::run(&ask, text, super::window(asked.limit, asked.offset)?).await?)
}
