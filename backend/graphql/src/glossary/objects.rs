//! Reads glossaries, categories and terms.

use std::sync::Arc;

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use gazetteer_governance::glossary::{self, assigned_entities, terms_under};
use gazetteer_model::types::Way;
use gazetteer_model::types::well_known::{
    AUTHORITY_FOR, CATEGORY_TERMS, GLOSSARY_CATEGORIES, GLOSSARY_TERMS, STEWARDS, SUBCATEGORIES,
};
use gazetteer_model::{Aspect, EntityKey};
use roaring::RoaringBitmap;

use crate::context::RequestContext;
use crate::entity::EntityConnection;
use crate::errors::Result;
use crate::limits;
use crate::paging::{Page, Window, connection};
use crate::scope::{Entity, Scope};

#[derive(Clone)]
pub(crate) struct Glossary(pub Entity);

#[derive(Clone)]
pub(crate) struct GlossaryCategory(pub Entity);

#[derive(Clone)]
pub(crate) struct Term(pub Entity);

connection! {
    /// A page of glossaries.
    GlossaryConnection, GlossaryEdge, Glossary
}

connection! {
    /// A page of categories.
    GlossaryCategoryConnection, GlossaryCategoryEdge, GlossaryCategory
}

connection! {
    /// A page of terms.
    TermConnection, TermEdge, Term
}

pub(super) async fn page_of(
    ctx: &Context<'_>,
    scope: &Arc<Scope>,
    keys: &RoaringBitmap,
    window: Window<u32>,
) -> Result<Page<u32, Entity>> {
    ctx.spend(keys.len() as usize / limits::EDGES_PER_COST)?;
    let page = window.page(keys.iter().map(|key| (key, EntityKey(key))));
    let mut rows = scope.rows(&page.items.iter().map(|(_, key)| *key).collect::<Vec<_>>()).await?;
    Ok(page.filter_map(|key| Some(scope.wrap(rows.remove(&key)?))))
}

impl Entity {
    /// Those along a way, without the ones that have a link of the other.
    fn set_along(&self, way: Way, unless: Option<Way>) -> RoaringBitmap {
        let graph = &self.snapshot().graph;
        let is_left = |key: &EntityKey| unless.is_none_or(|unless| graph.neighbours(*key, unless).next().is_none());
        graph.neighbours(self.row.key, way).filter(is_left).map(|key| key.0).collect()
    }

    async fn term_page(&self, ctx: &Context<'_>, keys: RoaringBitmap, window: Window<u32>) -> Result<TermConnection> {
        Ok(TermConnection::new(keys.len() as usize, page_of(ctx, &self.scope, &keys, window).await?.map(Term)))
    }

    async fn category_page(
        &self,
        ctx: &Context<'_>,
        keys: RoaringBitmap,
        window: Window<u32>,
    ) -> Result<GlossaryCategoryConnection> {
        Ok(GlossaryCategoryConnection::new(
            keys.len() as usize,
            page_of(ctx, &self.scope, &keys, window).await?.map(GlossaryCategory),
        ))
    }

    fn assigned_page(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        let assigned = assigned_entities(self.snapshot(), self.row.key);
        ctx.spend(assigned.len() as usize / limits::EDGES_PER_COST)?;
        Ok(EntityConnection::of_set(&self.scope, &assigned, Window::new(first, after)?))
    }

    async fn anchor(&self, way: Way) -> Result<Option<Glossary>> {
        let edges = self.snapshot().shown_edges(self.row.key, &[way.back()], false);
        Ok(self.scope.entity(edges.first().map(|edge| edge.other)).await?.map(Glossary))
    }
}

/// The fields that the three have alike.
struct Common<'a>(&'a Entity);

#[Object]
impl Common<'_> {
    /// A GUID that never changes.
    async fn id(&self) -> ID {
        self.0.row.guid.into()
    }

    /// Its name.
    async fn name(&self, ctx: &Context<'_>) -> Result<&str> {
        Ok(ctx.priced(self.0.row.text("name"))?.unwrap_or_default())
    }

    /// `glossary`, `category.parent@glossary` or `term@glossary`. It follows every rename and move.
    async fn qualified_name(&self, ctx: &Context<'_>) -> Result<&str> {
        Ok(ctx.priced(self.0.row.qualified_name())?.unwrap_or_default())
    }

    /// What it means, in a line.
    async fn summary(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.0.row.text("shortDescription"))
    }

    /// What it means in full, in Markdown; or else its summary.
    async fn description(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.0.row.description(self.0.of_type()))
    }

    /// It as an entity, with its translations, tags, version and history.
    async fn entity(&self) -> &Entity {
        self.0
    }
}

/// A vocabulary.
#[Object]
impl Glossary {
    #[graphql(flatten)]
    async fn common(&self) -> Common<'_> {
        Common(&self.0)
    }

    /// Its terms, oldest first.
    async fn terms(
        &self,
        ctx: &Context<'_>,
        #[graphql(default, desc = "Only those that are in no category.")] unfiled: bool,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<TermConnection> {
        self.0
            .term_page(
                ctx,
                self.0.set_along(GLOSSARY_TERMS, unfiled.then_some(CATEGORY_TERMS.back())),
                Window::new(first, after)?,
            )
            .await
    }

    /// The categories at the top of its tree, oldest first.
    async fn categories(
        &self,
        ctx: &Context<'_>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<GlossaryCategoryConnection> {
        self.0
            .category_page(
                ctx,
                self.0.set_along(GLOSSARY_CATEGORIES, Some(SUBCATEGORIES.back())),
                Window::new(first, after)?,
            )
            .await
    }

    /// The entities to which any of its terms is assigned.
    async fn assigned_entities(
        &self,
        ctx: &Context<'_>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<EntityConnection> {
        self.0.assigned_page(ctx, first, after)
    }
}

/// A heading under which terms are filed.
#[Object]
impl GlossaryCategory {
    #[graphql(flatten)]
    async fn common(&self) -> Common<'_> {
        Common(&self.0)
    }

    /// Its glossary.
    async fn glossary(&self) -> Result<Option<Glossary>> {
        self.0.anchor(GLOSSARY_CATEGORIES).await
    }

    /// The category above it.
    async fn parent(&self, ctx: &Context<'_>) -> Result<Option<Self>> {
        Ok(self.0.along(ctx, SUBCATEGORIES.back()).await?.pop().map(Self))
    }

    /// The categories directly under it, oldest first.
    async fn categories(
        &self,
        ctx: &Context<'_>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<GlossaryCategoryConnection> {
        self.0.category_page(ctx, self.0.set_along(SUBCATEGORIES, None), Window::new(first, after)?).await
    }

    /// The terms filed under it, oldest first.
    async fn terms(
        &self,
        ctx: &Context<'_>,
        #[graphql(default, desc = "With those of all categories under it.")] descendants: bool,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<TermConnection> {
        let terms = if descendants {
            terms_under(self.0.snapshot(), self.0.row.key)
        } else {
            self.0.set_along(CATEGORY_TERMS, None)
        };
        self.0.term_page(ctx, terms, Window::new(first, after)?).await
    }
}

/// How settled a term is.
#[derive(Enum, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum TermState {
    /// It is proposed. A term is a draft until someone says otherwise.
    Draft,
    /// It is agreed.
    Approved,
    /// It should no longer be used.
    Deprecated,
}

/// How a term relates to another. Relating two terms makes the inverse too.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "glossary::TermRelation")]
pub(super) enum TermRelationKind {
    /// The other means the same. It is its own inverse.
    Synonyms,
    /// The other means the opposite. It is its own inverse.
    Antonyms,
    /// The other is worth reading too. It is its own inverse.
    SeeAlso,
    /// This is a kind of the other.
    IsA,
    /// The other is a kind of this. The inverse of `IS_A`.
    Classifies,
    /// The other should be used rather than this.
    PreferredTerms,
    /// This should be used rather than the other. The inverse of `PREFERRED_TERMS`.
    PreferredToTerms,
    /// The other has taken this one's place.
    ReplacedBy,
    /// This has taken the other's place. The inverse of `REPLACED_BY`.
    ReplacementTerms,
    /// This is a translation of the other.
    TranslatedTerms,
    /// The other is a translation of this. The inverse of `TRANSLATED_TERMS`.
    TranslationTerms,
    /// The other is a value that this may take.
    ValidValues,
    /// This is a value that the other may take. The inverse of `VALID_VALUES`.
    ValidValuesFor,
}

/// The terms that one relates to in one way.
#[derive(SimpleObject)]
struct TermRelation {
    /// The way.
    kind: TermRelationKind,
    /// The others.
    terms: Vec<Term>,
}

/// What makes a term a metric.
#[derive(SimpleObject)]
struct Metric {
    /// How it is computed.
    formula: String,
    /// What one figure stands for, such as "store and day".
    grain: Option<String>,
    /// The column that holds the agreed figure.
    authority: Option<Entity>,
}

/// A word of the business, with its meaning.
#[Object]
impl Term {
    #[graphql(flatten)]
    async fn common(&self) -> Common<'_> {
        Common(&self.0)
    }

    /// Its glossary.
    async fn glossary(&self) -> Result<Option<Glossary>> {
        self.0.anchor(GLOSSARY_TERMS).await
    }

    /// The categories that it is filed under.
    async fn categories(&self, ctx: &Context<'_>) -> Result<Vec<GlossaryCategory>> {
        Ok(self.0.along(ctx, CATEGORY_TERMS.back()).await?.into_iter().map(GlossaryCategory).collect())
    }

    /// Its short form.
    async fn abbreviation(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.0.row.text("abbreviation"))
    }

    /// When and how to use it.
    async fn usage(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.0.row.text("usage"))
    }

    /// Cases of it.
    async fn examples(&self, ctx: &Context<'_>) -> Result<Vec<&str>> {
        let examples = self.0.row.values.get("examples").and_then(|examples| examples.as_array());
        examples.into_iter().flatten().map(|example| Ok(ctx.priced(example.as_str())?.unwrap_or_default())).collect()
    }

    /// How settled it is.
    async fn state(&self, ctx: &Context<'_>) -> Result<TermState> {
        let state = self.0.aspect_values(ctx, Aspect::TERM_DETAILS).await?.remove("state");
        Ok(state.and_then(|state| serde_json::from_value(state).ok()).unwrap_or(TermState::Draft))
    }

    /// The person or team who looks after it.
    async fn steward(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        Ok(self.0.along(ctx, STEWARDS.back()).await?.pop())
    }

    /// Null unless it is a metric.
    async fn metric(&self, ctx: &Context<'_>) -> Result<Option<Metric>> {
        let details = self.0.aspect_values(ctx, Aspect::TERM_DETAILS).await?;
        let text = |name: &str| details.get(name)?.as_str().map(str::to_owned);
        let Some(formula) = text("formula") else { return Ok(None) };
        Ok(Some(Metric {
            formula,
            grain: text("grain"),
            authority: self.0.along(ctx, AUTHORITY_FOR.back()).await?.pop(),
        }))
    }

    /// The ways in which it relates to other terms.
    async fn relations(&self, ctx: &Context<'_>) -> Result<Vec<TermRelation>> {
        let others = |kind: glossary::TermRelation| {
            let ways = self.0.of_type().ends.get(kind.end_name()).map_or(&[][..], |end| &end.ways);
            (
                kind,
                self.0
                    .snapshot()
                    .shown_edges(self.0.row.key, ways, false)
                    .iter()
                    .map(|edge| edge.other)
                    .collect::<Vec<_>>(),
            )
        };
        let related: Vec<_> = glossary::TermRelation::all().map(others).filter(|(_, keys)| !keys.is_empty()).collect();
        let all: Vec<EntityKey> = related.iter().flat_map(|(_, keys)| keys).copied().collect();
        ctx.spend(all.len() * limits::OBJECT_COST)?;
        let rows = self.0.scope.rows(&all).await?;
        let term = |key: &EntityKey| Some(Term(self.0.scope.wrap(rows.get(key)?.clone())));
        Ok(related
            .iter()
            .map(|(kind, keys)| TermRelation { kind: (*kind).into(), terms: keys.iter().filter_map(term).collect() })
            .collect())
    }

    /// The entities that it is assigned to. Its tags reach them, and spread on from there.
    async fn assigned_entities(
        &self,
        ctx: &Context<'_>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<EntityConnection> {
        self.0.assigned_page(ctx, first, after)
    }
}
