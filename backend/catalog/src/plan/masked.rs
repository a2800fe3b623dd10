//! A caller who writes back what they read must not overwrite what was masked in it.

use gazetteer_model::{ErrorCode, Fault, Origin, Provenance, Values, WriteMode, excerpt, say};
use serde_json::Value;

/// What doors show for a value that is not set.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
    }
}

pub(super) fn refusal(name: &str) -> Fault {
    Fault::new(ErrorCode::Forbidden, say!("{} is masked for you, so you cannot change it; leave it out, or ask one who sees it (for an import, one with only the role ingest will do)", excerpt(name)))
        .under(excerpt(name))
}

/// Drops the blanks that were sent for masked values, and refuses anything else, right or wrong alike.
pub(super) fn screen(sent: &mut Values, is_masked: impl Fn(&str) -> bool, faults: &mut Vec<Fault>) {
    sent.retain(|name, value| {
        faults.extend((is_masked(name) && !is_blank(value)).then(|| refusal(name)));
        !is_masked(name)
    });
}

/// Makes a write that replaces all values state the masked ones again, as they are.
pub(super) fn restate(
    changes: &mut Values,
    (origin, mode): (&Origin, WriteMode),
    (provenance, shown): (&Provenance, &Values),
    is_masked: impl Fn(&str) -> bool,
) {
    if mode == WriteMode::Replace {
        changes.retain(|name, _| !is_masked(name));
        let stated = if *origin == Origin::People {
            Some(shown.clone())
        } else {
            provenance.statement_of(origin, shown).map(|said| said.values)
        };
        changes.extend(stated.into_iter().flatten().filter(|(name, _)| is_masked(name)));
    }
}
