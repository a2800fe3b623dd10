//! Names in the typed schema. Each depends on its own original alone, so a new type never renames another.

use std::fmt::Write;

/// The generated schema's own types start with an underscore, or are among these.
const TAKEN: [&str; 13] = [
    "Query",
    "Mutation",
    "Subscription",
    "String",
    "Int",
    "Float",
    "Boolean",
    "ID",
    "Long",
    "Decimal",
    "DateTime",
    "JSON",
    "Upload",
];

/// Writes what GraphQL forbids as `_x4E2D_`, and likewise whatever could be mistaken for that or for a name of ours.
fn escaped(name: &str, is_taken: bool, doubles_are_ours: bool) -> String {
    let mut text = String::new();
    for (at, character) in name.char_indices() {
        let rest = &name[at + character.len_utf8()..];
        let looks_escaped =
            rest.strip_prefix('x').is_some_and(|hex| hex.bytes().take(4).filter(u8::is_ascii_hexdigit).count() == 4);
        let is_plain = match character {
            _ if at == 0 => character.is_ascii_alphabetic() && !is_taken,
            '_' => !(looks_escaped || (doubles_are_ours && rest.starts_with('_'))),
            _ => character.is_ascii_alphanumeric(),
        };
        _ = if is_plain { text.write_char(character) } else { write!(text, "_x{:04X}_", u32::from(character)) };
    }
    text
}

pub(super) fn of_type(name: &str) -> String {
    escaped(name, TAKEN.contains(&name), true)
}

pub(super) fn of_field(name: &str) -> String {
    escaped(name, false, false)
}

pub(super) fn of_element(name: &str) -> String {
    escaped(name, ["true", "false", "null"].contains(&name), false)
}

pub(super) fn interface(name: &str) -> String {
    of_type(name) + "__Any"
}

pub(super) fn filter(name: &str) -> String {
    of_type(name) + "__Where"
}

pub(super) fn order(name: &str) -> String {
    of_type(name) + "__Order"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_names_stay_different_and_usual_ones_stay_as_they_are() {
        let given =
            ["hive_table", "表", "_x8868_", "a b", "a_x0020_b", "Query", "__internal", "a__Where", "tax_xml", "2x"];
        assert_eq!(
            given.map(of_type),
            [
                "hive_table",
                "_x8868_",
                "_x005F_x8868_",
                "a_x0020_b",
                "a_x005F_x0020_b",
                "_x0051_uery",
                "_x005F__internal",
                "a_x005F__Where",
                "tax_xml",
                "_x0032_x"
            ]
        );
    }
}
