//! Workspaces, and what they map onto.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use gazetteer_accounts::{self as accounts, Mapping};
use gazetteer_model::{self as model, EntityRef, ErrorCode, Fault, Reach, check_listed, excerpt, say};

use super::NamedDeletePayload;
use super::catalogs::CatalogNames;
use crate::arguments::{convert_each, guid};
use crate::context::RequestContext;
use crate::errors::{Result, payload};

/// A catalog, or a part of it, that a workspace's members may enter. With neither containers nor sources, all of it.
#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "WorkspaceMappingInput")]
pub(crate) struct WorkspaceMapping {
    /// The catalog's name.
    catalog: String,
    /// The ids of databases, schemas or systems in that catalog.
    #[graphql(default)]
    containers: Vec<ID>,
    /// The names of that catalog's sources which the workspace owns. All that they crawl is in it.
    #[graphql(default)]
    sources: Vec<String>,
}

/// A product or a department. Its members may enter the catalogs that it maps onto, though those are closed.
#[derive(SimpleObject)]
pub(crate) struct Workspace {
    /// It never changes.
    name: String,
    /// What it is for.
    description: String,
    /// The users who are its members.
    users: Vec<String>,
    /// The groups whose users are.
    groups: Vec<String>,
    /// What it maps onto.
    mappings: Vec<WorkspaceMapping>,
}

impl Workspace {
    fn of(
        name: &str,
        accounts::Workspace { description, users, groups, mappings }: accounts::Workspace,
        names: &CatalogNames,
    ) -> Self {
        let shown = |Mapping { catalog, part }| {
            let Reach { containers, sources } = part.unwrap_or_default();
            Some(WorkspaceMapping {
                catalog: names.of(catalog)?,
                containers: containers.into_iter().map(Into::into).collect(),
                sources: sources.into_iter().collect(),
            })
        };
        Self {
            name: name.into(),
            description,
            users: users.into_iter().collect(),
            groups: groups.into_iter().collect(),
            mappings: mappings.into_iter().filter_map(shown).collect(),
        }
    }
}

impl WorkspaceMapping {
    async fn checked(self, ctx: &Context<'_>) -> model::Result<Mapping> {
        let (request, who) = (ctx.request(), ctx.request().who()?);
        let catalog =
            request.accounts().require_catalog(who, &self.catalog).await.map_err(|error| error.at("catalog"))?.id;
        if self.containers.is_empty() && self.sources.is_empty() {
            return Ok(Mapping { catalog, part: None });
        }
        check_listed("containers", self.containers.len()).and(check_listed("sources", self.sources.len()))?;
        let (_, caller) = request.accounts().find_catalog(who, Some(&self.catalog)).await?;
        let containers = convert_each(self.containers, |id| guid(&id)).map_err(|error| error.under("containers"))?;
        let found = request.services.catalog.tenant(catalog).await?.view(&caller).await?.find_all(&containers).await?;
        if let Some((id, _)) = containers.iter().zip(found).find(|(_, found)| found.is_none()) {
            return Err(EntityRef::Id(*id).not_found().under("containers").into());
        }
        let known = request.services.sources.all(catalog, &caller).await?;
        if let Some(name) = self.sources.iter().find(|name| !known.iter().any(|source| source.row.name == **name)) {
            let message = say!("that catalog has no source \"{}\"; add it there first", excerpt(name));
            return Err(Fault::new(ErrorCode::NotFound, message).under("sources").into());
        }
        Ok(Mapping {
            catalog,
            part: Some(Reach {
                containers: containers.into_iter().collect(),
                sources: self.sources.into_iter().collect(),
            }),
        })
    }
}

payload! {
    /// The answer to saving a workspace.
    WorkspacePayload {
        /// As it now is.
        workspace: Workspace
    }
}

#[derive(Default)]
pub(crate) struct WorkspaceQuery;

#[Object]
impl WorkspaceQuery {
    /// The account's workspaces, by name. For administrators.
    async fn workspaces(&self, ctx: &Context<'_>) -> Result<Vec<Workspace>> {
        let who = ctx.request().who()?;
        who.administers()?;
        let names = CatalogNames::read(ctx).await?;
        ctx.listed(
            who.directory.workspaces.iter().map(|(name, workspace)| Workspace::of(name, workspace.clone(), &names)),
        )
    }
}

#[derive(Default)]
pub(crate) struct WorkspaceMutation;

#[Object]
impl WorkspaceMutation {
    /// Adds a workspace, or replaces the one of that name, from the next request on. For administrators.
    async fn workspace_save(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(default)] description: String,
        #[graphql(default)] users: Vec<String>,
        #[graphql(default)] groups: Vec<String>,
        #[graphql(default)] mappings: Vec<WorkspaceMapping>,
    ) -> Result<WorkspacePayload> {
        let (who, names) = (ctx.request().who()?, CatalogNames::read(ctx).await?);
        let save = async {
            who.administers().and(check_listed("mappings", mappings.len()))?;
            let mut workspace = accounts::Workspace {
                description,
                users: users.into_iter().collect(),
                groups: groups.into_iter().collect(),
                mappings: Vec::new(),
            };
            for (place, mapping) in mappings.into_iter().enumerate() {
                workspace.mappings.push(
                    mapping.checked(ctx).await.map_err(|error| error.under(&place.to_string()).under("mappings"))?,
                );
            }
            ctx.request().accounts().put_workspace(who, &name, workspace).await
        };
        WorkspacePayload::of(save.await.map(|workspace| Workspace::of(&name, workspace, &names)))
    }

    /// Deletes a workspace. Its catalogs and sources stay. For administrators.
    async fn workspace_delete(&self, ctx: &Context<'_>, name: String) -> Result<NamedDeletePayload> {
        NamedDeletePayload::of(
            ctx.request().accounts().delete_workspace(ctx.request().who()?, &name).await.map(|()| name),
        )
    }
}
