//! What a source says of one thing. Whatever is `None` it does not speak of.

use gazetteer_model::Values;
use serde_json::Value;

use super::Name;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Stands,
    /// It no longer exists.
    Dropped,
    /// The source no longer speaks of it. Others still may.
    Withdrawn,
}

/// What a thing and a column can both carry.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    /// Blank for none.
    pub description: Option<String>,
    pub tags: Option<Vec<String>>,
    /// By the name of the end.
    pub links: Vec<(&'static str, Vec<Name>)>,
}

#[derive(Debug, Clone, Default)]
pub struct Column {
    /// Longer than one for a nested field.
    pub path: Vec<String>,
    pub data_type: Option<String>,
    pub nullable: Option<bool>,
    pub is_key: bool,
    pub marks: Marks,
}

/// Columns are named by their data set and their path with dots.
#[derive(Debug, Clone)]
pub struct ColumnFlow {
    pub output: (Name, String),
    pub direct: Vec<(Name, String)>,
    pub indirect: Vec<(Name, String)>,
    pub expression: Option<String>,
}

/// A job's own, or that of whatever fills a data set.
#[derive(Debug, Clone, Default)]
pub struct Lineage {
    /// For a data set: what fills it. Each has a job of its own.
    pub tool: String,
    pub code: Option<String>,
    pub dialect: Option<String>,
    /// The code is one query, which gives the data set's columns and their flows.
    pub is_its_query: bool,
    pub inputs: Vec<Name>,
    pub outputs: Vec<Name>,
    pub columns: Vec<ColumnFlow>,
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub name: Name,
    pub other_names: Vec<Name>,
    /// Before it was renamed.
    pub former_name: Option<Name>,
    pub fate: Fate,
    /// By the attributes of the generic types. Those that an entity's type lacks are left out.
    pub values: Values,
    pub marks: Marks,
    pub columns: Vec<Column>,
    pub has_all_columns: bool,
    /// With its note, which may be blank.
    pub deprecation: Option<Option<String>>,
    pub lineage: Option<Lineage>,
}

impl Statement {
    pub(crate) fn new(name: Name) -> Self {
        Self {
            name,
            other_names: Vec::new(),
            former_name: None,
            fate: Fate::Stands,
            values: Values::new(),
            marks: Marks::default(),
            columns: Vec::new(),
            has_all_columns: false,
            deprecation: None,
            lineage: None,
        }
    }

    pub(crate) fn set(&mut self, attribute: &str, value: impl Into<Value>) {
        self.values.insert(attribute.to_owned(), value.into());
    }

    /// Its own, and all that it refers to.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let marks = [&self.marks].into_iter().chain(self.columns.iter().map(|column| &column.marks));
        let linked = marks.flat_map(|marks| &marks.links).flat_map(|(_, names)| names);
        let lineage = self.lineage.iter().flat_map(|lineage| {
            let columns =
                lineage.columns.iter().flat_map(|flow| flow.direct.iter().chain(&flow.indirect).chain([&flow.output]));
            lineage.inputs.iter().chain(&lineage.outputs).chain(columns.map(|(name, _)| name))
        });
        [&self.name].into_iter().chain(&self.other_names).chain(linked).chain(lineage)
    }
}
