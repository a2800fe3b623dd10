//! Uploads files, and follows their import.

use std::collections::BTreeMap;

use async_graphql::{Context, Enum, ID, Object, SimpleObject, Upload};
use gazetteer_formats::atlas::ImportOptions;
use gazetteer_ingest::{self as ingest, Options, Report};
use gazetteer_model::Error;

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::{ErrorCode, Result, UserError, payload};
use crate::sources::SchemaChange;
use crate::sql::{SqlDialect, SqlOptions};

pub(crate) struct Import {
    job: Box<ingest::Import>,
    report: Box<Report>,
}

impl From<ingest::Import> for Import {
    fn from(job: ingest::Import) -> Self {
        Self { report: job.report().into(), job: job.into() }
    }
}

/// How far an import has come.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "ingest::Stage")]
enum ImportStage {
    /// All of the file is being checked, and nothing is written yet.
    Checking,
    /// It is being written.
    Writing,
    /// All of it is stored and searchable, or the dry run found it good.
    Done,
    /// It stopped. `failure` says why.
    Failed,
}

/// How many entities of one type a file holds.
#[derive(SimpleObject)]
struct TypeCount<'a> {
    /// The name of the type.
    type_name: &'a str,
    /// The entities.
    count: u64,
}

/// Something in a file that cannot be taken.
#[derive(SimpleObject)]
struct ImportProblem<'a> {
    /// Where in the file it lies.
    place: &'a str,
    /// Its kind.
    code: ErrorCode,
    /// What is wrong, and the way out.
    message: &'a str,
}

/// A cell of a sheet that differs from the catalog.
#[derive(SimpleObject)]
struct ImportCell<'a> {
    /// Its row, from 1.
    row: usize,
    /// The term, table or column that the row is about.
    subject: &'a str,
    /// Its column's header.
    column: &'a str,
    /// What the catalog had.
    old_value: &'a str,
    /// What the cell says.
    new_value: &'a str,
}

/// Something in a file that was passed over.
#[derive(SimpleObject)]
struct ImportWarning<'a> {
    /// What, and why.
    message: &'a str,
    /// How often.
    count: u64,
}

/// The reading of one file. It is remembered for a day.
#[Object]
impl Import {
    /// A GUID that never changes.
    pub async fn id(&self) -> ID {
        self.job.id.into()
    }

    /// The name under which the file was sent.
    async fn file_name(&self) -> &str {
        &self.job.file_name
    }

    /// Whether it only checks and counts.
    async fn dry_run(&self) -> bool {
        self.job.dry_run
    }

    /// How far it has come.
    async fn stage(&self) -> ImportStage {
        self.report.stage.into()
    }

    /// Through the present stage, from 0 to 1.
    async fn progress(&self) -> f64 {
        self.report.progress
    }

    /// The entities that are new.
    async fn created(&self) -> u64 {
        self.report.counts.created
    }

    /// The entities that were there, and are different now.
    async fn updated(&self) -> u64 {
        self.report.counts.updated
    }

    /// The entities that were just so already.
    async fn unchanged(&self) -> u64 {
        self.report.counts.unchanged
    }

    /// Of all those, the ones that the file marks as deleted.
    async fn deleted(&self) -> u64 {
        self.report.counts.deleted
    }

    /// For scripts and crawls, the entities that they drop or no longer state.
    async fn removed(&self) -> u64 {
        self.report.counts.removed
    }

    /// For scripts, the dialect that they were read in.
    async fn dialect(&self) -> Option<SqlDialect> {
        self.report.read_as.as_ref().map(|(dialect, _)| (*dialect).into())
    }

    /// For scripts, the system or Hive cluster that their tables lie in.
    async fn system(&self) -> Option<&str> {
        self.report.read_as.as_ref().map(|(_, system)| system.as_str())
    }

    /// The records and entities that could not be taken. For scripts, the things that were not understood; the rest is
    /// imported all the same.
    async fn invalid(&self) -> u64 {
        self.report.invalid
    }

    /// The entities that were taken, by type.
    async fn by_type(&self, ctx: &Context<'_>) -> Result<Vec<TypeCount<'_>>> {
        ctx.listed(self.report.counts.by_type.iter().map(|(type_name, count)| TypeCount { type_name, count: *count }))
    }

    /// The names of the types that the file adds or extends.
    async fn types_changed(&self) -> &[String] {
        &self.report.types_changed
    }

    /// For a sheet, how many cells differ from the catalog.
    async fn changed_cells(&self) -> u64 {
        self.report.changed_cells
    }

    /// The first 10,000 of those, by row. In a dry run they are its preview.
    async fn cells(&self, ctx: &Context<'_>) -> Result<Vec<ImportCell<'_>>> {
        let cells = self.report.cells.iter();
        ctx.listed(cells.map(|cell| ImportCell {
            row: cell.row,
            subject: &cell.subject,
            column: &cell.column,
            old_value: &cell.old,
            new_value: &cell.new,
        }))
    }

    /// The first 100.
    async fn problems(&self) -> Vec<ImportProblem<'_>> {
        let problems = self.report.problems.iter();
        problems
            .map(|found| ImportProblem { place: &found.place, code: found.code.into(), message: &found.message })
            .collect()
    }

    /// The first 100 kinds.
    async fn warnings(&self) -> Vec<ImportWarning<'_>> {
        self.report.warnings.iter().map(|(message, count)| ImportWarning { message, count: *count }).collect()
    }

    /// For a crawl, the first 1,000 tables and columns that it added, removed or gave another type.
    async fn schema_changes(&self, ctx: &Context<'_>) -> Result<Vec<SchemaChange>> {
        ctx.listed(self.report.schema_changes.iter().cloned().map(Into::into))
    }

    /// Why it stopped.
    async fn failure(&self) -> Option<UserError> {
        self.report.failure.clone().map(Into::into)
    }
}

#[derive(Default)]
pub(crate) struct ImportQuery;

#[Object]
impl ImportQuery {
    /// An import that you started. Administrators see all.
    async fn import(&self, ctx: &Context<'_>, id: ID) -> Result<Option<Import>> {
        Ok(ctx.request().services.imports.get(&ctx.request().caller()?, guid(&id)?).await?.map(Into::into))
    }
}

payload! {
    /// The answer to sending a file.
    ImportPayload {
        /// The import. A fault in the file shows as its `failure`.
        import: Import
    }
}

#[derive(Default)]
pub(crate) struct ImportMutation;

#[Object]
impl ImportMutation {
    /// Imports an Atlas export archive (.zip); a sheet (.csv, .xlsx) of a glossary, a data dictionary or business
    /// metadata; SQL scripts (.sql, or a .zip of them); dbt's artifacts (each alone, or a .zip of `target`); OpenLineage
    /// events; DataHub's metadata files and glossaries; or a .gz of any. It is sent as a GraphQL multipart request. All of
    /// it is checked before any of it is written. Importing the same file again changes nothing.
    async fn import_start(
        &self,
        ctx: &Context<'_>,
        file: Upload,
        #[graphql(default, desc = "Checks and counts, and writes nothing.")] dry_run: bool,
        #[graphql(default, desc = "Takes the good entities of a file that also has bad ones.")] skip_invalid: bool,
        #[graphql(default = true, desc = "If false, it answers at once, and `import` shows the progress.")] wait: bool,
        #[graphql(desc = "Of a CSV file or a script that is not UTF-8 and has no byte-order mark, such as `GB18030`.")]
        encoding: Option<String>,
        #[graphql(
            desc = "For a sheet: the glossary to fill, or the qualified name of the table or container that it describes."
        )]
        into: Option<String>,
        #[graphql(desc = "For scripts.")] sql: Option<SqlOptions>,
        #[graphql(
            default,
            desc = "Removes what was said by the scripts that a folder had at an earlier import, and has no more."
        )]
        prune: bool,
        #[graphql(
            default,
            desc = "For a crawl that `gazetteer import` sends: lets it delete much of what the source had."
        )]
        allow_deletes: bool,
        #[graphql(desc = "For an archive: the options of Atlas's import, such as `transforms` and `startGuid`.")]
        atlas_options: Option<BTreeMap<String, String>>,
    ) -> Result<ImportPayload> {
        let request = ctx.request();
        let start = async {
            let (tenant, options) = (
                request.tenant().await?,
                Options {
                    dry_run,
                    skip_invalid,
                    encoding,
                    into,
                    sql: sql.unwrap_or_default().into(),
                    prune,
                    allow_deletes,
                    atlas: ImportOptions::read(&atlas_options.unwrap_or_default())
                        .map_err(|fault| fault.under("atlasOptions"))?,
                },
            );
            let upload = file.value(ctx).map_err(|cause| Error::failed("keeping the upload", cause))?;
            let mut job = request
                .services
                .imports
                .start(tenant, request.caller()?, &upload.filename, upload.content, options)
                .await?;
            if wait {
                job.finished().await;
            }
            Ok(job.into())
        };
        ImportPayload::of(start.await)
    }
}
