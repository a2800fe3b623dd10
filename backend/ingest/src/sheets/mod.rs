//! Glossaries, data dictionaries and business metadata, out to a sheet and back.
//!
//! Only the cells that differ from the catalog are written, as people's work and in one batch.

mod categories;
mod cells;
mod dictionary;
mod directory;
mod glossary;
mod metadata;
mod plan;

use std::io::Read;

use gazetteer_catalog::{Outcome, View, off_thread};
use gazetteer_formats::sheet::{self, Format, Kind};
use gazetteer_model::types::well_known::GLOSSARY;
use gazetteer_model::{Batch, EntityKey, Error, ErrorCode, Fault, Language, Operation, Origin, Result, say};

use crate::jobs::Job;
use plan::Plan;

/// A glossary's terms, or the data dictionary of any other entity.
pub async fn export(view: &View, entity: EntityKey, format: Format, language: Language) -> Result<Vec<u8>> {
    let (columns, rows) = match view.snapshot().is_a(entity, GLOSSARY) {
        true => glossary::export(view, entity).await?,
        false => dictionary::export(view, entity).await?,
    };
    off_thread(move || Ok(sheet::write(format, language, &columns, rows)?)).await
}

fn check_rows(count: usize) -> Result<(), Fault> {
    if count > sheet::ROWS { Err(Fault::over_limit(say!("the number of rows"), count, sheet::ROWS)) } else { Ok(()) }
}

impl Job {
    pub async fn take_sheet(&self, file: std::fs::File, format: Format) -> Result<()> {
        let encoding = self.options.encoding.clone();
        let sheet = off_thread(move || {
            let mut bytes = Vec::new();
            file.take(sheet::BYTES + 1)
                .read_to_end(&mut bytes)
                .map_err(|cause| Error::failed("reading the upload", cause))?;
            if bytes.len() as u64 > sheet::BYTES {
                return Err(Fault::new(
                    ErrorCode::LimitExceeded,
                    say!("a sheet has at most {} MiB; split it", sheet::BYTES >> 20),
                )
                .into());
            }
            Ok(sheet::read(&bytes, format, encoding.as_deref())?)
        });
        let (sheet, view) = (sheet.await?, self.tenant.view(&self.caller).await?);
        let into = self.options.into.as_deref();
        let plan = match sheet.kind {
            Kind::Glossary => glossary::plan(&view, &sheet, into).await?,
            Kind::Dictionary => dictionary::plan(&view, &sheet, into).await?,
            Kind::BusinessMetadata => metadata::plan(&view, &sheet).await?,
        };
        self.warn(sheet.warnings);
        self.carry_out(plan).await
    }

    /// Rehearses until no row is refused, and then writes.
    async fn carry_out(&self, mut plan: Plan) -> Result<()> {
        let batch = |plan: &Plan| {
            let author = self.author();
            Batch::new(author, Origin::People, vec![Operation::Put(plan.writes())])
        };
        let mut rehearsed = self.tenant.rehearse(&self.caller, batch(&plan)).await;
        while let Err(Error::Refused(faults)) = rehearsed {
            plan.reject_refused(faults)?;
            rehearsed = self.tenant.rehearse(&self.caller, batch(&plan)).await;
            // The rows that refer to a refused one would only repeat its fault.
            if !self.options.skip_invalid {
                break;
            }
        }
        self.progress.send_modify(|report| plan.tell_problems(report));
        self.check_valid(say!("rows"))?;
        let mut receipt = rehearsed?;
        if !self.options.dry_run {
            self.begin_writing()?;
            receipt = self.tenant.commit(&self.caller, batch(&plan)).await?;
        }
        self.progress.send_modify(|report| {
            report.progress = 1.0;
            let created = receipt.written.iter().filter(|written| written.outcome == Outcome::Created).count();
            plan.tell_changes(report, created as u64);
        });
        Ok(())
    }
}
