//! Brings the catalog in line with what a look at a source showed.

mod changes;
mod cluster;
mod cluster_writes;
mod figures;
mod losses;
mod places;
mod writes;

use gazetteer_model::{Entity, ErrorCode, Fault, Origin, Result, say};
use gazetteer_sources::Listing;

use self::losses::Losses;
pub use self::places::system_of;
pub(crate) use self::places::{Places, type_name};
use crate::jobs::Job;
use crate::sql::derive_column_lineage;

/// An edit waits for one batch at most.
const BATCH_WRITES: usize = 2_000;
/// It leaves room for the prefix of the origin.
const NAME_LENGTH: usize = 200;

/// As the source spells it, whatever people call it.
pub(crate) fn stated_name(entity: &Entity, origin: &Origin) -> Option<String> {
    Some(entity.provenance.statement_of(origin, &entity.values)?.values.get("name")?.as_str()?.to_owned())
}

pub(crate) fn check_name(name: &str) -> Result<(), Fault> {
    if name.trim() != name
        || !(1..=NAME_LENGTH).contains(&name.chars().count())
        || name.contains(|one: char| one.is_control() || one == '@')
    {
        let message = say!("a source's name has from 1 to {NAME_LENGTH} characters, no @, and no space at either end");
        return Err(Fault::new(ErrorCode::InvalidValue, message));
    }
    Ok(())
}

impl Job {
    pub async fn take_listing(&self, listing: &Listing) -> Result<()> {
        check_name(&listing.system)?;
        let before = self.tenant.view(&self.caller).await?;
        let places = Places::read(&before, listing).await?;
        places.check_is_the_same_source(self.options.allow_deletes)?;
        let losses = Losses::of(&before, &places).await?;
        self.progress.send_modify(|report| {
            losses.tell(report);
            let problems = places.tables().flat_map(|(_, placed, table)| {
                table.problems.iter().map(move |problem| format!("{}: {problem}", placed.qualified_name))
            });
            listing.warnings.iter().cloned().chain(problems).for_each(|warning| report.warn(warning));
        });
        if !self.options.allow_deletes && !self.options.dry_run {
            losses.check_share()?;
        }
        let steps = writes::steps(&places, &losses.gone, BATCH_WRITES);
        let origin = Origin::crawl(&listing.system);
        if self.options.dry_run {
            self.apply(steps, &origin, true).await?;
            return losses.check_failures();
        }
        self.begin_writing()?;
        let applied = self.apply(steps, &origin, false).await;
        self.tenant.settle().await?;
        let applied = applied?;
        self.record_figures(&places, &applied).await?;
        let changes = changes::between(&before, &self.tenant.view(&self.caller).await?, &applied.touched).await?;
        self.progress.send_modify(|report| (report.schema_changes, report.schema_change_count) = changes);
        let warnings = derive_column_lineage(&self.tenant, &self.caller, self.author(), &applied.written).await?;
        self.warn(warnings);
        losses.check_failures()
    }
}
