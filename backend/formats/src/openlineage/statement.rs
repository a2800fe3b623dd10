//! What the facets of a job or a data set come to.

use serde_json::Value;

use super::naming::{data_set_name, job_name};
use super::{FLOWS, FORMER_NAME, NAME, READS, WRITES};
use crate::feed::{
    Column, ColumnFlow, Facts, Fate, Kind, Lineage, Marks, Name, Statement, entries, items, owned, text,
};

pub(super) const MODELLED: [&str; 7] =
    ["documentation", "ownership", "tags", "schema", "symlinks", "sql", "sourceCode"];

fn marks(facts: &Facts) -> Marks {
    let owner = |owner: &Value| {
        Some(match text(&owner["name"])?.split_once(':').filter(|(_, name)| !name.trim().is_empty()) {
            Some(("team" | "group", name)) => Name::of_party(Kind::Team, name),
            Some(("user" | "person", name)) => Name::of_party(Kind::Person, name),
            _ => Name::of_party(Kind::Person, text(&owner["name"])?),
        })
    };
    Marks {
        description: Some(owned(&facts.get("documentation")["description"]).unwrap_or_default()),
        tags: Some(tags(facts, None)),
        links: vec![("owners", items(&facts.get("ownership")["owners"]).filter_map(owner).collect())],
    }
}

fn tags(facts: &Facts, field: Option<&str>) -> Vec<String> {
    let tag = |tag: &Value| match (text(&tag["key"])?, text(&tag["value"])) {
        (_, Some("false")) => None,
        (key, None | Some("true")) => Some(key.to_owned()),
        (key, Some(value)) => Some(format!("{key}:{value}")),
    };
    items(&facts.get("tags")["tags"]).filter(|tag| text(&tag["field"]) == field).filter_map(tag).collect()
}

fn add_columns(facts: &Facts, fields: &Value, outer: &[String], columns: &mut Vec<Column>) {
    for (field, name) in items(fields).filter_map(|field| Some((field, owned(&field["name"])?))) {
        let path = [outer, &[name]].concat();
        let marks = Marks {
            description: Some(owned(&field["description"]).unwrap_or_default()),
            tags: Some(tags(facts, Some(&path.join(".")))),
            links: Vec::new(),
        };
        columns.push(Column { path: path.clone(), data_type: owned(&field["type"]), marks, ..Column::default() });
        add_columns(facts, &field["fields"], &path, columns);
    }
}

pub(super) fn of_data_set(facts: &Facts) -> Option<Statement> {
    let own = data_set_name(facts.get(NAME))?;
    // Only a table and the folder that it is kept in are one thing. Flink's tables are passing names for topics.
    let is_the_same =
        |other: &Name| matches!((own.kind, other.kind), (Kind::Table, Kind::File) | (Kind::File, Kind::Table));
    let mut names =
        Vec::from_iter(items(&facts.get("symlinks")["identifiers"]).filter_map(data_set_name).filter(is_the_same));
    names.insert(0, own);
    names.sort_by_key(|name| name.kind == Kind::File);
    let mut statement = Statement {
        former_name: data_set_name(facts.get(FORMER_NAME)),
        fate: if facts.is_gone() { Fate::Dropped } else { Fate::Stands },
        marks: marks(facts),
        ..Statement::new(names.remove(0))
    };
    statement.other_names = names;
    add_columns(facts, &facts.get("schema")["fields"], &[], &mut statement.columns);
    // dbt sends only the columns that are documented, and no types.
    statement.has_all_columns = statement.columns.iter().any(|column| column.data_type.is_some());
    if statement.name.kind == Kind::File {
        statement.set("path", facts.get(NAME)["name"].clone());
    }
    Some(statement)
}

fn flow(output: &Name, column: &str, stated: &Value) -> ColumnFlow {
    let mut flow = ColumnFlow {
        output: (output.clone(), column.to_owned()),
        direct: Vec::new(),
        indirect: Vec::new(),
        expression: owned(&stated["transformationDescription"]),
    };
    for input in items(&stated["inputFields"]) {
        let kinds = Vec::from_iter(items(&input["transformations"]).map(|step| &step["type"]));
        let list = if kinds.is_empty() || kinds.iter().any(|kind| **kind != "INDIRECT") {
            &mut flow.direct
        } else {
            &mut flow.indirect
        };
        list.extend(data_set_name(input).zip(owned(&input["field"])));
    }
    flow
}

pub(super) fn of_job(facts: &Facts) -> Option<Statement> {
    let outputs = Vec::from_iter(facts.starting_with(WRITES).filter_map(|(_, named)| data_set_name(named)));
    let flows = outputs.iter().flat_map(|output| {
        let fields = entries(&facts.get(&format!("{FLOWS}{}", output.subject))["fields"]);
        fields.filter(|(column, _)| !column.trim().is_empty()).map(move |(column, stated)| flow(output, column, stated))
    });
    let lineage = Lineage {
        code: owned(&facts.get("sql")["query"]).or_else(|| owned(&facts.get("sourceCode")["sourceCode"])),
        inputs: facts.starting_with(READS).filter_map(|(_, named)| data_set_name(named)).collect(),
        columns: flows.collect(),
        outputs,
        ..Lineage::default()
    };
    Some(Statement { marks: marks(facts), lineage: Some(lineage), ..Statement::new(job_name(facts.get(NAME))?) })
}
