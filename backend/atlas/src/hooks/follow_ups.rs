//! What follows a message is a second write, which a stop can cut off. So it has a place of its own in the log.

use gazetteer_activity::Activity;
use gazetteer_catalog::{Receipt, Tenant, View};
use gazetteer_model::{Caller, Door, EntityKey, Position, Result};
use gazetteer_store::StreamRow;

use super::Hooks;

const STREAM: &str = "hooks:followed";

impl Hooks {
    async fn stored_place(&self, view: &View) -> Result<Option<Position>> {
        Ok(self.store.stream(view.tenant(), STREAM).await?.and_then(|row| row.mark.parse().ok()).map(Position))
    }

    /// Call it before a message is committed, since the first call sets the place.
    pub(super) async fn followed_to(&self, view: &View) -> Result<Position> {
        let head = view.snapshot().position;
        match self.stored_place(view).await? {
            Some(place) => Ok(place),
            None => self.store.begin_stream(view.tenant(), STREAM, &head.to_string()).await.map(|()| head),
        }
    }

    /// Does what a stop or an outage left undone.
    pub async fn finish_follow_ups(&self, tenant: &Tenant) -> Result<()> {
        match self.stored_place(&tenant.view(&Caller::server()).await?).await? {
            Some(place) => self.follow_up(tenant, place, []).await,
            None => Ok(()),
        }
    }

    /// The receipts add what was sent again unchanged, such as a view whose tables have come since.
    pub(super) async fn follow_up(
        &self,
        tenant: &Tenant,
        after: Position,
        receipts: impl IntoIterator<Item = &Receipt>,
    ) -> Result<()> {
        let sent =
            roaring::RoaringBitmap::from_iter(receipts.into_iter().flat_map(|one| &one.written).map(|one| one.key.0));
        let view = tenant.view(&Caller::server()).await?;
        let written = Vec::from_iter((view.written_by(Door::Hook, after).await? | sent).into_iter().map(EntityKey));
        let (activity, author) = (Activity::new(self.store.clone()), view.caller().author(Door::Hook, None));
        crate::follow_up(tenant, &activity, &view, author, &written).await?;
        let done = StreamRow { mark: view.snapshot().position.to_string(), trouble: String::new() };
        match view.snapshot().position > after {
            true => self.store.move_stream(tenant.id(), STREAM, "", &done).await,
            false => Ok(()),
        }
    }
}
