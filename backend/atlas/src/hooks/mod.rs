//! Applies the messages of Atlas's hooks, in order. One that cannot be applied is set aside, and blocks nothing.

mod dead_letters;
mod follow_ups;

use gazetteer_catalog::{Receipt, Tenant, View};
use gazetteer_formats::atlas::{Hook, HookAction, HookFilters, object_id, shells};
use gazetteer_model::{
    Action, Author, Batch, Caller, Door, Error, Fault, Guid, Operation, Purpose, Result, Turn, limits, now,
};
pub use gazetteer_store::DeadLetter;
use gazetteer_store::Store;

use crate::writes::{self, Sent};
use crate::{deletion, is_passing};

/// Messages that are planned and sent to the writer together.
const AT_ONCE: usize = 512;

pub struct Hooks {
    store: Store,
    filters: HookFilters,
}

/// A whole message, or the record that could not be made one.
pub struct Letter {
    /// The same each time that it is delivered.
    pub id: Guid,
    pub place: String,
    pub text: Vec<u8>,
    pub fault: Option<Fault>,
    /// Where its stream stands once it is applied.
    pub mark: String,
}

/// A stream whose letters are applied exactly once, and where it stands.
pub struct Stream {
    pub name: String,
    pub mark: String,
}

impl Stream {
    fn turn(&self, after: Option<&Letter>, letter: &Letter) -> Turn {
        let from = after.map_or(&self.mark, |earlier| &earlier.mark).clone();
        Turn { stream: self.name.clone(), from, to: letter.mark.clone() }
    }
}

impl Hooks {
    pub fn new(store: Store, filters: HookFilters) -> Self {
        Self { store, filters }
    }

    /// Empty for a stream that has not begun.
    pub async fn stream(&self, tenant: &Tenant, name: String) -> Result<Stream> {
        Ok(Stream { mark: self.store.stream(tenant.id(), &name).await?.map(|row| row.mark).unwrap_or_default(), name })
    }

    /// On return each is durable, as a change or as a dead letter. After an error, ask where the stream stands and
    /// send the rest again. The caller settles the tenant.
    pub async fn apply(
        &self,
        tenant: &Tenant,
        caller: &Caller,
        mut stream: Option<Stream>,
        mut letters: &[Letter],
    ) -> Result<()> {
        let caller = &caller.with_purpose(Purpose::Ingest);
        tenant.may_any(caller, &[Action::Ingest]).await?;
        let mut size = AT_ONCE;
        while let [first, ..] = letters {
            let view = tenant.view(caller).await?;
            let followed_to = self.followed_to(&view).await?;
            let outcomes = match self.plan(&view, &letters[..size.min(letters.len())]).await {
                Ok(batches) => commit(tenant, caller, stream.as_ref(), letters, batches).await,
                Err(error) => vec![Err(error)],
            };
            self.follow_up(tenant, followed_to, outcomes.iter().flatten()).await?;
            let (tried, before) = (outcomes.len(), letters.len());
            for (letter, outcome) in letters.iter().zip(outcomes) {
                match outcome {
                    Ok(_) => {}
                    Err(error) if is_passing(&error) && std::ptr::eq(letter, first) => return Err(error),
                    // It was out of turn behind a refusal, or shared the failure of its group.
                    Err(error) if is_passing(&error) || (tried > 1 && matches!(error, Error::Failed { .. })) => break,
                    Err(error) => {
                        self.set_aside(tenant.id(), letter, error).await?;
                        let turn = stream.as_ref().map(|stream| stream.turn(None, letter));
                        let nothing = writes::batch(caller.author(Door::Hook, None), Vec::new());
                        tenant.commit(caller, Batch { turn, bulk: true, ..nothing }).await?;
                    }
                }
                stream.iter_mut().for_each(|stream| stream.mark.clone_from(&letter.mark));
                letters = &letters[1..];
            }
            // All that follows a refusal is planned again, so many refusals call for short runs.
            size = (2 * (before - letters.len())).clamp(1, AT_ONCE);
        }
        Ok(())
    }

    /// The batches of the first letters: at least one, and up to one that must see what the others did.
    async fn plan(&self, view: &View, letters: &[Letter]) -> Result<Vec<Batch>> {
        let mut batches = Vec::new();
        for letter in letters {
            match self.batch(view, letter, batches.is_empty()).await {
                Ok(Some(batch)) => batches.push(batch),
                Err(error) if batches.is_empty() => return Err(error),
                _ => break,
            }
        }
        Ok(batches)
    }

    /// None if it needs a fresh view, and this is not.
    async fn batch(&self, view: &View, letter: &Letter, is_fresh: bool) -> Result<Option<Batch>> {
        let Hook { user, sent_at, action } = letter.fault.clone().map_or_else(|| Hook::read(&letter.text), Err)?;
        let actor =
            user.filter(|user| !user.trim().is_empty()).map(|user| user.chars().take(limits::NAME_LENGTH).collect());
        // A message may name anyone, so the history also says who sent it.
        let (sender, actor): (_, String) = (view.caller(), actor.unwrap_or_else(|| view.caller().name.clone()));
        let reason = (!sender.is_server && actor != sender.name).then(|| format!("sent by {}", sender.name));
        let author = Author { actor, door: Door::Hook, reason };
        let (entities, partial) = match self.filters.apply(action, sent_at.unwrap_or_else(now)) {
            HookAction::Upsert(entities) => (entities, None),
            HookAction::Update(id, entities) => (entities, Some(object_id(&id)?)),
            HookAction::Delete(_) if !is_fresh => return Ok(None),
            HookAction::Delete(ids) => {
                // Hooks send the placeholder of an earlier message beside the name.
                let by_name = ids
                    .iter()
                    .map(|id| gazetteer_formats::atlas::unique_reference(id).map_or_else(|| object_id(id), Ok));
                let found = view.find_each(&by_name.collect::<Result<Vec<_>, _>>()?).await?;
                let found = found
                    .into_iter()
                    .filter_map(Result::transpose)
                    .map(|found| Ok(found?.key))
                    .collect::<Result<_>>()?;
                return Ok(Some(writes::batch(author, vec![deletion(view.snapshot(), found)])));
            }
        };
        let sent = Sent { entities, partial, is_of_a_hook: true };
        if !is_fresh && sent.needs_a_fresh_view(&view.snapshot().types) {
            return Ok(None);
        }
        let mut all = sent.writes(view).await?;
        all.extend(shells(&all));
        Ok(Some(writes::batch(author, vec![Operation::Put(all)])))
    }
}

async fn commit(
    tenant: &Tenant,
    caller: &Caller,
    stream: Option<&Stream>,
    letters: &[Letter],
    batches: Vec<Batch>,
) -> Vec<Result<Receipt>> {
    let in_turn = |(place, batch): (usize, Batch)| {
        let turn = stream.map(|stream| stream.turn(letters[..place].last(), &letters[place]));
        Batch { turn, bulk: true, ..batch }
    };
    tenant.commit_each(caller, batches.into_iter().enumerate().map(in_turn).collect()).await
}
