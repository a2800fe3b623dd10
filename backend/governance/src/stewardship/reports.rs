//! The tables, topics and files that have expired, gone stale, or lack something.

use std::collections::HashMap;

use gazetteer_catalog::{SearchView, View};
use gazetteer_graph::Assignment;
use gazetteer_graph::lineage::{Direction, adjacent};
use gazetteer_model::types::Role;
use gazetteer_model::{Aspect, DAY, EntityKey, Result, now};
use gazetteer_search::Filter;
use roaring::RoaringBitmap;

use super::{Retention, Stewardship, live_with_role};
use crate::keys;

/// Rows in memory at once.
const PAGE: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReportKind {
    Expired,
    Stale,
    NoOwner,
    NoDescription,
    NoReader,
}

impl Stewardship {
    pub async fn report(
        &self,
        index: &SearchView,
        kind: ReportKind,
        within: Option<EntityKey>,
        days: usize,
    ) -> Result<RoaringBitmap> {
        let (view, since) = (&index.view, now() - days as i64 * DAY);
        let snapshot = view.snapshot().clone();
        let assets = index.find(move |finder| {
            let all = live_with_role(&snapshot, Role::holds_data, within);
            let without = |has: &dyn Fn(EntityKey) -> bool| all.iter().filter(|key| !has(EntityKey(*key))).collect();
            let feeds = |key| adjacent(&snapshot, key, Direction::Downstream, false).next().is_some();
            Ok(match kind {
                ReportKind::Stale => all,
                ReportKind::Expired => without(&|key| Retention::holders(&snapshot, key).is_empty()),
                ReportKind::NoOwner => without(&|key| Assignment::Owners.giver(&snapshot, key).is_some()),
                ReportKind::NoReader => without(&|key| feeds(key) || snapshot.all_columns(key).into_iter().any(feeds)),
                ReportKind::NoDescription => {
                    finder.find(&finder.condition_of(&Filter { described: Some(false), ..Filter::default() })?, &all)?
                }
            })
        });
        let assets = assets.await?;
        match kind {
            ReportKind::NoOwner | ReportKind::NoDescription => Ok(assets),
            ReportKind::Expired => self.expired(view, &keys(assets.clone())).await,
            ReportKind::Stale => {
                let usage = self.activity.usage(view.tenant(), &keys(assets.clone())).await?.into_iter();
                Ok(usage
                    .filter(|(_, usage)| usage.unwritten_since().is_some_and(|time| time < since))
                    .map(|(key, _)| key.0)
                    .collect())
            }
            ReportKind::NoReader => {
                let usage = self.activity.usage(view.tenant(), &keys(assets.clone())).await?.into_iter();
                let read = usage.filter(|(_, usage)| usage.read_at >= Some(since)).map(|(key, _)| key);
                let visited = self.activity.visited(view.tenant(), days).await?;
                Ok(assets - RoaringBitmap::from_iter(read.chain(visited).map(|key| key.0)))
            }
        }
    }

    async fn expired(&self, view: &View, assets: &[EntityKey]) -> Result<RoaringBitmap> {
        let (snapshot, time, mut expired) = (view.snapshot(), now(), RoaringBitmap::new());
        let aspects =
            view.aspects(&keys(snapshot.graph.with_aspect().get(&Aspect::RETENTION.to_owned()).clone())).await?;
        let stated = aspects.iter().filter(|aspect| aspect.name == Aspect::RETENTION);
        let policies: HashMap<_, _> =
            stated.filter_map(|aspect| Some((aspect.entity, Retention::read(&aspect.values)?))).collect();
        for page in assets.chunks(PAGE) {
            let usage = self.activity.usage(view.tenant(), page).await?;
            for entity in view.entities(page).await? {
                let policy =
                    Retention::holders(snapshot, entity.key).into_iter().find_map(|holder| policies.get(&holder));
                let end = policy.and_then(|policy| policy.end_for(snapshot, &entity, usage.get(&entity.key)));
                expired.extend(end.is_some_and(|end| end <= time).then_some(entity.key.0));
            }
        }
        Ok(expired)
    }
}
