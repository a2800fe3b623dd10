//! The schema at `/graphql/typed`: read-only, and generated from the tenant's own types.

mod entities;
mod filters;
mod names;
mod roots;
mod values;

use std::sync::Arc;

use async_graphql::dynamic::{Field, FieldFuture, InputValue, InterfaceField, ResolverContext, Schema, TypeRef};
use gazetteer_catalog::{SearchView, off_thread};
use gazetteer_model::types::{Category, TypeSystem};
use gazetteer_model::{Error, Result};
use tokio::sync::Mutex;

use crate::limits;
use crate::scope::Scope;

/// What one request reads. Its schema was made from these types.
pub(crate) struct Reading {
    index: SearchView,
    scope: Arc<Scope>,
}

impl Reading {
    pub fn new(index: SearchView) -> Self {
        Self { scope: Scope::new(index.view.clone()), index }
    }
}

/// Catalogs with only the built-in types share one.
const KEPT: usize = 8;

/// Keeps the schemas of the types that were last asked for, the latest last.
#[derive(Default)]
pub(crate) struct Schemas(Mutex<Vec<(Arc<TypeSystem>, Schema)>>);

impl Schemas {
    pub async fn of(&self, types: &Arc<TypeSystem>) -> Result<Schema> {
        let (mut kept, given) = (self.0.lock().await, types.clone());
        let schema = match kept.iter().position(|(known, _)| Arc::ptr_eq(known, types)) {
            Some(place) => kept.remove(place).1,
            None => off_thread(move || generate(&given)).await?,
        };
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push((types.clone(), schema.clone()));
        Ok(schema)
    }
}

fn generate(types: &TypeSystem) -> Result<Schema> {
    let mut all = [roots::roots(types), values::scalars(), filters::shared(), entities::shared(types)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    for found in types.iter() {
        match found.category() {
            Category::Entity => {
                all.extend(entities::of_type(types, found));
                all.extend(filters::of_type(types, found));
            }
            Category::Enum | Category::Struct | Category::BusinessMetadata => all.extend(values::of_type(types, found)),
            Category::Classification | Category::Relationship => {}
        }
    }
    let builder = Schema::build(roots::QUERY, None, None).limit_recursive_depth(limits::NESTING);
    all.into_iter()
        .fold(builder, |builder, one| builder.register(one))
        .finish()
        .map_err(|cause| Error::failed("the typed schema", cause))
}

/// A field, apart from how it is answered, so that an interface can declare it too.
#[derive(Clone, PartialEq)]
struct Signature {
    name: String,
    result: TypeRef,
    description: String,
    /// It takes `first` and `after`.
    is_paged: bool,
}

impl Signature {
    fn new(name: impl Into<String>, result: TypeRef, description: impl Into<String>) -> Self {
        Self { name: name.into(), result, description: description.into(), is_paged: false }
    }

    fn arguments(&self) -> impl Iterator<Item = InputValue> {
        let first = InputValue::new("first", TypeRef::named(TypeRef::INT))
            .description("At most 10000. Without it, a longer list is refused.");
        let after = InputValue::new("after", TypeRef::named(TypeRef::ID))
            .description("The `_id` of the last entity of the page before.");
        [first, after].into_iter().filter(|_| self.is_paged)
    }

    fn answered_by(
        &self,
        resolve: impl for<'a> Fn(ResolverContext<'a>) -> FieldFuture<'a> + Send + Sync + 'static,
    ) -> Field {
        let field = Field::new(&self.name, self.result.clone(), resolve).description(&self.description);
        self.arguments().fold(field, Field::argument)
    }

    fn declared(&self) -> InterfaceField {
        let field = InterfaceField::new(&self.name, self.result.clone()).description(&self.description);
        self.arguments().fold(field, InterfaceField::argument)
    }
}

/// Its author's text, after its real name if that had to be escaped.
fn described(name: &str, generated: &str, description: Option<&str>) -> String {
    let real = (name != generated).then(|| format!("`{name}`"));
    Vec::from_iter(real.as_deref().into_iter().chain(description)).join(": ")
}
