//! The typed schema's queries: a list and a count for each entity type.

use async_graphql::dynamic::{self, Field, FieldFuture, FieldValue, InputValue, Object, ResolverContext, TypeRef};
use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::{self as model, EntityKey, TypeId};
use gazetteer_search::Finder;
use roaring::RoaringBitmap;
use serde_json::{Value, json};

use super::entities::{Paging, listed_as, read};
use super::{Reading, Signature, described, filters, names};
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;

pub(super) const QUERY: &str = "Query";
const COUNTS: &str = "_Counts";

pub(super) fn roots(types: &TypeSystem) -> Vec<dynamic::Type> {
    let mut query = Object::new(QUERY).description("A list for each entity type, with its subtypes, oldest first.");
    let mut counts = Object::new(COUNTS).description("A count for each entity type, with its subtypes.");
    for found in types.iter().filter(|found| found.category() == Category::Entity) {
        query = query.field(filtered(list(found), found));
        counts = counts.field(filtered(count(found), found));
    }
    let counted = Signature::new("_count", TypeRef::named_nn(COUNTS), "How many entities there are.");
    vec![
        query.field(counted.answered_by(|_| FieldFuture::Value(Some(FieldValue::owned_any(()))))).into(),
        counts.into(),
    ]
}

fn flag(name: &str) -> InputValue {
    InputValue::new(name, TypeRef::named(TypeRef::BOOLEAN))
}

fn filtered(field: Field, found: &Type) -> Field {
    field
        .argument(InputValue::new("where", TypeRef::named(names::filter(found.name()))))
        .argument(flag("includeDeleted"))
}

/// Gives the entities that the field's arguments ask for, and the arguments, to `then`.
async fn find<T: Send + 'static>(
    ctx: &ResolverContext<'_>,
    type_id: TypeId,
    then: impl FnOnce(&Finder, RoaringBitmap, &Value) -> model::Result<T> + Send + 'static,
) -> Result<T> {
    ctx.ctx.spend(limits::SCAN_COST)?;
    let given = json!(ctx.args.as_index_map());
    let work = move |finder: &Finder| {
        let of_type = &finder.snapshot.types[type_id];
        let all = finder.snapshot.instances(of_type) & finder.everything(given["includeDeleted"] == true);
        then(finder, finder.find(&filters::condition(finder, Some(of_type), &given["where"])?, &all)?, &given)
    };
    Ok(ctx.data_unchecked::<Reading>().index.find(work).await?)
}

fn count(found: &Type) -> Field {
    let (type_id, name) = (found.id, names::of_type(found.name()));
    Signature::new(&name, TypeRef::named_nn(TypeRef::INT), described(found.name(), &name, None)).answered_by(
        move |ctx| {
            FieldFuture::new(async move {
                Ok(Some(FieldValue::value(find(&ctx, type_id, |_, found, _| Ok(found.len())).await?)))
            })
        },
    )
}

fn list(found: &Type) -> Field {
    let (type_id, name, listed) = (found.id, names::of_type(found.name()), listed_as(Some(found)));
    let description = described(found.name(), &name, found.definition.description.as_deref());
    let signature =
        Signature { is_paged: true, ..Signature::new(name, TypeRef::named_nn_list_nn(listed), description) };
    let field = signature.answered_by(move |ctx| {
        FieldFuture::new(async move {
            let paging = Paging::of(&ctx).await?;
            let keys =
                find(&ctx, type_id, move |finder, found, given| page(finder, type_id, &found, given, &paging)).await?;
            Ok(Some(FieldValue::list(read(&ctx, &keys).await?)))
        })
    });
    field.argument(InputValue::new("orderBy", TypeRef::named(names::order(found.name())))).argument(flag("descending"))
}

fn page(
    finder: &Finder,
    type_id: TypeId,
    found: &RoaringBitmap,
    given: &Value,
    paging: &Paging,
) -> model::Result<Vec<EntityKey>> {
    let (types, descending) = (&finder.snapshot.types, given["descending"] == true);
    let Some(order) =
        filters::order(types, &types[type_id], given["orderBy"].as_str().unwrap_or_default(), descending)?
    else {
        let is_later =
            |key: &EntityKey| paging.after.is_none_or(|after| if descending { *key < after } else { *key > after });
        let keys = found.iter().map(EntityKey);
        return Ok(if descending {
            paging.page(keys.rev().filter(is_later))
        } else {
            paging.page(keys.filter(is_later))
        }?);
    };
    let after = paging.after.map(|after| finder.place_in(&order, after)).transpose()?;
    Ok(paging
        .page(finder.in_order(&order, found, after.as_ref(), paging.count())?.into_iter().map(|hit| hit.entity))?)
}
