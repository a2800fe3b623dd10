//! Several values in one cell. A backslash before the separator makes it part of a value.

/// Between the values of a list.
pub const ITEMS: char = '|';
/// Between a category and one under it.
pub const STEPS: char = '>';

pub fn join<T: AsRef<str>>(values: impl IntoIterator<Item = T>, separator: char) -> String {
    let escaped = values.into_iter().map(|value| value.as_ref().replace(separator, &format!("\\{separator}")));
    escaped.collect::<Vec<_>>().join(&format!(" {separator} "))
}

/// Trimmed, and without the empty ones.
pub fn split(cell: &str, separator: char) -> Vec<String> {
    let mut values = vec![String::new()];
    for character in cell.chars() {
        let value = values.last_mut().expect("there is always one");
        match character {
            _ if character != separator => value.push(character),
            _ if value.ends_with('\\') => value.replace_range(value.len() - 1.., separator.encode_utf8(&mut [0; 4])),
            _ => values.push(String::new()),
        }
    }
    values.iter().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_values_come_back() {
        let values = ["a|b", "C:\\data\\", "\\|", "运费"];
        assert_eq!(split(&join(values, ITEMS), ITEMS), values);
        assert_eq!(split("a|| b |", ITEMS), ["a", "b"]);
    }
}
