//! Lists of entities, and the tables that queries give, as CSV for people to read.

use std::collections::HashMap;

use gazetteer_formats::sheet::{self, ROWS};
use gazetteer_graph::Assignment;
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_model::{Aspect, EntityKey, ErrorCode, Fault, Language, Result, say};
use gazetteer_search::language::{Answer, Cell};
use gazetteer_search::{Finder, Record};
use roaring::RoaringBitmap;
use serde_json::Value;

const HEADINGS: [[&str; 2]; 14] = [
    ["Name", "名称"],
    ["Qualified name", "限定名"],
    ["Type", "类型"],
    ["Data type", "数据类型"],
    ["Description", "描述"],
    ["Owners", "负责人"],
    ["Domain", "主题域"],
    ["Layer", "分层"],
    ["Lifecycle", "生命周期"],
    ["Tags", "标签"],
    ["Terms", "术语"],
    ["Status", "状态"],
    ["Updated", "更新时间"],
    ["Id", "ID"],
];
const SEPARATOR: &str = "; ";

/// A column that one kind of list has after the name.
#[derive(Clone, Copy)]
pub enum Extra<'a> {
    None,
    /// It is left out when the set is empty.
    MatchedColumns(&'a RoaringBitmap),
    /// One for each entity.
    Distances(&'a [usize]),
}

pub fn check_count(count: usize) -> Result<usize, Fault> {
    let message = || say!("there are {count} rows, and a file takes at most {ROWS}; narrow it, or page through it");
    if count <= ROWS { Ok(count) } else { Err(Fault::new(ErrorCode::LimitExceeded, message())) }
}

struct Names(HashMap<EntityKey, String>);

impl Names {
    fn of(finder: &Finder, entities: impl IntoIterator<Item = EntityKey>) -> Result<Self> {
        let mut names = HashMap::new();
        finder.each_record(&entities.into_iter().map(|key| key.0).collect(), |Record { entity, .. }| {
            names.insert(entity.key, entity.name(&finder.snapshot.types[entity.type_id]).to_owned());
        })?;
        Ok(Self(names))
    }

    fn joined(&self, entities: &[EntityKey]) -> String {
        Vec::from_iter(entities.iter().filter_map(|key| self.0.get(key)).map(String::as_str)).join(SEPARATOR)
    }
}

pub fn of_entities(finder: &Finder, entities: &[EntityKey], extra: Extra, language: Language) -> Result<Vec<u8>> {
    let snapshot = finder.snapshot;
    let assigned = |entity, assignment| finder.placement.setting(entity).assigned(assignment).to_vec();
    let terms = |entity| Vec::from_iter(snapshot.graph.neighbours(entity, ASSIGNED_ENTITIES.back()));
    let related = entities
        .iter()
        .flat_map(|entity| Assignment::ALL.map(|one| assigned(*entity, one)).into_iter().chain([terms(*entity)]));
    let matched = if let Extra::MatchedColumns(columns) = extra { columns.clone() } else { RoaringBitmap::new() };
    let names = Names::of(finder, related.flatten().chain(matched.iter().map(EntityKey)))?;

    let mut rows = HashMap::new();
    finder.each_record(&entities.iter().map(|key| key.0).collect(), |Record { entity, aspects }| {
        let (key, of_type) = (entity.key, &snapshot.types[entity.type_id]);
        let lifecycle = aspects.iter().find(|aspect| aspect.name == Aspect::LIFECYCLE);
        let tags = snapshot.tag_names(key);
        let owners = Some(names.joined(&assigned(key, Assignment::Owners))).filter(|owners| !owners.is_empty());
        let cells: [&str; HEADINGS.len()] = [
            entity.name(of_type),
            entity.qualified_name().unwrap_or_default(),
            of_type.name(),
            entity.data_type(of_type).unwrap_or_default(),
            entity.description(of_type).unwrap_or_default(),
            owners.as_deref().or(entity.text("owner")).unwrap_or_default(),
            &names.joined(&assigned(key, Assignment::Domain)),
            &names.joined(&assigned(key, Assignment::Layer)),
            lifecycle.and_then(|aspect| aspect.values.get("state")?.as_str()).unwrap_or_default(),
            &tags.join(SEPARATOR),
            &names.joined(&terms(key)),
            if snapshot.graph.is_live(key) { "ACTIVE" } else { "DELETED" },
            &gazetteer_model::value::rfc3339(entity.stamps.updated_at),
            &entity.guid.to_string(),
        ];
        rows.insert(key, Vec::from(cells.map(str::to_owned)));
    })?;

    let extra_heading = match extra {
        Extra::Distances(_) => Some(["Distance", "距离"]),
        _ => (!matched.is_empty()).then_some(["Matched columns", "匹配的字段"]),
    };
    let headings = HEADINGS[..1].iter().chain(&extra_heading).chain(&HEADINGS[1..]);
    let header = headings.map(|heading| heading[usize::from(language == Language::Chinese)].to_owned()).collect();
    let body = entities.iter().enumerate().filter_map(|(place, entity)| {
        let mut cells = rows.remove(entity)?;
        let cell = extra_heading.map(|_| match extra {
            Extra::Distances(distances) => distances[place].to_string(),
            _ => names.joined(&Vec::from_iter(
                snapshot.all_columns(*entity).into_iter().filter(|column| matched.contains(column.0)),
            )),
        });
        cells.splice(1..1, cell);
        Some(cells)
    });
    Ok(sheet::write_csv([header].into_iter().chain(body)))
}

pub fn of_table(finder: &Finder, answer: Answer) -> Result<Vec<u8>> {
    let linked = answer
        .rows
        .iter()
        .flatten()
        .flat_map(|cell| if let Cell::Entities(entities) = cell { &entities[..] } else { &[] });
    let names = Names::of(finder, linked.copied())?;
    let cell = |cell: &Cell| match cell {
        Cell::Entities(entities) => names.joined(entities),
        Cell::Value(value) => plain(value),
    };
    Ok(sheet::write_csv(
        [answer.columns].into_iter().chain(answer.rows.iter().map(|row| row.iter().map(cell).collect())),
    ))
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(plain)).join(SEPARATOR),
        other => other.to_string(),
    }
}
