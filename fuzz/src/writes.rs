//! Checks the values of a write, which is where numbers and dates are parsed.

use gazetteer_model::EntityWrite;
use gazetteer_model::types::TypeSystem;
use gazetteer_model::value::{Checker, shown_values};

pub fn check_values(types: &TypeSystem, type_name: &str, write: &EntityWrite) {
    let of_tags = write.tags.iter().map(|tag| (tag.type_name.as_str(), &tag.values));
    for (name, values) in of_tags.chain([(type_name, &write.values)]) {
        let holder = types.by_name(name).expect("a write has only known types");
        shown_values(types, holder, &Checker::new(types).changes(holder, values.clone(), &mut Vec::new()));
    }
}
