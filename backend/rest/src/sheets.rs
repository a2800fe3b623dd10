//! Atlas's two sheets. A row that fails does not stop the others.

use axum::extract::Multipart;
use axum::http::header;
use axum::routing::{get, post};
use gazetteer_catalog::off_thread;
use gazetteer_formats::sheet::{self, Format, Row};
use gazetteer_governance::glossary::{GLOSSARY_TYPE, TERM_TYPE, new_glossary};
use gazetteer_model::types::DataType;
use gazetteer_model::types::well_known::TERM;
use gazetteer_model::{Action, AspectWrite, EndMode, EntityRef, EntityWrite, Operation, QUALIFIED_NAME, Values};
use serde_json::{Value, json};

use crate::ask::Ask;
use crate::glossary::writes::{creation, refusal};
use crate::reply::{Refusal, Result, answer, ensure, unreadable};
use crate::{BODY_BYTES, Routes};

const TERM_COLUMNS: [&str; 8] = [
    "GlossaryName",
    "TermName",
    "ShortDescription",
    "LongDescription",
    "Examples",
    "Abbreviation",
    "Usage",
    "AdditionalAttributes",
];
const RELATION_COLUMNS: [&str; 13] = [
    "TranslationTerms",
    "ValidValuesFor",
    "Synonyms",
    "ReplacedBy",
    "ValidValues",
    "ReplacementTerms",
    "SeeAlso",
    "TranslatedTerms",
    "IsA",
    "Antonyms",
    "Classifies",
    "PreferredToTerms",
    "PreferredTerms",
];
const BUSINESS_COLUMNS: [&str; 5] = [
    "EntityType",
    "EntityUniqueAttributeValue",
    "BusinessAttributeName",
    "BusinessAttributeValue",
    "EntityUniqueAttributeName[optional]",
];

pub(crate) fn routes() -> Routes {
    let template = |columns: Vec<&'static str>| {
        get(async move |_: Ask| ([(header::CONTENT_TYPE, "application/octet-stream")], columns.join(", ")))
    };
    Routes::new()
        .route("/glossary/import", post(terms))
        .route("/glossary/import/template", template([&TERM_COLUMNS[..], &RELATION_COLUMNS].concat()))
        .route("/entity/businessmetadata/import", post(business))
        .route("/entity/businessmetadata/import/template", template(BUSINESS_COLUMNS.into()))
}

async fn rows(ask: &Ask, mut form: Multipart, needed: Action, columns: Vec<&'static str>) -> Result<Vec<Row>> {
    ask.view.may(needed)?;
    while let Some(field) = form.next_field().await.map_err(unreadable(BODY_BYTES))? {
        let Some(name) = field.file_name().map(str::to_lowercase) else { continue };
        let format = match name.rsplit('.').next() {
            Some("csv") => Format::Csv,
            Some("xlsx") => Format::Xlsx,
            _ => return Err(Refusal::new("400-00-098", "send a .csv or .xlsx file")),
        };
        let bytes = field.bytes().await.map_err(unreadable(BODY_BYTES))?;
        let rows = off_thread(move || Ok(sheet::rows_under_header(&bytes, format, &columns)?)).await?;
        ensure(!rows.is_empty(), "400-00-09B", || "the file has no rows under its header".into())?;
        return Ok(rows);
    }
    Err(Refusal::new("400-00-029", "send the sheet in the part named file"))
}

fn cell(row: &Row, place: usize) -> Option<&str> {
    row.cells.get(place).map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}

fn listed(row: &Row, place: usize) -> impl Iterator<Item = &str> {
    cell(row, place).into_iter().flat_map(|list| list.split('|')).map(str::trim).filter(|item| !item.is_empty())
}

/// The rows that were taken, and those that failed.
#[derive(Default)]
struct Outcomes([Vec<Value>; 2]);

impl Outcomes {
    /// A server that fails is no fault of the row, and ends the import.
    fn note(&mut self, row: &Row, [parent, child]: [usize; 2], outcome: Result<()>) -> Result<bool> {
        let remarks = match outcome {
            Err(refusal) if refusal.status().is_server_error() => return Err(refusal),
            outcome => outcome.err().map(|refusal| refusal.message),
        };
        self.0[usize::from(remarks.is_some())].push(json!({
            "parentObjectName": cell(row, parent),
            "childObjectName": cell(row, child),
            "importStatus": if remarks.is_some() { "FAILED" } else { "SUCCESS" },
            "remarks": remarks.as_deref().unwrap_or_default(),
            "rowNumber": row.number,
        }));
        Ok(remarks.is_none())
    }

    fn reply(self) -> Result {
        answer(json!({ "successImportInfoList": self.0[0], "failedImportInfoList": self.0[1] }))
    }
}

fn term_named(glossary: &str, term: &str) -> EntityRef {
    EntityRef::named(TERM_TYPE, &format!("{}@{}", term.trim(), glossary.trim()))
}

async fn add_term(ask: &Ask, row: &Row) -> Result<()> {
    let (glossary, name) = cell(row, 0)
        .zip(cell(row, 1))
        .ok_or_else(|| Refusal::new("400-00-01A", "it needs a GlossaryName and a TermName"))?;
    let pairs = listed(row, 7).map(|pair| {
        pair.split_once(':')
            .ok_or_else(|| Refusal::new("400-00-01A", "write AdditionalAttributes as key:value|key:value"))
    });
    let additional: Values = pairs
        .map(|pair| pair.map(|(key, value)| (key.trim().to_owned(), value.trim().into())))
        .collect::<Result<_>>()?;
    let sent = json!({
        "anchor": { "glossaryGuid": "" },
        "name": name,
        "shortDescription": cell(row, 2),
        "longDescription": cell(row, 3),
        "examples": cell(row, 4).map(|_| Vec::from_iter(listed(row, 4))),
        "abbreviation": cell(row, 5),
        "usage": cell(row, 6),
        "additionalAttributes": (!additional.is_empty()).then_some(additional),
    });
    let (anchor, view) = (EntityRef::named(GLOSSARY_TYPE, glossary), ask.tenant.view(ask.view.caller()).await?);
    let making = view.find(&anchor).await?.is_none().then(|| Operation::Put(vec![new_glossary(glossary)]));
    let write = EntityWrite { ends: Vec::new(), ..creation(&view.snapshot().types, TERM, &sent)? }.with_end(
        "anchor",
        EndMode::Replace,
        [anchor],
    );
    ask.commit(making.into_iter().chain([Operation::Put(vec![write])]).collect())
        .await
        .map(drop)
        .map_err(|error| refusal(error, TERM))
}

async fn relate_term(ask: &Ask, row: &Row) -> Result<()> {
    let mut write =
        EntityWrite::existing(term_named(cell(row, 0).unwrap_or_default(), cell(row, 1).unwrap_or_default()));
    for (place, column) in (TERM_COLUMNS.len()..).zip(RELATION_COLUMNS).filter(|(place, _)| cell(row, *place).is_some())
    {
        let named = |text: &str| text.split_once(':').map(|(glossary, term)| term_named(glossary, term));
        let targets: Option<Vec<_>> = listed(row, place).map(named).collect();
        let targets = targets
            .ok_or_else(|| Refusal::new("400-00-01A", format!("write {column} as Glossary:Term|Glossary:Term")))?;
        write = write.with_end(&(column[..1].to_lowercase() + &column[1..]), EndMode::Add, targets);
    }
    if write.ends.is_empty() { Ok(()) } else { Ok(ask.put(write).await.map(drop)?) }
}

/// Relations are a second pass, so that they may point forward.
async fn terms(ask: Ask, form: Multipart) -> Result {
    let (rows, mut outcomes, mut added) = (
        rows(&ask, form, Action::ManageGlossary, [&TERM_COLUMNS[..], &RELATION_COLUMNS].concat()).await?,
        Outcomes::default(),
        Vec::new(),
    );
    for row in &rows {
        added.extend(outcomes.note(row, [0, 1], add_term(&ask, row).await)?.then_some(row));
    }
    ensure(!added.is_empty(), "409-00-011", || {
        format!(
            "no term was imported; the first row says: {}",
            outcomes.0[1][0]["remarks"].as_str().unwrap_or_default()
        )
    })?;
    for row in added {
        if let failed @ Err(_) = relate_term(&ask, row).await {
            outcomes.note(row, [0, 1], failed)?;
        }
    }
    outcomes.reply()
}

async fn set_business_attribute(ask: &Ask, row: &Row) -> Result<()> {
    let lacking =
        || Refusal::new("400-00-01A", "it needs an EntityType, a unique value, and an attribute as Group.attribute");
    let ((type_name, name), (group, attribute)) =
        cell(row, 0).zip(cell(row, 1)).zip(cell(row, 2).and_then(|name| name.split_once('.'))).ok_or_else(lacking)?;
    let declared = ask.view.snapshot().types.by_name(group).and_then(|group| group.attributes.get(attribute));
    let is_list = declared.is_some_and(|declared| matches!(declared.data_type, DataType::Array(_)));
    let value = if is_list { listed(row, 3).collect() } else { json!(cell(row, 3)) };
    let entity = EntityRef::Unique {
        type_name: Some(type_name.into()),
        attribute: cell(row, 4).unwrap_or(QUALIFIED_NAME).into(),
        value: name.into(),
    };
    let aspects = vec![AspectWrite::merge(group, Values::from_iter([(attribute.to_owned(), value)]))];
    Ok(ask.put(EntityWrite { aspects, ..EntityWrite::existing(entity) }).await.map(drop)?)
}

async fn business(ask: Ask, form: Multipart) -> Result {
    let mut outcomes = Outcomes::default();
    for row in rows(&ask, form, Action::Edit, BUSINESS_COLUMNS.into()).await? {
        outcomes.note(&row, [1, 2], set_business_attribute(&ask, &row).await)?;
    }
    outcomes.reply()
}
