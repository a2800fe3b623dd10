//! A column that is a plain copy of another means the same, so it can borrow that one's description.

use std::sync::Arc;

use gazetteer_graph::Snapshot;
use gazetteer_graph::lineage::{Direction, adjacent};
use gazetteer_model::types::Role;
use gazetteer_model::{Entity, EntityKey, Result};

/// Copies of copies that are followed, which also ends a cycle.
const HOPS: usize = 32;
/// A column that more jobs than this write is not looked into.
const JOBS: usize = 64;

/// The nearest described column of which this one is a copy, or a copy of a copy.
pub async fn described_original<Rows: Future<Output = Result<Vec<Arc<Entity>>>>>(
    snapshot: &Snapshot,
    mut column: EntityKey,
    read: impl Fn(Vec<EntityKey>) -> Rows,
) -> Result<Option<Arc<Entity>>> {
    for _ in 0..HOPS {
        let Some((source, mut keys)) = only_source(snapshot, column) else { break };
        keys.push(source);
        let mut jobs = read(keys).await?;
        let Some(original) = jobs.pop().filter(|found| found.key == source) else { break };
        let of_type = &snapshot.types[original.type_id];
        if !jobs.iter().all(|job| only_copies(snapshot, job, original.name(of_type))) {
            break;
        }
        if original.description(of_type).is_some() {
            return Ok(Some(original));
        }
        column = source;
    }
    Ok(None)
}

/// The one column that feeds this one, and the jobs by which it does.
fn only_source(snapshot: &Snapshot, column: EntityKey) -> Option<(EntityKey, Vec<EntityKey>)> {
    let upstream = |from: EntityKey| adjacent(snapshot, from, Direction::Upstream, false);
    let jobs: Vec<EntityKey> = upstream(column).take(JOBS + 1).collect();
    let source = upstream(*jobs.first()?).next()?;
    let are_columns = [column, source].into_iter().all(|key| snapshot.role_of(key) == Some(Role::Column));
    (are_columns && jobs.len() <= JOBS && jobs.iter().all(|job| upstream(*job).eq([source]))).then_some((source, jobs))
}

fn only_copies(snapshot: &Snapshot, job: &Entity, source_name: &str) -> bool {
    // Hive's hook says SIMPLE, EXPRESSION or SCRIPT, and gives no expression for a script.
    let is_simple = job.text("depenendencyType").is_none_or(|kind| kind.eq_ignore_ascii_case("SIMPLE"));
    is_simple && job.code(&snapshot.types[job.type_id]).is_none_or(|expression| names_column(expression, source_name))
}

fn names_column(expression: &str, name: &str) -> bool {
    let (bare, name) = (expression.trim().replace(['`', '"', '[', ']'], "").to_lowercase(), name.to_lowercase());
    let is_qualifier =
        |before: &str| before.ends_with('.') && before.chars().all(|one| one.is_alphanumeric() || "._".contains(one));
    bare.strip_suffix(&name).is_some_and(|before| before.is_empty() || is_qualifier(before))
}

#[cfg(test)]
mod tests {
    use super::names_column;

    #[test]
    fn only_a_bare_reference_is_a_copy() {
        assert!(["km", " KM ", "r.km", "`db`.`route`.`km`"].iter().all(|expression| names_column(expression, "km")));
        assert!(
            !["sum(km)", "2 * r.km", "-km", "total_km", "km + 1"]
                .iter()
                .any(|expression| names_column(expression, "km"))
        );
    }
}
