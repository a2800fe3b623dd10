//! One request: who sends it, its parameters, and the catalog as it sees it.

use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use gazetteer_accounts::User;
use gazetteer_atlas::{is_shown, writes};
use gazetteer_catalog::{Receipt, SearchView, Tenant, View};
use gazetteer_formats::atlas::{guid, parse};
use gazetteer_formats::json_size::check_values;
use gazetteer_model::types::Category;
use gazetteer_model::{self as model, Author, Caller, Door, Entity, EntityRef, EntityWrite, Operation, excerpt};
use serde::Deserialize;

use crate::reply::{Refusal, Result, ensure};
use crate::{Services, Shared};

/// The two ways in which a route names an entity.
pub(crate) const NAMINGS: [&str; 2] = ["/guid/{guid}", "/uniqueAttribute/type/{type}"];

pub(crate) struct Ask {
    pub shared: Arc<Shared>,
    pub user: User,
    pub tenant: Arc<Tenant>,
    /// As it was when the request came.
    pub view: View,
    path: Vec<(String, String)>,
    query: Vec<(String, String)>,
}

pub(crate) fn body<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    check_values(bytes)?;
    Ok(parse(bytes)?)
}

impl Ask {
    pub async fn new(parts: &mut Parts, shared: &Arc<Shared>, user: User, caller: &Caller) -> Result<Self> {
        let tenant = shared.services.catalog.tenant(caller.tenant).await?;
        let path = RawPathParams::from_request_parts(parts, shared)
            .await
            .map_err(|cause| Refusal::new("400-00-01A", cause.body_text()))?;
        Ok(Self {
            shared: shared.clone(),
            view: tenant.view(caller).await?,
            user,
            tenant,
            path: path.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            query: url::form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()).into_owned().collect(),
        })
    }

    pub fn services(&self) -> &Services {
        &self.shared.services
    }

    /// Empty if the route has no such part.
    pub fn part(&self, name: &str) -> &str {
        self.path.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.query.iter().filter(move |(own, value)| own == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    pub fn text<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.all(name).next()
    }

    /// Python's clients write `True`.
    pub fn flag(&self, name: &str) -> bool {
        self.text(name).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parsed = |text: &str| {
            text.parse().map_err(|_| {
                Refusal::new("400-00-01A", format!("{name} is \"{}\"; give a whole number", excerpt(text)))
            })
        };
        self.text(name).map(parsed).transpose()
    }

    pub async fn index(&self) -> Result<SearchView> {
        Ok(self.tenant.search_view(self.view.caller()).await?)
    }

    /// None for what Atlas's clients do not know of.
    pub async fn find(&self, reference: &EntityRef) -> Result<Option<Arc<Entity>>> {
        Ok(self.find_each(std::slice::from_ref(reference)).await?.remove(0))
    }

    pub async fn find_each(&self, references: &[EntityRef]) -> Result<Vec<Option<Arc<Entity>>>> {
        let found = self.view.find_each(references).await?.into_iter();
        found.map(|one| Ok(one?.filter(|entity| is_shown(self.view.snapshot(), entity.key)))).collect()
    }

    pub async fn require(&self, reference: &EntityRef) -> Result<Arc<Entity>> {
        let code = if let EntityRef::Id(_) = reference { "404-00-005" } else { "404-00-009" };
        self.find(reference).await?.ok_or_else(|| Refusal::new(code, reference.not_found().message))
    }

    /// The entities of the route's type that the parameters name, as `attr:name=` or `attr_7:name=`.
    pub fn named(&self) -> Result<Vec<EntityRef>> {
        let of_type = self.view.snapshot().types.require(self.part("type"), Category::Entity)?;
        let (mut references, mut groups) = (Vec::new(), Vec::new());
        for (key, value) in &self.query {
            let Some((group, attribute)) = key.split_once(':').filter(|(group, _)| group.starts_with("attr")) else {
                continue;
            };
            ensure(of_type.unique.iter().any(|unique| unique == attribute), "400-00-013", || {
                format!(
                    "{} is not a unique attribute of {}; name one that is, such as qualifiedName",
                    excerpt(attribute),
                    of_type.name()
                )
            })?;
            if !groups.contains(&group) {
                groups.push(group);
                references.push(EntityRef::Unique {
                    type_name: Some(of_type.name().into()),
                    attribute: attribute.into(),
                    value: value.as_str().into(),
                });
            }
        }
        ensure(!references.is_empty(), "400-00-013", || {
            "name the entity, as in ?attr:qualifiedName=sales@primary".into()
        })?;
        Ok(references)
    }

    /// What the route names: by its GUID, or by a type and a unique attribute.
    pub fn reference(&self) -> Result<EntityRef> {
        if self.part("type").is_empty() {
            Ok(EntityRef::Id(guid(self.part("guid"))))
        } else {
            Ok(self.named()?.swap_remove(0))
        }
    }

    pub async fn subject(&self) -> Result<Arc<Entity>> {
        self.require(&self.reference()?).await
    }

    pub fn author(&self) -> Author {
        self.view.caller().author(Door::Atlas, None)
    }

    /// Also returns the catalog just as the batch left it.
    pub async fn commit(&self, operations: Vec<Operation>) -> model::Result<(Receipt, View)> {
        let receipt = self.tenant.commit(self.view.caller(), writes::batch(self.author(), operations)).await?;
        let view = self.tenant.view_after(self.view.caller(), &receipt).await?;
        Ok((receipt, view))
    }

    pub async fn put(&self, write: EntityWrite) -> model::Result<View> {
        Ok(self.commit(vec![Operation::Put(vec![write])]).await?.1)
    }
}

/// A write to an entity whether it is live or not, as Atlas allows for tags and labels.
pub(crate) fn write_to(entity: &Entity) -> EntityWrite {
    EntityWrite {
        status: entity.deleted_at.map(|_| entity.status()),
        ..EntityWrite::existing(EntityRef::Key(entity.key))
    }
}

/// People's work outweighs a client's, and the client must not take silence for success.
pub(crate) fn kept_by_people(what: &str) -> Refusal {
    Refusal::new(
        "409-00-000",
        format!("{what} was also stated in the web app or by another source, and stays; remove it there"),
    )
}
