//! One hit, and why it is one.

use std::sync::Arc;

use async_graphql::{Context, Enum, Object, SimpleObject};
use gazetteer_model::EntityKey;
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_search::{self as search, Found, Hit, Rank, explain};

use crate::context::RequestContext;
use crate::entity::{EntityConnection, cost_of};
use crate::errors::Result;
use crate::limits;
use crate::paging::{Window, encode};
use crate::scope::Entity;

pub(super) struct SearchEdge {
    pub found: Arc<Found>,
    pub hit: Hit,
    pub node: Entity,
}

/// Which of an entity's texts holds the words.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "search::Place")]
enum MatchPlace {
    /// Its name.
    Name,
    /// A display name in any language, or a term's abbreviation.
    OtherName,
    /// A description in any language.
    Description,
    /// A label, a property, or a value of an aspect.
    Aspect,
    /// Its qualified name.
    QualifiedName,
    /// One of its aliases.
    Alias,
}

/// A stretch of a text, in UTF-16 code units, as JavaScript's `slice` takes it.
#[derive(SimpleObject)]
struct Highlight {
    /// Its first unit.
    start: usize,
    /// The first unit after it.
    end: usize,
}

/// A text in which words of the search were found.
#[derive(SimpleObject)]
struct SearchMatch {
    /// Which text it is.
    place: MatchPlace,
    /// The text, or 240 characters of a long one. It holds no markup of ours.
    text: String,
    /// Where the words lie in it, in order.
    highlights: Vec<Highlight>,
}

/// A hit.
#[Object]
impl SearchEdge {
    /// Pass it as `after` to get what follows.
    async fn cursor(&self) -> String {
        encode(&self.hit)
    }

    /// The entity.
    async fn node(&self, ctx: &Context<'_>) -> Result<&Entity> {
        ctx.spend_on_items(1)?;
        Ok(&self.node)
    }

    /// Higher is better. It means something only beside the other hits of the same search, and is 0 with `sort`.
    async fn score(&self) -> f64 {
        if let Rank::Score(score) = self.hit.rank { score.0.into() } else { 0.0 }
    }

    /// Where the words were found, weightiest text first.
    async fn matches(&self, ctx: &Context<'_>) -> Result<Vec<SearchMatch>> {
        let Entity { scope, row } = &self.node;
        let aspects =
            if scope.snapshot().graph.has_aspects(row.key) { scope.aspects(row.key).await? } else { Vec::new() };
        ctx.spend(limits::WALK_COST * row.values.values().map(cost_of).sum::<usize>() / 4)?;
        let matches =
            explain(&self.found.words, self.found.loose, row, self.node.of_type(), aspects.iter().map(Arc::as_ref));
        ctx.listed(matches.into_iter().map(|found| SearchMatch {
            place: found.place.into(),
            text: found.text,
            highlights:
                found.highlights.into_iter().map(|span| Highlight { start: span.start, end: span.end }).collect(),
        }))
    }

    /// Its columns that meet `containing`, or a clause of the text, oldest first.
    async fn matched_columns(&self, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        let own = self.node.snapshot().all_columns(self.hit.entity).into_iter().map(|column| column.0);
        let matched = own.filter(|column| self.found.columns.contains(*column)).collect();
        Ok(EntityConnection::of_set(&self.node.scope, &matched, Window::new(first, after)?))
    }

    /// Its glossary terms that the text names, by their own names or a synonym's, abbreviation or translation.
    async fn matched_terms(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        let terms = self.node.snapshot().graph.neighbours(self.hit.entity, ASSIGNED_ENTITIES.back());
        let named: Vec<EntityKey> = terms.filter(|term| self.found.terms.binary_search(term).is_ok()).collect();
        self.node.scope.entities(ctx, &named).await
    }
}
