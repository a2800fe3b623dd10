//! Joins flows, and carries them through renames and through tables that do not last.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{ColumnName, Derivation, Filter, Flow, TableName};

/// Expressions kept on the way to one column.
pub(crate) const STEPS: usize = 20;

impl Derivation {
    fn add_steps(&mut self, other: &Self) {
        let new = Vec::from_iter(other.steps.iter().filter(|step| !self.steps.contains(step)).cloned());
        self.steps.extend(new.into_iter().take(STEPS.saturating_sub(self.steps.len())));
    }

    fn absorb(&mut self, other: &Self) {
        self.direct.extend(other.direct.iter().cloned());
        self.indirect = &(&self.indirect | &other.indirect) - &self.direct;
        self.add_steps(other);
    }
}

impl Flow {
    /// All that it reads, to copy or to test.
    pub fn sources(&self) -> impl Iterator<Item = &ColumnName> {
        let of_columns = self.columns.iter().flat_map(|column| column.direct.iter().chain(&column.indirect));
        of_columns.chain(self.filters.iter().flat_map(|filter| &filter.columns))
    }

    /// The other fills the same table.
    pub fn absorb(&mut self, other: &Self) {
        self.inputs.extend(other.inputs.iter().cloned());
        for theirs in &other.columns {
            match self.columns.iter_mut().find(|ours| ours.column == theirs.column) {
                Some(ours) => ours.absorb(theirs),
                None => self.columns.push(theirs.clone()),
            }
        }
        self.add_filters(other);
    }

    fn add_filters(&mut self, other: &Self) {
        self.filters.extend(other.filters.iter().cloned());
        self.filters.sort();
        self.filters.dedup();
    }

    /// Puts none, one or several columns in the place of each source.
    pub(crate) fn map_sources<New: IntoIterator<Item = ColumnName>>(&mut self, new: impl Fn(&ColumnName) -> New) {
        let mapped = |old: &BTreeSet<ColumnName>| BTreeSet::from_iter(old.iter().flat_map(&new));
        for column in &mut self.columns {
            column.direct = mapped(&column.direct);
            column.indirect = &mapped(&column.indirect) - &column.direct;
        }
        for filter in &mut self.filters {
            *filter = Arc::new(Filter { columns: mapped(&filter.columns), ..Filter::clone(filter) });
        }
    }

    pub(crate) fn rename_input(&mut self, from: &TableName, to: &TableName) {
        if self.inputs.remove(from) {
            self.inputs.insert(to.clone());
        }
        self.map_sources(|source| [if source.table == *from { to.column(&source.column) } else { source.clone() }]);
    }

    /// Reads what `filling` read, in place of the table that it filled.
    pub(crate) fn trace_through(&mut self, table: &TableName, filling: &Self) {
        let filled = |source: &ColumnName| {
            filling.columns.iter().find(|column| source.table == *table && *column.column == *source.column)
        };
        for column in &mut self.columns {
            for earlier in Vec::from_iter(column.direct.iter().chain(&column.indirect).filter_map(filled)) {
                column.indirect.extend(earlier.indirect.iter().cloned());
                column.add_steps(earlier);
            }
        }
        self.map_sources(|source| match filled(source) {
            Some(earlier) => earlier.direct.clone(),
            None => BTreeSet::from_iter((source.table != *table).then(|| source.clone())),
        });
        self.inputs.extend(filling.inputs.iter().cloned());
        self.inputs.remove(table);
        self.add_filters(filling);
    }
}
