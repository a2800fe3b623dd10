//! Imports scripts. A statement that is not understood is reported, and the rest goes on.

use gazetteer_model::{ErrorCode, Fault, Result, say};
use gazetteer_sql_lineage::Script;

use super::{BATCH_WRITES, Reading, origin};
use crate::jobs::Job;

impl Job {
    /// `folders` came whole, so that a script which is not there is gone.
    pub async fn take_scripts(&self, scripts: Vec<Script>, folders: &[String]) -> Result<()> {
        let index = self.tenant.search_view(&self.caller).await?;
        let sent = scripts.len();
        let reading = Reading::of(&index, scripts, &self.options.sql).await?;
        let plan = reading.plan(&index.view, folders, self.options.prune).await?;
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
        self.apply(plan.steps(BATCH_WRITES), &origin(), true).await?;
        if self.options.dry_run {
            return Ok(());
        }
        self.begin_writing()?;
        let written = self.apply(plan.steps(BATCH_WRITES), &origin(), false).await;
        self.tenant.settle().await?;
        written.map(drop)
    }
}
