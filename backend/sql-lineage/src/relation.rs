//! What queries and expressions give: columns that know their sources.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use gazetteer_model::say;

use crate::dialect::same;
use crate::flow::STEPS;
use crate::shape::{Shape, shape};
use crate::{ColumnName, Derivation, Filter, Flow, Step, TableName};

#[derive(Debug, Clone, Default)]
pub(crate) struct Value {
    pub direct: BTreeSet<ColumnName>,
    pub indirect: BTreeSet<ColumnName>,
    pub steps: Vec<Arc<Step>>,
    pub data_type: Option<Rc<str>>,
    /// Of a struct that the query itself made, or of the items of an array of them.
    pub members: Vec<Field>,
}

#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub name: Rc<str>,
    pub value: Rc<Value>,
}

/// Something whose columns are not known, so that any name may be one of them.
#[derive(Debug, Clone)]
pub(crate) enum Open {
    Table(TableName),
    /// They all come from this.
    Value(Rc<Value>),
}

/// What decides which rows there are.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rows {
    pub tables: BTreeSet<TableName>,
    pub filters: BTreeSet<Arc<Filter>>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Relation {
    pub fields: Vec<Field>,
    /// When there are any, the places of the fields are not known either.
    pub open: Vec<Open>,
    pub rows: Rows,
}

impl Value {
    pub fn of_column(column: ColumnName, data_type: Option<&str>) -> Self {
        Self { direct: BTreeSet::from([column]), data_type: data_type.map(Rc::from), ..Self::default() }
    }

    pub fn record(members: &[Field]) -> Self {
        let mut record = Self { members: members.to_vec(), ..Self::default() };
        members.iter().for_each(|member| record.absorb(&member.value));
        record
    }

    /// The other's value flows into this.
    pub fn absorb(&mut self, other: &Self) {
        self.direct.extend(other.direct.iter().cloned());
        self.indirect.extend(other.indirect.iter().cloned());
        self.add_steps(other);
    }

    /// The other only chooses or orders this.
    pub fn depend_on(&mut self, other: &Self) {
        self.indirect.extend(other.columns().cloned());
        self.add_steps(other);
    }

    fn add_steps(&mut self, other: &Self) {
        for step in &other.steps {
            if self.steps.len() < STEPS && !self.steps.contains(step) {
                self.steps.push(step.clone());
            }
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = &ColumnName> {
        self.direct.iter().chain(&self.indirect)
    }

    /// It holds either, as a column of a union does.
    pub fn merged(&self, other: &Self) -> Self {
        let is_empty = self.direct.is_empty() && self.members.is_empty();
        let mut merged = Self { members: Vec::new(), ..self.clone() };
        merged.absorb(other);
        merged.data_type = merged.data_type.or_else(|| other.data_type.clone());
        if is_empty {
            merged.members.clone_from(&other.members);
        } else if self.members.len() == other.members.len() {
            merged.members =
                self.members.iter().zip(&other.members).map(|(ours, theirs)| ours.merged(&theirs.value)).collect();
        }
        merged
    }

    fn part(&self, data_type: Option<&str>) -> Self {
        Self { data_type: data_type.map(Rc::from), ..self.clone() }
    }

    /// An item of an array, or a value of a map.
    pub fn element(&self) -> Self {
        self.part(match self.data_type.as_deref().map(shape) {
            Some(Shape::Array(element) | Shape::Map(_, element)) => Some(element),
            _ => None,
        })
    }

    /// Empty when they are not known. A member of a table's column counts as that column.
    pub fn all_members(&self) -> Vec<Field> {
        match self.data_type.as_deref().map(shape) {
            Some(Shape::Struct(members)) if self.members.is_empty() => {
                members.into_iter().map(|(name, data_type)| Field::new(name, self.part(Some(data_type)))).collect()
            }
            _ => self.members.clone(),
        }
    }

    pub fn members_or(&self, field: &Field) -> Vec<Field> {
        if self.members.is_empty() { vec![field.clone()] } else { self.members.clone() }
    }

    pub fn member(&self, name: &str) -> Rc<Self> {
        let known = self.all_members().into_iter().find(|member| same(&member.name, name));
        known.map_or_else(|| Rc::new(Self { members: Vec::new(), ..self.part(None) }), |member| member.value)
    }
}

impl Field {
    pub fn new(name: &str, value: impl Into<Rc<Value>>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    pub fn empty(name: &str, data_type: Option<&str>) -> Self {
        Self::new(name, Value::default().part(data_type))
    }

    pub fn merged(&self, other: &Value) -> Self {
        Self { name: self.name.clone(), value: Rc::new(self.value.merged(other)) }
    }
}

impl Open {
    pub fn column(&self, name: &str) -> Rc<Value> {
        match self {
            Self::Table(table) => Rc::new(Value::of_column(table.column(name), None)),
            Self::Value(value) => value.member(name),
        }
    }
}

impl Rows {
    pub fn absorb(&mut self, other: &Self) {
        self.tables.extend(other.tables.iter().cloned());
        self.filters.extend(other.filters.iter().cloned());
    }
}

/// Names what is open, for a message.
pub(crate) fn unknown(open: &[Open]) -> String {
    let names = open
        .iter()
        .map(|open| if let Open::Table(table) = open { table.to_string() } else { say!("a function").to_owned() });
    Vec::from_iter(BTreeSet::from_iter(names).into_iter().take(5)).join(" and ")
}

impl Relation {
    pub fn unknown(&self) -> String {
        unknown(&self.open)
    }

    /// A target feeds itself only if it is read as a source, or one of its own columns supplies a value.
    pub fn flow(&self, target: Option<&TableName>) -> Flow {
        let values = || self.fields.iter().map(|field| &field.value);
        let tested = values()
            .flat_map(|value| &value.indirect)
            .chain(self.rows.filters.iter().flat_map(|filter| &filter.columns));
        let used =
            values().flat_map(|value| &value.direct).chain(tested.filter(|column| Some(&column.table) != target));
        let derivation = |Field { name, value }: &Field| Derivation {
            column: name.to_string(),
            direct: value.direct.clone(),
            indirect: &value.indirect - &value.direct,
            steps: value.steps.clone(),
        };
        Flow {
            inputs: used.map(|column| &column.table).chain(&self.rows.tables).cloned().collect(),
            columns: self.fields.iter().map(derivation).collect(),
            filters: self.rows.filters.iter().cloned().collect(),
        }
    }
}
