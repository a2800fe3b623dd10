//! What lies inside a column, as far as the text of its type tells.

#[derive(Debug, PartialEq)]
pub enum Shape<'a> {
    Plain,
    Array(&'a str),
    Map(&'a str, &'a str),
    /// Names and types.
    Struct(Vec<(&'a str, &'a str)>),
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |character: char| {
        depth += i32::from("<(".contains(character)) - i32::from(">)".contains(character));
        character == ',' && depth == 0
    };
    list.split(is_separator).map(str::trim)
}

pub fn shape(data_type: &str) -> Shape<'_> {
    let data_type = data_type.trim();
    if let Some(element) = data_type.strip_suffix("[]") {
        return Shape::Array(element);
    }
    let Some((kind, inside)) = data_type.strip_suffix(['>', ')']).and_then(|open| open.split_once(['<', '('])) else {
        return Shape::Plain;
    };
    let member = |item| {
        let (name, data_type) = str::split_once(item, [':', ' '])?;
        Some((name.trim_matches(['`', '"']), data_type.trim_start_matches([':', ' '])))
    };
    match (kind.trim().to_lowercase().as_str(), &Vec::from_iter(items(inside))[..]) {
        ("array", [element]) => Shape::Array(element),
        ("map", [key, value]) => Shape::Map(key, value),
        ("struct" | "row", members) => Shape::Struct(members.iter().copied().filter_map(member).collect()),
        _ => Shape::Plain,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dialects_spelling_of_a_struct_is_read() {
        for (written, second) in [
            ("struct<a:int,b:map<string,int>>", "map<string,int>"),
            ("STRUCT<a int, `b` NUMERIC(9, 2)>", "NUMERIC(9, 2)"),
            ("row(a int, \"b\" array(varchar))", "array(varchar)"),
        ] {
            assert_eq!(shape(written), Shape::Struct(vec![("a", "int"), ("b", second)]));
        }
    }
}
