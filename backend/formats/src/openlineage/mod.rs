//! OpenLineage's events, as of its schema 2-0-2. Facets that we do not know are kept.

mod explicit;
mod naming;
mod statement;

use gazetteer_model::value::check_keys;
use gazetteer_model::{Check, CheckState, DAY, Fault, JobRun, JobRunState, Millis, excerpt, say};
use serde_json::{Value, json};

use self::naming::{data_set_name, job_name};
use crate::feed::{Facts, Message, News, Statement, brief, drop_passwords, entries, invalid, items, owned, text, time};

const NAME_BYTES: usize = 4_000;
const RUN_ID_BYTES: usize = 255;
/// A job keeps an input or output until it has run for this long without it.
const EDGES_LAST: Millis = 30 * DAY;

/// The names of facts. A facet's is its own.
const NAME: &str = "$name";
const FORMER_NAME: &str = "$former";
const READS: &str = "$reads ";
const WRITES: &str = "$writes ";
const FLOWS: &str = "$flows ";

#[derive(Debug, Clone)]
pub struct Event {
    time: Millis,
    body: Value,
}

fn check_named(thing: &Value, place: &str) -> Result<(), Fault> {
    for key in ["namespace", "name"] {
        let name = text(&thing[key]).ok_or_else(|| invalid(say!("{place}.{key} is missing; send it as text")))?;
        if name.len() > NAME_BYTES {
            return Err(Fault::over_limit(&say!("the size in bytes of {place}.{key}"), name.len(), NAME_BYTES));
        }
    }
    Ok(())
}

fn identity(thing: &Value) -> Value {
    json!({ "namespace": thing["namespace"], "name": thing["name"] })
}

/// Without what only says who wrote it.
fn plain(facet: &Value) -> Value {
    match facet["_deleted"] == true || !facet.is_object() {
        true => Value::Null,
        false => entries(facet)
            .filter(|(key, _)| !key.starts_with('_'))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect(),
    }
}

impl Event {
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        Self::read(
            serde_json::from_slice(bytes).map_err(|cause| invalid(say!("it is not JSON ({cause}); mend it there")))?,
        )
    }

    /// Whether it is meant for an event, sound or not.
    pub fn is_meant(text: &str) -> bool {
        serde_json::from_str::<Value>(text).is_ok_and(|body| !body["eventTime"].is_null() || !body["job"].is_null())
    }

    pub fn read(mut body: Value) -> Result<Self, Fault> {
        check_keys(&body)?;
        drop_passwords(&mut body);
        let time = time(&body["eventTime"]).ok_or_else(|| {
            invalid(say!(
                "eventTime is {}; send a time such as 2030-01-31T08:00:00Z",
                excerpt(&body["eventTime"].to_string())
            ))
        })?;
        let subject = if body["job"].is_null() && !body["dataset"].is_null() { "dataset" } else { "job" };
        check_named(&body[subject], subject)?;
        if subject == "job" {
            explicit::restate(&mut body);
        }
        for list in ["inputs", "outputs"] {
            if !body[list].is_null() && !body[list].is_array() {
                return Err(invalid(say!("{list} is not a list; send one of data sets")));
            }
            items(&body[list])
                .enumerate()
                .try_for_each(|(place, one)| check_named(one, &format!("{list}[{place}]")))?;
        }
        if !body["run"].is_null() && text(&body["run"]["runId"]).is_none_or(|id| id.len() > RUN_ID_BYTES) {
            return Err(invalid(say!("run.runId is missing, or has more than {RUN_ID_BYTES} bytes; send a UUID")));
        }
        Ok(Self { time, body })
    }

    /// Whether a fact is a facet that the model has no place for.
    pub fn is_foreign(fact: &str) -> bool {
        !fact.starts_with('$') && !statement::MODELLED.contains(&fact)
    }

    fn is(&self, event_type: &str) -> bool {
        self.body["eventType"].as_str().is_some_and(|own| own.eq_ignore_ascii_case(event_type))
    }

    fn data_sets(&self) -> impl Iterator<Item = &Value> {
        let alone = Some(&self.body["dataset"]).filter(|_| self.body["job"].is_null());
        items(&self.body["inputs"]).chain(items(&self.body["outputs"])).chain(alone)
    }

    fn tell_facets(&self, news: &mut News, subject: &str, thing: &Value) {
        const NOT_OF_THE_THING: [&str; 5] =
            ["columnLineage", "lifecycleStateChange", "dataQualityAssertions", "dataQualityMetrics", "version"];
        news.set(subject, NAME, 0, identity(thing));
        for (name, facet) in entries(&thing["facets"])
            .filter(|(name, _)| !name.starts_with('$') && !NOT_OF_THE_THING.contains(&name.as_str()))
        {
            news.set(subject, name, self.time, plain(facet));
        }
    }

    fn tell_data_set(&self, news: &mut News, data_set: &Value, is_an_input: bool) {
        let Some(subject) = data_set_name(data_set).map(|name| name.subject) else { return };

        // A change is announced when its run starts, and has happened when that completes.
        let change = &data_set["facets"]["lifecycleStateChange"];
        let is_done = self.is("COMPLETE") || self.body["run"].is_null();
        // A reader may end after a drop, but cannot begin.
        let is_dropped = change["lifecycleStateChange"] == "DROP";
        if if is_an_input && !is_dropped { self.is("START") } else { is_done } {
            news.set(&subject, Facts::GONE, self.time, is_dropped.into());
        }
        if let Some(former) = former_name(data_set).filter(|former| is_done && *former != subject) {
            news.hand_over(&former, &subject, self.time, |name| name != NAME && name != Facts::GONE);
            news.set(&former, Facts::GONE, self.time, true.into());
            news.set(&subject, FORMER_NAME, self.time, identity(&change["previousIdentifier"]));
        }
        self.tell_facets(news, &subject, data_set);
        let facets = ["facets", "inputFacets"].map(|place| &data_set[place]["dataQualityAssertions"]["assertions"]);
        for assertion in facets.into_iter().flat_map(items) {
            let Some(name) = owned(&assertion["name"]).or_else(|| owned(&assertion["assertion"])) else { continue };
            let column = owned(&assertion["column"]);
            let state = match assertion["success"] == true {
                true => CheckState::Passed,
                false if text(&assertion["severity"]).is_some_and(|level| level.eq_ignore_ascii_case("warn")) => {
                    CheckState::Warned
                }
                false => CheckState::Failed,
            };
            let id = format!("{name} {}", column.as_deref().unwrap_or_default());
            let check = Check {
                source: Self::SOURCE.into(),
                id,
                name,
                column,
                reads_others: false,
                state,
                at: Some(self.time),
                message: None,
            };
            news.checks.push((subject.clone(), check));
        }
    }

    fn tell_edges(&self, news: &mut News, job: &str) {
        let is_edge = |name: &str| [READS, WRITES, FLOWS].iter().any(|prefix| name.starts_with(prefix));
        let has_run = !self.body["run"].is_null();
        for (list, prefix) in [("inputs", READS), ("outputs", WRITES)] {
            for (data_set, name) in items(&self.body[list]).filter_map(|one| Some((one, data_set_name(one)?))) {
                news.set(job, &format!("{prefix}{}", name.subject), self.time, identity(data_set));
                let flows = &data_set["facets"]["columnLineage"];
                if prefix == WRITES && !flows.is_null() {
                    news.set(job, &format!("{FLOWS}{}", name.subject), self.time, plain(flows));
                }
                match (prefix, owned(&self.body["run"]["runId"])) {
                    (_, None) => {}
                    (READS, _) => news.reads.push((name.subject, self.time)),
                    // A stream's job never completes.
                    _ if self.is("RUNNING") && self.is_a_stream() => news.writes.push((name.subject, self.time)),
                    (_, Some(run)) => drop(news.outputs.entry(run).or_default().insert(name.subject)),
                }
            }
        }
        // An event without a run declares all of the job's lineage.
        let since = if has_run { news.latest(job, is_edge).unwrap_or_default() - EDGES_LAST } else { self.time };
        news.retain(job, |name, at| !is_edge(name) || at >= since);
    }

    fn is_a_stream(&self) -> bool {
        self.body["job"]["facets"]["jobType"]["processingType"] == "STREAMING"
    }

    fn run(&self) -> Option<JobRun> {
        use JobRunState::*;
        let states =
            [("START", Running), ("RUNNING", Running), ("COMPLETE", Succeeded), ("FAIL", Failed), ("ABORT", Aborted)];
        let state = states.into_iter().find(|(name, _)| self.is(name)).map_or(Unknown, |(_, state)| state);
        let facets = &self.body["run"]["facets"];
        Some(JobRun {
            id: owned(&self.body["run"]["runId"])?,
            state,
            first_at: self.time,
            outputs: [].into(),
            started_at: self.is("START").then_some(self.time),
            ended_at: (state > Running).then_some(self.time),
            error: brief(&facets["errorMessage"]["message"]),
            parent: brief(&facets["parent"]["run"]["runId"]).or_else(|| brief(&facets["parentRun"]["run"]["runId"])),
        })
    }
}

fn former_name(data_set: &Value) -> Option<String> {
    Some(data_set_name(&data_set["facets"]["lifecycleStateChange"]["previousIdentifier"])?.subject)
}

impl Message for Event {
    const SOURCE: &'static str = "openlineage";

    fn subjects(&self) -> Vec<String> {
        let named = self.data_sets().filter_map(data_set_name).chain(job_name(&self.body["job"]));
        named.map(|name| name.subject).chain(self.data_sets().filter_map(former_name)).collect()
    }

    fn tell(&self, news: &mut News) {
        let inputs = items(&self.body["inputs"]).len();
        self.data_sets().enumerate().for_each(|(place, data_set)| self.tell_data_set(news, data_set, place < inputs));
        let Some(job) = job_name(&self.body["job"]) else { return };
        self.tell_facets(news, &job.subject, &self.body["job"]);
        self.tell_edges(news, &job.subject);
        news.runs.extend(self.run().map(|run| (job.subject, run)));
    }

    fn statement(subject: &str, facts: &Facts) -> Option<Statement> {
        if subject.starts_with(naming::JOB) { statement::of_job(facts) } else { statement::of_data_set(facts) }
    }
}
