//! `gazetteer import`: sends files, and shows how their import goes.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gazetteer_ingest::LISTING_ENDING;
use gazetteer_sources::{Address, Scope};
use indicatif::{ProgressBar, ProgressStyle};
use reqwest::Body;
use reqwest::multipart::Part;
use serde::Deserialize;
use serde_json::json;
use tokio_util::io::ReaderStream;

use super::scripts::{gather, holds_scripts, pack};
use super::summary::{FIELDS, Report, Stage};
use super::{Client, Message, dbt};
use crate::cli::{CrawlFlags, Import};
use crate::output::outln;

const POLL_EVERY: Duration = Duration::from_millis(50);
const STEPS: u64 = 1_000;
const READ_BYTES: usize = 256 << 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Started {
    import: Option<Report>,
    user_errors: Vec<Message>,
}

/// A file that fails does not stop those after it. Scripts go last and together, since they build on each other.
pub async fn import(
    Import { paths, dry_run, skip_invalid, encoding, into, sql, prune, crawl, atlas_options, json, connection }: Import,
) -> Result<ExitCode> {
    let client = Client::connect(connection).await?;
    let options = json!({ "dryRun": dry_run, "skipInvalid": skip_invalid, "encoding": encoding, "into": into, "sql": sql.options(), "prune": prune, "allowDeletes": crawl.allow_deletes,
        "atlasOptions": serde_json::Value::from_iter(atlas_options) });
    let (scripts, files): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| holds_scripts(path) && !path.to_string_lossy().contains("://"));
    let mut code = ExitCode::SUCCESS;
    for path in files.iter().chain(scripts.first()) {
        let bar = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template("{msg:9} {wide_bar} {percent:>3}% {elapsed}")?);
        let address = path.to_str().filter(|text| Address::is_meant(text) && !path.is_dir()).map(Address::parse);
        // An address may hold a password.
        let shown = address.as_ref().map_or_else(
            || path.display().to_string(),
            |address| address.as_ref().map_or("the address".into(), Address::to_string),
        );
        let outcome = async {
            let file = match &address {
                Some(address) => {
                    let mut address = address.clone().map_err(|fault| anyhow!(fault.message))?;
                    encoding.iter().for_each(|encoding| address.assume_encoding(encoding.clone()));
                    listing(address, &crawl, sql.system.as_ref(), &bar).await?
                }
                None if holds_scripts(path) => bundle(&scripts)?,
                None if let Some(artifacts) = dbt::artifacts(path) => {
                    Part::bytes(dbt::pack(artifacts)?).file_name(in_header(&format!("{}.zip", project_name(path))))
                }
                None => open(path, &bar).await?,
            };
            run(&client, file, options.clone(), &bar).await
        };
        let outcome = outcome.await;
        bar.finish_and_clear();
        if !outcome.as_ref().is_ok_and(|report| report.stage == Stage::Done) {
            code = ExitCode::FAILURE;
        }
        match outcome.context(shown.clone()) {
            Ok(report) if json => outln!("{}", serde_json::to_string(&report)?),
            Ok(report) => report.print(bar.elapsed()),
            Err(error) if json => {
                outln!(
                    "{}",
                    json!({ "fileName": shown, "stage": Stage::Failed, "failure": { "message": format!("{error:#}") } })
                );
            }
            Err(error) => eprintln!("error: {error:#}"),
        }
    }
    Ok(code)
}

async fn run(client: &Client, file: Part, options: serde_json::Value, bar: &ProgressBar) -> Result<Report> {
    let start = format!(
        "mutation ($file: Upload!, $dryRun: Boolean!, $skipInvalid: Boolean!, $encoding: String, $into: String,
                   $sql: SqlOptions, $prune: Boolean!, $allowDeletes: Boolean!, $atlasOptions: JSONObject) {{
           answer: importStart(file: $file, dryRun: $dryRun, skipInvalid: $skipInvalid,
                               encoding: $encoding, into: $into, sql: $sql, prune: $prune,
                               allowDeletes: $allowDeletes, atlasOptions: $atlasOptions, wait: false) {{
             import {{ {FIELDS} }} userErrors {{ message }} }} }}"
    );
    let started: Started = client.upload(&start, options, file).await?;
    let Some(mut report) = started.import else {
        bail!("{}", started.user_errors.into_iter().map(|error| error.message).collect::<Vec<_>>().join("; "));
    };
    let follow = format!("query ($id: ID!) {{ answer: import(id: $id) {{ {FIELDS} }} }}");
    bar.set_length(STEPS);
    while matches!(report.stage, Stage::Checking | Stage::Writing) {
        bar.set_message(format!("{:?}", report.stage));
        bar.set_position((report.progress * STEPS as f64) as u64);
        tokio::time::sleep(POLL_EVERY).await;
        let known: Option<Report> = client.ask(&follow, json!({ "id": report.id })).await?;
        report = known.context("the server restarted during the import; import the file again to finish it")?;
    }
    Ok(report)
}

async fn open(path: &Path, bar: &ProgressBar) -> Result<Part> {
    let file = tokio::fs::File::open(path).await.context("cannot read it")?;
    let metadata = file.metadata().await?;
    ensure!(metadata.is_file(), "it is not a file; name the archive or sheet itself");
    bar.set_length(metadata.len());
    bar.set_message("Sending");
    let body = Body::wrap_stream(ReaderStream::with_capacity(bar.wrap_async_read(file), READ_BYTES));
    Ok(Part::stream_with_length(body, metadata.len())
        .file_name(in_header(&path.file_name().unwrap_or_default().to_string_lossy())))
}

/// The database is read from here, so that its password and its network need not be the server's.
async fn listing(mut address: Address, flags: &CrawlFlags, system: Option<&String>, bar: &ProgressBar) -> Result<Part> {
    bar.set_message("Reading");
    address.password = address.password.or(flags.source_password.clone());
    let listing = gazetteer_sources::list(
        &address,
        &Scope::Schemas {
            names: flags.schemas.iter().map(|name| name.trim().to_owned()).collect(),
            profile: flags.profile,
        },
    )
    .await;
    let mut listing = listing.map_err(|fault| anyhow!(fault.message))?;
    listing.system = system.cloned().unwrap_or(listing.system);
    Ok(Part::bytes(serde_json::to_vec(&listing)?).file_name(in_header(&format!("{}{LISTING_ENDING}", listing.system))))
}

fn bundle(paths: &[PathBuf]) -> Result<Part> {
    let scripts = gather(paths)?;
    let name = match &scripts[..] {
        [only] => only.path.rsplit('/').next(),
        _ => scripts[0].path.split('/').next(),
    };
    Ok(Part::bytes(pack(&scripts, paths)?).file_name(in_header(&format!("{}.zip", name.unwrap_or_default()))))
}

/// Every dbt project calls the folder of its artifacts `target`.
fn project_name(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_default();
    let mut folders = whole.ancestors().filter(|one| one.is_dir()).filter_map(Path::file_name);
    folders.find(|name| *name != "target").map_or("target".into(), |name| name.to_string_lossy().into())
}

/// The name goes into a header as it is, so that Chinese arrives as Chinese.
fn in_header(name: &str) -> String {
    name.replace(|c: char| c.is_control() || "\"\\".contains(c), "_")
}
