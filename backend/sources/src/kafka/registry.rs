//! A schema registry with Confluent's REST API, whose subjects are named after topics.

use std::collections::{HashMap, HashSet};

use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use reqwest::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::fields::ordered::Ordered;
use crate::fields::{Typed, avro, json_schema};
use crate::{Column, Table, http_client, unreached};

const REPLY_BYTES: usize = 16 << 20;
const REFERENCES: usize = 100;

pub(super) struct Registry {
    http: reqwest::Client,
    url: Url,
    /// With its password.
    user: Option<(String, Option<String>)>,
    subjects: HashSet<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    version: i64,
    /// Absent for Avro.
    schema_type: Option<String>,
    schema: String,
    references: Option<Vec<Reference>>,
}

#[derive(Clone, Deserialize)]
struct Reference {
    name: String,
    subject: String,
    version: i64,
}

/// What a schema says of a message's key or value.
struct Described {
    typed: Typed,
    comment: Option<String>,
}

fn parsed<T: DeserializeOwned>(text: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(text).map_err(|cause| {
        let cause = excerpt(&cause.to_string());
        Fault::new(
            ErrorCode::InvalidValue,
            say!("the registry's answer is not as expected ({cause}); check its address"),
        )
    })
}

impl Registry {
    pub async fn open(url: Url, user: Option<(String, Option<String>)>) -> Result<Self, Fault> {
        let mut registry = Self { http: http_client()?, url, user, subjects: HashSet::new() };
        registry.subjects = registry.get(&["subjects"]).await?;
        Ok(registry)
    }

    async fn get<T: DeserializeOwned>(&self, path: &[&str]) -> Result<T, Fault> {
        let mut url = self.url.clone();
        url.path_segments_mut().expect("it has a host").pop_if_empty().extend(path);
        let request = self
            .user
            .iter()
            .fold(self.http.get(url), |request, (user, password)| request.basic_auth(user, password.as_ref()));
        let mut reply = request.send().await.map_err(unreached)?;
        let status = reply.status();
        if !status.is_success() {
            let may_pass = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
            let message = say!("the registry answered {status}; check its address, and registry-user and the password");
            return Err(Fault::new(if may_pass { ErrorCode::Unavailable } else { ErrorCode::InvalidValue }, message));
        }
        let mut body = Vec::new();
        while let Some(chunk) = reply.chunk().await.map_err(unreached)? {
            body.extend(chunk);
            if body.len() > REPLY_BYTES {
                return Err(Fault::over_limit(
                    say!("the size of the registry's answer in bytes"),
                    body.len(),
                    REPLY_BYTES,
                ));
            }
        }
        parsed(&body)
    }

    /// A schema that cannot be read leaves the topic without columns. A registry that is away fails the look.
    pub async fn describe(&self, mut topic: Table) -> Result<Table, Fault> {
        match self.add_columns(&mut topic).await {
            Err(fault) if fault.code == ErrorCode::Unavailable => return Err(fault),
            Err(fault) => topic.problems.push(say!("its columns were not read: {}", fault.message)),
            Ok(()) => {}
        }
        Ok(topic)
    }

    async fn add_columns(&self, topic: &mut Table) -> Result<(), Fault> {
        let mut columns = Vec::new();
        if let Some(key) = self.latest(&format!("{}-key", topic.name)).await? {
            let Described { typed, comment } = self.read(&key).await?;
            columns.push(Column { primary_key: true, ..typed.column("[key]", comment.as_deref()) });
        }
        if let Some(value) = self.latest(&format!("{}-value", topic.name)).await? {
            topic.format = Some(value.schema_type.as_deref().unwrap_or("avro").to_lowercase());
            topic.properties.insert("schemaVersion".into(), value.version.to_string());
            let Described { typed, comment } = self.read(&value).await?;
            columns.extend(if typed.fields.is_empty() { vec![typed.column("[value]", None)] } else { typed.fields });
            topic.comment = comment;
        }
        topic.columns = columns;
        Ok(())
    }

    async fn latest(&self, subject: &str) -> Result<Option<Version>, Fault> {
        match self.subjects.contains(subject) {
            true => self.get(&["subjects", subject, "versions", "latest"]).await.map(Some),
            false => Ok(None),
        }
    }

    async fn read(&self, version: &Version) -> Result<Described, Fault> {
        match version.schema_type.as_deref().unwrap_or("AVRO") {
            "AVRO" => {
                let (schema, others): (Value, _) =
                    (parsed(version.schema.as_bytes())?, self.referred_to(version).await?);
                let comment = schema["doc"].as_str().map(str::to_owned);
                Ok(Described { typed: avro::read(&schema, others.values())?, comment })
            }
            "JSON" => {
                let (schema, others): (Ordered, _) =
                    (parsed(version.schema.as_bytes())?, self.referred_to(version).await?);
                let comment = schema.get("description").text().map(str::to_owned);
                Ok(Described { typed: json_schema::read(&schema, &others)?, comment })
            }
            other => {
                let message = say!("its schema is {}, and we read Avro and JSON Schema", excerpt(other));
                Err(Fault::new(ErrorCode::InvalidValue, message))
            }
        }
    }

    /// At any depth, by name.
    async fn referred_to<T: DeserializeOwned>(&self, version: &Version) -> Result<HashMap<String, T>, Fault> {
        let (mut found, mut waiting) = (HashMap::new(), version.references.clone().unwrap_or_default());
        while let Some(Reference { name, subject, version }) = waiting.pop() {
            if found.len() == REFERENCES {
                return Err(Fault::over_limit(
                    say!("the number of schemas that it refers to"),
                    REFERENCES + 1,
                    REFERENCES,
                ));
            }
            let other: Version = self.get(&["subjects", &subject, "versions", &version.to_string()]).await?;
            found.insert(name, parsed(other.schema.as_bytes())?);
            waiting.extend(other.references.into_iter().flatten());
            waiting.retain(|reference| !found.contains_key(&reference.name));
        }
        Ok(found)
    }
}
