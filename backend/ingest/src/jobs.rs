//! One import: its options, and which reader its file goes to.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use gazetteer_activity::Activity;
use gazetteer_catalog::{Tenant, off_thread};
use gazetteer_formats::atlas::ImportOptions;
use gazetteer_formats::sheet::Format;
use gazetteer_formats::{feed, scripts};
use gazetteer_model::{Author, Caller, Door, Error, ErrorCode, Fault, Result, say};
use gazetteer_sources::Listing;
use tokio::sync::watch;

use crate::sql::{Script, SqlOptions};
use crate::{Feeds, Report, Stage};

/// Of the file in which `gazetteer import` sends what it crawled.
pub const LISTING_ENDING: &str = ".listing.json";
const LISTING_BYTES: u64 = 512 << 20;
const UNZIPPED_BYTES: u64 = 512 << 20;

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Check and count, and write nothing.
    pub dry_run: bool,
    /// Take the good entities of a file that also has bad ones.
    pub skip_invalid: bool,
    /// Of a CSV file or a script that is not UTF-8.
    pub encoding: Option<String>,
    /// For a sheet: the glossary to fill, or the qualified name of the table or container that it describes.
    pub into: Option<String>,
    pub sql: SqlOptions,
    /// Removes what was said by the scripts that a folder no longer has.
    pub prune: bool,
    /// Lets a crawl delete much of what its source had.
    pub allow_deletes: bool,
    pub atlas: ImportOptions,
}

pub(crate) struct Job {
    pub tenant: Arc<Tenant>,
    pub activity: Activity,
    pub caller: Caller,
    pub file_name: String,
    pub options: Options,
    pub progress: watch::Sender<Report>,
}

pub(crate) fn sheet_format(file_name: &str) -> Option<Format> {
    match feed::unzipped(file_name).unwrap_or(file_name).rsplit_once('.')?.1.to_lowercase().as_str() {
        "csv" | "tsv" | "txt" => Some(Format::Csv),
        "xlsx" | "xlsm" => Some(Format::Xlsx),
        _ => None,
    }
}

fn gunzip(file: File) -> Result<File> {
    let kept = |cause| Error::failed("unpacking the upload", cause);
    let mut unpacked = tempfile::tempfile().map_err(kept)?;
    let mut limited = MultiGzDecoder::new(BufReader::new(file)).take(UNZIPPED_BYTES + 1);
    if std::io::copy(&mut limited, &mut unpacked).map_err(scripts::damaged)? > UNZIPPED_BYTES {
        let message = say!("unpacked, it has more than {} MiB; split it", UNZIPPED_BYTES >> 20);
        return Err(Fault::new(ErrorCode::LimitExceeded, message).into());
    }
    unpacked.rewind().map_err(kept)?;
    Ok(unpacked)
}

fn read_listing(file: File) -> Result<Listing> {
    if file.metadata().map_err(|cause| Error::failed("reading the upload", cause))?.len() > LISTING_BYTES {
        let message = say!("the listing has more than {} MiB; crawl fewer schemas at once", LISTING_BYTES >> 20);
        return Err(Fault::new(ErrorCode::LimitExceeded, message).into());
    }
    let unreadable =
        |cause| Fault::new(ErrorCode::InvalidFile, say!("it is not a listing of a source ({cause}); crawl again"));
    Ok(serde_json::from_reader(BufReader::new(file)).map_err(unreadable)?)
}

impl Job {
    pub async fn run(mut self, mut file: File, feeds: Feeds) -> Result<()> {
        if let Some(name) = feed::unzipped(&self.file_name) {
            self.file_name = name.to_owned();
            file = off_thread(move || gunzip(file)).await?;
        }
        let extension = self.file_name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        let encoding = self.options.encoding.clone();
        match extension.as_deref() {
            Some("zip") => {
                let (dbt, file) =
                    off_thread(move || Ok((feed::read_dbt_archive(BufReader::new(&file))?, file))).await?;
                if let Some(read) = dbt {
                    return self.take_feed_file(&feeds, read).await;
                }
                let unpack = move || Ok((scripts::unpack(BufReader::new(&file), encoding.as_deref())?, file));
                match off_thread(unpack).await? {
                    (packed, file) if packed.scripts.is_empty() => self.take_archive(file).await,
                    (packed, _) => {
                        let scripts = packed.scripts.into_iter().map(|(path, text)| Script { path, text }).collect();
                        self.take_scripts(scripts, &packed.folders).await
                    }
                }
            }
            _ if scripts::is_script(&self.file_name) => {
                let text = off_thread(move || Ok(scripts::read(file, encoding.as_deref())?)).await?;
                self.take_scripts(vec![Script { path: self.file_name.clone(), text }], &[]).await
            }
            _ if self.file_name.ends_with(LISTING_ENDING) => {
                self.take_listing(&off_thread(move || read_listing(file)).await?).await
            }
            _ if let Some(format) = sheet_format(&self.file_name) => self.take_sheet(file, format).await,
            _ => {
                let name = self.file_name.clone();
                let read = off_thread(move || Ok(feed::read(&name, file, encoding.as_deref())?)).await?;
                self.take_feed_file(&feeds, read).await
            }
        }
    }

    /// From here on it cannot be aborted.
    pub fn begin_writing(&self) -> Result<(), Fault> {
        let begun = self.progress.send_if_modified(|report| {
            report.stage = if report.is_aborted { report.stage } else { Stage::Writing };
            !report.is_aborted
        });
        begun.then_some(()).ok_or_else(|| Fault::new(ErrorCode::WrongStatus, say!("it was aborted, and wrote nothing")))
    }

    pub fn warn(&self, warnings: Vec<String>) {
        self.progress.send_modify(|report| warnings.into_iter().for_each(|warning| report.warn(warning)));
    }

    pub fn author(&self) -> Author {
        self.caller.author(Door::Import, Some(self.file_name.trim_end_matches(LISTING_ENDING).to_owned()))
    }

    pub fn check_valid(&self, things: &str) -> Result<(), Fault> {
        let invalid = self.progress.borrow().invalid;
        if invalid > 0 && !self.options.skip_invalid {
            let way_out = say!("mend the file, or take the rest with --skip-invalid (skipInvalid in the API)");
            return Err(Fault::new(
                ErrorCode::InvalidFile,
                say!("{invalid} of its {things} cannot be taken, so nothing was imported; {way_out}"),
            ));
        }
        Ok(())
    }
}
