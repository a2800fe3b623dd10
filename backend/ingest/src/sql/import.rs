//! Imports scripts. A statement that is not understood is reported, and the rest goes on.

use std::collections::BTreeMap;

use gazetteer_catalog::{Outcome, Receipt};
use gazetteer_model::{Batch, Door, ErrorCode, Fault, MissingTargets, Operation, Result, say};
use gazetteer_sql_lineage::Script;

use super::plan::{Plan, Step};
use super::{Reading, origin};
use crate::jobs::Job;
use crate::{Counts, Stage};

impl Job {
    /// `folders` came whole, so that a script which is not there is gone.
    pub async fn take_scripts(&self, scripts: Vec<Script>, folders: &[String]) -> Result<()> {
        let index = self.tenant.search_view(&self.caller).await?;
        let sent = scripts.len();
        let reading = Reading::of(&index, scripts, &self.options.sql).await?;
        let plan = Plan::of(&index.view, &reading, folders, self.options.prune).await?;
        self.progress.send_modify(|report| {
            report.read_as = Some((reading.settings.dialect, reading.system().to_owned()));
            (reading.scripts.len()..sent)
                .for_each(|_| report.warn(say!("a script that undoes a migration was left out").into()));
            plan.warnings.iter().for_each(|warning| report.warn(warning.clone()));
            for (script, problem) in &reading.summary.problems {
                let place = format!("{}:{}", reading.scripts[*script].path, problem.line);
                report.reject(&place, [Fault::new(ErrorCode::InvalidValue, problem.message.clone())]);
            }
        });
        let summary = &reading.summary;
        let is_idle = summary.loads.is_empty() && summary.created.is_empty() && summary.given_up.is_empty();
        if is_idle && !summary.problems.is_empty() && summary.tables.iter().eq(reading.held.tables.iter()) {
            let message = say!("none of its statements was understood, so nothing was imported; check the dialect");
            return Err(Fault::new(ErrorCode::InvalidFile, message).into());
        }
        self.apply(&plan, true).await?;
        if self.options.dry_run {
            return Ok(());
        }
        self.progress.send_modify(|report| report.stage = Stage::Writing);
        let written = self.apply(&plan, false).await;
        self.tenant.settle().await?;
        written
    }

    fn script_batch(&self, operations: Vec<Operation>, missing_targets: MissingTargets) -> Batch {
        let author = self.caller.author(Door::Import, Some(self.file_name.clone()));
        Batch { missing_targets, bulk: true, ..Batch::new(author, origin(), operations) }
    }

    async fn apply(&self, plan: &Plan, is_rehearsal: bool) -> Result<()> {
        let steps = plan.steps();
        let (count, mut outcomes, mut deleted) = (steps.len(), BTreeMap::new(), 0);
        for (done, Step { operations, subjects }) in steps.into_iter().enumerate() {
            let receipt: Receipt = match is_rehearsal {
                // It does not see what the batches before it would have written.
                true => self.tenant.rehearse(&self.caller, self.script_batch(operations, MissingTargets::Skip)).await?,
                false => {
                    self.tenant.commit(&self.caller, self.script_batch(operations, MissingTargets::Refuse)).await?
                }
            };
            deleted += receipt.deleted.len() as u64;
            for (subject, written) in subjects.into_iter().rev().zip(receipt.written.iter().rev()) {
                let outcome = outcomes.entry((subject.type_name, subject.qualified_name)).or_insert(written.outcome);
                if *outcome == Outcome::Unchanged {
                    *outcome = written.outcome;
                }
            }
            self.progress.send_modify(|report| report.progress = (done + 1) as f64 / count as f64);
        }
        let mut counts = Counts { removed: deleted, ..Counts::default() };
        outcomes.into_iter().for_each(|((type_name, _), outcome)| counts.add(type_name, outcome));
        self.progress.send_modify(|report| report.counts = counts);
        Ok(())
    }
}
