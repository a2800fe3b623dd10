//! Rules on names give a layer, a domain and owners to all that fit them, now and when more arrive.
//!
//! What they give is stated by a source of their own, so people's choices win, and it goes when its rule does.

use gazetteer_catalog::{Pending, View};
use gazetteer_graph::{Assignment, Snapshot};
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::NAME_RULE;
use gazetteer_model::{EndMode, Entity, EntityKey, EntityRef, EntityWrite, Origin, Result, Values};
use roaring::RoaringBitmap;
use serde_json::{Value, json};
use wildmatch::WildMatch;

use crate::{keys, staging};

pub const RULE_TYPE: &str = "generic_name_rule";
const SOURCE: &str = "rules on names";
const ENTITIES_AT_ONCE: usize = 5_000;

/// What a rule can be about.
pub const ROLES: [Role; 10] = [
    Role::System,
    Role::Database,
    Role::Schema,
    Role::Table,
    Role::Topic,
    Role::File,
    Role::Job,
    Role::Dashboard,
    Role::Chart,
    Role::MlModel,
];

/// Which entities a rule is about.
#[derive(Debug, Clone)]
pub struct Pattern {
    pub text: String,
    pub on_qualified_name: bool,
    pub roles: Vec<Role>,
    matcher: WildMatch,
}

#[derive(Debug, Clone)]
pub struct NameRule {
    pub key: EntityKey,
    pub pattern: Pattern,
    pub priority: i64,
    pub staging: bool,
}

/// The link from a rule to what it gives.
pub fn end_name(assignment: Assignment) -> &'static str {
    match assignment {
        Assignment::Domain => "givesDomain",
        Assignment::Layer => "givesLayer",
        Assignment::Owners => "givesOwners",
    }
}

impl Pattern {
    /// With no roles, it is about tables.
    pub fn new(text: &str, on_qualified_name: bool, roles: &[Role]) -> Self {
        let roles = if roles.is_empty() { vec![Role::Table] } else { roles.to_vec() };
        Self { text: text.to_owned(), on_qualified_name, roles, matcher: WildMatch::new_case_insensitive(text) }
    }

    pub fn values(&self) -> Values {
        let roles: Vec<String> = self.roles.iter().map(Role::to_string).collect();
        let values = [
            ("pattern", json!(self.text)),
            ("onQualifiedName", json!(self.on_qualified_name)),
            ("roles", json!(roles)),
        ];
        values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    pub(crate) fn fits(&self, snapshot: &Snapshot, entity: &Entity) -> bool {
        let of_type = &snapshot.types[entity.type_id];
        let name =
            if self.on_qualified_name { entity.qualified_name().unwrap_or_default() } else { entity.name(of_type) };
        of_type.presentation.role.is_some_and(|role| self.roles.contains(&role)) && self.matcher.matches(name)
    }

    /// The live entities that fit it.
    pub async fn matches(&self, view: &View) -> Result<RoaringBitmap> {
        let snapshot = view.snapshot();
        let keys = keys(
            snapshot.with_role(|role| self.roles.contains(&role) && ROLES.contains(&role)) & snapshot.graph.live(),
        );
        let mut matches = RoaringBitmap::new();
        for keys in keys.chunks(ENTITIES_AT_ONCE) {
            matches.extend(
                view.entities(keys)
                    .await?
                    .iter()
                    .filter(|entity| self.fits(snapshot, entity))
                    .map(|entity| entity.key.0),
            );
        }
        Ok(matches)
    }
}

impl NameRule {
    pub fn of(entity: &Entity) -> Self {
        let value = |name: &str| entity.values.get(name).unwrap_or(&Value::Null);
        let is_listed =
            |role: &Role| value("roles").as_array().is_some_and(|roles| roles.contains(&role.to_string().into()));
        let roles: Vec<Role> = ROLES.into_iter().filter(is_listed).collect();
        Self {
            key: entity.key,
            pattern: Pattern::new(
                entity.text("pattern").unwrap_or_default(),
                *value("onQualifiedName") == true,
                &roles,
            ),
            priority: value("priority").as_i64().unwrap_or_default(),
            staging: *value("staging") == true,
        }
    }

    /// Rules are tried by this: the highest priority first, and then the oldest.
    pub fn rank(&self) -> (i64, EntityKey) {
        (-self.priority, self.key)
    }

    pub fn gives(&self, snapshot: &Snapshot, assignment: Assignment) -> Vec<EntityKey> {
        let end = snapshot.types[NAME_RULE].ends.get(end_name(assignment));
        end.into_iter().flat_map(|end| &end.ways).flat_map(|way| snapshot.graph.neighbours(self.key, *way)).collect()
    }
}

pub fn live_rules(snapshot: &Snapshot) -> Vec<EntityKey> {
    keys(snapshot.graph.by_type().get(&NAME_RULE) & snapshot.graph.live())
}

pub(crate) async fn apply(batch: &mut Pending<'_, '_>) -> Result<()> {
    let snapshot = batch.snapshot();
    let all_rules = snapshot.graph.by_type().get(&NAME_RULE);
    if all_rules.is_empty() {
        return Ok(());
    }
    let mut touched: RoaringBitmap = batch.changed().map(|(_, new)| new.key.0).collect();
    // A rule gives nothing that is deleted, so it changes with what it gives.
    for (_, new) in batch.changed().filter(|(old, new)| old.is_some_and(|old| old.status() != new.status())) {
        touched.extend(
            snapshot.graph.edges(new.key).iter().map(|edge| edge.other.0).filter(|other| all_rules.contains(*other)),
        );
    }
    for link in batch.changed_links() {
        let assigns = Assignment::ALL.iter().any(|assignment| assignment.way().link_type == link.link_type);
        touched.extend([link.from.0, link.to.0].into_iter().filter(|end| assigns || all_rules.contains(*end)));
    }
    if touched.is_disjoint(all_rules) {
        let is_subject = |key: &u32| snapshot.role_of(EntityKey(*key)).is_some_and(|role| ROLES.contains(&role));
        touched = touched.into_iter().filter(is_subject).collect();
    } else {
        touched = snapshot.with_role(|role| ROLES.contains(&role));
    }
    if touched.is_empty() {
        return Ok(());
    }
    let rule_keys = live_rules(snapshot);
    let mut rules: Vec<NameRule> = batch.entities(&rule_keys).await?.iter().map(|rule| NameRule::of(rule)).collect();
    rules.sort_by_key(NameRule::rank);

    let subjects = batch.entities(&keys(touched)).await?;
    let (live, dropped): (Vec<_>, Vec<_>) = subjects.into_iter().partition(|entity| entity.deleted_at.is_none());
    let writes = live.iter().filter_map(|entity| assign(batch.snapshot(), &rules, entity)).collect();
    batch.put(Origin::Source(SOURCE.into()), writes).await?;
    let is_staging = |snapshot: &Snapshot, table: &Entity| {
        rules.iter().any(|rule| rule.staging && rule.pattern.fits(snapshot, table))
    };
    staging::mark(batch, dropped, is_staging).await
}

/// Each of the three comes from the first rule that fits and gives it.
fn assign(snapshot: &Snapshot, rules: &[NameRule], entity: &Entity) -> Option<EntityWrite> {
    let fitting: Vec<&NameRule> = rules.iter().filter(|rule| rule.pattern.fits(snapshot, entity)).collect();
    let ends = &snapshot.types[entity.type_id].ends;
    let mut write = EntityWrite::existing(EntityRef::Key(entity.key));
    for assignment in Assignment::ALL {
        let given = fitting.iter().map(|rule| rule.gives(snapshot, assignment)).find(|given| !given.is_empty());
        let can_have_it = ends.get(assignment.end_name()).is_some_and(|end| end.ways.contains(&assignment.way()));
        if can_have_it && (given.is_some() || assignment.is_on(snapshot, entity.key)) {
            write = write.with_end(
                assignment.end_name(),
                EndMode::Replace,
                given.into_iter().flatten().map(EntityRef::Key),
            );
        }
    }
    (!write.ends.is_empty()).then_some(write)
}
