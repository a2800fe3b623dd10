//! Where each column's text lives in an entity, for reading it out and for writing it back.

use std::collections::{BTreeSet, HashMap, HashSet};

use gazetteer_catalog::View;
use gazetteer_formats::sheet::lists::{ITEMS, join, split};
use gazetteer_formats::sheet::{Column, tidy};
use gazetteer_graph::Snapshot;
use gazetteer_model::{
    Aspect, AspectWrite, EndMode, EndWrite, Entity, EntityKey, EntityRef, EntityWrite, ErrorCode, Fault, Result,
    TagWrite, Values, excerpt, say,
};
use serde_json::{Value, json};

use super::plan::Step;

enum Place<'a> {
    Attribute(&'static str),
    Examples,
    Attributes,
    Description,
    Aspect(&'static str, &'a str),
    Tags,
    End(&'static str),
    /// It says which entity the row is about, or cannot be changed from a sheet.
    Elsewhere,
}

fn place(column: &Column) -> Place<'_> {
    match column {
        Column::Summary => Place::Attribute("shortDescription"),
        Column::Definition => Place::Attribute("longDescription"),
        Column::Abbreviation => Place::Attribute("abbreviation"),
        Column::Usage => Place::Attribute("usage"),
        Column::DisplayName => Place::Attribute("displayName"),
        Column::Examples => Place::Examples,
        Column::Attributes => Place::Attributes,
        Column::Description => Place::Description,
        Column::State => Place::Aspect(Aspect::TERM_DETAILS, "state"),
        Column::Formula => Place::Aspect(Aspect::TERM_DETAILS, "formula"),
        Column::Grain => Place::Aspect(Aspect::TERM_DETAILS, "grain"),
        Column::NameIn(language) => Place::Aspect(Aspect::NAMES, language),
        Column::DescriptionIn(language) => Place::Aspect(Aspect::DESCRIPTIONS, language),
        Column::Tags => Place::Tags,
        Column::Category => Place::End("categories"),
        Column::Steward => Place::End("steward"),
        Column::Authority => Place::End("authority"),
        Column::Relation(name) => Place::End(name),
        Column::Terms => Place::End("meanings"),
        Column::Owners => Place::End("owners"),
        _ => Place::Elsewhere,
    }
}

/// How a kind of sheet names the entities that its rows link to.
pub(super) trait Naming {
    fn name(&self, holder: EntityKey, column: &Column, other: EntityKey) -> String;
}

pub(super) struct Cells<'a> {
    snapshot: &'a Snapshot,
    aspects: HashMap<(EntityKey, String), Values>,
    naming: &'a (dyn Naming + Sync),
    /// Links that the row at their other end states, as a holder, an end's name and that other. People seldom fill in both.
    pub stated_from_afar: HashSet<(EntityKey, &'a str, EntityKey)>,
}

impl<'a> Cells<'a> {
    pub async fn read(view: &'a View, entities: &[EntityKey], naming: &'a (dyn Naming + Sync)) -> Result<Self> {
        let aspects = view
            .aspects(entities)
            .await?
            .into_iter()
            .map(|aspect| ((aspect.entity, aspect.name), aspect.values))
            .collect();
        Ok(Self { snapshot: view.snapshot(), aspects, naming, stated_from_afar: HashSet::new() })
    }

    /// A column for each language in which any of the entities has a name or a description.
    pub fn translated_columns(&self) -> Vec<Column> {
        let translations =
            self.aspects.iter().filter(|((_, name), _)| [Aspect::NAMES, Aspect::DESCRIPTIONS].contains(&name.as_str()));
        let languages: BTreeSet<&String> = translations.flat_map(|(_, values)| values.keys()).collect();
        languages
            .into_iter()
            .flat_map(|tag| [Column::NameIn(tag.clone()), Column::DescriptionIn(tag.clone())])
            .collect()
    }

    fn linked(&self, entity: &Entity, end: &str) -> Vec<EntityKey> {
        let ways = self.snapshot.types[entity.type_id].ends.get(end).map_or(&[][..], |end| &end.ways);
        self.snapshot.shown_edges(entity.key, ways, false).iter().map(|edge| edge.other).collect()
    }

    fn tags(&self, entity: &Entity) -> BTreeSet<String> {
        self.snapshot
            .graph
            .tags()
            .direct()
            .keys_holding(entity.key)
            .map(|tag| self.snapshot.types[*tag].name().to_owned())
            .collect()
    }

    pub fn text(&self, entity: &Entity, column: &Column) -> String {
        let value = |name: &str| entity.values.get(name).unwrap_or(&Value::Null);
        tidy(&match place(column) {
            Place::Attribute(name) => entity.text(name).unwrap_or_default().to_owned(),
            Place::Examples => {
                join(value("examples").as_array().into_iter().flatten().filter_map(Value::as_str), ITEMS)
            }
            Place::Attributes => {
                let entries = value("additionalAttributes").as_object().into_iter().flatten();
                join(
                    entries.map(|(key, text)| {
                        format!("{}:{}", key.replace(':', "\\:"), text.as_str().unwrap_or_default())
                    }),
                    ITEMS,
                )
            }
            Place::Description => {
                entity.description(&self.snapshot.types[entity.type_id]).unwrap_or_default().to_owned()
            }
            Place::Aspect(name, key) => {
                let text = self
                    .aspects
                    .get(&(entity.key, name.to_owned()))
                    .and_then(|values| values.get(key)?.as_str())
                    .unwrap_or_default();
                if *column == Column::State { text.to_lowercase() } else { text.to_owned() }
            }
            Place::Tags => join(self.tags(entity), ITEMS),
            Place::End(end) => join(
                self.linked(entity, end).into_iter().map(|other| self.naming.name(entity.key, column, other)),
                ITEMS,
            ),
            Place::Elsewhere => String::new(),
        })
    }

    /// Adds the cell to the step's write, unless it says what the entity says already.
    pub fn apply(
        &self,
        step: &mut Step,
        entity: Option<&Entity>,
        ((column, header), cell): (&(Column, String), &str),
        find: &mut dyn FnMut(&Column, &str) -> Result<EntityRef, Fault>,
    ) -> Result<(), Fault> {
        let old = entity.map(|entity| self.text(entity, column)).unwrap_or_default();
        if old != cell
            && self.write(&mut step.write, entity, column, (&old, cell), find).map_err(|fault| fault.about(header))?
        {
            step.cells.push((header.clone(), old, cell.to_owned()));
        }
        Ok(())
    }

    /// False when the cell is only another spelling of what is there.
    fn write(
        &self,
        write: &mut EntityWrite,
        entity: Option<&Entity>,
        column: &Column,
        (old, cell): (&str, &str),
        find: &mut dyn FnMut(&Column, &str) -> Result<EntityRef, Fault>,
    ) -> Result<bool, Fault> {
        let (items, unless_blank) =
            (split(cell, ITEMS), |value: Value| if cell.is_empty() { Value::Null } else { value });
        let mut set = |name: &str, value: Value| write.values.insert(name.to_owned(), unless_blank(value));
        match place(column) {
            Place::Elsewhere => return Ok(false),
            Place::Examples | Place::Attributes if split(old, ITEMS) == items => return Ok(false),
            Place::Attribute(name) => drop(set(name, cell.into())),
            Place::Examples => drop(set("examples", items.into())),
            Place::Attributes => drop(set(
                "additionalAttributes",
                items.iter().map(|item| key_and_text(item)).collect::<Result<_, _>>()?,
            )),
            Place::Description => write.description = Some(cell.to_owned()),
            Place::Aspect(name, key) => {
                let text = if *column == Column::State { state(cell) } else { cell.to_owned() };
                write.aspects.extend((text != old).then(|| {
                    AspectWrite::merge(name, Values::from_iter([(key.to_owned(), unless_blank(json!(text)))]))
                }));
                return Ok(text != old);
            }
            Place::Tags => {
                let (had, wanted) =
                    (entity.map(|entity| self.tags(entity)).unwrap_or_default(), BTreeSet::from_iter(items));
                write.tags.extend(
                    wanted.difference(&had).map(|name| TagWrite { type_name: name.clone(), ..TagWrite::default() }),
                );
                write.untags.extend(had.difference(&wanted).cloned());
                return Ok(had != wanted);
            }
            Place::End(end) => {
                let mut wanted = items.iter().map(|item| find(column, item)).collect::<Result<Vec<_>, _>>()?;
                if let Some(entity) = entity {
                    let standing = self
                        .linked(entity, end)
                        .into_iter()
                        .filter(|other| self.stated_from_afar.contains(&(entity.key, end, *other)));
                    wanted.extend(standing.map(EntityRef::Key));
                }
                let had: Vec<EntityRef> =
                    entity.into_iter().flat_map(|entity| self.linked(entity, end)).map(EntityRef::Key).collect();
                let differs =
                    had.iter().any(|one| !wanted.contains(one)) || wanted.iter().any(|one| !had.contains(one));
                write.ends.extend(differs.then(|| EndWrite::new(end, EndMode::Replace, wanted)));
                return Ok(differs);
            }
        }
        Ok(true)
    }
}

fn key_and_text(item: &str) -> Result<(String, Value), Fault> {
    let colon = item.match_indices(':').map(|(at, _)| at).find(|at| !item[..*at].ends_with('\\'));
    let colon = colon.ok_or_else(|| {
        Fault::new(ErrorCode::InvalidValue, say!("\"{}\" is not of the form key:value", excerpt(item)))
    })?;
    Ok((item[..colon].trim().replace("\\:", ":"), item[colon + 1..].trim().into()))
}

fn state(cell: &str) -> String {
    match cell {
        "草稿" => "draft".into(),
        "已批准" | "已审核" | "已发布" => "approved".into(),
        "已废弃" | "已弃用" => "deprecated".into(),
        english => english.to_lowercase(),
    }
}
