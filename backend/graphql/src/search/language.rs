//! The SQL-like query language.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use async_graphql::connection::PageInfo;
use async_graphql::{Context, ErrorExtensions, Json, Object, SimpleObject};
use gazetteer_catalog::SearchView;
use gazetteer_ingest::csv_lists::{self, Extra};
use gazetteer_model::{self as model, EntityKey};
use gazetteer_search::language::{Answer, Cell, Mistake};
use serde_json::Value;

use crate::context::RequestContext;
use crate::entity::cost_of;
use crate::errors::{Failure, Result};
use crate::limits;
use crate::paging::Window;
use crate::scope::{Entity, Scope};
use crate::sheets::{File, SheetLanguage};

#[derive(Default)]
pub(crate) struct LanguageQuery;

#[derive(Clone)]
struct Asked {
    index: SearchView,
    text: Arc<str>,
    include_deleted: bool,
}

impl Asked {
    async fn answer(&self, part: Range<usize>) -> Result<Answer, Mistake> {
        let Self { text, include_deleted, .. } = self.clone();
        self.index.find(move |finder| Ok(finder.answer(&text, include_deleted, part))).await?
    }

    fn told(&self, Mistake { error, place, suggestion }: Mistake) -> async_graphql::Error {
        let units = |end: usize| self.text.get(..end).map_or(0, |before| before.encode_utf16().count());
        async_graphql::Error::from(Failure::from(error)).extend_with(|_, extensions| {
            if let Some(place) = &place {
                extensions.set("start", units(place.start));
                extensions.set("end", units(place.end));
            }
            suggestion.iter().for_each(|suggestion| extensions.set("suggestion", suggestion.as_str()));
        })
    }
}

#[Object]
impl LanguageQuery {
    /// Runs a query such as `hive_table where db.name = 'crm' select name, owner`. A mistake's `extensions` hold its
    /// `start` and `end` in UTF-16 code units of the text, and perhaps a `suggestion` to put there.
    async fn query(
        &self,
        ctx: &Context<'_>,
        text: String,
        #[graphql(default, desc = "A query that tests `__state` looks at deleted entities anyway.")]
        include_deleted: bool,
        first: Option<i32>,
        after: Option<String>,
    ) -> async_graphql::Result<QueryResult> {
        let prepare = async {
            ctx.spend(limits::SCAN_COST)?;
            Ok::<_, Failure>((Window::<u32>::new(first, after)?, ctx.request().search_view().await?))
        };
        let (window, index) = prepare.await?;
        let start = window.after.map_or(0, |after| after as usize + 1);
        let asked = Asked { index, text: text.into(), include_deleted };
        let answer = asked.answer(start..start + window.size).await.map_err(|mistake| asked.told(mistake))?;
        let end = start + answer.entities.len() + answer.rows.len();
        let info = window.page_of((start..end).map(|place| (place as u32, ())).collect(), end < answer.total).info();
        Ok(QueryResult { scope: Scope::new(asked.index.view.clone()), asked, answer, info })
    }
}

struct QueryResult {
    asked: Asked,
    scope: Arc<Scope>,
    answer: Answer,
    info: PageInfo,
}

/// One item of one row.
#[derive(SimpleObject)]
struct QueryCell {
    /// Written as `Attribute.json` is. Null when it is not set, or the item is a link.
    value: Option<Json<Value>>,
    /// What a link leads to.
    entities: Vec<Entity>,
}

/// A page of what a query gives: entities, or with `select` or `groupby` the rows of a table.
#[Object]
impl QueryResult {
    /// The entities or rows on all pages, within the query's own `limit`.
    async fn total_count(&self) -> usize {
        self.answer.total
    }

    /// This page's entities. Empty for a table.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.scope.entities(ctx, &self.answer.entities).await
    }

    /// A table's headings. Empty for entities.
    async fn columns(&self) -> &[String] {
        &self.answer.columns
    }

    /// This page's rows, each with a cell for each column.
    async fn rows(&self, ctx: &Context<'_>) -> Result<Vec<Vec<QueryCell>>> {
        let mut keys = Vec::new();
        for cell in self.answer.rows.iter().flatten() {
            match cell {
                Cell::Value(value) => ctx.spend(cost_of(value))?,
                Cell::Entities(entities) => {
                    ctx.spend(entities.len() * limits::OBJECT_COST)?;
                    keys.extend(entities);
                }
            }
        }
        let rows: HashMap<EntityKey, Arc<model::Entity>> = self.scope.rows(&keys).await?;
        let cell = |cell: &Cell| match cell {
            Cell::Value(value) => {
                QueryCell { value: (!value.is_null()).then(|| Json(value.clone())), entities: Vec::new() }
            }
            Cell::Entities(keys) => QueryCell {
                value: None,
                entities: keys.iter().filter_map(|key| Some(self.scope.wrap(rows.get(key)?.clone()))).collect(),
            },
        };
        Ok(self.answer.rows.iter().map(|row| row.iter().map(cell).collect()).collect())
    }

    /// Where this page lies. Its cursors count rows, so they shift when others write.
    async fn page_info(&self) -> &PageInfo {
        &self.info
    }

    /// All pages, at most 200000 rows.
    async fn csv(
        &self,
        ctx: &Context<'_>,
        #[graphql(default_with = "SheetLanguage::English")] language: SheetLanguage,
    ) -> Result<File> {
        ctx.spend(limits::SHEET_COST)?;
        let asked = Asked {
            index: self.asked.index.for_export(&format!("query {}", self.asked.text)).await?,
            ..self.asked.clone()
        };
        let answer =
            asked.answer(0..csv_lists::check_count(self.answer.total)?).await.map_err(|mistake| mistake.error)?;
        let bytes = asked.index.find(move |finder| match answer.columns.is_empty() {
            true => csv_lists::of_entities(finder, &answer.entities, Extra::None, language.into()),
            false => csv_lists::of_table(finder, answer),
        });
        Ok(File::csv("query", &bytes.await?))
    }
}
