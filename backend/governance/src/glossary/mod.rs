//! Glossaries, their categories and their terms.

mod order;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, CATEGORY_TERMS, GLOSSARY_TERMS, SUBCATEGORIES};
use gazetteer_model::{EndMode, EntityKey, EntityRef, EntityWrite, Guid, Identity, QUALIFIED_NAME, Values};
use roaring::RoaringBitmap;

pub use order::check_term_name;
pub(crate) use order::keep_in_order;

pub const GLOSSARY_TYPE: &str = "AtlasGlossary";
pub const TERM_TYPE: &str = "AtlasGlossaryTerm";
pub const CATEGORY_TYPE: &str = "AtlasGlossaryCategory";

/// How a term relates to another. Each is the name of a link, and linking one way makes the inverse.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum TermRelation {
    Synonyms,
    Antonyms,
    SeeAlso,
    IsA,
    Classifies,
    PreferredTerms,
    PreferredToTerms,
    ReplacedBy,
    ReplacementTerms,
    TranslatedTerms,
    TranslationTerms,
    ValidValues,
    ValidValuesFor,
}

impl TermRelation {
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter()
    }

    pub fn end_name(self) -> &'static str {
        self.into()
    }
}

fn new(type_name: &str, name: &str, qualified_name: String) -> EntityWrite {
    let values =
        Values::from_iter([("name".into(), name.trim().into()), (QUALIFIED_NAME.into(), qualified_name.into())]);
    EntityWrite::new(Identity::New(type_name.into()), values)
}

pub fn new_glossary(name: &str) -> EntityWrite {
    // A blank name is refused as a name, and not as a qualified one.
    new(GLOSSARY_TYPE, name, Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("?").to_owned())
}

/// A term or a category. Its qualified name is a stand-in, which the batch's rules replace under the lock.
pub fn new_entry(type_name: &str, name: &str, glossary: EntityRef) -> EntityWrite {
    new(type_name, name, Guid::now_v7().to_string()).with_end("anchor", EndMode::Replace, [glossary])
}

/// The terms in a category and in all under it.
pub fn terms_under(snapshot: &Snapshot, category: EntityKey) -> RoaringBitmap {
    let categories = snapshot.all_along([category], SUBCATEGORIES).into_iter();
    categories.flat_map(|category| snapshot.graph.neighbours(category, CATEGORY_TERMS)).map(|term| term.0).collect()
}

/// The live entities that a term is assigned to, or any term of a glossary.
pub fn assigned_entities(snapshot: &Snapshot, term_or_glossary: EntityKey) -> RoaringBitmap {
    let terms = snapshot.graph.neighbours(term_or_glossary, GLOSSARY_TERMS).chain([term_or_glossary]);
    terms.flat_map(|term| snapshot.graph.neighbours(term, ASSIGNED_ENTITIES)).map(|entity| entity.0).collect()
}
