//! A glossary as a sheet: a row for each category and each term.

use std::collections::{HashMap, HashSet};

use gazetteer_catalog::View;
use gazetteer_formats::sheet::lists::{ITEMS, STEPS, join, split};
use gazetteer_formats::sheet::{Column, Kind, Row, Sheet};
use gazetteer_governance::glossary::{
    CATEGORY_TYPE, GLOSSARY_TYPE, TERM_TYPE, check_term_name, new_entry, new_glossary,
};
use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{
    AUTHORITY_FOR, CATEGORY, GLOSSARY, GLOSSARY_CATEGORIES, GLOSSARY_TERMS, PARTY, SUBCATEGORIES, TERM,
};
use gazetteer_model::{EndMode, EntityKey, EntityRef, EntityWrite, ErrorCode, Fault, Result, excerpt, say};
use indexmap::IndexMap;

use super::categories::{Path, Tree};
use super::cells::{Cells, Naming};
use super::check_rows;
use super::directory::{Directory, not_found};
use super::plan::{Plan, Step};

/// All glossaries of the catalog, with what their terms refer to.
struct Stored<'a> {
    snapshot: &'a Snapshot,
    glossaries: Directory,
    categories: Directory,
    terms: Directory,
    parties: Directory,
    authorities: Directory,
}

impl<'a> Stored<'a> {
    async fn read(view: &'a View) -> Result<Self> {
        let (snapshot, terms) = (view.snapshot(), Directory::of_type(view, TERM, say!("term")).await?);
        let authorities: Vec<EntityKey> =
            terms.rows.keys().flat_map(|term| snapshot.graph.neighbours(*term, AUTHORITY_FOR.back())).collect();
        Ok(Self {
            snapshot,
            terms,
            glossaries: Directory::of_type(view, GLOSSARY, say!("glossary")).await?,
            categories: Directory::of_type(view, CATEGORY, say!("category")).await?,
            parties: Directory::of_type(view, PARTY, say!("person or team")).await?,
            authorities: Directory::of(view, &authorities, "column").await?,
        })
    }

    fn path(&self, category: EntityKey) -> Path {
        self.snapshot
            .all_along([category], SUBCATEGORIES.back())
            .into_iter()
            .rev()
            .map(|step| self.categories.name(step).to_owned())
            .collect()
    }

    fn glossary_of(&self, entry: EntityKey) -> Option<EntityKey> {
        [GLOSSARY_TERMS, GLOSSARY_CATEGORIES]
            .into_iter()
            .find_map(|way| self.snapshot.graph.neighbours(entry, way.back()).next())
    }
}

impl Naming for Stored<'_> {
    fn name(&self, holder: EntityKey, column: &Column, other: EntityKey) -> String {
        let is_near = || self.glossary_of(holder) == self.glossary_of(other);
        match column {
            Column::Category if is_near() => join(self.path(other), STEPS),
            Column::Category => self.categories.qualified_name(other).into(),
            Column::Steward => self.parties.qualified_name(other).into(),
            Column::Authority => self.authorities.qualified_name(other).into(),
            _ if is_near() => self.terms.name(other).into(),
            _ => self.terms.qualified_name(other).into(),
        }
    }
}

pub(super) async fn export(view: &View, glossary: EntityKey) -> Result<(Vec<Column>, Vec<Vec<String>>)> {
    let stored = Stored::read(view).await?;
    let mut entries: Vec<EntityKey> = stored.snapshot.graph.neighbours(glossary, GLOSSARY_CATEGORIES).collect();
    entries.sort_by_cached_key(|category| stored.path(*category));
    entries.extend(stored.snapshot.graph.neighbours(glossary, GLOSSARY_TERMS));
    check_rows(entries.len())?;
    let cells = Cells::read(view, &entries, &stored).await?;
    let columns = [Column::all_of(Kind::Glossary), cells.translated_columns()].concat();
    let row = |key: &EntityKey| {
        let (category, term) = (stored.categories.rows.get(key), stored.terms.rows.get(key));
        let entity = category.or(term)?;
        let cell = |column: &Column| match column {
            Column::Glossary => stored.glossaries.name(glossary).to_owned(),
            Column::Kind => if term.is_some() { "term" } else { "category" }.to_owned(),
            Column::Term => entity.text("name").unwrap_or_default().to_owned(),
            Column::Category if category.is_some() => {
                stored.path(*key).split_last().map(|(_, above)| join(above, STEPS)).unwrap_or_default()
            }
            other => cells.text(entity, other),
        };
        Some(columns.iter().map(cell).collect())
    };
    let rows = entries.iter().filter_map(row).collect();
    Ok((columns, rows))
}

/// A glossary that the sheet names.
struct Book {
    reference: EntityRef,
    first_row: usize,
    tree: Tree,
    terms: HashMap<String, EntityRef>,
}

struct Entry<'a> {
    row: &'a Row,
    book: String,
    name: &'a str,
    is_category: bool,
}

struct Planner<'a> {
    stored: &'a Stored<'a>,
    sheet: &'a Sheet,
    /// By name.
    books: IndexMap<String, Book>,
}

fn placeholder(book: &str, steps: &[String]) -> String {
    format!("{book} > {}", join(steps, STEPS))
}

fn invalid(message: String) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message)
}

pub(super) async fn plan(view: &View, sheet: &Sheet, into: Option<&str>) -> Result<Plan> {
    if into.is_none() && sheet.cell(&sheet.rows[0], &Column::Glossary).is_none() {
        let message = say!("it has no column Glossary; add one, or name the glossary with --into (into in the API)");
        return Err(Fault::new(ErrorCode::InvalidFile, message).into());
    }
    let stored = Stored::read(view).await?;
    let (mut planner, mut plan) = (Planner { stored: &stored, sheet, books: IndexMap::new() }, Plan::default());
    let entries = planner.entries(into, &mut plan);
    let known = stored.terms.rows.keys().chain(stored.categories.rows.keys());
    let mut cells = Cells::read(view, &known.copied().collect::<Vec<_>>(), &stored).await?;
    cells.stated_from_afar = entries.iter().flat_map(|entry| planner.inverses(entry)).collect();

    let mut first_rows = HashMap::new();
    for entry in &entries {
        let step = planner.step(entry, &cells).and_then(|step| {
            match *first_rows.entry((step.subject.clone(), entry.is_category)).or_insert(entry.row.number) {
                first if first < entry.row.number => {
                    Err(invalid(say!("row {first} is about \"{}\" too; keep one of them", excerpt(entry.name))))
                }
                _ => Ok(step),
            }
        });
        plan.add(entry.row.number, step);
    }
    for (name, book) in &planner.books {
        let implied = book
            .tree
            .paths
            .iter()
            .filter(|(path, (key, _))| key.is_none() && !first_rows.contains_key(&(placeholder(name, path), true)));
        let categories = implied.map(|(path, (_, row))| planner.new_category(name, path, *row));
        let glossary = matches!(book.reference, EntityRef::Placeholder(_)).then(|| {
            let write = EntityWrite { placeholder: Some(name.clone()), ..new_glossary(name) };
            planner.creating(Step::new(book.first_row, GLOSSARY_TYPE, name, write), &Column::Glossary, name)
        });
        glossary.into_iter().chain(categories).for_each(|step| plan.add(step.row, Ok(step)));
    }
    Ok(plan)
}

impl<'a> Planner<'a> {
    /// Learns all that the rows name, so that any row can refer to any other.
    fn entries(&mut self, into: Option<&str>, plan: &mut Plan) -> Vec<Entry<'a>> {
        let sheet = self.sheet;
        let cell = |row: &'a Row, column: Column| sheet.cell(row, &column).unwrap_or_default();
        let paths = sheet.rows.iter().flat_map(|row| split(cell(row, Column::Category), ITEMS));
        let parents: HashSet<String> = paths.flat_map(|path| split(&path, STEPS)).collect();
        let (mut entries, mut glossary) = (Vec::new(), "");
        for row in &sheet.rows {
            // A merged cell is saved only in its first row.
            glossary = into.or(Some(cell(row, Column::Glossary)).filter(|name| !name.is_empty())).unwrap_or(glossary);
            let name = cell(row, Column::Term);
            let is_category = match cell(row, Column::Kind).to_lowercase().as_str() {
                "" => Ok(parents.contains(name)
                    && cell(row, Column::Category) != name
                    && !self.is_stored_term(glossary, name)),
                "term" | "metric" | "术语" | "指标" => Ok(false),
                "category" | "分类" | "类目" => Ok(true),
                other => Err(invalid(say!("\"{}\" is no kind of row; write term or category", excerpt(other)))),
            };
            match is_category.and_then(|is_category| self.entry(row, glossary, name, is_category)) {
                Ok(entry) => entries.push(entry),
                Err(fault) => plan.add(row.number, Err(fault)),
            }
        }
        entries
    }

    fn entry(&mut self, row: &'a Row, glossary: &str, name: &'a str, is_category: bool) -> Result<Entry<'a>, Fault> {
        if glossary.is_empty() || name.is_empty() {
            return Err(Fault::new(
                ErrorCode::MissingValue,
                say!("it names no {}; fill that in", if name.is_empty() { say!("term") } else { say!("glossary") }),
            ));
        }
        if !is_category {
            check_term_name(name)?;
        }
        let parent = self.sheet.cell(row, &Column::Category).map(|cell| split(cell, STEPS));
        let book_name = self.open(glossary, row.number)?;
        let book = &mut self.books[&book_name];
        match is_category {
            true => book.tree.expect_row(row.number, name, parent),
            false => drop(
                book.terms
                    .entry(name.to_owned())
                    .or_insert_with(|| EntityRef::Placeholder(format!("{name}@{book_name}"))),
            ),
        }
        Ok(Entry { row, book: book_name, name, is_category })
    }

    fn is_stored_term(&self, glossary: &str, name: &str) -> bool {
        let Stored { glossaries, terms, .. } = self.stored;
        let find = |key| terms.find(&format!("{name}@{}", glossaries.qualified_name(key))).ok().flatten();
        glossaries.find(glossary).ok().flatten().and_then(find).is_some()
    }

    /// The relations that a row states between stored terms, as the other terms see them.
    fn inverses(&mut self, Entry { row, book, name, is_category }: &Entry) -> Vec<(EntityKey, &'a str, EntityKey)> {
        let Some(&EntityRef::Key(term)) = self.books[book].terms.get(*name).filter(|_| !is_category) else {
            return Vec::new();
        };
        let (types, mut inverses) = (&self.stored.snapshot.types, Vec::new());
        for ((column, _), cell) in self.sheet.columns.iter().zip(&row.cells) {
            let Column::Relation(end) = column else { continue };
            let inverse = types.near_end(types[TERM].ends[*end].ways[0].back()).name.as_str();
            for item in split(cell, ITEMS) {
                if let Some(EntityRef::Key(other)) = self.find_term(book, row.number, &item) {
                    inverses.push((other, inverse, term));
                }
            }
        }
        inverses
    }

    /// Returns the name under which the glossary is kept here.
    fn open(&mut self, given: &str, first_row: usize) -> Result<String, Fault> {
        let (stored, key) = (self.stored, self.stored.glossaries.find(given)?);
        let name = key.map_or(given, |key| stored.glossaries.qualified_name(key)).to_owned();
        self.books.entry(name.clone()).or_insert_with(|| {
            let along = |way| key.into_iter().flat_map(move |key| stored.snapshot.graph.neighbours(key, way));
            let mut tree = Tree::default();
            along(GLOSSARY_CATEGORIES).for_each(|category| tree.add(&stored.path(category), Some(category), first_row));
            let terms =
                along(GLOSSARY_TERMS).map(|term| (stored.terms.name(term).to_owned(), EntityRef::Key(term))).collect();
            Book {
                reference: key.map_or_else(|| EntityRef::Placeholder(name.clone()), EntityRef::Key),
                first_row,
                tree,
                terms,
            }
        });
        Ok(name)
    }

    fn category(&self, book: &str, path: &[String]) -> EntityRef {
        self.books[book].tree.paths[path]
            .0
            .map_or_else(|| EntityRef::Placeholder(placeholder(book, path)), EntityRef::Key)
    }

    /// Shows the cell that makes a new thing.
    fn creating(&self, mut step: Step, column: &Column, name: &str) -> Step {
        let header =
            self.sheet.columns.iter().find(|(known, _)| known == column).map_or("Glossary", |(_, header)| header);
        step.cells.push((header.to_owned(), String::new(), name.to_owned()));
        step
    }

    fn new_category(&self, book: &str, path: &[String], row: usize) -> Step {
        let (subject, (name, above)) = (placeholder(book, path), path.split_last().expect("a path has a name"));
        let write = new_entry(CATEGORY_TYPE, name, self.books[book].reference.clone());
        let write =
            write.with_end("parentCategory", EndMode::Replace, (!above.is_empty()).then(|| self.category(book, above)));
        self.creating(
            Step::new(row, CATEGORY_TYPE, &subject, EntityWrite { placeholder: Some(subject.clone()), ..write }),
            &Column::Term,
            name,
        )
    }

    fn step(&mut self, Entry { row, book, name, is_category }: &Entry, cells: &Cells) -> Result<Step, Fault> {
        let (stored, sheet) = (self.stored, self.sheet);
        let existing = |type_name, subject: &str, key| {
            Step::new(row.number, type_name, subject, EntityWrite::existing(EntityRef::Key(key)))
        };
        let (mut step, entity) = if *is_category {
            let path = self.books[book].tree.place_row(row.number, name)?;
            match self.category(book, &path) {
                EntityRef::Key(key) => {
                    (existing(CATEGORY_TYPE, &placeholder(book, &path), key), stored.categories.rows.get(&key))
                }
                _ => (self.new_category(book, &path, row.number), None),
            }
        } else {
            let subject = format!("{name}@{book}");
            match self.books[book].terms[*name] {
                EntityRef::Key(key) => (existing(TERM_TYPE, &subject, key), stored.terms.rows.get(&key)),
                _ => {
                    let write = EntityWrite {
                        placeholder: Some(subject.clone()),
                        ..new_entry(TERM_TYPE, name, self.books[book].reference.clone())
                    };
                    (self.creating(Step::new(row.number, TERM_TYPE, &subject, write), &Column::Term, name), None)
                }
            }
        };
        let is_place = |column: &Column| *is_category && *column == Column::Category;
        for (column, cell) in sheet.columns.iter().zip(&row.cells).filter(|((column, _), _)| !is_place(column)) {
            cells.apply(&mut step, entity, (column, cell), &mut |column, item| {
                self.find(book, row.number, column, item)
            })?;
        }
        Ok(step)
    }

    fn find(&mut self, book: &str, row: usize, column: &Column, item: &str) -> Result<EntityRef, Fault> {
        match column {
            Column::Steward => self.stored.parties.require(item).map(EntityRef::Key),
            Column::Authority => Ok(EntityRef::named("DataSet", item)),
            Column::Category => match self
                .stored
                .categories
                .find(item)
                .ok()
                .flatten()
                .filter(|key| self.stored.categories.qualified_name(*key) == item)
            {
                Some(key) => Ok(EntityRef::Key(key)),
                None => self.books[book].tree.find(&split(item, STEPS), row).map(|path| self.category(book, &path)),
            },
            _ => self.find_term(book, row, item).ok_or_else(|| not_found("term", item)),
        }
    }

    /// A term of the row's own glossary, or `term@glossary`, or Atlas's `glossary:term`.
    fn find_term(&mut self, book: &str, row: usize, item: &str) -> Option<EntityRef> {
        let colons = item.match_indices(':').map(|(at, _)| (&item[..at], &item[at + 1..]));
        let mut readings = [(book, item)]
            .into_iter()
            .chain(item.split_once('@').map(|(term, glossary)| (glossary, term)))
            .chain(colons);
        readings.find_map(|(glossary, term)| {
            let is_known = self.books.contains_key(glossary.trim())
                || self.stored.glossaries.find(glossary.trim()).ok()?.is_some();
            let book = is_known.then(|| self.open(glossary.trim(), row))?.ok()?;
            self.books[&book].terms.get(term.trim()).cloned()
        })
    }
}
