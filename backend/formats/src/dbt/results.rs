//! What dbt built and tested, and how fresh it found the sources.

use gazetteer_model::{Check, CheckState, JobRun, JobRunState};
use serde_json::Value;

use super::{Artifact, NODE, subject};
use crate::feed::{Message, News, brief, items, owned, text, time};

/// These report success, and build nothing.
const ONLY_COMPILE: [&str; 4] = ["generate", "compile", "show", "run-operation"];

/// A test as it is before it has run, with the subject that it tests.
pub(super) fn check(id: &str, node: &Value) -> Option<(String, Check)> {
    let check = Check {
        source: Artifact::SOURCE.into(),
        id: subject(id),
        reads_others: node["readsOthers"] == true,
        name: owned(&node["title"])?,
        column: owned(&node["column"]),
        state: CheckState::NotRun,
        at: None,
        message: None,
    };
    Some((owned(&node["tests"])?, check))
}

fn check_state(status: &str) -> Option<CheckState> {
    match status {
        "skipped" => None,
        "pass" | "success" => Some(CheckState::Passed),
        "warn" => Some(CheckState::Warned),
        _ => Some(CheckState::Failed),
    }
}

fn results(artifact: &Value) -> impl Iterator<Item = (&str, &str, &Value)> {
    items(&artifact["results"])
        .filter_map(|result| Some((text(&result["unique_id"])?, text(&result["status"])?, result)))
}

pub(super) fn tell_runs(artifact: &Value, news: &mut News) {
    if text(&artifact["args"]["which"]).is_some_and(|command| ONLY_COMPILE.contains(&command)) {
        return;
    }
    let written_at = time(&artifact["metadata"]["generated_at"]);
    for (id, status, result) in results(artifact) {
        let (subject, timing) = (subject(id), || items(&result["timing"]));
        let started_at = timing().filter_map(|step| time(&step["started_at"])).min();
        let Some(ended_at) = timing().filter_map(|step| time(&step["completed_at"])).max().or(written_at) else {
            continue;
        };
        if let Some((tested, check)) = check(id, news.fact(&subject, NODE)) {
            let message = brief(&result["message"]);
            news.checks.extend(
                check_state(status).map(|state| (tested, Check { state, at: Some(ended_at), message, ..check })),
            );
            continue;
        }
        let state = match status {
            "success" => JobRunState::Succeeded,
            "skipped" | "no-op" | "reused" => JobRunState::Skipped,
            _ => JobRunState::Failed,
        };
        let invocation = brief(&artifact["metadata"]["invocation_id"]);
        let run = JobRun {
            id: format!("{}:{id}", invocation.clone().unwrap_or_else(|| ended_at.to_string())),
            state,
            first_at: started_at.unwrap_or(ended_at),
            started_at,
            ended_at: Some(ended_at),
            error: brief(&result["message"]).filter(|_| state == JobRunState::Failed),
            parent: invocation,
            outputs: [].into(),
        };
        if state == JobRunState::Succeeded {
            let inputs = Vec::from_iter(
                items(&news.fact(&subject, NODE)["inputs"]).filter_map(|input| owned(&input["subject"])),
            );
            news.reads.extend(inputs.into_iter().map(|input| (input, ended_at)));
            news.writes.push((subject.clone(), ended_at));
        }
        news.runs.push((subject, run));
    }
}

pub(super) fn tell_freshness(artifact: &Value, news: &mut News) {
    const NAME: &str = "freshness";
    for (id, status, result) in results(artifact) {
        news.writes.extend(time(&result["max_loaded_at"]).map(|at| (subject(id), at)));
        let check = |state| Check {
            source: format!("{} {NAME}", Artifact::SOURCE),
            id: NAME.into(),
            name: NAME.into(),
            column: None,
            reads_others: false,
            state,
            at: time(&result["snapshotted_at"]).or(time(&artifact["metadata"]["generated_at"])),
            message: brief(&result["error"]),
        };
        news.checks.extend(check_state(status).map(|state| (subject(id), check(state))));
    }
}
