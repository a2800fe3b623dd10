//! What a namespace and a name stand for.

use serde_json::Value;

use crate::feed::name::path_of;
use crate::feed::{Kind, Name, Recall, text};

pub(super) const JOB: &str = "openlineage:job ";
const DATA_SET: &str = "openlineage:dataset ";

fn parts(thing: &Value) -> Option<(String, &str)> {
    Some((text(&thing["namespace"])?.to_owned(), text(&thing["name"])?))
}

pub(super) fn job_name(job: &Value) -> Option<Name> {
    let (namespace, name) = parts(job)?;
    Some(Name::new(format!("{JOB}{namespace:?} {name}"), Recall::Facts, Kind::Job, &namespace, vec![name.to_owned()]))
}

/// Of a data set, or of one of its symlinks.
pub(super) fn data_set_name(data_set: &Value) -> Option<Name> {
    let (namespace, name) = parts(data_set)?;
    let subject = format!("{DATA_SET}{namespace:?} {name}");
    let (mut platform, mut host) = match namespace.split_once("://") {
        Some((scheme, host)) => {
            (scheme.to_lowercase(), Some(host.trim_end_matches('/')).filter(|host| !host.is_empty()))
        }
        None if namespace.starts_with('/') || namespace.starts_with("file:") => ("file".to_owned(), None),
        None => (namespace.clone(), None),
    };
    // Without a metastore, Spark gives the warehouse's folder as a table's namespace.
    if data_set["type"] == "TABLE" && Kind::on(&platform) == Kind::File {
        (platform, host) = ("hive".to_owned(), None);
    }
    let kind = if data_set["type"] == "LOCATION" || name.starts_with('/') { Kind::File } else { Kind::on(&platform) };
    let mut path = path_of(kind, name);
    if let Some((account, table)) = namespace.strip_prefix("arn:aws:glue:").zip(name.strip_prefix("table/")) {
        (platform, host, path) = ("glue".to_owned(), Some(account), path_of(kind, &table.replacen('/', ".", 1)));
    }
    Some(Name { host: host.map(str::to_owned), ..Name::new(subject, Recall::Facts, kind, &platform, path) })
}
