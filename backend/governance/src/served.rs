//! A database or table that engines use through the metastore is dropped and renamed only there, or the catalog would
//! show one thing and serve another.

use gazetteer_catalog::Pending;
use gazetteer_model::{ErrorCode, Fault, Origin, Result, say};

pub(crate) async fn keep(batch: &Pending<'_, '_>) -> Result<()> {
    if batch.is_the_metastores() {
        return Ok(());
    }
    let metastore = Origin::metastore();
    let lost = Vec::from_iter(batch.changed().filter_map(|(old, new)| {
        let old = old.filter(|old| old.provenance.is_stated_by(&metastore))?;
        (old.status() != new.status() || old.qualified_name() != new.qualified_name()).then_some(old)
    }));
    let served = batch.served(&Vec::from_iter(lost.iter().map(|entity| entity.key))).await?;
    let Some(entity) = lost.iter().find(|entity| served.contains(&entity.key)) else { return Ok(()) };
    let message = say!(
        "engines use {} through the metastore; drop or rename it in one of them",
        entity.qualified_name().unwrap_or_default()
    );
    Err(Fault::new(ErrorCode::WrongStatus, message).into())
}
