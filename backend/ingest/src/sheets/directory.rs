//! All entities of one type, by the names that a cell may call them.

use std::collections::HashMap;

use gazetteer_catalog::View;
use gazetteer_model::{Entity, EntityKey, ErrorCode, Fault, Result, TypeId, excerpt, say};
use indexmap::IndexMap;

pub(super) struct Directory {
    /// What its entities are, for messages.
    what: &'static str,
    pub rows: IndexMap<EntityKey, Entity>,
    by_qualified_name: HashMap<String, EntityKey>,
    /// In lower case.
    by_name: HashMap<String, Vec<EntityKey>>,
}

impl Directory {
    pub async fn of_type(view: &View, type_id: TypeId, what: &'static str) -> Result<Self> {
        Self::of(view, &view.snapshot().live_instances(type_id).into_iter().map(EntityKey).collect::<Vec<_>>(), what)
            .await
    }

    pub async fn of(view: &View, keys: &[EntityKey], what: &'static str) -> Result<Self> {
        let mut rows: IndexMap<EntityKey, Entity> =
            view.entities(keys).await?.into_iter().map(|row| (row.key, row)).collect();
        rows.sort_unstable_keys();
        let by_qualified_name =
            rows.values().filter_map(|row| Some((row.qualified_name()?.to_owned(), row.key))).collect();
        let mut by_name = HashMap::<String, Vec<EntityKey>>::new();
        for row in rows.values() {
            by_name
                .entry(row.name(&view.snapshot().types[row.type_id]).trim().to_lowercase())
                .or_default()
                .push(row.key);
        }
        Ok(Self { what, rows, by_qualified_name, by_name })
    }

    pub fn name(&self, key: EntityKey) -> &str {
        self.rows.get(&key).and_then(|row| row.text("name")).unwrap_or_default().trim()
    }

    pub fn qualified_name(&self, key: EntityKey) -> &str {
        self.rows.get(&key).and_then(Entity::qualified_name).unwrap_or_default()
    }

    /// By its qualified name, or by a name that only it has; letter case counts only to tell several apart.
    pub fn find(&self, name: &str) -> Result<Option<EntityKey>, Fault> {
        if let Some(key) = self.by_qualified_name.get(name) {
            return Ok(Some(*key));
        }
        let alike = self.by_name.get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
        match (alike, &alike.iter().filter(|key| self.name(**key) == name).collect::<Vec<_>>()[..]) {
            ([], _) => Ok(None),
            ([only], _) | (_, &[only]) => Ok(Some(*only)),
            ([first, ..], _) => {
                let message = say!(
                    "more than one {} is named \"{}\"; write it in full, such as {}",
                    self.what,
                    excerpt(name),
                    excerpt(self.qualified_name(*first))
                );
                Err(Fault::new(ErrorCode::Ambiguous, message))
            }
        }
    }

    pub fn require(&self, name: &str) -> Result<EntityKey, Fault> {
        self.find(name)?.ok_or_else(|| not_found(self.what, name))
    }
}

pub(super) fn not_found(what: &str, name: &str) -> Fault {
    Fault::new(
        ErrorCode::NotFound,
        say!("there is no {what} \"{}\"; check the spelling, or create it first", excerpt(name)),
    )
}
