//! Tags that columns should perhaps have. They are worked out when asked for, so they are never out of date.

use std::sync::Arc;

use gazetteer_catalog::{Receipt, SearchView, Tenant, View};
use gazetteer_model::types::{Role, Type};
use gazetteer_model::{
    Action, Author, Batch, Entity, EntityKey, EntityRef, EntityWrite, Operation, Origin, Result, TagWrite,
};
use gazetteer_search::{AttributeFilter, Filter, Test};
use roaring::{MultiOps, RoaringBitmap};
use wildmatch::WildMatch;

use super::tag_rules::definitions;
use super::{Stewardship, TagRule, live_with_role};

/// The attributes that patterns are tried on.
const TEXTS: [&str; 4] = ["name", "userDescription", "description", "comment"];

#[derive(Clone)]
pub struct Suggestion {
    pub column: EntityKey,
    pub rule: Arc<TagRule>,
    /// Whether its sampled values fit the rule.
    pub by_values: bool,
}

impl Suggestion {
    /// The first of the rule's that fits.
    pub fn pattern(&self, column: &Entity) -> Option<&str> {
        let fits = |pattern: &&str| {
            let pattern = WildMatch::new_case_insensitive(pattern);
            TEXTS.iter().filter_map(|name| column.text(name)).any(|text| pattern.matches(text))
        };
        self.rule.patterns.iter().map(String::as_str).find(fits)
    }
}

/// A flag such as `has_email` holds no address.
fn fitting(rule: &TagRule) -> Filter {
    let like = |path: &str, patterns: Vec<String>, wanted| AttributeFilter {
        path: path.to_owned(),
        test: Test::LikeAny(patterns),
        wanted,
    };
    let on = |path| Filter { attributes: vec![like(path, rule.patterns.clone(), true)], ..Filter::default() };
    let is_no_flag = ["dataType", "type"].map(|path| like(path, vec!["bool*".into(), "tinyint(1)".into()], false));
    Filter { or: TEXTS.map(on).into(), attributes: is_no_flag.into(), ..Filter::default() }
}

impl Stewardship {
    /// By column, and then by tag.
    pub async fn suggestions(
        &self,
        index: &SearchView,
        within: Option<EntityKey>,
        only: Option<&str>,
    ) -> Result<Vec<Suggestion>> {
        let (tenant, snapshot) = (index.view.tenant(), index.view.snapshot().clone());
        let mut rules = self.tag_rules(tenant).await?;
        rules.retain(|rule| only.is_none_or(|name| name == rule.type_name));
        let (personal, dismissed) =
            (self.store.personal_columns(tenant).await?, self.store.dismissed_suggestions(tenant).await?);
        let work = index.find(move |finder| {
            let (columns, mut all) = (live_with_role(&snapshot, |role| role == Role::Column, within), Vec::new());
            for rule in rules.into_iter().map(Arc::new) {
                let family = snapshot.types.by_name(&rule.type_name).into_iter().flat_map(|tag: &Type| &tag.family);
                let holders = family.map(|tag| snapshot.graph.tags().holders().get(tag)).union();
                let declined = dismissed.iter().filter(|(_, tag)| *tag == rule.type_name).map(|(key, _)| key.0);
                let open = &columns - holders - RoaringBitmap::from_iter(declined);
                let by_values = personal.iter().filter(|(_, kind)| Some(*kind) == rule.values).map(|(key, _)| key.0);
                let by_values = RoaringBitmap::from_iter(by_values) & &open;
                let by_text = match rule.patterns.is_empty() {
                    true => RoaringBitmap::new(),
                    false => finder.find(&finder.condition_of(&fitting(&rule))?, &open)?,
                };
                let suggestion =
                    |key| Suggestion { column: EntityKey(key), rule: rule.clone(), by_values: by_values.contains(key) };
                all.extend((by_text | &by_values).into_iter().map(suggestion));
            }
            all.sort_by(|a, b| (a.column, &a.rule.type_name).cmp(&(b.column, &b.rule.type_name)));
            Ok(all)
        });
        work.await
    }

    /// Tags that a rule names and that are new are defined first. The administrator who keeps the rules has agreed to
    /// that, so an editor may cause it.
    pub async fn accept(
        &self,
        tenant: &Tenant,
        view: &View,
        accepted: Vec<(EntityKey, String)>,
        author: Author,
        dry_run: bool,
    ) -> Result<Receipt> {
        view.may(Action::Tag)?;
        accepted.iter().try_for_each(|(column, _)| view.may_on(Action::Tag, *column))?;
        let rules = self.tag_rules(tenant.id()).await?;
        let names =
            rules.iter().map(|rule| &rule.type_name).filter(|name| accepted.iter().any(|(_, tag)| tag == *name));
        let defining = definitions(view, names);
        let caller = if defining.is_some() { &view.caller().excused() } else { view.caller() };
        let write = |(column, type_name)| EntityWrite {
            tags: vec![TagWrite { type_name, ..TagWrite::default() }],
            ..EntityWrite::existing(EntityRef::Key(column))
        };
        let tagging = Operation::Put(accepted.into_iter().map(write).collect());
        let batch = Batch::new(author, Origin::People, defining.into_iter().chain([tagging]).collect());
        if dry_run { tenant.rehearse(caller, batch).await } else { tenant.commit(caller, batch).await }
    }

    /// Those of tags that no rule names are passed over. Returns the number of the others.
    pub async fn dismiss(
        &self,
        view: &View,
        mut suggestions: Vec<(EntityKey, String)>,
        dismissed: bool,
    ) -> Result<usize> {
        view.may(Action::Tag)?;
        suggestions.iter().try_for_each(|(column, _)| view.may_on(Action::Tag, *column))?;
        let rules = self.tag_rules(view.tenant()).await?;
        suggestions.retain(|(_, tag)| rules.iter().any(|rule| rule.type_name == *tag));
        self.store.dismiss_suggestions(view.tenant(), &suggestions, dismissed).await.map(|()| suggestions.len())
    }
}
