//! Searches that users keep under a name, for themselves or for all.

use gazetteer_accounts::User;
use gazetteer_model::{Caller, ErrorCode, Fault, Guid, Result, TenantId, Values, excerpt, limits, now, say};
use serde_json::{Value, json};

use crate::{Activity, SavedSearch};

const PER_USER: usize = 500;
const DEFINITION_BYTES: usize = 128 << 10;
/// A search that one of Atlas's clients saved lies under this key, in a form that only Atlas's routes run.
const ATLAS: &str = "atlas";

/// What is left out stays.
#[derive(Default)]
pub struct SavedSearchChange {
    pub name: Option<String>,
    pub shared: Option<bool>,
    pub definition: Option<String>,
}

pub fn atlas_definition(form: Value) -> String {
    json!({ ATLAS: form }).to_string()
}

pub fn atlas_form(saved: &SavedSearch) -> Option<Value> {
    serde_json::from_str::<Values>(&saved.definition).ok()?.remove(ATLAS)
}

impl Activity {
    /// The user's own and those that others share, by name.
    pub async fn saved_searches(&self, tenant: TenantId, user: &User) -> Result<Vec<SavedSearch>> {
        let mut all = self.store.saved_searches(tenant, user.id).await?;
        all.sort_by_cached_key(|saved| (saved.name.to_lowercase(), saved.id));
        Ok(all)
    }

    pub async fn create_search(&self, tenant: TenantId, user: &User, change: SavedSearchChange) -> Result<SavedSearch> {
        let count = self.saved_searches(tenant, user).await?.iter().filter(|saved| saved.holder == user.id).count();
        if count >= PER_USER {
            return Err(Fault::over_limit(say!("the number of your saved searches"), count + 1, PER_USER).into());
        }
        let empty = SavedSearch {
            id: Guid::now_v7(),
            holder: user.id,
            holder_name: user.name.clone(),
            name: String::new(),
            shared: false,
            definition: String::new(),
            updated_at: 0,
        };
        self.put(tenant, empty, change, true).await
    }

    pub async fn update_search(
        &self,
        caller: &Caller,
        user: &User,
        id: Guid,
        change: SavedSearchChange,
    ) -> Result<SavedSearch> {
        self.put(caller.tenant, self.to_change(caller, user, id).await?, change, false).await
    }

    pub async fn delete_search(&self, caller: &Caller, user: &User, id: Guid) -> Result<()> {
        self.store.remove_saved_search(caller.tenant, self.to_change(caller, user, id).await?.id).await
    }

    async fn to_change(&self, caller: &Caller, user: &User, id: Guid) -> Result<SavedSearch> {
        match self.saved_searches(caller.tenant, user).await?.into_iter().find(|saved| saved.id == id) {
            Some(saved) if saved.holder == user.id || caller.administers().is_ok() => Ok(saved),
            Some(saved) => {
                let message = say!("it belongs to {}; save a copy under a name of your own", saved.holder_name);
                Err(Fault::new(ErrorCode::Forbidden, message).into())
            }
            None => {
                Err(Fault::new(ErrorCode::NotFound, say!("there is no saved search with id {id}")).under("id").into())
            }
        }
    }

    async fn put(
        &self,
        tenant: TenantId,
        old: SavedSearch,
        change: SavedSearchChange,
        is_new: bool,
    ) -> Result<SavedSearch> {
        let saved = SavedSearch {
            name: change.name.map_or(old.name, |name| name.trim().to_owned()),
            shared: change.shared.unwrap_or(old.shared),
            definition: change.definition.unwrap_or(old.definition),
            updated_at: now(),
            ..old
        };
        if !(1..=limits::NAME_LENGTH).contains(&saved.name.chars().count()) || saved.name.contains(char::is_control) {
            let message = say!("a name is one line of 1 to {} characters", limits::NAME_LENGTH);
            return Err(Fault::new(ErrorCode::InvalidValue, message).under("name").into());
        }
        if saved.definition.len() > DEFINITION_BYTES {
            return Err(Fault::over_limit(
                say!("the search's size in bytes"),
                saved.definition.len(),
                DEFINITION_BYTES,
            )
            .into());
        }
        if !self.store.put_saved_search(tenant, &saved, is_new).await? {
            let message = say!(
                "a search is already saved as \"{}\"; choose another name, or change that one",
                excerpt(&saved.name)
            );
            return Err(Fault::new(ErrorCode::AlreadyExists, message).under("name").into());
        }
        Ok(saved)
    }
}
