//! Changes glossaries, categories and terms.

use async_graphql::{Context, ID, InputObject, MaybeUndefined, Object};
use gazetteer_governance::glossary::{self, CATEGORY_TYPE, TERM_TYPE, assigned_entities, new_entry, new_glossary};
use gazetteer_model::types::well_known::{CATEGORY, GLOSSARY, TERM};
use gazetteer_model::{
    self as model, Aspect, AspectWrite, EndMode, EndWrite, EntityKey, EntityRef, EntityWrite, ErrorCode, Fault,
    Operation, TypeId, Values, say,
};
use serde_json::json;

use super::objects::{Glossary, GlossaryCategory, Term, TermRelationKind, TermState};
use crate::arguments::{EntityReference, guid};
use crate::bulk::{Bulk, SearchInput};
use crate::context::RequestContext;
use crate::effect::{EffectPayload, effect_of};
use crate::errors::{Result, payload};
use crate::scope::Entity;
use crate::writes::{TranslationInput, translation_writes, written};

const NAMES_TOLD: usize = 5;

/// What is left out stays, and an empty text clears.
#[derive(InputObject, Default)]
struct GlossaryDetails {
    /// What it means, in a line.
    summary: Option<String>,
    /// What it means in full, in Markdown.
    description: Option<String>,
    /// Its names and descriptions in other languages.
    translations: Option<Vec<TranslationInput>>,
}

/// What makes a term a metric.
#[derive(InputObject)]
struct MetricInput {
    /// How it is computed.
    #[graphql(validator(min_length = 1))]
    formula: String,
    /// What one figure stands for, such as "store and day".
    grain: Option<String>,
    /// The column that holds the agreed figure.
    authority: Option<EntityReference>,
}

/// What is left out stays, and an empty text clears.
#[derive(InputObject, Default)]
struct TermDetails {
    #[graphql(flatten)]
    texts: GlossaryDetails,
    /// Its short form.
    abbreviation: Option<String>,
    /// When and how to use it.
    usage: Option<String>,
    /// Cases of it.
    examples: Option<Vec<String>>,
    /// The ids of all categories that it is filed under.
    categories: Option<Vec<ID>>,
    /// How settled it is.
    state: Option<TermState>,
    /// The person or team who looks after it. Null takes the steward off.
    steward: MaybeUndefined<EntityReference>,
    /// The whole metric. Null makes it a plain term.
    metric: MaybeUndefined<MetricInput>,
}

payload! {
    /// The answer to changing a glossary.
    GlossaryPayload {
        /// The glossary as it now is.
        glossary: Glossary
    }
}

payload! {
    /// The answer to changing a category.
    GlossaryCategoryPayload {
        /// The category as it now is.
        category: GlossaryCategory
    }
}

payload! {
    /// The answer to changing a term.
    TermPayload {
        /// The term as it now is.
        term: Term
    }
}

fn set_text(write: &mut EntityWrite, attribute: &str, text: Option<String>) {
    write
        .values
        .extend(text.map(|text| (attribute.to_owned(), json!(Some(text).filter(|text| !text.trim().is_empty())))));
}

fn by_ids(ids: &[ID]) -> Result<Vec<EntityRef>, Fault> {
    ids.iter().map(|id| guid(id).map(EntityRef::Id)).collect()
}

fn replacing(end: &str, target: Option<EntityReference>) -> Result<EndWrite, Fault> {
    Ok(EndWrite::new(end, EndMode::Replace, target.map(EntityRef::try_from).transpose()?))
}

impl GlossaryDetails {
    fn fill(self, mut write: EntityWrite) -> Result<EntityWrite, Fault> {
        set_text(&mut write, "shortDescription", self.summary);
        set_text(&mut write, "longDescription", self.description);
        write.aspects.extend(translation_writes(self.translations)?);
        Ok(write)
    }
}

impl TermDetails {
    fn fill(self, write: EntityWrite) -> Result<EntityWrite, Fault> {
        let mut write = self.texts.fill(write)?;
        set_text(&mut write, "abbreviation", self.abbreviation);
        set_text(&mut write, "usage", self.usage);
        write.values.extend(self.examples.map(|examples| ("examples".into(), json!(examples))));
        if let Some(categories) = self.categories {
            write = write.with_end("categories", EndMode::Replace, by_ids(&categories)?);
        }
        if !self.steward.is_undefined() {
            write.ends.push(replacing("steward", self.steward.take())?);
        }
        let mut details = Values::from_iter(self.state.map(|state| ("state".into(), json!(state))));
        if !self.metric.is_undefined() {
            let (formula, grain, authority) = self
                .metric
                .take()
                .map_or((None, None, None), |metric| (Some(metric.formula), metric.grain, metric.authority));
            details.extend([("formula".into(), json!(formula)), ("grain".into(), json!(grain))]);
            write.ends.push(replacing("authority", authority)?);
        }
        write.aspects.push(AspectWrite::merge(Aspect::TERM_DETAILS, details));
        Ok(write)
    }
}

/// A write to an entity that must be of that type.
async fn edit(ctx: &Context<'_>, id: &ID, type_id: TypeId, name: Option<String>) -> model::Result<EntityWrite> {
    let mut write = EntityWrite::existing(ctx.request().typed(id, type_id).await?);
    write.values.extend(name.map(|name| ("name".into(), name.trim().into())));
    Ok(write)
}

async fn save(ctx: &Context<'_>, write: model::Result<EntityWrite>, reason: Option<String>) -> model::Result<Entity> {
    let batch = ctx.request().batch(vec![Operation::Put(vec![write?])], None, reason)?;
    let (receipt, scope) = ctx
        .request()
        .commit(batch)
        .await
        .map_err(|error| error.map_faults(|fault| Fault { path: Vec::new(), ..fault }))?;
    written(&scope, receipt.written[0].key).await
}

async fn relate(
    ctx: &Context<'_>,
    (term, other): (ID, ID),
    kind: TermRelationKind,
    mode: EndMode,
    reason: Option<String>,
) -> Result<TermPayload> {
    let write = async {
        Ok(edit(ctx, &term, TERM, None).await?.with_end(
            glossary::TermRelation::from(kind).end_name(),
            mode,
            by_ids(&[other])?,
        ))
    };
    TermPayload::of(save(ctx, write.await, reason).await.map(Term))
}

/// Refuses while anything is assigned, and says what.
async fn check_unassigned(ctx: &Context<'_>, id: &ID) -> model::Result<()> {
    let scope = ctx.request().fresh_scope().await?;
    let assigned = assigned_entities(scope.snapshot(), scope.require(&EntityRef::Id(guid(id)?)).await?.row.key);
    let some: Vec<EntityKey> = assigned.iter().take(NAMES_TOLD).map(EntityKey).collect();
    let rows = scope.rows(&some).await?;
    let names: Vec<String> =
        some.iter().filter_map(|key| rows.get(key)?.qualified_name()).map(model::excerpt).collect();
    let (count, more) = (assigned.len(), if assigned.len() > NAMES_TOLD as u64 { ", …" } else { "" });
    let message = say!(
        "it gives meaning to entities, {count} in all: {}{more}; to delete it all the same, send confirm: true",
        names.join(", ")
    );
    if assigned.is_empty() {
        Ok(())
    } else {
        Err(Fault::new(ErrorCode::ConfirmationNeeded, message).under("confirm").into())
    }
}

async fn delete(
    ctx: &Context<'_>,
    id: ID,
    type_id: TypeId,
    confirm: bool,
    reason: Option<String>,
    dry_run: bool,
) -> Result<EffectPayload> {
    let delete = async {
        let doomed = ctx.request().typed(&id, type_id).await?;
        if !confirm && !dry_run {
            check_unassigned(ctx, &id).await?;
        }
        let deleted = effect_of(ctx, Operation::Delete(vec![doomed.into()]), reason, dry_run).await;
        let explained = |fault: Fault| match fault.code {
            ErrorCode::AlreadyExists => fault.about(say!("the categories under it would move to the top")),
            _ => fault,
        };
        deleted.map_err(|error| error.map_faults(explained))
    };
    EffectPayload::of(delete.await)
}

#[derive(Default)]
pub(crate) struct GlossaryMutation;

#[Object]
impl GlossaryMutation {
    /// Makes a glossary.
    async fn glossary_create(
        &self,
        ctx: &Context<'_>,
        name: String,
        details: Option<GlossaryDetails>,
        reason: Option<String>,
    ) -> Result<GlossaryPayload> {
        let write = details.unwrap_or_default().fill(new_glossary(&name));
        GlossaryPayload::of(save(ctx, write.map_err(Into::into), reason).await.map(Glossary))
    }

    /// Renames or describes a glossary. The qualified names of all its terms and categories follow.
    async fn glossary_update(
        &self,
        ctx: &Context<'_>,
        id: ID,
        name: Option<String>,
        details: Option<GlossaryDetails>,
        reason: Option<String>,
    ) -> Result<GlossaryPayload> {
        let write = async { Ok(details.unwrap_or_default().fill(edit(ctx, &id, GLOSSARY, name).await?)?) };
        GlossaryPayload::of(save(ctx, write.await, reason).await.map(Glossary))
    }

    /// Deletes a glossary with its terms and categories. While any of its terms is assigned, it only says to what,
    /// unless it is confirmed. `entitiesRestore` undoes it.
    async fn glossary_delete(
        &self,
        ctx: &Context<'_>,
        id: ID,
        #[graphql(default)] confirm: bool,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        delete(ctx, id, GLOSSARY, confirm, reason, dry_run).await
    }

    /// Makes a category, at the top of a glossary or under a parent.
    async fn category_create(
        &self,
        ctx: &Context<'_>,
        glossary: ID,
        parent: Option<ID>,
        name: String,
        details: Option<GlossaryDetails>,
        reason: Option<String>,
    ) -> Result<GlossaryCategoryPayload> {
        let write = async {
            let write = new_entry(CATEGORY_TYPE, &name, ctx.request().typed(&glossary, GLOSSARY).await?);
            Ok(details.unwrap_or_default().fill(write.with_end(
                "parentCategory",
                EndMode::Replace,
                by_ids(parent.as_slice())?,
            ))?)
        };
        GlossaryCategoryPayload::of(save(ctx, write.await, reason).await.map(GlossaryCategory))
    }

    /// Renames or describes a category. The qualified names of all under it follow.
    async fn category_update(
        &self,
        ctx: &Context<'_>,
        id: ID,
        name: Option<String>,
        details: Option<GlossaryDetails>,
        reason: Option<String>,
    ) -> Result<GlossaryCategoryPayload> {
        let write = async { Ok(details.unwrap_or_default().fill(edit(ctx, &id, CATEGORY, name).await?)?) };
        GlossaryCategoryPayload::of(save(ctx, write.await, reason).await.map(GlossaryCategory))
    }

    /// Moves a category, with those under it. Its terms stay in their own glossaries.
    async fn category_move(
        &self,
        ctx: &Context<'_>,
        id: ID,
        #[graphql(desc = "The id of its new parent, or of a glossary at whose top to put it.")] to: ID,
        reason: Option<String>,
    ) -> Result<GlossaryCategoryPayload> {
        let write = async {
            let (write, target) = (edit(ctx, &id, CATEGORY, None).await?, EntityRef::Id(guid(&to)?));
            Ok(match ctx.request().fresh_scope().await?.require(&target).await?.of_type().is_a(GLOSSARY) {
                true => write.with_end("parentCategory", EndMode::Replace, []).with_end(
                    "anchor",
                    EndMode::Replace,
                    [target],
                ),
                false => write.with_end("parentCategory", EndMode::Replace, [target]),
            })
        };
        GlossaryCategoryPayload::of(save(ctx, write.await, reason).await.map(GlossaryCategory))
    }

    /// Deletes a category. Its terms stay, and the categories under it move to the top.
    async fn category_delete(&self, ctx: &Context<'_>, id: ID, reason: Option<String>) -> Result<EffectPayload> {
        delete(ctx, id, CATEGORY, true, reason, false).await
    }

    /// Makes a term. Its name is unique in its glossary, and has no `.` or `@`.
    async fn term_create(
        &self,
        ctx: &Context<'_>,
        glossary: ID,
        name: String,
        details: Option<TermDetails>,
        reason: Option<String>,
    ) -> Result<TermPayload> {
        let write = async {
            Ok(details.unwrap_or_default().fill(new_entry(
                TERM_TYPE,
                &name,
                ctx.request().typed(&glossary, GLOSSARY).await?,
            ))?)
        };
        TermPayload::of(save(ctx, write.await, reason).await.map(Term))
    }

    /// Renames, moves or describes a term. It keeps its id, tags, relations and assignments.
    async fn term_update(
        &self,
        ctx: &Context<'_>,
        id: ID,
        name: Option<String>,
        #[graphql(desc = "The id of a glossary to move it to.")] glossary: Option<ID>,
        details: Option<TermDetails>,
        reason: Option<String>,
    ) -> Result<TermPayload> {
        let write = async {
            let mut write = details.unwrap_or_default().fill(edit(ctx, &id, TERM, name).await?)?;
            if let Some(glossary) = glossary {
                write = write.with_end("anchor", EndMode::Replace, [ctx.request().typed(&glossary, GLOSSARY).await?]);
            }
            Ok(write)
        };
        TermPayload::of(save(ctx, write.await, reason).await.map(Term))
    }

    /// Deletes a term. While it is assigned, it only says to what, unless it is confirmed.
    async fn term_delete(
        &self,
        ctx: &Context<'_>,
        id: ID,
        #[graphql(default)] confirm: bool,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        delete(ctx, id, TERM, confirm, reason, dry_run).await
    }

    /// Relates a term to another, of any glossary.
    async fn term_relate(
        &self,
        ctx: &Context<'_>,
        id: ID,
        kind: TermRelationKind,
        other: ID,
        reason: Option<String>,
    ) -> Result<TermPayload> {
        relate(ctx, (id, other), kind, EndMode::Add, reason).await
    }

    /// Ends a relation between two terms, and its inverse.
    async fn term_unrelate(
        &self,
        ctx: &Context<'_>,
        id: ID,
        kind: TermRelationKind,
        other: ID,
        reason: Option<String>,
    ) -> Result<TermPayload> {
        relate(ctx, (id, other), kind, EndMode::Remove, reason).await
    }

    /// Assigns terms to entities, or to all hits of a search. The terms' tags reach them, and spread on.
    async fn entities_terms_assign(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        terms: Vec<EntityReference>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }.link(ctx, "meanings", EndMode::Add, terms).await
    }

    /// Takes terms off entities, with the tags that came only from them.
    async fn entities_terms_unassign(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        terms: Vec<EntityReference>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }.link(ctx, "meanings", EndMode::Remove, terms).await
    }
}
