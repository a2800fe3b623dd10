//! How much of a source to look at.

#[derive(Debug, Clone)]
pub enum Scope {
    /// The schemas, without their tables.
    Names,
    Schemas {
        /// All of them, if it is empty.
        names: Vec<String>,
        /// Whether to read a sample of each table's rows.
        profile: bool,
    },
    Table {
        schema: Option<String>,
        name: String,
    },
}

impl Scope {
    /// Empty when it takes all.
    pub(crate) fn chosen(&self) -> &[String] {
        match self {
            Self::Names => &[],
            Self::Schemas { names, .. } => names,
            Self::Table { schema, .. } => schema.as_slice(),
        }
    }

    pub(crate) fn takes(&self, schema: &str) -> bool {
        self.chosen().is_empty() || self.chosen().iter().any(|name| name == schema)
    }

    pub(crate) fn table(&self) -> Option<&str> {
        if let Self::Table { name, .. } = self { Some(name) } else { None }
    }

    pub(crate) fn takes_table(&self, name: &str) -> bool {
        !matches!(self, Self::Names) && self.table().is_none_or(|only| only == name)
    }

    pub(crate) fn profiles(&self) -> bool {
        matches!(self, Self::Schemas { profile: true, .. })
    }
}
