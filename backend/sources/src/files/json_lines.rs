//! The columns of a JSON Lines file, from its start.

use gazetteer_model::{Fault, say};
use serde_json::Value;

use super::storage::Start;
use super::{Contents, unreadable};
use crate::fields::inferred::Inferred;
use crate::fields::ordered::Ordered;
use crate::profile::{CHARACTERS, sample_size};

pub(super) fn read(start: &Start, sample: usize) -> Result<Contents, Fault> {
    let (mut inferred, mut rows, mut problem, mut count) = (Inferred::default(), Vec::new(), None, 0);
    for (number, line) in (1..).zip(start.text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        match serde_json::from_str(line) {
            Ok(row @ Ordered::Object(_)) => {
                inferred.meet_json(&row);
                rows.push(row);
            }
            _ => {
                problem =
                    problem.or_else(|| Some(say!("its line {number} is not a JSON object; write one on each line")))
            }
        }
        count += 1;
    }
    if let Some(problem) = problem.take_if(|_| rows.is_empty()) {
        return Err(unreadable(problem));
    }
    if inferred.is_a_map() {
        return Err(unreadable(say!("its keys look like data, so they were not made columns")));
    }
    let names = Vec::from_iter(inferred.columns().into_iter().map(|column| column.name));
    let cell = |row: &Ordered, name: &String| match row.get(name) {
        Ordered::Plain(Value::Null) => None,
        Ordered::Plain(Value::String(text)) => Some(text.chars().take(CHARACTERS).collect()),
        other => serde_json::to_string(other).ok(),
    };
    let first = rows
        .iter()
        .take(sample.min(sample_size(names.len())))
        .map(|row| names.iter().map(|name| cell(row, name)).collect());
    Ok(Contents {
        sample: (sample > 0).then(|| Ok((names.clone(), first.collect()))),
        inferred,
        rows: start.rows_in_all(count),
        may_have_more_columns: start.share < 1.0 || problem.is_some(),
        problem,
        ..Contents::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::outline;

    #[test]
    fn fields_come_from_all_lines_in_the_order_in_which_they_were_met() {
        let text = r#"{"z":1,"stops":[{"at":"2026-03-01"}],"x":1,"by":{"li@example.com":1}}

            {"z":2.5,"stops":[{"km":3}],"x":{},"a":null}
            {"z":NaN}"#;
        let contents = read(&Start { text: text.into(), share: 0.5 }, 0).unwrap();
        assert_eq!(
            outline(&contents.inferred.columns()),
            "z? double, stops? array<struct> (at? date, km? bigint), x? string, by? map, a? string"
        );
        assert!(contents.rows == 6 && contents.problem.unwrap().contains("line 4"));
    }
}
