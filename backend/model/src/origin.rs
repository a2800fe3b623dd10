//! Who states each value, and whose value is shown when they disagree.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Values;

const CRAWL: &str = "crawl:";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Origin {
    People,
    Source(String),
}

impl Origin {
    pub fn crawl(system: &str) -> Self {
        Self::Source(format!("{CRAWL}{system}"))
    }

    pub fn is_a_crawl(&self) -> bool {
        matches!(self, Self::Source(name) if name.starts_with(CRAWL))
    }

    /// Atlas's clients, hooks and archives count as one source.
    pub fn atlas() -> Self {
        Self::Source("atlas".into())
    }

    /// All engines that use the catalog as their metastore.
    pub fn metastore() -> Self {
        Self::Source("metastore".into())
    }
}

impl From<String> for Origin {
    fn from(name: String) -> Self {
        if name.is_empty() { Self::People } else { Self::Source(name) }
    }
}

impl From<Origin> for String {
    fn from(origin: Origin) -> Self {
        match origin {
            Origin::People => Self::new(),
            Origin::Source(name) => name,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum WriteMode {
    /// Values left out stay, and a null clears.
    #[default]
    Merge,
    /// The values sent are all that this origin states.
    Replace,
}

/// What one origin says of a thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub origin: Origin,
    /// In the people's statement, a null is a removal.
    pub values: Values,
    /// People removed the whole link or tag.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub denied: bool,
}

/// People win, their removals too; among sources the latest change wins.
#[derive(Debug, Clone, PartialEq)]
pub struct Provenance {
    /// The first to state the thing.
    pub origin: Origin,
    /// Empty until a second origin writes; then each one's values, the latest change last.
    pub said: Vec<Statement>,
}

impl Provenance {
    pub fn new(origin: &Origin) -> Self {
        Self { origin: origin.clone(), said: Vec::new() }
    }

    pub fn is_denied(&self) -> bool {
        self.said.iter().any(|statement| statement.denied)
    }

    pub fn is_stated_by(&self, origin: &Origin) -> bool {
        if self.said.is_empty() {
            return self.origin == *origin;
        }
        self.said.iter().any(|statement| statement.origin == *origin && !statement.denied)
    }

    /// The first may come twice.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.said.iter().map(|statement| &statement.origin).chain([&self.origin])
    }

    /// What each origin says of the thing whose values are `shown`, the latest change last.
    pub fn statements(&self, shown: &Values) -> Vec<Statement> {
        match self.said.is_empty() {
            true => Vec::from_iter(self.statement_of(&self.origin, shown)),
            false => self.said.clone(),
        }
    }

    /// Takes in what was said of a duplicate. What is shown stays, unless people's word there meets a source's here.
    /// Removals do not carry over, since they were of the other's values.
    pub fn absorb(&mut self, shown: &mut Values, statements: Vec<Statement>) {
        for Statement { origin, mut values, .. } in statements.into_iter().rev().filter(|statement| !statement.denied) {
            values.retain(|_, value| !value.is_null());
            if self.said.is_empty() && self.origin == origin {
                values.append(shown);
                *shown = values;
                continue;
            }
            self.said = self.statements(shown);
            let may_show = |name: &&String| origin == Origin::People || !shown.contains_key(*name);
            let changed = Vec::from_iter(values.keys().filter(may_show).cloned());
            match self.said.iter_mut().find(|own| own.origin == origin) {
                Some(own) => {
                    values.append(&mut own.values);
                    own.values = values;
                }
                None => self.said.insert(0, Statement { origin, values, denied: false }),
            }
            self.settle(shown, changed);
        }
    }

    /// What one origin says of the thing whose values are `shown`.
    pub fn statement_of(&self, origin: &Origin, shown: &Values) -> Option<Statement> {
        if self.said.is_empty() && self.origin == *origin {
            return Some(Statement { origin: origin.clone(), values: shown.clone(), denied: false });
        }
        self.said.iter().find(|statement| statement.origin == *origin).cloned()
    }

    /// Whose value of `name` is the one shown.
    pub fn origin_of(&self, name: &str, shown: &Value) -> &Origin {
        let agreeing = || self.said.iter().rev().filter(|statement| statement.values.get(name) == Some(shown));
        let people = agreeing().find(|statement| statement.origin == Origin::People);
        people.or_else(|| agreeing().next()).map_or(&self.origin, |statement| &statement.origin)
    }

    /// Records that `origin` states the thing with `changes`, and brings `shown` up to date.
    pub fn write(&mut self, shown: &mut Values, origin: &Origin, mut changes: Values, mode: WriteMode) {
        if self.said.is_empty() && self.origin == *origin {
            if mode == WriteMode::Replace {
                shown.clear();
            }
            changes.into_iter().for_each(|(name, value)| set(shown, name, value));
            return;
        }
        let by_people = *origin == Origin::People;
        let own = self.said.iter().find(|statement| statement.origin == *origin);
        let nothing = Values::new();
        // People are compared with what they see, so that writing back what was read pins nothing.
        let before = if by_people { &*shown } else { own.map_or(&nothing, |statement| &statement.values) };
        if mode == WriteMode::Replace {
            for name in before.keys() {
                changes.entry(name).or_insert(Value::Null);
            }
        }
        changes.retain(|name, value| before.get(name).unwrap_or(&Value::Null) != value);
        let already_stated = if by_people { !self.is_denied() } else { own.is_some() };
        if changes.is_empty() && already_stated {
            return;
        }

        let mut own = self.take_statement(shown, origin);
        own.denied = false;
        let changed: Vec<String> = changes.keys().cloned().collect();
        if by_people {
            own.values.append(&mut changes);
        } else {
            changes.into_iter().for_each(|(name, value)| set(&mut own.values, name, value));
        }
        self.said.push(own);
        self.settle(shown, changed);
    }

    /// Records that `origin` no longer states the link or tag, and returns whether it still stands.
    pub fn withdraw(&mut self, shown: &mut Values, origin: &Origin) -> bool {
        if self.said.is_empty() && (self.origin == *origin || *origin != Origin::People) {
            return self.origin != *origin;
        }
        let own = self.take_statement(shown, origin);
        let others_state_it = self.said.iter().any(|statement| !statement.denied);
        if *origin == Origin::People && others_state_it {
            self.said.push(Statement { origin: Origin::People, values: Values::new(), denied: true });
        }
        self.settle(shown, own.values.into_iter().map(|(name, _)| name));
        others_state_it && !self.is_denied()
    }

    /// Gives up people's values of `names`, so that the sources' show again.
    pub fn revert(&mut self, shown: &mut Values, names: &[String]) {
        let Some(people) = self.said.iter_mut().find(|statement| statement.origin == Origin::People) else { return };
        let given_up: Vec<String> =
            names.iter().filter(|name| people.values.remove(*name).is_some()).cloned().collect();
        self.settle(shown, given_up);
    }

    fn take_statement(&mut self, shown: &Values, origin: &Origin) -> Statement {
        if self.said.is_empty() {
            self.said.push(Statement { origin: self.origin.clone(), values: shown.clone(), denied: false });
        }
        match self.said.iter().position(|statement| statement.origin == *origin) {
            Some(index) => self.said.remove(index),
            None => Statement { origin: origin.clone(), values: Values::new(), denied: false },
        }
    }

    fn settle(&self, shown: &mut Values, names: impl IntoIterator<Item = String>) {
        let people = self.said.iter().find(|statement| statement.origin == Origin::People);
        for name in names {
            let winner = people.into_iter().chain(self.said.iter().rev()).find_map(|said| said.values.get(&name));
            set(shown, name, winner.cloned().unwrap_or(Value::Null));
        }
    }
}

fn set(values: &mut Values, name: String, value: Value) {
    if value.is_null() {
        values.remove(&name);
    } else {
        values.insert(name, value);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    struct Thing(Provenance, Values);

    fn origin(name: &str) -> Origin {
        name.to_owned().into()
    }

    impl Thing {
        fn stated_by(name: &str, values: Value) -> Self {
            Self(Provenance::new(&origin(name)), values.as_object().unwrap().clone())
        }

        fn write(&mut self, name: &str, values: Value, mode: WriteMode) -> Value {
            self.0.write(&mut self.1, &origin(name), values.as_object().unwrap().clone(), mode);
            self.1.clone().into()
        }

        fn merge(&mut self, name: &str, values: Value) -> Value {
            self.write(name, values, WriteMode::Merge)
        }

        fn withdraw(&mut self, name: &str) -> bool {
            self.0.withdraw(&mut self.1, &origin(name))
        }
    }

    #[test]
    fn people_win_their_removals_too() {
        let mut thing = Thing::stated_by("crawl", json!({"a": 1, "b": 1, "c": 1}));
        thing.merge("", json!({"a": 2, "b": null, "c": 1}));
        assert_eq!(thing.merge("crawl", json!({"a": 3, "b": 3, "c": 3})), json!({"a": 2, "c": 3}));
        thing.0.revert(&mut thing.1, &["a".into(), "b".into()]);
        assert_eq!(Value::from(thing.1), json!({"a": 3, "b": 3, "c": 3}));
    }

    #[test]
    fn among_sources_the_latest_change_wins_and_a_repeat_is_no_change() {
        let mut thing = Thing::stated_by("crawl", json!({"a": 1}));
        assert_eq!(thing.merge("dbt", json!({"a": 2})), json!({"a": 2}));
        let before = thing.0.clone();
        assert_eq!(thing.merge("crawl", json!({"a": 1})), json!({"a": 2}));
        assert_eq!(thing.0, before);
        assert_eq!(thing.merge("crawl", json!({"a": 3})), json!({"a": 3}));
        assert_eq!(thing.write("crawl", json!({"b": 1}), WriteMode::Replace), json!({"a": 2, "b": 1}));
    }

    #[test]
    fn a_duplicate_fills_gaps_and_brings_peoples_word() {
        let mut duplicate = Thing::stated_by("dbt", json!({"a": 2, "b": 2, "c": 2, "d": 2}));
        duplicate.merge("", json!({"c": 3, "d": null}));
        let mut thing = Thing::stated_by("crawl", json!({"a": 1, "c": 1, "d": 1}));
        thing.0.absorb(&mut thing.1, duplicate.0.statements(&duplicate.1));
        assert_eq!(thing.merge("dbt", json!({"a": 2})), json!({"a": 1, "b": 2, "c": 3, "d": 1}));
        assert_eq!(thing.write("crawl", json!({}), WriteMode::Replace), json!({"a": 2, "b": 2, "c": 3, "d": 2}));
    }

    #[test]
    fn a_thing_stands_until_no_origin_states_it() {
        let mut thing = Thing::stated_by("crawl", json!({}));
        assert!(thing.withdraw("dbt"));
        thing.merge("dbt", json!({}));
        assert!(thing.withdraw("crawl"));
        assert!(!thing.withdraw("dbt"));
    }

    #[test]
    fn only_people_bring_back_what_people_removed() {
        let mut thing = Thing::stated_by("crawl", json!({}));
        assert!(!thing.withdraw(""));
        thing.merge("crawl", json!({"a": 1}));
        assert!(thing.0.is_denied());
        thing.merge("", json!({}));
        assert!(!thing.0.is_denied());
    }
}
