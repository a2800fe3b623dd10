//! What the search box's text asks for.

mod parse;

use std::sync::LazyLock;

use gazetteer_graph::lineage::Direction;
use gazetteer_model::types::{Category, Role, Type};
use gazetteer_model::{ErrorCode, Fault, Result, excerpt, nearest, say};
use strum::IntoEnumIterator;

use self::parse::{Key, Part, parts};
use crate::condition::{is_set, text_is, text_passes};
use crate::lifecycle::lifecycle;
use crate::text::fold;
use crate::values::Address;
use crate::{Condition, Finder, Named, Test};

/// What `type:` takes beside the names of roles and types.
const OTHER_KINDS: [(&str, Role); 18] = [
    ("系统", Role::System),
    ("数据库", Role::Database),
    ("模式", Role::Schema),
    ("表", Role::Table),
    ("字段", Role::Column),
    ("列", Role::Column),
    ("field", Role::Column),
    ("主题", Role::Topic),
    ("消息主题", Role::Topic),
    ("文件", Role::File),
    ("作业", Role::Job),
    ("任务", Role::Job),
    ("仪表板", Role::Dashboard),
    ("看板", Role::Dashboard),
    ("图表", Role::Chart),
    ("模型", Role::MlModel),
    ("model", Role::MlModel),
    ("术语", Role::Term),
];
const STATES: [&str; 7] = ["certified", "draft", "deprecated", "deleted", "described", "tagged", "mine"];

pub(crate) struct Asked {
    /// The words to find and rank by, those of phrases included.
    pub text: String,
    pub conditions: Vec<Condition>,
    pub include_deleted: bool,
    pub has_empty_clause: bool,
}

impl Key {
    /// An entity has only one, so a second clause of the key can only mean another choice.
    fn is_single(self) -> bool {
        matches!(self, Self::Type | Self::Related(Named::Domain | Named::Layer | Named::System))
    }

    fn is_mostly_on_columns(self, values: &[&str]) -> bool {
        (self == Self::Is && values.iter().all(|value| is_tagged(&fold(value))))
            || matches!(self, Self::Tag | Self::Related(Named::Term | Named::Category))
    }
}

impl Finder<'_> {
    /// Where kinds are asked for, here or by a filter, an entity also meets a tag, term or category by its columns.
    pub(crate) fn read_box(&self, text: &str, filter_asks_for_kinds: bool) -> Result<Asked> {
        let parts = parts(text);
        let asks_for_kinds =
            filter_asks_for_kinds || parts.iter().any(|part| matches!(part, (true, Part::Clause(Key::Type, _))));
        let has_empty_clause =
            parts.iter().any(|(_, part)| matches!(part, Part::Clause(_, values) if values.is_empty()));
        let (mut words, mut conditions, mut include_deleted) = (Vec::new(), Vec::new(), false);
        let mut choices: Vec<(Key, Vec<Condition>)> = Vec::new();
        for (wanted, part) in parts {
            match part {
                Part::Word("*") => {}
                Part::Word(word) if wanted => words.push(word),
                Part::Word(word) => conditions.push(!Condition::Phrase(word.to_owned())),
                Part::Phrase(phrase) if phrase.trim().is_empty() => {}
                Part::Phrase(phrase) => {
                    words.extend(wanted.then_some(phrase));
                    conditions.push(Condition::Phrase(phrase.to_owned()).is(wanted));
                }
                Part::Clause(_, values) if values.is_empty() => {}
                Part::Clause(key, values) => {
                    include_deleted |= wanted && key == Key::Is && values.iter().any(|value| is_deleted(&fold(value)));
                    let met: Vec<Condition> =
                        values.iter().map(|value| self.clause(key, value)).collect::<Result<_>>()?;
                    match choices.iter_mut().find(|(known, _)| *known == key) {
                        Some((_, others)) if wanted => others.extend(met),
                        None if wanted && key.is_single() => choices.push((key, met)),
                        _ if asks_for_kinds && key.is_mostly_on_columns(&values) => {
                            conditions.push(or_by_columns(Condition::Any(met)).is(wanted))
                        }
                        _ => conditions.push(Condition::Any(met).is(wanted)),
                    }
                }
            }
        }
        conditions.extend(choices.into_iter().map(|(_, met)| Condition::Any(met)));
        Ok(Asked { text: words.join(" "), conditions, include_deleted, has_empty_clause })
    }

    fn clause(&self, key: Key, value: &str) -> Result<Condition> {
        let lineage = |direction| {
            Ok(Condition::Lineage { from: self.named(Named::Entity, value, false)?, direction, depth: usize::MAX })
        };
        match key {
            Key::Type => Ok(self.kind(value)?),
            Key::Tag => Ok(Condition::tag(self.type_spelled(value, Category::Classification, [])?.family.clone())),
            Key::Label => Ok(text_is(Address::LABELS, &[value])?),
            Key::Column => {
                Ok(Condition::Containing(Box::new(Condition::Among(self.called(value, &self.everything(true))?))))
            }
            Key::Is => self.state(value),
            Key::Upstream => lineage(Direction::Upstream),
            Key::Downstream => lineage(Direction::Downstream),
            Key::Related(kind) => self.relating_to(kind, value, true),
        }
    }

    fn kind(&self, value: &str) -> Result<Condition, Fault> {
        let folded = fold(value);

        let is_type = self.snapshot.types.by_name(value).is_some_and(|found| found.category() == Category::Entity);
        match role_names().find(|(name, _)| folded == *name || folded.strip_suffix('s') == Some(name)) {
            Some((_, role)) if !is_type => Ok(Condition::Role(role)),
            _ if !is_type && ["view", "views", "视图"].contains(&folded.as_str()) => {
                let said_to_be = text_passes(Address::ATTRIBUTES.then("tableType"), &Test::EndsWith("view".into()))?;
                Ok(Condition::All(vec![
                    Condition::Role(Role::Table),
                    Condition::Any(vec![is_set(Address::HAS_CODE), said_to_be]),
                ]))
            }
            _ => {
                let others = role_names().map(|(name, _)| name).chain(["view"]);
                Ok(Condition::Type(self.type_spelled(value, Category::Entity, others)?.family.clone()))
            }
        }
    }

    /// Letter case counts only to tell several apart.
    fn type_spelled<'n>(
        &'n self,
        name: &str,
        category: Category,
        others: impl IntoIterator<Item = &'n str>,
    ) -> Result<&'n Type, Fault> {
        let (all, folded) =
            (|| self.snapshot.types.iter().filter(move |found| found.category() == category), fold(name));
        all()
            .find(|found| found.name() == name)
            .or_else(|| all().find(|found| fold(found.name()) == folded))
            .ok_or_else(|| {
                let what = if category == Category::Entity { say!("type") } else { say!("tag") };
                Fault::unknown_name(
                    ErrorCode::UnknownType,
                    what,
                    name,
                    nearest(name, all().map(Type::name).chain(others)),
                )
            })
    }

    fn state(&self, value: &str) -> Result<Condition> {
        Ok(match fold(value).as_str() {
            "certified" | "已认证" | "认证" => lifecycle(&["CERTIFIED"])?,
            "draft" | "草稿" => lifecycle(&["DRAFT"])?,
            "deprecated" | "已弃用" | "弃用" => lifecycle(&["DEPRECATED"])?,
            "described" | "documented" | "有描述" | "已描述" => is_set(Address::DESCRIBED),
            state if is_tagged(state) => self.any_tag(),
            "mine" | "我的" => self.callers_own()?,
            state if is_deleted(state) => Condition::Among(self.snapshot.graph.deleted().clone()),
            _ => {
                let message = say!("there is no state \"{}\"; write one of {}", excerpt(value), STATES.join(", "));
                return Err(Fault::new(ErrorCode::InvalidValue, message).into());
            }
        })
    }
}

fn role_names<'a>() -> impl Iterator<Item = (&'a str, Role)> {
    static NAMES: LazyLock<Vec<(String, Role)>> =
        LazyLock::new(|| Role::iter().map(|role| (role.to_string().to_lowercase(), role)).collect());
    NAMES.iter().map(|(name, role)| (name.as_str(), *role)).chain(OTHER_KINDS)
}

/// The rest of a text that ends by saying what kind of thing is meant, as "orders table" and 订单表 do.
pub(crate) fn without_kind(text: &str) -> Option<(String, Role)> {
    let folded = fold(text.trim());
    let before = |(name, role): (&str, Role)| {
        let rest = folded.strip_suffix(name).filter(|rest| !name.is_ascii() || rest.ends_with(' '))?;
        (!rest.trim().is_empty()).then(|| (rest.to_owned(), role))
    };
    role_names().filter_map(before).min_by_key(|(rest, _)| rest.len())
}

fn is_tagged(state: &str) -> bool {
    ["tagged", "有标签"].contains(&state)
}

fn is_deleted(state: &str) -> bool {
    ["deleted", "已删除"].contains(&state)
}

fn or_by_columns(own: Condition) -> Condition {
    let by_columns = Condition::All(vec![!Condition::Role(Role::Column), Condition::Containing(Box::new(own.clone()))]);
    Condition::Any(vec![own, by_columns])
}
