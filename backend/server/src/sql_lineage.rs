//! `gazetteer sql-lineage`: the lineage of scripts, with no server.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use gazetteer_sql_lineage::{Column, Edges, Settings, Table, Tables, analyse};
use serde_json::json;

use crate::cli::SqlLineage;

fn read(path: &Path) -> Result<String> {
    let text = if path == "-" { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(path) };
    let text = text.with_context(|| format!("cannot read {} as text in UTF-8", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn known_tables(file: &Path) -> Result<Tables> {
    let form = r#"write it as {"db.table": [{"name": "id", "type": "bigint"}]}"#;
    let given: BTreeMap<String, Vec<Column>> =
        serde_json::from_str(&read(file)?).with_context(|| format!("{}: {form}", file.display()))?;
    let mut tables = Tables::default();
    for (name, columns) in given {
        anyhow::ensure!(
            columns.iter().all(|column| !column.name.is_empty()),
            "{}: a column of {name} has no name; {form}",
            file.display()
        );
        tables.put(Table { name: name.split('.').collect(), columns, ..Table::default() });
    }
    Ok(tables)
}

/// It fails if anything was not understood, and prints the rest all the same.
pub fn run(options: SqlLineage) -> Result<ExitCode> {
    let settings = Settings {
        dialect: options.dialect,
        namespace: options
            .default_namespace
            .iter()
            .flat_map(|namespace| namespace.split_terminator('.'))
            .map(str::to_owned)
            .collect(),
        variables: options.variables.into_iter().collect(),
    };
    let mut tables = options.schemas.as_deref().map(known_tables).transpose()?.unwrap_or_default();
    let (mut edges, mut problems) = (Edges::default(), Vec::new());
    for path in &options.paths {
        let (file, outcome) = (path.display().to_string(), analyse(&read(path)?, &settings, &mut tables));
        edges.add(&file, &outcome);
        problems.extend(outcome.problems.into_iter().map(|problem| (file.clone(), problem)));
    }
    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    if options.json {
        let mut report = json!(edges);
        report["problems"] = problems
            .iter()
            .map(|(file, problem)| json!({ "file": file, "line": problem.line, "message": problem.message }))
            .collect();
        writeln!(output, "{report}")?;
    } else {
        print(&edges, &mut output)?;
        problems.iter().for_each(|(file, problem)| eprintln!("{file}:{}: {}", problem.line, plain(&problem.message)));
    }
    output.flush()?;
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// With nothing that a terminal would obey.
fn plain(text: &impl ToString) -> String {
    text.to_string().replace(char::is_control, " ")
}

fn print(edges: &Edges, output: &mut impl Write) -> Result<()> {
    let mut targets = indexmap::IndexMap::<_, (indexmap::IndexSet<_>, indexmap::IndexMap<_, Vec<_>>)>::new();
    for edge in &edges.table_edges {
        targets.entry(&edge.to).or_default().0.insert(plain(&edge.from));
    }
    for edge in &edges.column_edges {
        targets.entry(&edge.to.table).or_default().1.entry(&edge.to.column).or_default().push(edge);
    }
    for (table, (inputs, columns)) in targets {
        writeln!(output, "{} <- {}", plain(table), Vec::from_iter(inputs).join(", "))?;
        for (column, sources) in columns {
            let names = sources
                .iter()
                .map(|edge| if edge.direct { plain(&edge.from) } else { format!("({})", plain(&edge.from)) });
            let expression =
                sources[0].steps.first().map_or(String::new(), |step| format!("    = {}", plain(&step.expression)));
            writeln!(
                output,
                "  {} <- {}{expression}",
                plain(column),
                Vec::from_iter(indexmap::IndexSet::<_>::from_iter(names)).join(", ")
            )?;
        }
    }
    Ok(())
}
