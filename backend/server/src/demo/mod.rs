//! The demo company. `demo/README.md`, beside the data files, says how they are written.

mod assets;
mod column;
mod company;
mod files;
mod jobs;
mod query;
mod stewardship;
mod writes;

use gazetteer_catalog::Tenant;
use gazetteer_model::{Batch, Caller, Door, Error, Operation, Origin, Result};

use company::Company;

/// A catalog that has the demo already is left alone, so that what visitors changed in it outlives a restart.
pub async fn load(tenant: &Tenant) -> Result<()> {
    let server = Caller::server();
    if tenant.view(&server).await?.find(&stewardship::team("data-platform")).await?.is_some() {
        return Ok(());
    }
    let company = Company::read().map_err(|mistake| Error::failed("the demo's data", mistake))?;
    for batch in batches(&company, &server) {
        tenant.commit(&server, batch).await?;
    }
    Ok(())
}

/// The teams come last, so a load that was cut short is not taken for a whole one.
fn batches(company: &Company, caller: &Caller) -> [Batch; 2] {
    let author = caller.author(Door::Server, Some("Load the demo company".into()));
    let reported = vec![Operation::Put(assets::writes(company)), Operation::Put(jobs::writes(company))];
    [
        Batch::new(author.clone(), Origin::Source("demo".into()), reported),
        Batch::new(author, Origin::People, stewardship::operations(company)),
    ]
}
