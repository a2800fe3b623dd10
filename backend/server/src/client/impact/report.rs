//! An impact, and how it is told in a terminal or a pull request.

use std::fmt::Write;

use reqwest::Url;
use serde::{Deserialize, Serialize};

use crate::client::plain;

pub(super) const FIELDS: &str = "dialect system breakCount affectedCount exposureCount
    changes { kind detail entity { ...Thing } }
    affected(first: 5000) { breaks distance cause failure entity { ...Thing owners { name } } }
    exposures(first: 5000) { classification: typeName newName entity { ...Thing owners { name } } }
    problems { path line message }";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Report {
    dialect: String,
    system: String,
    pub break_count: usize,
    pub affected_count: usize,
    pub exposure_count: usize,
    changes: Vec<Change>,
    affected: Vec<Affected>,
    exposures: Vec<Exposure>,
    pub problems: Vec<Problem>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Thing {
    id: String,
    name: String,
    qualified_name: Option<String>,
    role: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owners: Option<Vec<Owner>>,
}

#[derive(Serialize, Deserialize)]
struct Owner {
    name: String,
}

#[derive(Serialize, Deserialize)]
struct Change {
    kind: String,
    entity: Thing,
    detail: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Affected {
    entity: Thing,
    breaks: bool,
    distance: usize,
    cause: usize,
    failure: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Exposure {
    classification: String,
    entity: Option<Thing>,
    new_name: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Problem {
    path: String,
    line: u64,
    message: String,
}

struct Section<'a> {
    title: &'static str,
    headings: &'static [&'static str],
    /// The second cell names the thing.
    rows: Vec<(Vec<String>, Option<&'a Thing>)>,
}

impl Thing {
    /// A term's qualified name means little to people.
    fn label(&self) -> String {
        self.qualified_name.clone().filter(|_| self.kind() != "term").unwrap_or_else(|| self.name.clone())
    }

    fn kind(&self) -> String {
        self.role.as_deref().unwrap_or("asset").to_lowercase().replace('_', " ")
    }

    fn owners(&self) -> String {
        Vec::from_iter(self.owners.iter().flatten().map(|owner| owner.name.as_str())).join(", ")
    }
}

impl Change {
    fn action(&self) -> String {
        let detail = self.detail.as_deref().unwrap_or_default();
        match self.kind.as_str() {
            "DROPPED" => "dropped".into(),
            "RENAMED" => format!("renamed to {detail}"),
            "REORDERED" => "has its columns in another order".into(),
            "RETYPED" => format!("becomes {detail}"),
            _ => format!("gains the column {detail}"),
        }
    }
}

impl Report {
    fn verdict(&self) -> String {
        let doubtful = self.affected_count - self.break_count;
        let mut verdict = match (self.break_count, self.problems.is_empty()) {
            (0, true) if doubtful == 0 => "Nothing breaks".to_owned(),
            (0, true) => "Nothing is sure to break".to_owned(),
            (0, false) => "Not all of it could be checked".to_owned(),
            (1, _) => "1 thing breaks".to_owned(),
            (count, _) => format!("{count} things break"),
        };
        for (count, what) in [(doubtful, "may break"), (self.exposure_count, "would gain a tag")] {
            if count > 0 {
                _ = write!(verdict, "; {count} {what}");
            }
        }
        if self.affected.len() < self.affected_count || self.exposures.len() < self.exposure_count {
            verdict += "; only the first are listed";
        }
        format!("{verdict}. Read as {}, against {}.", self.dialect.to_lowercase(), self.system)
    }

    fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        let affected = |title, breaks| {
            let rows = self.affected.iter().filter(|one| one.breaks == breaks).map(
                |Affected { entity, cause, failure, .. }| {
                    let change =
                        self.changes.get(*cause).map(|change| format!("{} {}", change.entity.name, change.action()));
                    (
                        vec![
                            entity.kind(),
                            entity.label(),
                            entity.owners(),
                            failure.clone().or(change).unwrap_or_default(),
                        ],
                        Some(entity),
                    )
                },
            );
            Section { title, headings: &["Kind", "Name", "Owners", "Because"], rows: rows.collect() }
        };
        let changes = self
            .changes
            .iter()
            .map(|change| (vec![change.entity.kind(), change.entity.label(), change.action()], Some(&change.entity)));
        let exposures = self.exposures.iter().map(|Exposure { classification, entity, new_name }| {
            let name = entity.as_ref().map(Thing::label).or_else(|| Some(format!("{} (new)", new_name.as_ref()?)));
            (
                vec![
                    classification.clone(),
                    name.unwrap_or_default(),
                    entity.as_ref().map(Thing::owners).unwrap_or_default(),
                ],
                entity.as_ref(),
            )
        });
        let problems = self
            .problems
            .iter()
            .map(|problem| (vec![format!("{}:{}", problem.path, problem.line), problem.message.clone()], None));
        let sections = [
            Section { title: "Changes", headings: &["Kind", "Name", "Change"], rows: changes.collect() },
            affected("Breaks", true),
            affected("May break", false),
            Section { title: "Newly exposed tags", headings: &["Tag", "Reaches", "Owners"], rows: exposures.collect() },
            Section { title: "Not checked", headings: &["Place", "Why"], rows: problems.collect() },
        ];
        sections.into_iter().filter(|section| !section.rows.is_empty())
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for Section { title, headings, rows } in self.sections() {
            let mut table = comfy_table::Table::new();
            table.load_preset(comfy_table::presets::NOTHING).set_header(headings);
            table.add_rows(rows.iter().map(|(cells, _)| cells.iter().map(|cell| plain(cell))));
            _ = writeln!(text, "{title}\n{}\n", table.trim_fmt());
        }
        text + &plain(&self.verdict()) + "\n"
    }

    pub fn markdown(&self, catalog: &Url) -> String {
        let mut text = format!("**{}**\n", escaped(&self.verdict()));
        for Section { title, headings, rows } in self.sections() {
            _ = writeln!(text, "\n### {title}\n\n| {} |\n{}|", headings.join(" | "), "|---".repeat(headings.len()));
            for (cells, thing) in rows {
                let mut cells = Vec::from_iter(cells.iter().map(|cell| escaped(cell)));
                if let Some(thing) = thing {
                    let (origin, path) = (catalog.origin().ascii_serialization(), catalog.path().trim_end_matches('/'));
                    cells[1] = format!("[{}]({origin}{path}/asset/{})", cells[1], thing.id);
                }
                _ = writeln!(text, "| {} |", cells.join(" | "));
            }
        }
        text
    }
}

/// Names stay text: they make no link, tag, cell or emphasis.
fn escaped(text: &str) -> String {
    let escape = |one: char| "\\`*_[]<>|&~$!#".contains(one).then_some('\\').into_iter().chain([one]);
    plain(text).chars().flat_map(escape).collect()
}
