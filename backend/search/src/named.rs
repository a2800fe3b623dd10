//! Finds the terms, owners and other entities that a filter names.

use gazetteer_graph::Assignment;
use gazetteer_model::types::well_known::{
    CATEGORY, CATEGORY_TERMS, DOMAIN, LAYER, PARTY, SUBCATEGORIES, SUBDOMAINS, TEAMS, TERM,
};
use gazetteer_model::types::{Role, Way};
use gazetteer_model::{ErrorCode, Fault, Guid, Result, say};
use roaring::RoaringBitmap;

use crate::condition::text_is;
use crate::key_set::{gathered, keys};
use crate::values::{Address, CHOICES};
use crate::{Condition, Finder};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Term,
    Category,
    Owner,
    Domain,
    Layer,
    System,
    Container,
    Entity,
}

impl Named {
    fn noun(self) -> &'static str {
        match self {
            Self::Term => say!("term"),
            Self::Category => say!("category"),
            Self::Owner => say!("owner"),
            Self::Domain => say!("domain"),
            Self::Layer => say!("layer"),
            Self::System => say!("system"),
            Self::Container => say!("container"),
            Self::Entity => say!("entity"),
        }
    }
}

impl Finder<'_> {
    /// Live and deleted.
    fn all_of(&self, kind: Named) -> RoaringBitmap {
        let type_id = match kind {
            Named::Term => TERM,
            Named::Category => CATEGORY,
            Named::Owner => PARTY,
            Named::Domain => DOMAIN,
            Named::Layer => LAYER,
            Named::System => return self.snapshot.with_role(|role| matches!(role, Role::System | Role::Database)),
            Named::Container => {
                return self.everything(true) - self.snapshot.with_role(|role| !is_container(role));
            }
            Named::Entity => return self.everything(true),
        };
        self.snapshot.instances(&self.snapshot.types[type_id])
    }

    /// Those that have the text as their id, or as any whole name, or as the dotted end of their qualified name. If
    /// none does and it may be `partial`, those that have its words in a name.
    fn bearing(&self, kind: Named, text: &str, partial: bool) -> Result<RoaringBitmap> {
        let all = self.all_of(kind);
        if let Ok(guid) = text.trim().parse::<Guid>() {
            return self.meeting(&text_is(Address::system(0), &[guid.to_string()])?, &all);
        }
        let live = all & self.snapshot.graph.live();
        let found = self.called(text, &live)?;
        Ok(if found.is_empty() && partial { self.having_in_name(text)? & live } else { found })
    }

    /// Those whose attribute `name` is one of the names, in any letter case.
    pub fn with_names(&self, names: &[String], within: &RoaringBitmap) -> Result<RoaringBitmap> {
        let some = |names: &[String]| self.meeting(&text_is(Address::ATTRIBUTES.then("name"), names)?, within);
        names.chunks(CHOICES).try_fold(RoaringBitmap::new(), |all, names| Ok(all | some(names)?))
    }

    /// Never empty.
    pub fn named(&self, kind: Named, text: &str, partial: bool) -> Result<RoaringBitmap> {
        let found = self.bearing(kind, text, partial)?;
        if found.is_empty() { Err(self.not_found(kind, text)?.into()) } else { Ok(found) }
    }

    fn not_found(&self, kind: Named, text: &str) -> Result<Fault> {
        let near = self.nearest_by_text(text, &(self.all_of(kind) & self.snapshot.graph.live()))?;
        let mut nearest = None;
        self.each_record(&gathered(near), |record| {
            nearest = Some(record.entity.name(&self.snapshot.types[record.entity.type_id]).to_owned());
        })?;
        Ok(Fault::unknown_name(ErrorCode::NotFound, kind.noun(), text, nearest.as_deref()))
    }

    fn with_all_along(&self, roots: &RoaringBitmap, way: Way) -> RoaringBitmap {
        gathered(self.snapshot.all_along(keys(roots), way))
    }

    /// Met by what has that term, owner or the like, or lies in that system or container.
    pub fn relating_to(&self, kind: Named, text: &str, partial: bool) -> Result<Condition> {
        let named = || self.named(kind, text, partial);
        Ok(match kind {
            Named::Term => Condition::term(named()?),
            Named::Category => {
                let categories = self.with_all_along(&named()?, SUBCATEGORIES);
                let terms =
                    keys(&categories).flat_map(|category| self.snapshot.graph.neighbours(category, CATEGORY_TERMS));
                Condition::term(gathered(terms))
            }
            Named::Owner => {
                // Sources name owners whom the catalog does not know.
                let by_source =
                    self.meeting(&text_is(Address::ATTRIBUTES.then("owner"), &[text])?, &self.everything(true))?;
                let parties = self.bearing(kind, text, partial && by_source.is_empty())?;
                if parties.is_empty() && by_source.is_empty() {
                    return Err(self.not_found(kind, text)?.into());
                }
                Condition::Any(vec![Condition::Assigned(Assignment::Owners, parties), Condition::Among(by_source)])
            }
            Named::Domain => Condition::Assigned(Assignment::Domain, self.with_all_along(&named()?, SUBDOMAINS)),
            Named::Layer => Condition::Assigned(Assignment::Layer, named()?),
            Named::System => {
                let named = named()?;
                let outermost = gathered(keys(&named).filter(|key| self.placement.setting(*key).system == Some(*key)));
                let inner = named - &outermost;
                Condition::Any(vec![
                    Condition::InSystem(outermost),
                    Condition::Inside(inner.clone()),
                    Condition::Among(inner),
                ])
            }
            Named::Container => Condition::Inside(named()?),
            Named::Entity => Condition::Among(named()?),
        })
    }

    /// Owned by the person who has the caller's name as a name, alias or email address, or by one of their teams.
    pub(crate) fn callers_own(&self) -> Result<Condition> {
        let parties = self.snapshot.live_instances(PARTY);
        let by_email = self.meeting(&text_is(Address::ATTRIBUTES.then("email"), &[self.caller])?, &parties)?;
        let owners = self.with_all_along(&(self.called(self.caller, &parties)? | by_email), TEAMS);
        let by_source = text_is(Address::ATTRIBUTES.then("owner"), &[self.caller])?;
        Ok(Condition::Any(vec![Condition::Assigned(Assignment::Owners, owners), by_source]))
    }
}

fn is_container(role: Role) -> bool {
    matches!(
        role,
        Role::System
            | Role::Database
            | Role::Schema
            | Role::Table
            | Role::Topic
            | Role::File
            | Role::Dashboard
            | Role::Glossary
    )
}
