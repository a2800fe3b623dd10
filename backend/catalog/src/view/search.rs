//! A view with the index.

use gazetteer_graph::Placement;
use gazetteer_model::{EntityKey, Result};
use gazetteer_search::{Finder, Searcher};

use super::View;
use crate::off_thread;
use crate::records::{records, with_aspects};

/// A view at the position of an index commit, so that hits and rows agree.
#[derive(Clone)]
pub struct SearchView {
    pub view: View,
    pub(crate) searcher: Searcher,
    pub(crate) placement: Placement,
}

impl SearchView {
    /// Lends a finder to work on a thread that may block.
    pub async fn find<T: Send + 'static>(&self, work: impl FnOnce(&Finder) -> Result<T> + Send + 'static) -> Result<T> {
        let Self { view, searcher, placement } = self.clone();
        off_thread(move || {
            let runtime = tokio::runtime::Handle::current();
            let rows = |keys: &[EntityKey]| {
                runtime.block_on(async {
                    Ok(records(view.entities(keys).await?, view.aspects(&with_aspects(view.snapshot(), keys)).await?))
                })
            };
            work(&Finder::new(&searcher, view.snapshot(), &placement, &rows, &view.caller.name).masking(view.masks()))
        })
        .await
    }

    /// As [`View::for_export`].
    pub async fn for_export(&self, what: &str) -> Result<Self> {
        Ok(Self { view: self.view.for_export(what).await?, ..self.clone() })
    }
}
