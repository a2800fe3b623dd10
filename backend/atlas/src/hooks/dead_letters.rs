//! The messages that were set aside, for an administrator to read, try again or discard.

use gazetteer_catalog::Tenant;
use gazetteer_model::{Caller, Error, Fault, Guid, Millis, Result, TenantId, now};

use super::{DeadLetter, Hooks, Letter};

/// Of the faults of one message.
const REASONS: usize = 5;

impl Hooks {
    pub async fn set_aside(&self, tenant: TenantId, letter: &Letter, why: Error) -> Result<()> {
        let reasons = why.into_faults().into_iter().take(REASONS).map(|Fault { message, .. }| message);
        let (reason, message) =
            (Vec::from_iter(reasons).join("\n"), String::from_utf8_lossy(&letter.text).into_owned());
        tracing::warn!(place = letter.place, "a hook's message was set aside as a dead letter");
        let dead = DeadLetter { id: letter.id, failed_at: now(), place: letter.place.clone(), reason, message };
        self.store.put_dead_letter(tenant, &dead).await
    }

    /// Oldest first, each with only the start of its message, and the number of all.
    pub async fn dead_letters(
        &self,
        tenant: TenantId,
        caller: &Caller,
        after: (Millis, Guid),
        most: usize,
    ) -> Result<(Vec<DeadLetter>, usize)> {
        caller.administers()?;
        Ok((self.store.dead_letters(tenant, after, most).await?, self.store.dead_letter_count(tenant).await?))
    }

    pub async fn dead_letter(&self, tenant: TenantId, caller: &Caller, id: Guid) -> Result<Option<DeadLetter>> {
        caller.administers()?;
        self.store.dead_letter(tenant, id).await
    }

    /// Returns whether it was applied. If not, it stays, with its new reason.
    pub async fn retry(&self, tenant: &Tenant, caller: &Caller, id: Guid) -> Result<bool> {
        let Some(DeadLetter { place, message, .. }) = self.dead_letter(tenant.id(), caller, id).await? else {
            return Ok(false);
        };
        let letters = [Letter { id, place, text: message.into_bytes(), fault: None, mark: String::new() }];
        let view = tenant.view(caller).await?;
        let followed_to = self.followed_to(&view).await?;
        let outcome = match self.plan(&view, &letters).await {
            Ok(batches) => super::commit(tenant, caller, None, &letters, batches).await.remove(0),
            Err(error) => Err(error),
        };
        match outcome {
            Ok(receipt) => {
                let was_there = self.store.remove_dead_letter(tenant.id(), id).await?;
                self.follow_up(tenant, followed_to, [&receipt]).await.map(|()| was_there)
            }
            Err(error) if crate::is_passing(&error) => Err(error),
            Err(error) => self.set_aside(tenant.id(), &letters[0], error).await.map(|()| false),
        }
    }

    /// Returns whether it was there.
    pub async fn discard(&self, tenant: TenantId, caller: &Caller, id: Guid) -> Result<bool> {
        caller.administers()?;
        self.store.remove_dead_letter(tenant, id).await
    }
}
