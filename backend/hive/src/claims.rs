//! A directory cannot change in a commit. So a call that moves or removes one first claims it, on all replicas, and other
//! calls that would touch it start again until the claim ends.

use std::collections::HashSet;

use gazetteer_model::{Result, now};
use gazetteer_store::hive::HiveRows;

use crate::edit::{Version, outdated};
use crate::{Engine, from_json, to_json};

/// Whether any of `paths` is one of `others`, or lies in one.
fn lies_in_any(paths: &[String], others: &[String]) -> bool {
    let others = HashSet::<&str>::from_iter(others.iter().map(String::as_str));
    paths.iter().any(|path| {
        others.contains(path.as_str()) || path.match_indices('/').any(|(end, _)| others.contains(&path[..end]))
    })
}

impl Engine {
    async fn check_unclaimed(&self, rows: &HiveRows<'_>, paths: &[String]) -> Result<()> {
        for claim in rows.claims(self.lapsed_before()).await? {
            let claimed: Vec<String> = from_json(&claim)?;
            if lies_in_any(paths, &claimed) || lies_in_any(&claimed, paths) {
                return Err(outdated());
            }
        }
        Ok(())
    }

    async fn keep_claiming(&self, id: i64, paths: &str) -> Result<()> {
        let change = self.begin(&[]).await?;
        change.rows().put_claim(id, now(), paths).await?;
        change.commit().await
    }

    /// `work` begins only if `unchanged` still is.
    async fn claiming<T>(
        &self,
        locations: &[String],
        unchanged: Version,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let paths = self.directories().paths_of(locations);
        if paths.is_empty() {
            return work.await;
        }
        let change = self.begin(&[unchanged]).await?;
        let (id, listed) = (change.rows().take_lease_ids(1).await?, to_json(&paths));
        self.check_unclaimed(&change.rows(), &paths).await?;
        change.rows().put_claim(id, now(), &listed).await?;
        change.commit().await?;

        let renewing = async {
            loop {
                tokio::time::sleep(self.metastore.lease / 3).await;
                if let Err(error) = self.keep_claiming(id, &listed).await {
                    tracing::warn!(%error, "a claim on a directory was not renewed");
                }
            }
        };
        let outcome = tokio::select! {
            outcome = work => outcome,
            never = renewing => never,
        };
        let ending = async {
            let change = self.begin(&[]).await?;
            change.rows().end_claim(id, self.lapsed_before()).await?;
            change.commit().await
        };
        if let Err(error) = ending.await {
            tracing::warn!(%error, "a directory stays claimed until the claim lapses");
        }
        outcome
    }

    pub(crate) async fn creating<T>(&self, locations: &[String], commit: impl Future<Output = Result<T>>) -> Result<T> {
        let paths = self.directories().paths_of(locations);
        if !paths.is_empty() {
            self.check_unclaimed(&self.rows(), &paths).await?;
        }
        self.directories().create_for(paths, Box::pin(commit)).await
    }

    pub(crate) async fn moving<T>(
        &self,
        ends: [String; 2],
        unchanged: Version,
        commit: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        self.claiming(&ends, unchanged, Box::pin(self.directories().move_for(&ends[0], &ends[1], Box::pin(commit))))
            .await
    }

    /// Removes the directories once `commit` stands, with so many levels of their parents where those become empty.
    pub(crate) async fn removing(
        &self,
        locations: &[String],
        parents: usize,
        unchanged: Version,
        commit: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let work = async {
            commit.await?;
            self.directories().remove(locations, parents).await;
            Ok(())
        };
        self.claiming(locations, unchanged, Box::pin(work)).await
    }
}
