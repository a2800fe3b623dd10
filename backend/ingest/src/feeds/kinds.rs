//! What each kind of thing is in the model.

use gazetteer_formats::feed::Kind;
use gazetteer_model::types::Role;

pub(super) fn type_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Table => "generic_table",
        Kind::Topic => "generic_topic",
        Kind::File => "generic_file",
        Kind::Job => "generic_job",
        Kind::Pipeline => "generic_schema",
        Kind::Chart => "generic_chart",
        Kind::Dashboard => "generic_dashboard",
        Kind::Model => "generic_ml_model",
        Kind::Person => "generic_person",
        Kind::Team => "generic_team",
        Kind::Domain => "generic_domain",
        Kind::Term => "AtlasGlossaryTerm",
        Kind::Category => "AtlasGlossaryCategory",
        Kind::Other => "generic_foreign_record",
    }
}

/// The role of what a name may be taken for. The outer steps of a path are all `Schema`.
pub(super) fn role(kind: Kind) -> Option<Role> {
    Some(match kind {
        Kind::Table => Role::Table,
        Kind::Topic => Role::Topic,
        Kind::File => Role::File,
        Kind::Job => Role::Job,
        Kind::Pipeline => Role::Schema,
        Kind::Chart => Role::Chart,
        Kind::Dashboard => Role::Dashboard,
        Kind::Model => Role::MlModel,
        Kind::Person => Role::Person,
        Kind::Team => Role::Team,
        Kind::Domain => Role::Domain,
        Kind::Term | Kind::Category | Kind::Other => return None,
    })
}
