//! Searches that users keep.

use async_graphql::{Context, ID, InputObject, InputType, Json, Object};
use chrono::{DateTime, Utc};
use gazetteer_activity::{self as activity, SavedSearchChange};
use gazetteer_model::{self as model, ErrorCode, Fault, say};
use gazetteer_search::Wanted;
use serde_json::{Value, json};

use super::{SearchFilter, SearchSort, search_of};
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::scalars::time;

/// Either the arguments of `search`, or a `query`.
#[derive(InputObject)]
struct SavedSearchInput {
    /// The search's text.
    text: Option<String>,
    /// Its filter.
    filter: Option<SearchFilter>,
    /// Its order.
    sort: Option<SearchSort>,
    /// A text in the query language.
    query: Option<String>,
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(fields) => fields
            .into_iter()
            .filter(|(_, field)| !field.is_null())
            .map(|(name, field)| (name, without_nulls(field)))
            .collect(),
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

impl SavedSearchInput {
    /// It is run once, so that a mistake is told now.
    async fn checked(self, ctx: &Context<'_>) -> model::Result<String> {
        ctx.spend(limits::SCAN_COST)?;
        let definition = without_nulls(json!(self.to_value())).to_string();
        let index = ctx.request().search_view().await?;
        let tried = match self {
            Self { query: Some(query), text: None, filter: None, sort: None } => {
                index
                    .find(move |finder| finder.answer(&query, false, 0..0).map(drop).map_err(|mistake| mistake.error))
                    .await
            }
            Self { query: None, text, filter, sort } => {
                let search = search_of(text, filter, sort)?;
                index.find(move |finder| finder.search(&search, Wanted::NONE).map(drop)).await
            }
            _ => Err(Fault::new(ErrorCode::InvalidValue, say!("give either query, or text, filter and sort")).into()),
        };
        tried.map(|()| definition).map_err(|error| error.at("search"))
    }
}

pub(crate) struct SavedSearch(activity::SavedSearch);

impl SavedSearch {
    fn part(&self, ctx: &Context<'_>, name: &str) -> Result<Option<Value>> {
        let definition =
            ctx.priced(Some(&self.0.definition))?.and_then(|text| serde_json::from_str::<model::Values>(text).ok());
        Ok(definition.and_then(|mut parts| parts.remove(name)))
    }

    fn text_part(&self, ctx: &Context<'_>, name: &str) -> Result<Option<String>> {
        Ok(self.part(ctx, name)?.and_then(|text| text.as_str().map(str::to_owned)))
    }
}

/// A search or a query that is kept under a name.
#[Object]
impl SavedSearch {
    /// It never changes.
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// No other search of its user has it.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// The user who saved it.
    async fn saved_by(&self) -> &str {
        &self.0.holder_name
    }

    /// Whether all users see it.
    async fn shared(&self) -> bool {
        self.0.shared
    }

    /// When it was last saved.
    async fn updated_at(&self) -> DateTime<Utc> {
        time(self.0.updated_at)
    }

    /// For `search`.
    async fn text(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        self.text_part(ctx, "text")
    }

    /// A `SearchFilter`, to send as a variable.
    async fn filter(&self, ctx: &Context<'_>) -> Result<Option<Json<Value>>> {
        Ok(self.part(ctx, "filter")?.map(Json))
    }

    /// A `SearchSort`, to send as a variable.
    async fn sort(&self, ctx: &Context<'_>) -> Result<Option<Json<Value>>> {
        Ok(self.part(ctx, "sort")?.map(Json))
    }

    /// For `query`. When it is set, the other three are not.
    async fn query(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        self.text_part(ctx, "query")
    }
}

payload! {
    /// The answer to saving a search.
    SavedSearchPayload {
        /// As it now is.
        saved_search: SavedSearch
    }
}

payload! {
    /// The answer to deleting a saved search.
    SavedSearchDeletePayload {
        /// Its id.
        deleted_id: ID
    }
}

#[derive(Default)]
pub(crate) struct SavedSearchQuery;

#[Object]
impl SavedSearchQuery {
    /// Your own, and those that others share, by name.
    async fn saved_searches(&self, ctx: &Context<'_>) -> Result<Vec<SavedSearch>> {
        let request = ctx.request();
        let all = request.services.activity.saved_searches(request.readable_tenant().await?, request.user()?).await?;
        ctx.listed(all.into_iter().filter(|saved| activity::atlas_form(saved).is_none()).map(SavedSearch))
    }
}

#[derive(Default)]
pub(crate) struct SavedSearchMutation;

#[Object]
impl SavedSearchMutation {
    /// Keeps a search under a name. Any user may.
    async fn saved_search_create(
        &self,
        ctx: &Context<'_>,
        name: String,
        search: SavedSearchInput,
        #[graphql(default, desc = "Lets all users see it.")] shared: bool,
    ) -> Result<SavedSearchPayload> {
        let request = ctx.request();
        let create = async {
            let change = SavedSearchChange {
                name: Some(name),
                shared: Some(shared),
                definition: Some(search.checked(ctx).await?),
            };
            request.services.activity.create_search(request.tenant().await?.id(), request.user()?, change).await
        };
        SavedSearchPayload::of(create.await.map(SavedSearch))
    }

    /// Changes what is given. It must be yours, unless you are an administrator.
    async fn saved_search_update(
        &self,
        ctx: &Context<'_>,
        id: ID,
        name: Option<String>,
        search: Option<SavedSearchInput>,
        shared: Option<bool>,
    ) -> Result<SavedSearchPayload> {
        let request = ctx.request();
        request.readable_tenant().await?;
        let update = async {
            let mut change = SavedSearchChange { name, shared, definition: None };
            if let Some(search) = search {
                change.definition = Some(search.checked(ctx).await?);
            }
            request.services.activity.update_search(&request.caller()?, request.user()?, guid(&id)?, change).await
        };
        SavedSearchPayload::of(update.await.map(SavedSearch))
    }

    /// It must be yours, unless you are an administrator.
    async fn saved_search_delete(&self, ctx: &Context<'_>, id: ID) -> Result<SavedSearchDeletePayload> {
        let request = ctx.request();
        request.readable_tenant().await?;
        let delete =
            async { request.services.activity.delete_search(&request.caller()?, request.user()?, guid(&id)?).await };
        SavedSearchDeletePayload::of(delete.await.map(|()| id))
    }
}
