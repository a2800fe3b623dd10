//! Refuses a query that is too long, too deep or too wide, before it runs.

use async_graphql::parser::types::{ExecutableDocument, Selection, SelectionSet};
use gazetteer_model::{ErrorCode, Fault, say};

use crate::errors::not_signed_in;
use crate::limits::{ANONYMOUS_FIELDS, COST, DEPTH, FIELDS, NESTING, QUERY_BYTES, too_costly};

/// Comes before parsing, since the parser recurses on brackets and would overflow the stack.
pub(super) fn check_text(query: &str) -> Result<(), Fault> {
    if query.len() > QUERY_BYTES {
        let fault = Fault::over_limit(say!("the query's size in bytes"), query.len(), QUERY_BYTES);
        return Err(Fault { message: fault.message + say!(", and send data as variables"), ..fault });
    }
    let (mut rest, mut nesting) = (query.as_bytes(), 0_usize);
    while let Some(first) = rest.first() {
        match first {
            b'{' | b'[' | b'(' => nesting += 1,
            b'}' | b']' | b')' => nesting = nesting.saturating_sub(1),
            _ => {}
        }
        if nesting > NESTING {
            return Err(Fault::over_limit(say!("the nesting of the query's brackets"), nesting, NESTING));
        }
        rest = match rest {
            [b'"', b'"', b'"', inside @ ..] => after(inside, &[b"\"\"\""], &[b"\\\"\"\""]),
            [b'"', inside @ ..] => after(inside, &[b"\""], &[b"\\\"", b"\\\\"]),
            [b'#', inside @ ..] => after(inside, &[b"\n", b"\r"], &[]),
            _ => &rest[1..],
        };
    }
    Ok(())
}

/// What follows a string or a comment.
fn after<'a>(mut inside: &'a [u8], ends: &[&[u8]], escapes: &[&[u8]]) -> &'a [u8] {
    while !inside.is_empty() {
        if let Some(rest) = ends.iter().find_map(|end| inside.strip_prefix(*end)) {
            return rest;
        }
        inside = escapes.iter().find_map(|escape| inside.strip_prefix(*escape)).unwrap_or(&inside[1..]);
    }
    inside
}

/// Comes before validation, whose time grows with the query once its fragments are written out.
pub(super) fn check_document(document: &ExecutableDocument, signed_in: bool) -> Result<(), Fault> {
    let mut tally = Tally { document, signed_in, fields: 0, introspection_cost: 0 };
    let operations = document.operations.iter().map(|(_, operation)| &operation.node.selection_set.node);
    operations.into_iter().try_for_each(|selections| tally.count(selections, Place::default()))
}

struct Tally<'a> {
    document: &'a ExecutableDocument,
    signed_in: bool,
    fields: usize,
    introspection_cost: usize,
}

#[derive(Clone, Copy, Default)]
struct Place {
    depth: usize,
    nesting: usize,
    /// Within introspection, about how often a field here is answered. The library answers it, so it cannot be
    /// charged as it runs.
    repeats: usize,
}

impl Tally<'_> {
    fn count(&mut self, selections: &SelectionSet, place: Place) -> Result<(), Fault> {
        let mut inner = Place { nesting: place.nesting + 1, ..place };
        if inner.nesting > NESTING {
            let message = say!("fragments are nested more than {NESTING} deep; see that none includes itself");
            return Err(Fault::new(ErrorCode::LimitExceeded, message));
        }
        for selection in &selections.items {
            self.fields += 1;
            self.introspection_cost += place.repeats;
            self.check_totals()?;
            (inner.depth, inner.repeats) = (place.depth, place.repeats);
            match &selection.node {
                Selection::Field(field) => {
                    inner.depth += 1;
                    if inner.depth > DEPTH {
                        return Err(Fault::over_limit(say!("the depth of the query"), inner.depth, DEPTH));
                    }
                    inner.repeats = match field.node.name.node.as_str() {
                        "__schema" | "__type" if !self.signed_in => return Err(not_signed_in()),
                        "__schema" | "__type" => 1,
                        "types" => place.repeats * 100,
                        "fields" | "inputFields" | "enumValues" | "interfaces" | "possibleTypes" => place.repeats * 8,
                        "args" | "directives" => place.repeats * 2,
                        _ => place.repeats,
                    };
                    self.count(&field.node.selection_set.node, inner)?;
                }
                Selection::InlineFragment(fragment) => self.count(&fragment.node.selection_set.node, inner)?,
                Selection::FragmentSpread(spread) => {
                    if let Some(fragment) = self.document.fragments.get(&spread.node.fragment_name.node) {
                        self.count(&fragment.node.selection_set.node, inner)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn check_totals(&self) -> Result<(), Fault> {
        if !self.signed_in && self.fields > ANONYMOUS_FIELDS {
            return Err(not_signed_in());
        }
        if self.fields > FIELDS {
            let message = say!("with its fragments written out, the query has more than {FIELDS} fields; split it");
            return Err(Fault::new(ErrorCode::LimitExceeded, message));
        }
        if self.introspection_cost > COST { Err(too_costly()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_count_only_outside_strings_and_comments() {
        let deep = "[".repeat(NESTING + 1);
        for harmless in
            [format!("{{ a(b: \"\\\"{deep}\") }}"), format!("# {deep}\n{{ a }}"), format!("\"\"\" \" {deep}\"\"\"")]
        {
            assert_eq!(check_text(&harmless), Ok(()), "{harmless}");
        }
        for nested in [format!("\"\\\\\" {deep}"), format!("# \"\r{deep}"), format!("\"\" {deep}"), "[\"]\"".repeat(65)]
        {
            assert!(check_text(&nested).is_err(), "{nested}");
        }
    }
}
