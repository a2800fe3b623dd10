//! How scripts change the tables that the catalog has.

use std::collections::BTreeSet;

use gazetteer_model::EntityKey;
use gazetteer_sql_lineage::Table;

use crate::sql::Reading;
use crate::sql::held::Held;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
    Dropped,
    Renamed,
    /// To a type of another kind, as from a number to text.
    Retyped,
    /// The entity is the table.
    ColumnAdded,
    /// The entity is the table.
    Reordered,
}

#[derive(Debug, Clone)]
pub struct Change {
    pub kind: ChangeKind,
    pub entity: EntityKey,
    pub table: EntityKey,
    /// The new name or type, or the added column.
    pub detail: Option<String>,
}

impl Change {
    pub(super) fn dropping(held: &Held) -> Self {
        Self { kind: ChangeKind::Dropped, entity: held.entity.key, table: held.entity.key, detail: None }
    }
}

/// Types of one kind convert to each other wherever a query uses them.
fn kind_of(data_type: &str) -> String {
    const KINDS: [&str; 4] = [
        "char varchar nchar nvarchar character text tinytext mediumtext longtext string citext",
        "int integer tinyint smallint mediumint bigint largeint hugeint serial bigserial decimal numeric number bignumeric float double real",
        "date datetime timestamp timestamptz",
        "bool boolean",
    ];
    let word = String::from_iter(data_type.trim().chars().take_while(char::is_ascii_alphabetic)).to_lowercase();
    KINDS.into_iter().find(|kind| kind.split(' ').any(|known| known == word)).map_or(word, str::to_owned)
}

pub(super) fn between(reading: &Reading, held: &Held, table: &Table) -> Vec<Change> {
    let change = |kind, entity, detail: Option<String>| Change { kind, entity, table: held.entity.key, detail };
    let (mut changes, mut added, mut kept, mut places) = (Vec::new(), Vec::new(), BTreeSet::new(), Vec::new());
    if reading.held.find(reading.settings.dialect, &table.name).is_none() {
        changes.push(change(ChangeKind::Renamed, held.entity.key, Some(table.name.to_string())));
    }
    for column in &table.columns {
        let entity = reading.column_entity(&table.name.column(&column.name));
        let Some(place) = held.columns.iter().position(|old| Some(old.key) == entity.map(|entity| entity.key)) else {
            added.push(change(ChangeKind::ColumnAdded, held.entity.key, Some(column.name.clone())));
            continue;
        };
        let (key, old) = (held.columns[place].key, &held.table.columns[place]);
        kept.insert(key);
        places.push(place);
        if held.column(&column.name).is_none() {
            changes.push(change(ChangeKind::Renamed, key, Some(column.name.clone())));
        } else if old
            .data_type
            .as_deref()
            .zip(column.data_type.as_deref())
            .is_some_and(|(old, new)| kind_of(old) != kind_of(new))
        {
            changes.push(change(ChangeKind::Retyped, key, column.data_type.clone()));
        }
    }
    // A table made anew from a star over unknown columns may still have them all.
    if !(table.has_unknown_columns && reading.summary.created.contains_key(&table.name)) {
        changes.extend(
            held.columns
                .iter()
                .filter(|old| !kept.contains(&old.key))
                .map(|old| change(ChangeKind::Dropped, old.key, None)),
        );
    }
    changes.extend(
        (!places.is_sorted() && !held.table.has_unknown_columns)
            .then(|| change(ChangeKind::Reordered, held.entity.key, None)),
    );
    changes.extend(added.into_iter().filter(|_| !held.table.has_unknown_columns));
    changes
}
