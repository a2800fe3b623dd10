//! `gazetteer impact`: asks what scripts would break.

mod report;

use std::process::ExitCode;

use anyhow::Result;
use gazetteer_formats::text::decode;
use serde_json::json;

use self::report::{FIELDS, Report};
use super::Client;
use super::scripts::{ScriptFile, gather};
use crate::cli::{Impact, ImpactFormat};
use crate::output::outln;

const BREAKS: u8 = 1;
/// A pipeline can tell a change that breaks something from one that could not be checked.
const NOT_CHECKED: u8 = 2;

pub async fn impact(options: Impact) -> ExitCode {
    run(options).await.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            NOT_CHECKED.into()
        },
        ExitCode::from,
    )
}

async fn run(Impact { paths, mut sql, encoding, strict, format, json, connection }: Impact) -> Result<u8> {
    let script = |ScriptFile { path, bytes }| match decode(&bytes, encoding.as_deref()) {
        Ok(text) => Ok(json!({ "path": path, "text": text })),
        Err(fault) => Err(anyhow::anyhow!("{path}: {}", fault.message)),
    };
    let (mut scripts, mut others) = (Vec::new(), Vec::new());
    for path in paths {
        match super::dbt::views(&path).transpose()? {
            Some(views) => {
                sql.dialect = sql.dialect.or(views.adapter.parse().ok());
                scripts.extend(views.statements.into_iter().map(|(id, text)| json!({ "path": id, "text": text })));
            }
            None => others.push(path),
        }
    }
    scripts.extend(gather(&others)?.into_iter().map(script).collect::<Result<Vec<_>>>()?);
    let query = format!(
        "query ($scripts: [SqlScriptInput!]!, $options: SqlOptions) {{ answer: sqlImpact(scripts: $scripts, options: $options) {{ {FIELDS} }} }}
         fragment Thing on Entity {{ id name qualifiedName role }}"
    );
    let client = Client::connect(connection).await?;
    let report: Report = client.ask(&query, json!({ "scripts": scripts, "options": sql.options() })).await?;
    match if json { ImpactFormat::Json } else { format } {
        ImpactFormat::Text => crate::output::print(report.text()),
        ImpactFormat::Markdown => crate::output::print(report.markdown(&client.connection.url)),
        ImpactFormat::Json => outln!("{}", serde_json::to_string(&report)?),
    }
    Ok(match () {
        () if report.break_count > 0 || (strict && report.affected_count + report.exposure_count > 0) => BREAKS,
        () if !report.problems.is_empty() => NOT_CHECKED,
        () => 0,
    })
}
