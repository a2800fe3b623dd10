//! What a URN stands for.

use gazetteer_model::systems::family;

use crate::feed::name::path_of;
use crate::feed::{Kind, Name, Recall};

pub(super) const BYTES: usize = 4_000;

/// Its type, and the parts of its key as they are written.
fn split(urn: &str) -> Option<(&str, Vec<&str>)> {
    let (entity_type, key) = urn.strip_prefix("urn:li:").filter(|_| urn.len() <= BYTES)?.split_once(':')?;
    let mut depth = 0;
    let is_between = |one: char| {
        depth += i32::from(one == '(') - i32::from(one == ')');
        one == ',' && depth == 0
    };
    let parts = match key.strip_prefix('(') {
        Some(tuple) => tuple.strip_suffix(')')?.split(is_between).collect(),
        None => vec![key],
    };
    parts.iter().all(|part| !part.trim().is_empty()).then_some((entity_type, parts))
}

/// `%` itself is not escaped, so only these four can be undone.
fn unescaped(part: &str) -> String {
    part.replace("%2C", ",").replace("%28", "(").replace("%29", ")").replace("%E2%90%9F", "\u{241f}")
}

fn platform_of(part: &str) -> String {
    unescaped(part.strip_prefix("urn:li:dataPlatform:").unwrap_or(part)).to_lowercase()
}

/// How many steps a table's name has. Any before those are a platform instance.
fn depth_on(platform: &str) -> Option<usize> {
    match family(platform).as_str() {
        "hive" | "mysql" => Some(2),
        "postgres" | "snowflake" | "bigquery" | "redshift" | "mssql" | "trino" => Some(3),
        _ => None,
    }
}

pub(super) fn name(urn: &str) -> Option<Name> {
    name_on(urn, None)
}

/// dbt's data sets are tables of the `warehouse` that it ran on.
pub(super) fn name_on(urn: &str, warehouse: Option<&str>) -> Option<Name> {
    let (entity_type, parts) = split(urn)?;
    let named = |kind, platform: &str, path: &[&str]| {
        Name::new(
            urn.to_owned(),
            Recall::Alias,
            kind,
            &platform_of(platform),
            path.iter().map(|step| unescaped(step)).collect(),
        )
    };
    let within = |environment: &str, name: Name| Name {
        environment: Some(environment.to_uppercase()).filter(|name| !["PROD", "PRD"].contains(&name.as_str())),
        ..name
    };
    Some(match (entity_type, &parts[..]) {
        ("dataset", [platform, own, environment]) => {
            let platform = platform_of(platform);
            let platform = warehouse.filter(|_| platform == "dbt").unwrap_or(&platform);
            let mut name = named(Kind::on(platform), platform, &[]);
            name.path = path_of(name.kind, &unescaped(own));
            let instance = name.path.drain(..name.path.len().saturating_sub(depth_on(platform).unwrap_or(usize::MAX)));
            name.host = Some(Vec::from_iter(instance).join(".")).filter(|instance| !instance.is_empty());
            // A bucket is a system, as OpenLineage and crawls have it.
            if let Some((bucket, key)) =
                name.last().split_once('/').filter(|_| ["s3", "gs"].contains(&family(platform).as_str()))
            {
                (name.host, name.path) = (Some(bucket.to_owned()), vec![key.to_owned()]);
            }
            within(environment, name)
        }
        ("mlModel", [platform, own, environment]) => within(environment, named(Kind::Model, platform, &[own])),
        ("dataFlow", [tool, id, cluster]) => within(cluster, named(Kind::Pipeline, tool, &[id])),
        ("dataJob", [flow, id]) => match split(flow)? {
            ("dataFlow", parts) if parts.len() == 3 => within(parts[2], named(Kind::Job, parts[0], &[parts[1], id])),
            _ => return None,
        },
        ("chart", [tool, id]) => named(Kind::Chart, tool, &[id]),
        ("dashboard", [tool, id]) => named(Kind::Dashboard, tool, &[id]),
        ("dataset" | "dataFlow" | "dataJob" | "chart" | "dashboard", _) => return None,
        ("corpuser", [id]) => named(Kind::Person, "", &[id]),
        ("corpGroup", [id]) => named(Kind::Team, "", &[id]),
        ("domain", [id]) => named(Kind::Domain, "", &[id]),
        ("glossaryTerm", [id]) => named(Kind::Term, "", &[id]),
        ("glossaryNode", [id]) => named(Kind::Category, "", &[id]),
        (other, parts) => named(Kind::Other, other, &[parts.last()?]),
    })
}

/// `[version=2.0].[type=struct].a.[type=int].b` is `a` and `b`.
pub(super) fn field_path(path: &str) -> Vec<String> {
    let mut depth = 0;
    let is_between = |one: char| {
        depth += i32::from(one == '[') - i32::from(one == ']');
        one == '.' && depth == 0
    };
    let is_a_name = |step: &&str| !(step.trim().is_empty() || step.starts_with('[') && step.ends_with(']'));
    path.split(is_between).filter(is_a_name).map(str::to_owned).collect()
}

pub(super) fn field(urn: &str) -> Option<(Name, String)> {
    let ("schemaField", parts) = split(urn)? else { return None };
    let path = field_path(&unescaped(parts.get(1)?));
    Some((name(parts[0]).filter(|name| name.kind.is_data_set() && !path.is_empty())?, path.join(".")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instance_and_escapes_are_understood() {
        let found = name("urn:li:dataset:(urn:li:dataPlatform:hive,east.ods.raw%28a%29%2C%20,DEV)").unwrap();
        assert_eq!((found.system().as_str(), found.path.join("|").as_str()), ("hive://east (DEV)", "ods|raw(a),%20"));
    }

    #[test]
    fn a_broken_urn_is_none() {
        for urn in
            ["", "urn:li:tag", "urn:li:tag:", "urn:li:dataset:(a,b", "urn:li:dataset:(a,b)", "urn:li:dataJob:(x,y)"]
        {
            assert_eq!(name(urn), None, "{urn}");
        }
    }

    #[test]
    fn a_field_path_loses_its_types() {
        assert_eq!(field_path("[version=2.0].[type=struct].a.[type=a.b].c"), ["a", "c"]);
    }
}
