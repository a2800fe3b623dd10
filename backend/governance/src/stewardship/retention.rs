//! How long data should be kept. A container passes its policy down.

use gazetteer_activity::Usage;
use gazetteer_graph::Snapshot;
use gazetteer_model::types::Role;
use gazetteer_model::{Aspect, AspectWrite, DAY, Entity, EntityKey, Millis, Values};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum RetentionStart {
    #[default]
    LastWrite,
    Creation,
}

#[derive(Serialize, Deserialize)]
pub struct Retention {
    pub days: u32,
    #[serde(default)]
    pub start: RetentionStart,
    pub note: Option<String>,
}

impl Retention {
    pub const MOST_DAYS: usize = 36_500;

    /// None for an aspect that was emptied.
    pub fn read(values: &Values) -> Option<Self> {
        serde_json::from_value(Value::Object(values.clone())).ok()
    }

    pub fn write(policy: Option<&Self>) -> AspectWrite {
        let values = json!(policy).as_object().cloned().unwrap_or_default();
        AspectWrite::replace(Aspect::RETENTION, values)
    }

    /// Of the entity and its containers, those that have one, nearest first.
    pub fn holders(snapshot: &Snapshot, entity: EntityKey) -> Vec<EntityKey> {
        let all = snapshot.graph.with_aspect().get(&Aspect::RETENTION.to_owned());
        [entity].into_iter().chain(snapshot.ancestors(entity)).filter(|key| all.contains(key.0)).collect()
    }

    /// None for what holds no data of its own, as a container or a view.
    pub fn end_for(&self, snapshot: &Snapshot, entity: &Entity, usage: Option<&Usage>) -> Option<Millis> {
        let of_type = &snapshot.types[entity.type_id];
        let is_view = entity.code(of_type).is_some() && entity.text("tableType") != Some("MATERIALIZED VIEW");
        let start = match self.start {
            RetentionStart::Creation => entity.stamps.created_at,
            RetentionStart::LastWrite => usage.and_then(Usage::unwritten_since).unwrap_or(entity.stamps.updated_at),
        };
        let holds_data = of_type.presentation.role.is_some_and(Role::holds_data) && !is_view;
        holds_data.then(|| start.saturating_add(i64::from(self.days) * DAY))
    }
}
