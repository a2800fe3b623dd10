use gazetteer_model::Result;
use gazetteer_search::{Finder, Search, Wanted};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::bounded;
use crate::cards::{BRIEF, Cards, tidy};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    /// A few words, all of which must be found, and clauses: type:table, type:column, tag:PII, term:Revenue, owner:finance,
    /// domain:Sales, layer:DWS, system:warehouse, column:phone, is:certified, downstream:NAME. A minus excludes, and quotes
    /// keep words together. `tag:PII type:table` finds the tables with such columns.
    text: String,
    /// How many hits to give: 10 unless given, and at most 100.
    limit: Option<usize>,
    /// How many hits to pass over, at most 10000.
    offset: Option<usize>,
}

pub(super) fn answer(finder: &Finder, Asked { text, limit, offset }: Asked) -> Result<Value> {
    let (limit, offset) = (bounded("limit", limit, 10, 100)?, bounded("offset", offset, 0, 10_000)?);
    let found =
        finder.search(&Search { text, ..Search::default() }, Wanted::Page { after: None, count: offset + limit })?;
    let hits = Vec::from_iter(found.page.iter().skip(offset).map(|hit| hit.entity));
    let matched = |hit| finder.snapshot.all_columns(hit).into_iter().filter(|column| found.columns.contains(column.0));
    let cards = Cards::read(finder, hits.iter().flat_map(|hit| matched(*hit).chain([*hit])))?;
    let hits =
        hits.iter().map(|hit| cards.placed(*hit, BRIEF, json!({ "matchedColumns": cards.names(matched(*hit)) })));
    let mut answer =
        tidy(json!({ "total": found.all.len(), "approximate": found.is_approximate(), "hasMore": found.has_more }));
    answer["hits"] = hits.collect();
    Ok(answer)
}
