//! Runs of jobs, and checks on data.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{EntityKey, Millis};

const CHECKS_PER_ENTITY: usize = 5_000;

/// Of two ends at the same time, the later in this list counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobRunState {
    #[default]
    Unknown,
    Running,
    Succeeded,
    Skipped,
    Aborted,
    Failed,
}

/// What is known of one run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct JobRun {
    /// As its source calls it.
    pub id: String,
    pub state: JobRunState,
    /// The time of the earliest news of it.
    pub first_at: Millis,
    pub started_at: Option<Millis>,
    pub ended_at: Option<Millis>,
    pub error: Option<String>,
    /// The id of the run that started it.
    pub parent: Option<String>,
    pub outputs: BTreeSet<EntityKey>,
}

impl JobRun {
    /// News may come twice and in any order, and gives the same run.
    pub fn absorb(&mut self, news: Self) {
        (self.ended_at, self.state) = (self.ended_at, self.state).max((news.ended_at, news.state));
        self.first_at = self.first_at.min(news.first_at);
        self.started_at = self.started_at.into_iter().chain(news.started_at).min();
        self.error = self.error.take().max(news.error);
        self.parent = self.parent.take().max(news.parent);
        self.outputs.extend(news.outputs);
    }
}

/// The worst comes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckState {
    NotRun,
    Passed,
    Warned,
    Failed,
}

/// A test of a data set, with its latest result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub source: String,
    /// Tells it from the source's other checks on the data set.
    pub id: String,
    pub name: String,
    pub column: Option<String>,
    /// It reads other data sets too, and its name may hold theirs.
    pub reads_others: bool,
    pub state: CheckState,
    pub at: Option<Millis>,
    pub message: Option<String>,
}

impl Check {
    /// The latest result of each, the worst first.
    pub fn latest(mut all: Vec<Self>) -> Vec<Self> {
        all.sort_by(|a, b| (&a.source, &a.id, b.at, b.state).cmp(&(&b.source, &b.id, a.at, a.state)));
        all.dedup_by(|a, b| (&a.source, &a.id) == (&b.source, &b.id));
        all.sort_by_key(|check| std::cmp::Reverse(check.state));
        all.truncate(CHECKS_PER_ENTITY);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_start_does_not_reopen_a_run() {
        let start = JobRun { state: JobRunState::Running, first_at: 1, started_at: Some(1), ..JobRun::default() };
        let end = JobRun { state: JobRunState::Failed, first_at: 5, ended_at: Some(5), ..JobRun::default() };
        let whole = JobRun { first_at: 1, started_at: Some(1), ..end.clone() };
        for [mut first, second] in [[start.clone(), end.clone()], [end, start]] {
            first.absorb(second.clone());
            first.absorb(second);
            assert_eq!(first, whole);
        }
    }
}
