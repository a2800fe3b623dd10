//! DataHub's proposals, in each of the shapes that its files and its REST sink give them.

mod glossary;
mod patch;
mod statement;
mod urn;

use gazetteer_model::{Check, CheckState, Fault, excerpt, say};
pub(crate) use glossary::read_glossary;
use serde_json::Value;

use crate::feed::{Facts, Message, News, Statement, drop_passwords, entries, invalid, items, owned, text};
use crate::json::check_keepable;

/// True after a delete, until anything more is said.
const DELETED: &str = "$deleted";
/// Between an aspect's name and the path of the column that it is of.
const OF_FIELD: &str = " of ";

#[derive(Debug, Clone)]
enum Change {
    Upsert(String, Value),
    Patch(String, Value),
    /// Of the whole entity.
    Delete,
}

#[derive(Debug, Clone)]
pub struct Proposal {
    urn: String,
    change: Change,
}

/// Files have the classes of Avro, and requests those of Rest.li.
fn same_classes(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(same_classes),
        Value::Object(fields) => {
            if let Some(class) = fields.keys().find(|key| key.starts_with("com.linkedin.pegasus2avro.")).cloned() {
                let inner = fields.remove(&class).unwrap_or_default();
                fields.insert(class.replacen("pegasus2avro.", "", 1), inner);
            }
            fields.values_mut().for_each(same_classes);
        }
        _ => {}
    }
}

/// `DatasetProperties` is `datasetProperties`, and `MLModelProperties` is `mlModelProperties`.
fn aspect_of_class(class: &str) -> String {
    let class = class.rsplit('.').next().unwrap_or_default();
    let (head, rest) = class.split_at(class.ceil_char_boundary(if class.starts_with("ML") { 2 } else { 1 }));
    head.to_lowercase() + rest
}

/// An edge joins each of its upstream columns to each downstream one, so a small aspect can mean very many.
fn check_column_pairs(aspect: &Value) -> Result<(), Fault> {
    const MOST: usize = 250_000;
    let pairs = |edge: &Value| items(&edge["upstreams"]).count() * items(&edge["downstreams"]).count();
    match items(&aspect["fineGrainedLineages"]).map(pairs).sum() {
        0..=MOST => Ok(()),
        found => Err(Fault::over_limit(say!("the number of pairs of columns in its lineage"), found, MOST)),
    }
}

impl Proposal {
    fn new(urn: &Value, mut change: Change) -> Result<Self, Fault> {
        let urn = text(urn).filter(|urn| urn::name(urn).is_some()).ok_or_else(|| {
            invalid(say!(
                "{} is not a URN; send one such as urn:li:tag:pii, of {} bytes or less",
                excerpt(&urn.to_string()),
                urn::BYTES
            ))
        })?;
        match &mut change {
            Change::Upsert(name, _) | Change::Patch(name, _) if name.is_empty() || name.starts_with('$') => {
                return Err(invalid(say!("the proposal for {} names no aspect; send aspectName", excerpt(urn))));
            }
            Change::Upsert(name, body) if !body.is_object() && !body.is_null() => {
                return Err(invalid(say!("the aspect {} is not a JSON object; send one", excerpt(name))));
            }
            Change::Upsert(_, body) => {
                check_keepable(body)?;
                check_column_pairs(body)?;
                same_classes(body);
                drop_passwords(body);
            }
            Change::Patch(_, patch) => {
                check_keepable(patch)?;
                patch::check(patch)?;
                drop_passwords(patch);
            }
            Change::Delete => {}
        }
        // A column's aspects are kept with its data set's, so that it stands and falls with that.
        let Some((data_set, path)) = urn::field(urn) else { return Ok(Self { urn: urn.to_owned(), change }) };
        let change = match change {
            Change::Upsert(name, body) => Change::Upsert(format!("{name}{OF_FIELD}{path}"), body),
            Change::Patch(name, patch) => Change::Patch(format!("{name}{OF_FIELD}{path}"), patch),
            Change::Delete => Change::Upsert(format!("schemaFieldKey{OF_FIELD}{path}"), Value::Null),
        };
        Ok(Self { urn: data_set.subject, change })
    }

    pub fn delete(urn: &Value) -> Result<Self, Fault> {
        Self::new(urn, Change::Delete)
    }

    /// A change proposal, or a change event with a snapshot.
    pub fn of_record(record: Value) -> Result<Vec<Self>, Fault> {
        if !record["proposedSnapshot"].is_null() {
            return Self::of_snapshot(&record["proposedSnapshot"]);
        }
        let (name, aspect) = (owned(&record["aspectName"]).unwrap_or_default(), &record["aspect"]);
        let body = || match aspect["value"].as_str() {
            Some(text) => serde_json::from_str(text)
                .map_err(|cause| invalid(say!("the aspect {} is not JSON ({cause}); mend it", excerpt(&name)))),
            None if aspect["json"].is_null() => {
                Err(invalid(say!("the aspect {} has no value; send one", excerpt(&name))))
            }
            None => Ok(aspect["json"].clone()),
        };
        let change = match text(&record["changeType"]).unwrap_or("UPSERT") {
            "DELETE" if name.is_empty() || name.ends_with("Key") => Change::Delete,
            "DELETE" => Change::Upsert(name.clone(), Value::Null),
            "PATCH" => Change::Patch(name.clone(), body()?),
            _ => Change::Upsert(name.clone(), body()?),
        };
        Ok(vec![Self::new(&record["entityUrn"], change)?])
    }

    /// It is wrapped in the name of its class, as each of its aspects is.
    pub fn of_snapshot(wrapped: &Value) -> Result<Vec<Self>, Fault> {
        let snapshot = entries(wrapped).next().map_or(&Value::Null, |(_, snapshot)| snapshot);
        Self::delete(&snapshot["urn"])?;
        let aspects = items(&snapshot["aspects"]).flat_map(entries);
        aspects
            .map(|(class, body)| Self::new(&snapshot["urn"], Change::Upsert(aspect_of_class(class), body.clone())))
            .collect()
    }

    /// An item of a request to `/openapi/v3/entity`.
    pub fn of_entity(entity: &Value, is_patch: bool) -> Result<Vec<Self>, Fault> {
        Self::delete(&entity["urn"])?;
        let change = if is_patch { Change::Patch } else { Change::Upsert };
        let aspects = entries(entity).filter(|(name, _)| *name != "urn");
        aspects.map(|(name, aspect)| Self::new(&entity["urn"], change(name.clone(), aspect["value"].clone()))).collect()
    }

    /// Whether a fact is an aspect that the model has no place for.
    pub fn is_foreign(fact: &str) -> bool {
        let fact = fact.split(OF_FIELD).next().unwrap_or(fact);
        !fact.starts_with('$')
            && !fact.ends_with("Key")
            && !statement::MODELLED.split_whitespace().any(|name| name == fact)
    }

    /// The sink's records of its own work.
    fn is_bookkeeping(&self) -> bool {
        self.urn.starts_with("urn:li:dataHub")
    }

    fn tell_activity(&self, news: &mut News, name: &str, body: &Value) {
        let at = body["timestampMillis"].as_i64();
        match name {
            "operation" => {
                news.writes.extend(body["lastUpdatedTimestamp"].as_i64().or(at).map(|at| (self.urn.clone(), at)))
            }
            "datasetUsageStatistics" if body["totalSqlQueries"] != 0 => {
                news.reads.extend(at.map(|at| (self.urn.clone(), at)))
            }
            "assertionRunEvent" if !body["result"].is_null() => {
                let info = news.fact(&self.urn, "assertionInfo");
                let asserted = &info["datasetAssertion"];
                let names = [&info["description"], &asserted["nativeType"], &asserted["operator"], &info["type"]];
                let check = Check {
                    source: Self::SOURCE.into(),
                    id: self.urn.clone(),
                    reads_others: false,
                    name: names.into_iter().find_map(owned).unwrap_or_else(|| self.urn.clone()),
                    column: text(&asserted["fields"][0]).and_then(urn::field).map(|(_, column)| column),
                    state: match text(&body["result"]["type"]) {
                        Some("SUCCESS") => CheckState::Passed,
                        Some("INIT") => CheckState::NotRun,
                        _ => CheckState::Failed,
                    },
                    at,
                    message: None,
                };
                news.checks.extend(owned(&body["asserteeUrn"]).map(|tested| (tested, check)));
            }
            _ => {}
        }
    }
}

impl Message for Proposal {
    const SOURCE: &'static str = "datahub";

    fn subjects(&self) -> Vec<String> {
        Vec::from_iter((!self.is_bookkeeping()).then(|| self.urn.clone()))
    }

    fn tell(&self, news: &mut News) {
        let urn = &self.urn;
        let tested = owned(&news.fact(urn, "assertionRunEvent")["asserteeUrn"]);
        match &self.change {
            _ if self.is_bookkeeping() => return,
            Change::Upsert(name, body) => {
                // Of a time series, only the latest is kept.
                news.set(urn, name, body["timestampMillis"].as_i64().unwrap_or_default(), body.clone());
                self.tell_activity(news, name, body);
            }
            Change::Patch(name, patch) => news.set(urn, name, 0, patch::applied(news.fact(urn, name).clone(), patch)),
            Change::Delete => news.retain(urn, |_, _| false),
        }
        let is_deleted = matches!(self.change, Change::Delete);
        news.set(urn, DELETED, 0, is_deleted.into());
        let is_gone = is_deleted || news.fact(urn, "status")["removed"] == true;
        news.set(urn, Facts::GONE, 0, is_gone.into());
        if let Some(tested) = tested.filter(|_| is_gone) {
            news.checks.retain(|(_, check)| check.id != *urn);
            news.complete.insert(urn.clone());
            news.all_checks_of.push(tested);
        }
    }

    fn statement(subject: &str, facts: &Facts) -> Option<Statement> {
        statement::of(subject, facts)
    }
}
