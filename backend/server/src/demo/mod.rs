//! The demo company. `demo/README.md`, beside the data files, says how they are written.

mod assets;
mod column;
mod company;
mod files;
mod governance;
mod jobs;
mod query;
mod resolve;
mod stewardship;
mod writes;

use gazetteer_catalog::Tenant;
use gazetteer_catalog::history::HistoryFilter;
use gazetteer_model::{Author, Batch, Caller, DAY, Door, Error, Operation, Origin, Result, now};

use company::Company;
use governance::Governance;

/// A catalog that has the demo already is left alone, so that what visitors changed in it outlives a restart.
pub async fn load(tenant: &Tenant) -> Result<()> {
    let server = Caller::server();
    let governance = Governance::read().map_err(|mistake| Error::failed("the demo's data", mistake))?;
    let own_work = HistoryFilter { door: Some(Door::Server), ..HistoryFilter::default() };
    let view = tenant.view(&server).await?;
    let last = view.changes(&own_work, true, None, 1).await?.changes.pop();
    // The last edit shows that a load was not cut short.
    let is_loaded = last.and_then(|change| change.stamp.author.reason.clone())
        == governance.edits.last().map(|edit| edit.why.clone());
    // Once history has been forgotten it cannot tell, and the catalog is no longer new.
    if is_loaded || view.history_start().await?.0.0 > 0 {
        return Ok(());
    }
    let company = Company::read().map_err(|mistake| Error::failed("the demo's data", mistake))?;
    for batch in batches(&company, &governance) {
        tenant.commit(&server, batch).await?;
    }
    Ok(())
}

/// Dated over the last two months, so that there is a past to look at.
fn batches(company: &Company, governance: &Governance) -> Vec<Batch> {
    let batch = |days_ago: i64, team: &str, reason: &str, operations: Vec<Operation>| {
        let author = Author { actor: team.into(), door: Door::Server, reason: Some(reason.into()) };
        Batch { time: Some(now() - days_ago * DAY), ..Batch::new(author, Origin::People, operations) }
    };
    let reported = vec![Operation::Put(assets::writes(company)), Operation::Put(jobs::writes(company))];
    let mut batches = vec![
        Batch { origin: Origin::Source("demo".into()), ..batch(60, "data-platform", "First load", reported) },
        batch(52, "data-platform", "Name the owners, and tag what is sensitive", stewardship::operations(company)),
        batch(
            45,
            "data-platform",
            "Sort the tables into layers and domains",
            vec![Operation::Put(governance.groups_and_rules())],
        ),
        batch(31, "trade-analytics", "Publish the glossary", vec![Operation::Put(governance.glossary())]),
    ];
    batches.extend(
        governance
            .edits
            .iter()
            .map(|edit| batch(edit.days_ago, &edit.by, &edit.why, vec![Operation::Put(edit.writes())])),
    );
    batches
}
