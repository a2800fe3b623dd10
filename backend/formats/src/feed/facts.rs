//! What sources have said of each subject, and what some messages add to that.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gazetteer_model::{Check, JobRun, Millis};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// By name, each with the time as of which it holds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts(BTreeMap<String, (Millis, Value)>);

impl Facts {
    /// True while the thing is dropped or withdrawn.
    pub(crate) const GONE: &str = "$gone";

    /// Null if nothing is known.
    pub fn get(&self, name: &str) -> &Value {
        self.0.get(name).map_or(&Value::Null, |(_, body)| body)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_gone(&self) -> bool {
        *self.get(Self::GONE) == true
    }

    /// Each by the rest of its name.
    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let fitting = self.0.iter().filter(|(_, (_, body))| !body.is_null());
        fitting.filter_map(move |(name, (_, body))| Some((name.strip_prefix(prefix)?, body)))
    }
}

#[derive(Default)]
pub struct News {
    /// At first, those that were kept.
    pub facts: HashMap<String, Facts>,
    /// The subjects that the messages speak of.
    pub told: IndexSet<String>,
    /// Those of which they say something new.
    pub changed: BTreeSet<String>,
    /// Those whose facts must be saved, if only for their times.
    pub dirty: BTreeSet<String>,
    /// Like all below, by subject.
    pub runs: Vec<(String, JobRun)>,
    /// Of each run, by its id. They count as written once it has succeeded, whichever of its events named them.
    pub outputs: HashMap<String, BTreeSet<String>>,
    pub reads: Vec<(String, Millis)>,
    pub writes: Vec<(String, Millis)>,
    pub checks: Vec<(String, Check)>,
    /// The starts of the subjects, and of the checks' ids, of which the messages tell all that there are.
    pub complete: BTreeSet<String>,
    /// Those that may have lost checks by that.
    pub all_checks_of: Vec<String>,
}

impl News {
    pub(crate) fn fact(&self, subject: &str, name: &str) -> &Value {
        self.facts.get(subject).map_or(&Value::Null, |facts| facts.get(name))
    }

    /// It gives way to a later fact of that name. Null takes a fact back.
    pub(crate) fn set(&mut self, subject: &str, name: &str, at: Millis, body: Value) {
        if !self.told.contains(subject) {
            self.told.insert(subject.to_owned());
        }
        let facts = self.facts.entry(subject.to_owned()).or_default();
        let old = facts.0.get(name);
        if old.is_some_and(|(since, old)| *since > at || (*since == at && *old == body)) {
            return;
        }
        if old.is_none_or(|(_, old)| *old != body) {
            self.changed.insert(subject.to_owned());
        }
        self.dirty.insert(subject.to_owned());
        facts.0.insert(name.to_owned(), (at, body));
    }

    /// The facts of before `at` go from one subject to another, and take the place of its own, if their names fit.
    pub(crate) fn hand_over(&mut self, from: &str, to: &str, at: Millis, fits: impl Fn(&str) -> bool) {
        let stays = |name: &str, since: Millis| since >= at || !fits(name);
        let all = self.facts.get(from).into_iter().flat_map(|facts| &facts.0);
        let moved = Vec::from_iter(
            all.filter(|(name, (since, _))| !stays(name, *since)).map(|(name, (_, body))| (name.clone(), body.clone())),
        );
        self.retain(from, stays);
        self.retain(to, stays);
        moved.into_iter().for_each(|(name, body)| self.set(to, &name, at, body));
    }

    /// Drops the facts that `keep` refuses, by their name and time.
    pub(crate) fn retain(&mut self, subject: &str, keep: impl Fn(&str, Millis) -> bool) {
        let Some(Facts(facts)) = self.facts.get_mut(subject) else { return };
        let count = facts.len();
        facts.retain(|name, (at, _)| keep(name, *at));
        if facts.len() < count {
            self.changed.insert(subject.to_owned());
            self.dirty.insert(subject.to_owned());
        }
    }

    /// Of the facts whose names fit.
    pub(crate) fn latest(&self, subject: &str, fits: impl Fn(&str) -> bool) -> Option<Millis> {
        self.facts.get(subject)?.0.iter().filter(|(name, _)| fits(name)).map(|(_, (at, _))| *at).max()
    }
}
