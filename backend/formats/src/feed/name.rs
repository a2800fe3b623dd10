//! How a source names a thing.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Table,
    Topic,
    File,
    Job,
    /// It holds jobs.
    Pipeline,
    Chart,
    Dashboard,
    Model,
    Person,
    Team,
    Domain,
    Term,
    Category,
    /// The model has no place for it.
    Other,
}

impl Kind {
    pub fn is_data_set(self) -> bool {
        matches!(self, Self::Table | Self::Topic | Self::File | Self::Chart | Self::Dashboard | Self::Model)
    }

    pub fn lies_in_a_system(self) -> bool {
        self.is_data_set() || matches!(self, Self::Job | Self::Pipeline)
    }

    /// Of a platform's data sets.
    pub(crate) fn on(platform: &str) -> Self {
        match platform {
            "kafka" | "pulsar" | "pubsub" | "kinesis" | "eventhubs" => Self::Topic,
            "file" | "hdfs" | "viewfs" | "s3" | "s3a" | "s3n" | "gs" | "gcs" | "abs" | "abfs" | "abfss" | "wasb"
            | "wasbs" | "adlsgen1" | "adlsgen2" | "dbfs" | "oss" | "cos" | "obs" | "ftp" | "sftp" => Self::File,
            _ => Self::Table,
        }
    }
}

/// How a name finds the entity that it stood for before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Recall {
    /// Its subject is an alias, which readers can use too.
    Alias,
    /// By what is kept with its facts. An alias is for good, and this name may pass to another table.
    Facts,
    /// It does not: the subject may be built somewhere else each time.
    Never,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Name {
    pub subject: String,
    pub recall: Recall,
    pub kind: Kind,
    pub platform: String,
    /// Tells one installation of the platform from another.
    pub host: Option<String>,
    /// None for production.
    pub environment: Option<String>,
    /// Outermost first, and never empty.
    pub path: Vec<String>,
}

impl Name {
    pub(crate) fn new(subject: String, recall: Recall, kind: Kind, platform: &str, path: Vec<String>) -> Self {
        Self { subject, recall, kind, platform: platform.to_owned(), host: None, environment: None, path }
    }

    /// Of a person or team that is known by no more than that.
    pub(crate) fn of_party(kind: Kind, name: &str) -> Self {
        Self::new(format!("{kind:?}:{name}"), Recall::Never, kind, "", vec![name.trim().to_owned()])
    }

    pub fn last(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// As the map of systems has it, such as `postgres://db:5432`, `bigquery` or `hive (DEV)`.
    pub fn system(&self) -> String {
        let host = self.host.as_ref().map_or_else(String::new, |host| format!("://{host}"));
        let environment = self.environment.as_ref().map_or_else(String::new, |name| format!(" ({name})"));
        format!("{}{host}{environment}", self.platform)
    }
}

/// The steps of a data set's name. A table's may be in quotes.
pub(crate) fn path_of(kind: Kind, name: &str) -> Vec<String> {
    const STEPS: usize = 8;
    let mut is_quoted = false;
    let is_between = |one: char| {
        is_quoted ^= matches!(one, '"' | '`');
        one == '.' && !is_quoted
    };
    let steps = match kind {
        Kind::Table => {
            Vec::from_iter(name.splitn(STEPS, is_between).map(|step| step.trim_matches(['"', '`']).to_owned()))
        }
        _ => vec![name.trim_matches('/').to_owned()],
    };
    if steps.iter().any(|step| step.trim().is_empty()) { vec![name.to_owned()] } else { steps }
}
