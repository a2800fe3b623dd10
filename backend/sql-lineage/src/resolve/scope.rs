//! What a name means at some place in a query.

use std::rc::Rc;

use gazetteer_model::say;
use sqlparser::ast::{Ident, NamedWindowDefinition};

use crate::dialect::same;
use crate::relation::{Field, Open, Relation, Rows, Value, unknown};
use crate::script::is_unbound;
use crate::session::{Found, Session};

/// They look like columns, and are not.
const BUILT_IN: [&str; 24] = [
    "current_date",
    "current_time",
    "current_timestamp",
    "current_user",
    "current_role",
    "current_schema",
    "current_catalog",
    "current_datetime",
    "session_user",
    "user",
    "localtime",
    "localtimestamp",
    "utc_timestamp",
    "utc_date",
    "sysdate",
    "default",
    "level",
    "rownum",
    "rowid",
    "ctid",
    "grouping__id",
    "input__file__name",
    "_table_suffix",
    "found",
];
/// Columns that BigQuery gives to partitioned tables.
const PSEUDO: [&str; 2] = ["_partitiontime", "_partitiondate"];

/// One item of `FROM`.
pub(crate) struct Binding {
    /// Its alias, or the parts of its table's name.
    pub name: Vec<String>,
    pub relation: Rc<Relation>,
    pub table: Option<Found>,
}

#[derive(Default)]
pub(crate) struct Scope<'a> {
    pub outer: Option<&'a Scope<'a>>,
    pub common_tables: Vec<(String, Rc<Relation>)>,
    pub bindings: Vec<Binding>,
    /// What `*` gives, and so what a bare name may mean.
    pub star: Vec<Field>,
    pub open: Vec<Open>,
    /// Of its joins and conditions. Each binding has its own.
    pub rows: Rows,
    /// Of a lambda.
    pub parameters: Vec<Field>,
    /// Of the select list so far.
    pub aliases: Vec<Field>,
    /// Whether an alias hides a column of an unknown table.
    pub prefers_aliases: bool,
    pub windows: &'a [NamedWindowDefinition],
}

/// Letter case counts only to tell several apart.
pub(super) fn called<'f>(fields: &'f [Field], name: &str) -> Vec<&'f Field> {
    let mut alike = Vec::from_iter(fields.iter().filter(|field| same(&field.name, name)));
    if alike.iter().any(|field| *field.name == *name) && alike.len() > 1 {
        alike.retain(|field| *field.name == *name);
    }
    alike.dedup_by(|a, b| a.value.direct == b.value.direct);
    alike
}

/// Snowflake's `$1` is the first.
pub(super) fn numbered<'f>(fields: &'f [Field], name: &str) -> Option<&'f Field> {
    fields.get(name.strip_prefix('$')?.parse::<usize>().ok()?.checked_sub(1)?)
}

/// Hive's names may start with a digit, so `1L` and `2.5BD` come as names.
fn is_typed_number(word: &str) -> bool {
    let suffix = word.trim_start_matches(|one: char| one.is_ascii_digit() || one == '.');
    suffix.len() < word.len() && ["l", "s", "y", "d", "f", "bd"].iter().any(|known| same(known, suffix))
}

enum Meaning {
    /// With the number of parts that it took.
    Sure(Field, usize),
    Several,
    /// It is a column of one of these, if of any.
    Among(Vec<Open>),
    Nothing,
}

impl<'a> Scope<'a> {
    pub fn inner(&'a self) -> Self {
        Self { outer: Some(self), windows: self.windows, ..Self::default() }
    }

    pub fn chain(&self) -> impl Iterator<Item = &Scope<'a>> {
        std::iter::successors(Some(self), |scope| scope.outer)
    }

    pub fn binding(&self, name: &[String]) -> Option<&Binding> {
        let is_meant = |binding: &&Binding| {
            !binding.name.is_empty() && binding.name.iter().rev().zip(name.iter().rev()).all(|(a, b)| same(a, b))
        };
        let alike = || {
            self.bindings
                .iter()
                .filter(is_meant)
                .filter(|binding| name.len() <= binding.name.len() || binding.name.len() > 1)
        };
        alike().find(|binding| binding.name.len() == name.len()).or_else(|| alike().next())
    }

    pub fn all_rows(&self) -> Rows {
        let mut rows = self.rows.clone();
        self.bindings.iter().for_each(|binding| rows.absorb(&binding.relation.rows));
        rows
    }

    /// Looks only at this scope.
    fn meaning(&self, name: &[String]) -> Meaning {
        let one_of = |fields: &[Field], part: usize| match &called(fields, &name[part])[..] {
            [] => numbered(fields, &name[part]).map(|field| Meaning::Sure(field.clone(), part + 1)),
            [only] => Some(Meaning::Sure((*only).clone(), part + 1)),
            _ => Some(Meaning::Several),
        };
        let qualified = (1..name.len()).rev().find_map(|length| {
            let relation = &self.binding(&name[..length])?.relation;
            one_of(&relation.fields, length).or_else(|| match &relation.open[..] {
                [] => None,
                [only] => Some(Meaning::Sure(Field::new(&name[length], only.column(&name[length])), length + 1)),
                several => Some(Meaning::Among(several.to_vec())),
            })
        });
        let alias = || one_of(&self.aliases, 0).filter(|_| self.prefers_aliases || self.open.is_empty());
        let row = || {
            let binding = self.binding(name).filter(|binding| binding.relation.open.is_empty())?;
            Some(Meaning::Sure(Field::new(name.last()?, Value::record(&binding.relation.fields)), name.len()))
        };
        one_of(&self.parameters, 0)
            .or(qualified)
            .or_else(|| one_of(&self.star, 0))
            .or_else(alias)
            .or_else(row)
            .unwrap_or(Meaning::Nothing)
    }
}

impl Session<'_> {
    fn meaning(&self, name: &[String], scope: &Scope) -> Meaning {
        let mut nearest_open: &[Open] = &[];
        for scope in scope.chain() {
            match scope.meaning(name) {
                Meaning::Nothing if nearest_open.is_empty() => nearest_open = &scope.open,
                Meaning::Nothing => {}
                // The nearer table would win if it had such a column.
                Meaning::Sure(_, 1)
                    if scope.parameters.is_empty()
                        && nearest_open.iter().any(|open| matches!(open, Open::Table(_))) =>
                {
                    return Meaning::Among(nearest_open.to_vec());
                }
                found => return found,
            }
        }
        let first = name[0].as_str();
        let is_other = first.starts_with('@')
            || is_typed_number(first)
            || name[name.len() - 1].starts_with("METADATA$")
            || is_unbound(first)
            || BUILT_IN.iter().chain(&PSEUDO).any(|known| same(known, first));
        match (self.variable(first), nearest_open) {
            (Some(value), _) => Meaning::Sure(Field::new(first, value), 1),
            (None, _) if is_other || name.last().is_some_and(|last| same(last, "nextval")) => {
                Meaning::Sure(Field::empty(first, None), 1)
            }
            (None, []) => Meaning::Nothing,
            // Its table is known and lacks it, so the table's name is no column of another.
            (None, _)
                if (1..name.len())
                    .any(|length| scope.chain().any(|scope| scope.binding(&name[..length]).is_some())) =>
            {
                Meaning::Nothing
            }
            (None, [only]) => Meaning::Sure(Field::new(first, only.column(first)), 1),
            (None, several) => Meaning::Among(several.to_vec()),
        }
    }

    pub(super) fn is_known(&self, name: &[Ident], scope: &Scope) -> bool {
        matches!(self.meaning(&self.stored(name), scope), Meaning::Sure(..))
    }

    /// A name that cannot be placed is reported, and has no sources.
    pub(super) fn column_called(&mut self, name: &[Ident], scope: &Scope) -> Field {
        let (parts, line) = (self.stored(name), name[0].span.start.line.max(self.line));
        self.expression_line = Some(self.expression_line.map_or(line, |first| first.min(line)));
        let written = || Vec::from_iter(name.iter().map(|part| part.value.as_str())).join(".");
        match self.meaning(&parts, scope) {
            Meaning::Sure(field, taken) => {
                return parts[taken..]
                    .iter()
                    .fold(field, |field, member| Field::new(member, field.value.member(member)));
            }
            Meaning::Among(_) if self.in_condition => {}
            Meaning::Among(open) => {
                self.note(
                    line,
                    say!(
                        "{} cannot be placed, since the columns of {} are not known; qualify it",
                        written(),
                        unknown(&open)
                    ),
                );
            }
            Meaning::Several => self.note(line, say!("more than one column is called {}; qualify it", written())),
            Meaning::Nothing => self.note(line, say!("no table of the statement has a column {}", written())),
        }
        Field::empty(&parts[parts.len() - 1], None)
    }
}
