//! The model describes itself, and can be changed while the server runs.

mod definition;
mod enums;
mod parts;

use async_graphql::{Context, Object};
use gazetteer_model::{self as model, DefineMode, Operation};

pub(crate) use self::definition::TypeDefinition;
pub(crate) use self::enums::{EntityRole, Propagation, TypeCategory};
use self::parts::TypeInput;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::paging::{Window, connection};

connection! {
    /// A page of types.
    TypeConnection, TypeEdge, TypeDefinition
}

#[derive(Default)]
pub(crate) struct TypeQuery;

#[Object]
impl TypeQuery {
    /// The type of that name.
    #[graphql(name = "type")]
    async fn type_named(&self, ctx: &Context<'_>, name: String) -> Result<Option<TypeDefinition>> {
        let snapshot = ctx.request().scope().await?.snapshot();
        Ok(snapshot.types.by_name(&name).map(|found| TypeDefinition::new(snapshot, found.id)))
    }

    /// Built-in types and your own, by name.
    async fn types(
        &self,
        ctx: &Context<'_>,
        category: Option<TypeCategory>,
        #[graphql(desc = "1000 unless given, which is also the most.")] first: Option<i32>,
        after: Option<String>,
    ) -> Result<TypeConnection> {
        let snapshot = ctx.request().scope().await?.snapshot();
        let wanted = snapshot.types.iter().filter(|found| category.is_none_or(|only| found.category() == only.into()));
        let all: Vec<_> =
            wanted.map(|found| (found.name().to_owned(), TypeDefinition::new(snapshot, found.id))).collect();
        Ok(TypeConnection::new(all.len(), Window::new(first.or(Some(limits::PAGE as i32)), after)?.page(all)))
    }
}

payload! {
    /// The answer to defining types.
    TypesPayload {
        /// The types as they now are, in the order given.
        types: Vec<TypeDefinition>
    }
}

payload! {
    /// The answer to deleting types.
    TypesDeletePayload {
        /// The names that are now free.
        deleted_names: Vec<String>
    }
}

async fn define(ctx: &Context<'_>, types: Vec<TypeInput>, mode: DefineMode) -> model::Result<Vec<TypeDefinition>> {
    let definitions: Vec<model::types::TypeDefinition> = types.into_iter().map(Into::into).collect();
    let names: Vec<String> = definitions.iter().map(|definition| definition.name.clone()).collect();
    let request = ctx.request();
    let batch = request.batch(vec![Operation::DefineTypes(definitions, mode)], None, None)?;
    let snapshot = request.commit(batch).await.map_err(|error| error.under("types"))?.0.snapshot;
    let defined = names.iter().filter_map(|name| snapshot.types.by_name(name));
    Ok(defined.map(|found| TypeDefinition::new(&snapshot, found.id)).collect())
}

#[derive(Default)]
pub(crate) struct TypeMutation;

#[Object]
impl TypeMutation {
    /// Defines new types, which may refer to each other in any order. All faults are reported at once. For those who
    /// may manage types.
    async fn types_create(&self, ctx: &Context<'_>, types: Vec<TypeInput>) -> Result<TypesPayload> {
        TypesPayload::of(define(ctx, types, DefineMode::Create).await)
    }

    /// Replaces whole definitions. A change that could leave a stored thing invalid is refused. For those who may
    /// manage types.
    async fn types_update(&self, ctx: &Context<'_>, types: Vec<TypeInput>) -> Result<TypesPayload> {
        TypesPayload::of(define(ctx, types, DefineMode::Update).await)
    }

    /// Creates the types that are missing, and adds missing attributes and elements to the others. It changes nothing
    /// else, so it is safe to repeat. For those who may manage types.
    async fn types_extend(&self, ctx: &Context<'_>, types: Vec<TypeInput>) -> Result<TypesPayload> {
        TypesPayload::of(define(ctx, types, DefineMode::Extend).await)
    }

    /// Deletes types that nothing uses. Deleted entities count as a use until they are purged. For those who may
    /// manage types.
    async fn types_delete(&self, ctx: &Context<'_>, names: Vec<String>) -> Result<TypesDeletePayload> {
        let request = ctx.request();
        let batch = request.batch(vec![Operation::DeleteTypes(names.clone())], None, None)?;
        TypesDeletePayload::of(request.commit(batch).await.map(|_| names).map_err(|error| error.under("names")))
    }
}
