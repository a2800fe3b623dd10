//! A column, and the line of a data file that states it.

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Column {
    pub name: String,
    /// Empty in a plain copy, until its source is known.
    pub data_type: String,
    pub about: Option<String>,
    pub is_key: bool,
    pub is_nullable: bool,
    pub is_partition_key: bool,
    pub tags: Vec<String>,
    /// As it stands in the query, with aliases.
    pub expression: Option<String>,
    pub sources: Vec<Source>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    pub asset: String,
    pub column: String,
}

impl Column {
    pub const PARTITION_KEY: &str = "dt";

    pub fn partition_key() -> Self {
        Self {
            name: Self::PARTITION_KEY.into(),
            data_type: "string".into(),
            about: Some("The day that was loaded, as yyyy-MM-dd.".into()),
            is_partition_key: true,
            ..Self::default()
        }
    }

    pub fn copy_of(alias: &str, name: &str) -> Self {
        Self { name: name.into(), expression: Some(format!("{alias}.{name}")), ..Self::default() }
    }

    /// The name of the column that it is a plain copy of.
    pub fn copied_name(&self) -> Option<&str> {
        let (alias, name) = self.expression.as_ref()?.split_once('.')?;
        alias.chars().chain(name.chars()).all(is_in_name).then_some(name)
    }
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

pub fn parse_lines(text: &str) -> Result<Vec<Column>, String> {
    let parse = |line| parse_line(line).ok_or_else(|| format!("\"{line}\" is not a column"));
    Ok(text.lines().map(parse).collect::<Result<Vec<_>, _>>()?.concat())
}

fn parse_line(line: &str) -> Option<Vec<Column>> {
    let (line, about) = split_off(line, " | ");
    let (head, expression) = split_off(line, " = ");
    if head.contains('.') {
        let copy = |source: &str| {
            let (alias, name) = source.split_once('.')?;
            Some(Column { about: about.clone(), ..Column::copy_of(alias, name) })
        };
        return head.split(", ").map(copy).collect();
    }
    let mut words = head.split_whitespace().map(String::from);
    let (name, data_type) = (words.next()?, words.next().unwrap_or_default());
    let mut column = Column { name, data_type, about, expression, ..Column::default() };
    for word in words {
        match word.as_str() {
            "key" => column.is_key = true,
            "null" => column.is_nullable = true,
            tag => column.tags.push(tag.strip_prefix('#')?.into()),
        }
    }
    (!column.data_type.is_empty() || column.copied_name().is_some()).then(|| vec![column])
}

fn split_off<'a>(line: &'a str, mark: &str) -> (&'a str, Option<String>) {
    line.split_once(mark).map_or((line, None), |(before, after)| (before, Some(after.into())))
}

/// What a column of PostgreSQL or MySQL becomes when it is copied into Hive.
pub fn hive_type(data_type: &str) -> String {
    match data_type.split('(').next().unwrap_or_default() {
        "text" | "varchar" | "char" | "uuid" | "jsonb" => "string".into(),
        "timestamptz" | "datetime" => "timestamp".into(),
        "integer" => "int".into(),
        _ => data_type.replace("numeric", "decimal"),
    }
}

/// What a column of Hive becomes when it is copied back.
pub fn application_type(data_type: &str) -> String {
    data_type.replace("string", "text")
}
