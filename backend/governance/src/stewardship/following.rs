//! What a user follows, and the notices that they have.
//!
//! Notices are made from the log when their user asks. So a write costs nothing more, and no server has a task to run.

use gazetteer_catalog::View;
use gazetteer_model::{EntityKey, Error, Fault, Guid, Position, Result, say};
use gazetteer_store::{Follower, NoticeRow};

use super::{Notice, Stewardship, notices};

const FOLLOWED: usize = 1_000;
const KEPT_NOTICES: usize = 500;

impl Stewardship {
    pub async fn followed(&self, view: &View, user: Guid) -> Result<Vec<EntityKey>> {
        let mut followed = self.store.followed(Follower(view.tenant(), user)).await?;
        followed.retain(|key| !view.hides(*key));
        Ok(followed)
    }

    pub async fn follow(&self, view: &View, user: Guid, entity: EntityKey, follows: bool) -> Result<()> {
        // What happened before is judged by what they followed then.
        self.catch_up(view, user).await?;
        let (follower, followed) = (Follower(view.tenant(), user), self.followed(view, user).await?);
        match follows {
            false => self.store.unfollow(follower, entity).await,
            true if followed.len() >= FOLLOWED && !followed.contains(&entity) => {
                Err(Fault::over_limit(say!("the number of things that you follow"), FOLLOWED + 1, FOLLOWED).into())
            }
            true => self.store.follow(follower, entity, view.snapshot().position).await,
        }
    }

    /// Returns how far they have seen. None if they never followed anything.
    async fn catch_up(&self, view: &View, user: Guid) -> Result<Option<Position>> {
        let (follower, head) = (Follower(view.tenant(), user), view.snapshot().position);
        let Some((told_to, seen_to)) = self.store.follower_marks(follower).await? else { return Ok(None) };
        if told_to < head {
            let new = notices::since(view, told_to, self.followed(view, user).await?).await?;
            let row = |notice: &Notice| NoticeRow {
                position: notice.position,
                subject: notice.subject,
                details: serde_json::to_string(notice).expect("it has only text keys"),
            };
            let rows = Vec::from_iter(new.iter().rev().take(KEPT_NOTICES).map(row));
            self.store.tell(follower, &rows, head, KEPT_NOTICES as i64).await?;
        }
        Ok(Some(seen_to))
    }

    /// Latest first, each with whether they have seen it.
    pub async fn notices(&self, view: &View, user: Guid) -> Result<Vec<(Notice, bool)>> {
        let Some(seen_to) = self.catch_up(view, user).await? else { return Ok(Vec::new()) };
        let read = |row: NoticeRow| {
            let notice =
                serde_json::from_str(&row.details).map_err(|cause| Error::failed("reading a notice", cause))?;
            Ok((notice, row.position <= seen_to))
        };
        let rows = self.store.notices(Follower(view.tenant(), user)).await?;
        let mut all: Vec<(Notice, bool)> = rows.into_iter().map(read).collect::<Result<_>>()?;
        all.retain(|(notice, _)| {
            [notice.subject, notice.followed].iter().all(|key| view.snapshot().type_of(*key).is_some())
        });
        if view.snapshot().graph.is_veiled() {
            leave_out_hidden(view, &mut all).await?;
        }
        Ok(all)
    }

    /// Returns the number that were new.
    pub async fn mark_seen(&self, view: &View, user: Guid) -> Result<usize> {
        let unseen = self.notices(view, user).await?.iter().filter(|(_, is_seen)| !is_seen).count();
        self.store.mark_notices_seen(Follower(view.tenant(), user)).await.map(|()| unseen)
    }
}

/// A column may have been hidden since its notice was made.
async fn leave_out_hidden(view: &View, notices: &mut [(Notice, bool)]) -> Result<()> {
    let named =
        Vec::from_iter(notices.iter().flat_map(|(notice, _)| &notice.changes).filter_map(|change| change.entity));
    let shown = std::collections::HashSet::<Guid>::from_iter(
        view.find_all(&named).await?.iter().flatten().map(|column| column.guid),
    );
    for (notice, _) in notices {
        let hidden = notice.changes.extract_if(.., |change| !change.entity.is_some_and(|guid| shown.contains(&guid)));
        notice.change_count -= hidden.count() as u64;
    }
    Ok(())
}
