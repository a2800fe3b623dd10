//! Atlas's sheet of business metadata: a row for each value.

use std::collections::HashMap;

use gazetteer_catalog::View;
use gazetteer_formats::sheet::lists::{ITEMS, join, split};
use gazetteer_formats::sheet::{Column, Row, Sheet};
use gazetteer_model::types::{Category, DataType, Primitive};
use gazetteer_model::value::{Checker, shown};
use gazetteer_model::{
    AspectWrite, Entity, EntityKey, EntityRef, EntityWrite, ErrorCode, Fault, QUALIFIED_NAME, Result, Values, excerpt,
    say,
};
use serde_json::Value;

use super::plan::{Plan, Step};

/// A date that starts with its year cannot be misread, however it is written: 2026/3/1, 2026年3月1日.
fn with_dashes(date: &str) -> String {
    let parts: Vec<&str> = date.trim_end_matches('日').split(['/', '.', '年', '月']).collect();
    if parts.len() == 3 && parts[0].len() == 4 { parts.join("-") } else { date.to_owned() }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => join(items.iter().map(as_text), ITEMS),
        other => other.to_string(),
    }
}

pub(super) async fn plan(view: &View, sheet: &Sheet) -> Result<Plan> {
    let cell = |row: &'_ Row, column: Column| sheet.cell(row, &column).unwrap_or_default().to_owned();
    let reference = |row: &Row| EntityRef::Unique {
        type_name: Some(cell(row, Column::EntityType)),
        attribute: Some(cell(row, Column::UniqueAttribute))
            .filter(|name| !name.is_empty())
            .unwrap_or(QUALIFIED_NAME.into()),
        value: cell(row, Column::UniqueValue).into(),
    };
    let references: Vec<EntityRef> = sheet.rows.iter().map(reference).collect();
    let found = view.find_each(&references).await?;
    let keys: Vec<EntityKey> = found.iter().flatten().flatten().map(|entity| entity.key).collect();
    let aspects: HashMap<_, _> =
        view.aspects(&keys).await?.into_iter().map(|aspect| ((aspect.entity, aspect.name), aspect.values)).collect();

    let types = &view.snapshot().types;
    // An aspect is checked as a whole, so each row's write brings all the values that the sheet has for it.
    let mut wanted = HashMap::<(EntityKey, String), Values>::new();
    let mut step = |row: &Row, entity: &Entity| {
        let (path, text) = (cell(row, Column::BusinessAttribute), cell(row, Column::BusinessValue));
        let malformed =
            || Fault::new(ErrorCode::InvalidValue, say!("\"{}\" is not of the form group.attribute", excerpt(&path)));
        let (group, name) = path.split_once('.').ok_or_else(malformed)?;
        let attribute = types.require(group, Category::BusinessMetadata)?.attribute(name)?;
        let item = |text: &str| {
            Value::from(if *attribute.data_type.leaf() == DataType::Primitive(Primitive::Date) {
                with_dashes(text)
            } else {
                text.to_owned()
            })
        };
        let given = match attribute.data_type {
            _ if text.is_empty() => Value::Null,
            DataType::Array(_) => split(&text, ITEMS).iter().map(|text| item(text)).collect(),
            _ => item(&text),
        };
        let new = Checker::new(types).value(attribute, given).map_err(|fault| fault.about(&path))?;
        let key = (entity.key, group.to_owned());
        let old = aspects.get(&key).and_then(|values| values.get(name)).unwrap_or(&Value::Null);
        let subject = entity.qualified_name().map_or_else(|| cell(row, Column::UniqueValue), str::to_owned);
        let mut step = Step::new(
            row.number,
            types[entity.type_id].name(),
            &subject,
            EntityWrite::existing(EntityRef::Key(entity.key)),
        );
        step.cells
            .extend((*old != new).then(|| (path.clone(), as_text(&shown(types, &attribute.data_type, old)), text)));
        match wanted.entry(key.clone()).or_default().insert(name.to_owned(), new) {
            Some(_) => Err(Fault::new(
                ErrorCode::InvalidValue,
                say!("an earlier row sets {path} of the same entity; keep one of them"),
            )),
            None => Ok((step, key)),
        }
    };
    let rows = sheet.rows.iter().zip(found).zip(&references);
    let steps: Vec<_> = rows
        .map(|((row, found), reference)| step(row, found?.ok_or_else(|| reference.not_found())?.as_ref()))
        .collect();

    let mut plan = Plan::default();
    for (row, step) in sheet.rows.iter().zip(steps) {
        plan.add(
            row.number,
            step.map(|(mut step, key)| {
                step.write.aspects.push(AspectWrite::merge(&key.1, wanted[&key].clone()));
                step
            }),
        );
    }
    Ok(plan)
}
