//! The schema's roots, which gather the fields of all modules.

use std::collections::BTreeMap;

use async_graphql::{Json, MergedObject, SDLExportOptions, Upload};
use chrono::{DateTime, Utc};
use serde_json::Value;

use crate::{
    access, business, entity, events, glossary, history, hive, impact, imports, limits, lineage, map, merging, node,
    search, sheets, sources, sql, status, stewardship, tags, types, visits, writes,
};

/// All that can be read. The fields of one request see the catalog at one moment. A connection's `first` is 50 unless
/// it says otherwise, and at most 1000. A tag and a classification are the same thing.
#[derive(MergedObject, Default)]
pub(crate) struct Query(
    entity::EntityQuery,
    search::SearchQuery,
    search::AcrossQuery,
    search::LanguageQuery,
    search::SavedSearchQuery,
    map::MapQuery,
    visits::VisitQuery,
    lineage::LineageQuery,
    impact::ImpactQuery,
    sql::SqlQuery,
    types::TypeQuery,
    glossary::GlossaryQuery,
    business::BusinessQuery,
    business::NameRuleQuery,
    history::HistoryQuery,
    sheets::SheetQuery,
    node::NodeQuery,
    imports::ImportQuery,
    sources::SourceQuery,
    sources::LiveQuery,
    merging::TwinQuery,
    hive::HiveQuery,
    stewardship::ReportQuery,
    stewardship::SuggestionQuery,
    stewardship::NoticeQuery,
    events::DeadLetterQuery,
    events::WebhookQuery,
    access::AccessQuery,
    status::StatusQuery,
);

/// All that can be changed. A mutation is all or nothing, and durable when it answers; imports, crawls and lists of
/// dead letters go in steps. Mistakes that the caller can mend come back as `userErrors`. A `reason` is kept in
/// history, and a `dryRun` says what would happen and writes nothing. Of `entities` and `search`, give one.
#[derive(MergedObject, Default)]
pub(crate) struct Mutation(
    writes::EntityMutation,
    merging::MergeMutation,
    tags::TagMutation,
    tags::SteeringMutation,
    glossary::GlossaryMutation,
    business::BusinessMutation,
    business::NameRuleMutation,
    types::TypeMutation,
    imports::ImportMutation,
    sources::SourceMutation,
    sources::LiveMutation,
    hive::HiveMutation,
    stewardship::RetentionMutation,
    stewardship::SuggestionMutation,
    stewardship::NoticeMutation,
    search::SavedSearchMutation,
    visits::VisitMutation,
    events::DeadLetterMutation,
    events::WebhookMutation,
    access::AccessMutation,
);

pub(crate) type Schema = async_graphql::Schema<Query, Mutation, history::Subscription>;

pub(crate) fn schema() -> Schema {
    Schema::build(Query::default(), Mutation::default(), history::Subscription)
        .limit_recursive_depth(limits::NESTING)
        .override_output_type_description::<DateTime<Utc>>("A moment in RFC 3339, such as `2026-03-01T08:30:00Z`.")
        .override_output_type_description::<Json<Value>>("Any JSON. In variables, a number keeps all of its digits.")
        .override_output_type_description::<BTreeMap<String, String>>("A JSON object whose values are text.")
        .override_input_type_description::<Upload>("A file, sent as a part of a GraphQL multipart request.")
        .finish()
}

/// The text of `schema.graphql`.
pub fn schema_text() -> String {
    schema()
        .sdl_with_options(SDLExportOptions::new().prefer_single_line_descriptions().use_space_ident().indent_width(2))
}
