//! `gazetteer search`: prints the hits of a search, or the answer to a query.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use base64::Engine;
use serde_json::{Value, json};

use super::Client;
use crate::cli::Search;

const PAGE: usize = 500;
const ENTITY: &str = "id name qualifiedName typeName role description";
/// Characters of a description on a line.
const DESCRIPTION: usize = 80;

/// What to ask for: the start of a GraphQL query, up to its field's selection, and the variables.
struct Asked {
    start: &'static str,
    selection: String,
    variables: Value,
}

impl Asked {
    fn search(text: Value, filter: Value, sort: Value) -> Self {
        Self {
            start: "query ($text: String, $filter: SearchFilter, $sort: SearchSort, $first: Int, $after: String) \
                    { answer: search(text: $text, filter: $filter, sort: $sort, first: $first, after: $after)",
            selection: format!(
                "approximate edges {{ node {{ {ENTITY} }} matchedColumns(first: 100) {{ totalCount nodes {{ name }} }} }}"
            ),
            variables: json!({ "text": text, "filter": filter, "sort": sort }),
        }
    }

    fn query(text: Value) -> Self {
        Self {
            start: "query ($text: String!, $first: Int, $after: String) { answer: query(text: $text, first: $first, after: $after)",
            selection: format!("nodes {{ {ENTITY} }} columns rows {{ value entities {{ name }} }}"),
            variables: json!({ "text": text }),
        }
    }

    async fn saved(client: &Client, name: &str) -> Result<Self> {
        let all: Vec<Value> =
            client.ask("{ answer: savedSearches { name savedBy text filter sort query } }", json!({})).await?;
        let viewer: Value = client.ask("{ answer: viewer { name } }", json!({})).await?;
        let Some(saved) =
            all.iter().filter(|saved| saved["name"] == name).max_by_key(|saved| saved["savedBy"] == viewer["name"])
        else {
            let hint = gazetteer_model::did_you_mean(name, all.iter().filter_map(|saved| saved["name"].as_str()));
            bail!("there is no saved search \"{name}\"{hint}");
        };
        Ok(match &saved["query"] {
            Value::Null => Self::search(saved["text"].clone(), saved["filter"].clone(), saved["sort"].clone()),
            query => Self::query(query.clone()),
        })
    }
}

pub async fn search(options: Search) -> Result<ExitCode> {
    let client = Client::connect(options.connection).await?;
    let mut asked = match (&options.saved, options.query) {
        (Some(name), _) => Asked::saved(&client, name).await?,
        (None, Some(query)) => Asked::query(query.into()),
        (None, None) => Asked::search(options.text.join(" ").into(), Value::Null, Value::Null),
    };
    if let Some(attribute) = options.sort {
        asked.variables["sort"] = json!({ "attribute": attribute, "descending": options.descending });
    }
    let limit = if options.all { usize::MAX } else { options.limit };
    match options.csv {
        true => print_csv(&client, asked).await?,
        false => print_pages(&client, asked, limit, options.json).await?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn print_csv(client: &Client, Asked { start, mut variables, .. }: Asked) -> Result<()> {
    variables["first"] = 0.into();
    let answer: Value = client.ask(&format!("{start} {{ csv {{ base64 }} }} }}"), variables).await?;
    let encoded = answer["csv"]["base64"].as_str().context("the catalog sent no file")?;
    Ok(std::io::stdout().write_all(&base64::engine::general_purpose::STANDARD.decode(encoded)?)?)
}

async fn print_pages(
    client: &Client,
    Asked { start, selection, mut variables }: Asked,
    limit: usize,
    as_json: bool,
) -> Result<()> {
    let query = format!("{start} {{ totalCount pageInfo {{ hasNextPage endCursor }} {selection} }} }}");
    let mut printed = 0;
    loop {
        variables["first"] = PAGE.min(limit - printed).into();
        let page: Value = client.ask(&query, variables.clone()).await?;
        let columns = Vec::from_iter(list(&page["columns"]).iter().map(plain));
        if printed == 0 && !as_json && !columns.is_empty() {
            writeln!(std::io::stdout(), "{}", columns.join("\t"))?;
        }
        for (item, line) in items(&page, &columns) {
            writeln!(std::io::stdout(), "{}", if as_json { item.to_string() } else { line.join("\t") })?;
            printed += 1;
        }
        if printed >= limit || page["pageInfo"]["hasNextPage"] != true {
            sum_up(&page, printed);
            return Ok(());
        }
        variables["after"] = page["pageInfo"]["endCursor"].clone();
    }
}

fn sum_up(page: &Value, printed: usize) {
    if page["approximate"] == true {
        eprintln!("Nothing has those very words. These are near them.");
    }
    match &page["totalCount"] {
        total if *total == 0 => eprintln!("Nothing was found."),
        total if *total != printed => eprintln!("{printed} of {total}. --limit or --all prints more."),
        _ => {}
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// On one line, with nothing that a terminal would obey.
fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Array(items) => Vec::from_iter(items.iter().map(plain)).join(", "),
        other => other.to_string().replace(char::is_control, " "),
    }
}

/// Each hit or row, as JSON and as the cells of a line.
fn items(page: &Value, columns: &[String]) -> Vec<(Value, Vec<String>)> {
    let names = |entities: &Value| Value::from_iter(list(entities).iter().map(|entity| entity["name"].clone()));
    let entity = |entity: &Value, matched: &Value| {
        let (mut item, name) =
            (entity.clone(), if entity["qualifiedName"].is_null() { "name" } else { "qualifiedName" });
        let mut line = vec![
            plain(&entity[name]),
            plain(&entity["typeName"]),
            plain(&entity["description"]).chars().take(DESCRIPTION).collect(),
        ];
        if !list(&matched["nodes"]).is_empty() {
            (item["matchedColumns"], item["matchedColumnCount"]) =
                (names(&matched["nodes"]), matched["totalCount"].clone());
            line.push(plain(&item["matchedColumns"]));
        }
        (item, line)
    };
    let row = |row: &Value| {
        let cell = |cell: &Value| {
            if list(&cell["entities"]).is_empty() { cell["value"].clone() } else { names(&cell["entities"]) }
        };
        let cells = Vec::from_iter(list(row).iter().map(cell));
        (columns.iter().cloned().zip(cells.clone()).collect(), cells.iter().map(plain).collect())
    };
    let hits = list(&page["edges"]).iter().map(|edge| entity(&edge["node"], &edge["matchedColumns"]));
    hits.chain(list(&page["nodes"]).iter().map(|node| entity(node, &Value::Null)))
        .chain(list(&page["rows"]).iter().map(row))
        .collect()
}
