//! A data dictionary as a sheet: a row for each table and each of its columns. It describes; it creates nothing.

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_catalog::View;
use gazetteer_formats::sheet::{Column, Kind, Row, Sheet, tidy};
use gazetteer_graph::Snapshot;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{DATA_SET, PARTY, TERM};
use gazetteer_model::{
    Entity, EntityKey, EntityRef, EntityWrite, ErrorCode, Fault, QUALIFIED_NAME, Result, excerpt, say,
};

use super::cells::{Cells, Naming};
use super::check_rows;
use super::directory::{Directory, not_found};
use super::plan::{Plan, Step};

struct Linked {
    terms: Directory,
    parties: Directory,
}

impl Linked {
    async fn read(view: &View) -> Result<Self> {
        Ok(Self {
            terms: Directory::of_type(view, TERM, say!("term")).await?,
            parties: Directory::of_type(view, PARTY, say!("person or team")).await?,
        })
    }

    fn directory(&self, column: &Column) -> &Directory {
        if *column == Column::Terms { &self.terms } else { &self.parties }
    }
}

impl Naming for Linked {
    fn name(&self, _: EntityKey, column: &Column, other: EntityKey) -> String {
        self.directory(column).qualified_name(other).to_owned()
    }
}

fn is_table(snapshot: &Snapshot, key: EntityKey) -> bool {
    snapshot
        .role_of(key)
        .map_or_else(|| snapshot.is_a(key, DATA_SET), |role| matches!(role, Role::Table | Role::Topic | Role::File))
}

fn tables_in(snapshot: &Snapshot, container: EntityKey) -> Vec<EntityKey> {
    let contents = snapshot.with_contents([container], |inner| snapshot.role_of(inner) != Some(Role::Column));
    contents.into_iter().filter(|key| is_table(snapshot, *key)).collect()
}

/// A nested field's name follows those of the columns around it: `stops.place.geohash`.
fn column_path(snapshot: &Snapshot, rows: &Directory, column: EntityKey) -> String {
    let around =
        snapshot.ancestors(column).into_iter().take_while(|outer| snapshot.role_of(*outer) == Some(Role::Column));
    let names: Vec<&str> = [column].into_iter().chain(around).map(|key| rows.name(key)).collect();
    names.into_iter().rev().collect::<Vec<_>>().join(".")
}

pub(super) async fn export(view: &View, container: EntityKey) -> Result<(Vec<Column>, Vec<Vec<String>>)> {
    let snapshot = view.snapshot();
    let with_columns =
        |table: EntityKey| [table].into_iter().chain(snapshot.all_columns(table)).map(move |key| (table, key));
    let listed: Vec<(EntityKey, EntityKey)> =
        tables_in(snapshot, container).into_iter().flat_map(with_columns).collect();
    if listed.is_empty() {
        return Err(Fault::new(
            ErrorCode::InvalidValue,
            say!("it holds no table; name a glossary, a table, or what holds tables"),
        )
        .into());
    }
    check_rows(listed.len())?;
    let keys: Vec<EntityKey> = listed.iter().map(|(_, key)| *key).collect();
    let (rows, linked) = (Directory::of(view, &keys, "entity").await?, Linked::read(view).await?);
    let cells = Cells::read(view, &keys, &linked).await?;
    let columns = [Column::all_of(Kind::Dictionary), cells.translated_columns()].concat();
    let row = |&(table, key): &(EntityKey, EntityKey)| {
        let entity = rows.rows.get(&key)?;
        let cell = |column: &Column| match column {
            Column::QualifiedName => rows.qualified_name(key).to_owned(),
            Column::Table => rows.name(table).to_owned(),
            Column::Field if key != table => column_path(snapshot, &rows, key),
            Column::DataType => entity.data_type(&snapshot.types[entity.type_id]).unwrap_or_default().to_owned(),
            other => cells.text(entity, other),
        };
        Some(columns.iter().map(cell).collect())
    };
    let rows = listed.iter().filter_map(row).collect();
    Ok((columns, rows))
}

fn qualified(name: &str) -> EntityRef {
    EntityRef::Unique { type_name: None, attribute: QUALIFIED_NAME.into(), value: name.into() }
}

/// The entity that each row is about.
async fn subjects(view: &View, sheet: &Sheet, into: Option<&str>) -> Result<Vec<Result<Arc<Entity>, Fault>>> {
    let snapshot = view.snapshot();
    let cell = |row: &'_ Row, column: Column| sheet.cell(row, &column).unwrap_or_default().to_owned();
    let references: Vec<EntityRef> =
        sheet.rows.iter().map(|row| qualified(&cell(row, Column::QualifiedName))).collect();
    let by_qualified_name = view.find_each(&references).await?;

    let container = match into.map(qualified) {
        Some(named) => Some(view.find(&named).await?.ok_or_else(|| named.not_found())?.key),
        None => None,
    };
    let is_inside = |key: EntityKey| {
        container.is_none_or(|container| key == container || snapshot.ancestors(key).contains(&container))
    };

    let mut candidates = Vec::new();
    if by_qualified_name.iter().any(|found| !matches!(found, Ok(Some(_)))) {
        candidates = match container {
            Some(container) => tables_in(snapshot, container),
            None => (snapshot.with_role(|role| role == Role::Table) & snapshot.graph.live())
                .into_iter()
                .map(EntityKey)
                .collect(),
        };
    }
    let tables = Directory::of(view, &candidates, "table").await?;
    let mut table_name = String::new();
    let mut table_of = |row: &Row| {
        // A merged cell is saved only in its first row.
        table_name = Some(cell(row, Column::Table)).filter(|name| !name.is_empty()).unwrap_or(table_name.clone());
        match candidates[..] {
            _ if !table_name.is_empty() => tables.require(&table_name),
            [only] if into.is_some() => Ok(only),
            _ => Err(Fault::new(
                ErrorCode::MissingValue,
                say!("it names no table; add the column Table, or name the table with --into (into in the API)"),
            )),
        }
    };
    let row_tables: Vec<Result<EntityKey, Fault>> = sheet.rows.iter().map(&mut table_of).collect();

    let mut named: Vec<EntityKey> = row_tables.iter().flatten().copied().collect();
    named.sort_unstable();
    named.dedup();
    let pairs: Vec<(EntityKey, EntityKey)> = named
        .iter()
        .flat_map(|table| snapshot.all_columns(*table).into_iter().map(|column| (*table, column)))
        .collect();
    let columns = Directory::of(view, &pairs.iter().map(|(_, column)| *column).collect::<Vec<_>>(), "column").await?;
    let mut by_path = HashMap::<(EntityKey, String), Vec<EntityKey>>::new();
    for (table, column) in pairs {
        by_path.entry((table, column_path(snapshot, &columns, column).to_lowercase())).or_default().push(column);
    }
    let by_names = |row: &Row, table: EntityKey| {
        let path = cell(row, Column::Field);
        let alike = by_path.get(&(table, path.to_lowercase())).map_or(&[][..], Vec::as_slice);
        let column = alike.iter().find(|column| alike.len() == 1 || column_path(snapshot, &columns, **column) == path);
        let found =
            if path.is_empty() { tables.rows.get(&table) } else { column.and_then(|column| columns.rows.get(column)) };
        found.cloned().map(Arc::new).ok_or_else(|| not_found("column", &format!("{}.{path}", tables.name(table))))
    };
    // Reading a cell trims it, and a column's name may end in a space.
    let untrimmed = |row: &Row, name: &str, table: Result<EntityKey, Fault>| {
        by_names(row, table.ok()?).ok().filter(|entity| entity.qualified_name().is_some_and(|own| tidy(own) == name))
    };
    let subject = |row: &Row, found: Result<Option<Arc<Entity>>, Fault>, table: Result<EntityKey, Fault>| match cell(
        row,
        Column::QualifiedName,
    ) {
        name if name.is_empty() => by_names(row, table?),
        name => match found?.or_else(|| untrimmed(row, &name, table)).ok_or_else(|| qualified(&name).not_found())? {
            entity if is_inside(entity.key) => Ok(entity),
            _ => Err(Fault::new(
                ErrorCode::InvalidValue,
                say!("\"{}\" is outside what --into names; empty the cell, or leave --into out", excerpt(&name)),
            )),
        },
    };
    Ok(sheet
        .rows
        .iter()
        .zip(by_qualified_name)
        .zip(row_tables)
        .map(|((row, found), table)| subject(row, found, table))
        .collect())
}

pub(super) async fn plan(view: &View, sheet: &Sheet, into: Option<&str>) -> Result<Plan> {
    let (subjects, linked) = (subjects(view, sheet, into).await?, Linked::read(view).await?);
    let cells =
        Cells::read(view, &subjects.iter().flatten().map(|entity| entity.key).collect::<Vec<_>>(), &linked).await?;
    let (mut plan, mut first_rows) = (Plan::default(), HashMap::new());
    for (row, subject) in sheet.rows.iter().zip(subjects) {
        let step = subject.and_then(|entity| {
            let (name, first) =
                (entity.qualified_name().unwrap_or_default(), *first_rows.entry(entity.key).or_insert(row.number));
            if first < row.number {
                return Err(Fault::new(
                    ErrorCode::InvalidValue,
                    say!("row {first} is about \"{}\" too; keep one of them", excerpt(name)),
                ));
            }
            let mut step = Step::new(
                row.number,
                view.snapshot().types[entity.type_id].name(),
                name,
                EntityWrite::existing(EntityRef::Key(entity.key)),
            );
            for (column, cell) in sheet.columns.iter().zip(&row.cells) {
                cells.apply(&mut step, Some(&entity), (column, cell), &mut |column, item| {
                    linked.directory(column).require(item).map(EntityRef::Key)
                })?;
            }
            Ok(step)
        });
        plan.add(row.number, step);
    }
    Ok(plan)
}
