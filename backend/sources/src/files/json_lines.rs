//! The columns of a JSON Lines file, from its start.

use gazetteer_model::{Fault, say};
use serde_json::Value;

use super::storage::Start;
use super::{Contents, unreadable};
use crate::Column;
use crate::fields::inferred::Inferred;
use crate::fields::ordered::Ordered;
use crate::profile::CHARACTERS;

pub(super) fn read(start: &Start, sample: usize) -> Result<Contents, Fault> {
    let (mut inferred, mut rows) = (Inferred::default(), Vec::new());
    for (number, line) in (1..).zip(start.text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let row = serde_json::from_str(line).ok().filter(|row| matches!(row, Ordered::Object(_)));
        let row =
            row.ok_or_else(|| unreadable(say!("its line {number} is not a JSON object; write one on each line")))?;
        inferred.meet_json(&row);
        rows.push(row);
    }
    let columns = inferred.columns();
    let cell = |row: &Ordered, column: &Column| match row.get(&column.name) {
        Ordered::Plain(Value::Null) => None,
        Ordered::Plain(Value::String(text)) => Some(text.chars().take(CHARACTERS).collect()),
        other => serde_json::to_string(other).ok(),
    };
    let first = rows.iter().take(sample).map(|row| columns.iter().map(|column| cell(row, column)).collect());
    let sample = (sample > 0).then(|| Ok(first.collect()));
    Ok(Contents { rows: start.rows_in_all(rows.len()), sample, columns })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::outline;

    #[test]
    fn fields_come_from_all_lines_in_the_order_in_which_they_were_met() {
        let text = "{\"z\":1,\"stops\":[{\"at\":\"2026-03-01\"}],\"x\":1}\n\n{\"z\":2.5,\"stops\":[{\"km\":3}],\"x\":{},\"a\":null}\n";
        let contents = read(&Start { text: text.into(), share: 0.5 }, 0).unwrap();
        assert_eq!(
            outline(&contents.columns),
            "z? double, stops? array<struct> (at? date, km? bigint), x? string, a? string"
        );
        assert_eq!(contents.rows, 4);
        let broken = read(&Start { text: "{}\n[1]\n".into(), share: 1.0 }, 0);
        assert!(broken.is_err_and(|fault| fault.message.contains("line 2")));
    }
}
