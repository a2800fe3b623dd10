//! Whole names, as their own systems write them: quoted, bracketed, or with more or fewer of their outer parts.

use crate::text::words::fold;

/// Parts of a dotted name that are kept, counted from its end.
const STEPS: usize = 5;

/// Folded, and without the quotes of SQL's dialects.
pub(crate) fn bare(name: &str) -> String {
    fold(name.trim().trim_end_matches(';')).replace(['"', '`', '[', ']'], "")
}

/// The dotted ends of a bare name, longest first: `a.b.c@prod` has `a.b.c` and `b.c`.
pub(crate) fn endings(name: &str) -> Vec<String> {
    // A URN holds the name between commas, and BigQuery's older form has a colon after the project.
    let dotted = name.split([',', '(', ')']).max_by_key(|part| part.matches('.').count()).unwrap_or(name);
    let path = dotted.rsplit_once('@').map_or(dotted, |(path, _)| path).replace(':', ".");
    let steps: Vec<&str> = path.split('.').collect();
    (2..=steps.len().min(STEPS)).rev().map(|count| steps[steps.len() - count..].join(".")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_way_of_writing_a_name_ends_alike() {
        for pasted in [
            "`Shop`.`Orders`;",
            "[srv].[shop].[orders]",
            "p:shop.orders",
            "shop.orders@prod",
            "urn:li:dataset:(urn:li:dataPlatform:hive,shop.orders,PROD)",
        ] {
            assert_eq!(endings(&bare(pasted)).last().unwrap(), "shop.orders", "{pasted}");
        }
    }
}
