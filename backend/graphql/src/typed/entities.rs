//! Entity types in the typed schema: for each an object, and an interface that its subtypes share.

use std::sync::Arc;

use async_graphql::Value;
use async_graphql::dynamic::{self, Field, FieldFuture, FieldValue, Interface, Object, ResolverContext, TypeRef};
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_model::types::{Category, End, Type, TypeSystem};
use gazetteer_model::value::rfc3339;
use gazetteer_model::{EntityKey, EntityRef, ErrorCode, Fault, Status, say};

use super::values::{self, DATE};
use super::{Reading, Signature, described, names};
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::scope::Entity;

const ANY_ENTITY: &str = "_Entity";
const ASPECTS: &str = "_Aspects";

type Read = fn(&Entity) -> Value;

/// What every entity has, whatever its type.
const COMMON: [(&str, &str, &str, Read); 7] = [
    ("_id", TypeRef::ID, "A GUID that never changes.", |entity| entity.row.guid.to_string().into()),
    ("_type", TypeRef::STRING, "The real name of its type.", |entity| entity.of_type().name().into()),
    ("_name", TypeRef::STRING, "What pages call it.", |entity| entity.row.name(entity.of_type()).into()),
    ("_deleted", TypeRef::BOOLEAN, "Whether it is deleted.", |entity| (entity.row.status() == Status::Deleted).into()),
    ("_version", TypeRef::INT, "Counts its changes, from 1.", |entity| entity.row.version.into()),
    ("_createdAt", DATE, "When it was made.", |entity| rfc3339(entity.row.stamps.created_at).into()),
    ("_updatedAt", DATE, "When it last changed.", |entity| rfc3339(entity.row.stamps.updated_at).into()),
];

/// The interface that a list of such entities gives. A type has one even without subtypes, so that gaining the first
/// changes no query.
pub(super) fn listed_as(found: Option<&Type>) -> String {
    found.map_or(ANY_ENTITY.to_owned(), |found| names::interface(found.name()))
}

pub(super) async fn read(ctx: &ResolverContext<'_>, keys: &[EntityKey]) -> Result<Vec<FieldValue<'static>>> {
    let wrap = |entity: Entity| {
        let object = names::of_type(entity.of_type().name());
        FieldValue::owned_any(entity).with_type(object)
    };
    Ok(ctx.data_unchecked::<Reading>().scope.entities(ctx, keys).await?.into_iter().map(wrap).collect())
}

/// The `first` and `after` of a list.
pub(super) struct Paging {
    first: Option<usize>,
    pub after: Option<EntityKey>,
}

impl Paging {
    pub async fn of(ctx: &ResolverContext<'_>) -> Result<Self> {
        let first = ctx
            .args
            .get("first")
            .and_then(|first| first.i64().ok())
            .map(|first| i32::try_from(first).unwrap_or(i32::MAX));
        let first = first.map(|first| limits::bounded("first", first, 0, limits::TYPED_LIST)).transpose()?;
        let Some(after) = ctx.args.get("after").filter(|after| !after.is_null()) else {
            return Ok(Self { first, after: None });
        };
        let id = guid(&after.string().unwrap_or_default().into())?;
        Ok(Self {
            first,
            after: Some(ctx.data_unchecked::<Reading>().scope.require(&EntityRef::Id(id)).await?.row.key),
        })
    }

    /// How many to look for.
    pub fn count(&self) -> usize {
        self.first.unwrap_or(limits::TYPED_LIST + 1)
    }

    /// A plain list cannot say that it was cut, so it never is unless that was asked for.
    pub fn page(&self, keys: impl IntoIterator<Item = EntityKey>) -> Result<Vec<EntityKey>, Fault> {
        let keys = Vec::from_iter(keys.into_iter().take(self.count()));
        let message =
            || say!("the list has more than {} entities; page through it with first and after", limits::TYPED_LIST);
        if keys.len() > limits::TYPED_LIST { Err(Fault::new(ErrorCode::LimitExceeded, message())) } else { Ok(keys) }
    }
}

/// The nearest type that all entities at the end are of.
pub(super) fn far_type<'a>(types: &'a TypeSystem, end: &End) -> Option<&'a Type> {
    let far = Vec::from_iter(end.ways.iter().map(|way| &types[types.near_end(way.back()).entity_type]));
    far.first()?.lineage.iter().find(|id| far.iter().all(|one| one.is_a(**id))).map(|id| &types[*id])
}

/// An attribute hides a link of the same name.
pub(super) fn ends(found: &Type) -> impl Iterator<Item = &End> {
    found.ends.values().filter(|end| !found.attributes.contains_key(&end.name))
}

fn parent<'a>(ctx: &ResolverContext<'a>) -> async_graphql::Result<&'a Entity> {
    ctx.parent_value.try_downcast_ref()
}

fn link(types: &TypeSystem, end: &End) -> (Signature, Field) {
    let (listed, is_many, name) = (listed_as(far_type(types, end)), types.is_many(end), names::of_field(&end.name));
    let result = if is_many { TypeRef::named_nn_list_nn(listed) } else { TypeRef::named(listed) };
    let signature = Signature { is_paged: is_many, ..Signature::new(&name, result, described(&end.name, &name, None)) };
    let ways = Arc::new(end.ways.clone());
    let field = signature.answered_by(move |ctx| {
        let ways = ways.clone();
        FieldFuture::new(async move {
            let (entity, paging) = (parent(&ctx)?, Paging::of(&ctx).await?);
            let page = async {
                let mut edges = entity.snapshot().shown_edges(entity.row.key, &ways, false);
                ctx.ctx.spend(edges.len() / limits::EDGES_PER_COST)?;
                if let Some(after) = paging.after {
                    let gone = || {
                        Fault::new(
                            ErrorCode::InvalidValue,
                            say!("after is not in this list; start again from its first page"),
                        )
                    };
                    edges.drain(..=edges.iter().position(|edge| edge.other == after).ok_or_else(gone)?);
                }
                read(&ctx, &paging.page(edges.iter().map(|edge| edge.other))?).await
            };
            let found = page.await?;
            Ok(if is_many { Some(FieldValue::list(found)) } else { found.into_iter().next() })
        })
    });
    (signature, field)
}

fn common() -> Vec<(Signature, Field)> {
    let plain = COMMON.map(|(name, result, description, read)| {
        let signature = Signature::new(name, TypeRef::named_nn(result), description);
        let field = signature.answered_by(move |ctx| FieldFuture::from_value(parent(&ctx).ok().map(read)));
        (signature, field)
    });
    let texts = || TypeRef::named_nn_list_nn(TypeRef::STRING);
    let description =
        Signature::new("_description", TypeRef::named(TypeRef::STRING), "People's text, or else its source's.");
    let tags = Signature::new("_tags", texts(), "The classifications that it holds, directly or by propagation.");
    let terms = Signature::new("_terms", texts(), "The qualified names of its glossary terms.");
    let aspects = Signature::new("_aspects", TypeRef::named_nn(ASPECTS), "Its business metadata.");
    let fields = [
        description.answered_by(|ctx| {
            FieldFuture::new(async move {
                let entity = parent(&ctx)?;
                Ok(ctx.ctx.priced(entity.row.description(entity.of_type()))?.map(Value::from))
            })
        }),
        tags.answered_by(|ctx| {
            FieldFuture::from_value(
                parent(&ctx).ok().map(|entity| Value::from_iter(entity.snapshot().tag_names(entity.row.key))),
            )
        }),
        terms.answered_by(|ctx| {
            FieldFuture::new(async move {
                let terms = parent(&ctx)?.along(&ctx, ASSIGNED_ENTITIES.back()).await?;
                Ok(Some(Value::from_iter(terms.iter().filter_map(|term| term.row.qualified_name()))))
            })
        }),
        aspects.answered_by(|ctx| {
            FieldFuture::Value(parent(&ctx).ok().map(|entity| FieldValue::owned_any(entity.clone())))
        }),
    ];
    plain.into_iter().chain([description, tags, terms, aspects].into_iter().zip(fields)).collect()
}

fn fields(types: &TypeSystem, found: &Type) -> Vec<(Signature, Field)> {
    let attributes = found.attributes.values().cloned().map(|attribute| {
        let signature = values::signature(types, &attribute);
        let field = signature.answered_by(move |ctx| {
            values::answer(&ctx, &attribute, parent(&ctx).ok().map(|entity| &entity.row.values))
        });
        (signature, field)
    });
    attributes.chain(ends(found).map(|end| link(types, end))).chain(common()).collect()
}

pub(super) fn shared(types: &TypeSystem) -> Vec<dynamic::Type> {
    let any = Interface::new(ANY_ENTITY).description("An entity of any type.");
    let any = common().iter().fold(any, |any, (signature, _)| any.field(signature.declared()));
    let declared =
        types.iter().filter(|found| found.category() == Category::BusinessMetadata && !found.attributes.is_empty());
    let aspects = declared.map(|found| {
        let (real, name) = (Arc::<str>::from(found.name()), names::of_type(found.name()));
        Signature::new(&name, TypeRef::named(&name), described(&real, &name, None)).answered_by(move |ctx| {
            let real = real.clone();
            FieldFuture::new(async move {
                let values = parent(&ctx)?.aspect_values(&ctx, &real).await?;
                Ok((!values.is_empty()).then(|| FieldValue::owned_any(values)))
            })
        })
    });
    vec![
        any.into(),
        aspects.fold(Object::new(ASPECTS).description("Business metadata, by its type."), Object::field).into(),
    ]
}

pub(super) fn of_type(types: &TypeSystem, found: &Type) -> Vec<dynamic::Type> {
    let name = names::of_type(found.name());
    let description = described(found.name(), &name, found.definition.description.as_deref());
    let (mut signatures, own): (Vec<_>, Vec<_>) = fields(types, found).into_iter().unzip();
    let families = found.lineage.iter().map(|id| &types[*id]);
    let object = families
        .fold(Object::new(&name).implement(ANY_ENTITY), |object, head| object.implement(names::interface(head.name())));
    // A subtype may give a link's name another meaning, and then only its own object has that field.
    for member in found.family.iter().filter(|id| **id != found.id) {
        let theirs = fields(types, &types[*member]);
        signatures
            .retain(|ours| theirs.iter().any(|(other, _)| (&other.name, &other.result) == (&ours.name, &ours.result)));
    }
    let interface =
        Interface::new(names::interface(found.name())).description(format!("`{name}`, or any of its subtypes."));
    vec![
        own.into_iter().fold(object.description(description), Object::field).into(),
        signatures.iter().map(Signature::declared).fold(interface, Interface::field).into(),
    ]
}
