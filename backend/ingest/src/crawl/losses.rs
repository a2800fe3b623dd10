//! What earlier crawls found and this one did not: gone if a look would have shown it, and otherwise only unseen.

use std::collections::{BTreeMap, HashSet};

use gazetteer_catalog::View;
use gazetteer_model::types::Role;
use gazetteer_model::{Entity, EntityKey, ErrorCode, Fault, Origin, Result, excerpt, say};
use gazetteer_sources::Look;

use super::places::Places;
use super::stated_name;
use crate::Report;

/// A run asks before it deletes more than a fifth of the tables and more than this many, or all of several.
const FEW: usize = 5;

#[derive(Default)]
pub(super) struct Losses {
    pub gone: Vec<EntityKey>,
    lost_tables: Vec<String>,
    known_tables: usize,
    /// Why, by namespace.
    failures: BTreeMap<String, String>,
    warnings: Vec<String>,
}

/// Those that this source stated. What people and scripts put there is not ours to delete.
async fn members(view: &View, holder: EntityKey, origin: &Origin) -> Result<Vec<Entity>> {
    let keys = Vec::from_iter(view.snapshot().child_edges(holder).iter().map(|edge| edge.other));
    let mut members = view.entities(&keys).await?;
    members.retain(|member| member.provenance.is_stated_by(origin));
    members.sort_by(|a, b| a.qualified_name().cmp(&b.qualified_name()));
    Ok(members)
}

fn holds_data(view: &View, entity: &Entity) -> bool {
    view.snapshot().role_of(entity.key).is_some_and(Role::holds_data)
}

fn qualified_name(entity: &Entity) -> String {
    entity.qualified_name().unwrap_or_default().to_owned()
}

impl Losses {
    pub async fn of(view: &View, places: &Places<'_>) -> Result<Self> {
        let listing = places.listing;
        let (mut losses, origin) = (Self::default(), Origin::crawl(&listing.system));
        let holders =
            Vec::from_iter(listing.namespaces.iter().map(|namespace| places.container(namespace.name.as_deref())));
        let known = view.find_each(&Vec::from_iter(holders.iter().map(|holder| holder.reference()))).await?;
        for ((namespace, holder), known) in listing.namespaces.iter().zip(&holders).zip(known) {
            let (name, known) = (namespace.name.clone().unwrap_or_else(|| listing.system.clone()), known?);
            let mut tables = match &known {
                Some(known) => members(view, known.key, &origin).await?,
                None => Vec::new(),
            };
            tables.retain(|member| holds_data(view, member));
            losses.known_tables += tables.len();
            let listed = HashSet::<String>::from_iter(
                namespace.tables.iter().map(|table| places.table_in(holder, &table.name).qualified_name),
            );
            let only = listing.only_table.as_ref().map(|name| places.table_in(holder, name).qualified_name);
            let is_unseen = |name: String| !listed.contains(&name) && only.as_ref().is_none_or(|only| *only == name);
            let mut unseen = Vec::from_iter(tables.iter().filter(|table| is_unseen(qualified_name(table))));
            // Where the namespace has been merged into another, its tables have that one's qualified names.
            let names = HashSet::<&String>::from_iter(namespace.tables.iter().map(|table| &table.name));
            unseen.retain(|table| stated_name(table, &origin).is_none_or(|name| !names.contains(&name)));
            match &namespace.look {
                Look::Whole => unseen.into_iter().for_each(|table| losses.lose_table(table)),
                Look::Partial if unseen.is_empty() => {}
                Look::Partial => losses.warnings.push(say!(
                    "some of what {name} holds was not seen ({}), and is kept, since the user's rights may hide it",
                    unseen.len()
                )),
                Look::Denied if tables.is_empty() && listing.chosen.is_empty() => {
                    losses.warnings.push(say!("the user may not read {name}, so it was left out"))
                }
                Look::Denied => drop(
                    losses
                        .failures
                        .insert(name, say!("the user may not read it; grant that, or choose other schemas").into()),
                ),
                Look::Failed(why) => drop(losses.failures.insert(name, why.clone())),
            }
        }
        let is_listed = |name: &str| listing.namespaces.iter().any(|namespace| namespace.name.as_deref() == Some(name));
        let missing = || {
            say!("the source does not show it; check its name and the user's rights, or if it is gone delete it in the catalog").to_owned()
        };
        losses
            .failures
            .extend(listing.chosen.iter().filter(|name| !is_listed(name)).map(|name| (name.clone(), missing())));

        let mut earlier = view.entities(&Vec::from_iter(places.shared_databases())).await?;
        if let Some(outer) = view.find(&places.container(None).reference()).await? {
            earlier.extend(members(view, outer.key, &origin).await?);
        }
        for old in earlier {
            let name = stated_name(&old, &origin).unwrap_or_default();
            let is_a_namespace =
                !holds_data(view, &old) && places.container(Some(&name)).qualified_name == qualified_name(&old);
            if !is_a_namespace || is_listed(&name) || listing.only_table.is_some() {
                continue;
            }
            if listing.would_show(&name) {
                let tables = members(view, old.key, &origin).await?;
                losses.known_tables += tables.len();
                tables.iter().for_each(|table| losses.lose_table(table));
                // Deleting it would take along what others put there.
                losses.gone.extend((view.snapshot().child_edges(old.key).len() == tables.len()).then_some(old.key));
                losses.failures.remove(&name);
            } else if listing.chosen.is_empty() {
                losses.failures.insert(name, missing());
            }
        }
        Ok(losses)
    }

    fn lose_table(&mut self, table: &Entity) {
        self.gone.push(table.key);
        self.lost_tables.push(qualified_name(table));
    }

    pub fn tell(&self, report: &mut Report) {
        self.warnings.iter().for_each(|warning| report.warn(warning.clone()));
        self.failures
            .iter()
            .for_each(|(name, why)| report.reject(name, [Fault::new(ErrorCode::Unavailable, why.clone())]));
    }

    pub fn check_share(&self) -> Result<(), Fault> {
        let (lost, known) = (self.lost_tables.len(), self.known_tables);
        if (lost > FEW && lost * 5 > known) || (lost > 1 && lost == known) {
            let examples = excerpt(&self.lost_tables[..lost.min(3)].join(", "));
            let way_out =
                say!("if they are really gone, run it again and allow deletes (for gazetteer import, --allow-deletes)");
            let message = say!(
                "it would delete {lost} of the source's {known} tables, such as {examples}, so nothing was written; {way_out}"
            );
            return Err(Fault::new(ErrorCode::ConfirmationNeeded, message));
        }
        Ok(())
    }

    pub fn check_failures(&self) -> Result<()> {
        if self.failures.is_empty() {
            return Ok(());
        }
        let names = excerpt(&Vec::from_iter(self.failures.keys().map(String::as_str)).join(", "));
        let message =
            say!("it partly failed: {names} could not be listed, and nothing in it was changed; the rest was read");
        Err(Fault::new(ErrorCode::Unavailable, message).into())
    }
}
