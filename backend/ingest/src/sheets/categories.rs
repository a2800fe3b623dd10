//! Works out which category a sheet means. A category is known by its path, and a cell may give only the end of it.

use std::collections::HashMap;

use gazetteer_formats::sheet::lists::{STEPS, join};
use gazetteer_model::{EntityKey, ErrorCode, Fault, excerpt, say};
use indexmap::IndexMap;

const DEPTH: usize = 64;

/// The names from the top of the tree down.
pub(super) type Path = Vec<String>;

/// The categories of one glossary.
#[derive(Default)]
pub(super) struct Tree {
    /// Each after its parent, with its key unless the sheet brings it, and the row that first needed it.
    pub paths: IndexMap<Path, (Option<EntityKey>, usize)>,
    by_name: HashMap<String, Vec<Path>>,
    /// The sheet's own category rows, by name: each one's number, and the parent that it gives.
    rows: HashMap<String, Vec<(usize, Option<Path>)>>,
    placed: HashMap<usize, Result<Path, Fault>>,
    /// The rows that are waiting for their parents to be placed.
    waiting: Vec<usize>,
}

impl Tree {
    pub fn add(&mut self, path: &[String], key: Option<EntityKey>, row: usize) {
        for depth in 1..=path.len() {
            let entry = self.paths.entry(path[..depth].to_vec()).or_insert_with_key(|path| {
                self.by_name.entry(path[depth - 1].clone()).or_default().push(path.clone());
                (None, row)
            });
            entry.0 = entry.0.or(key.filter(|_| depth == path.len()));
        }
    }

    /// With no parent given, not even an empty one, the row is about whichever category has that name.
    pub fn expect_row(&mut self, row: usize, name: &str, parent: Option<Path>) {
        self.rows.entry(name.to_owned()).or_default().push((row, parent));
    }

    pub fn place_row(&mut self, row: usize, name: &str) -> Result<Path, Fault> {
        if let Some(placed) = self.placed.get(&row) {
            return placed.clone();
        }
        let parent = self.rows[name].iter().find(|(number, _)| *number == row).and_then(|(_, parent)| parent.clone());
        self.waiting.push(row);
        let path = match parent {
            None => self.find(&[name.to_owned()], row),
            Some(parent) if parent.is_empty() => Ok(vec![name.to_owned()]),
            Some(parent) => self.find(&parent, row).map(|parent| [parent, vec![name.to_owned()]].concat()),
        };
        self.waiting.pop();
        path.iter().for_each(|path| self.add(path, None, row));
        self.placed.insert(row, path.clone());
        path
    }

    /// The category with exactly this path, or the only one whose path ends so, or else a new one.
    pub fn find(&mut self, steps: &[String], row: usize) -> Result<Path, Fault> {
        let Some(name) = steps.last() else {
            return Err(Fault::new(ErrorCode::InvalidValue, say!("a category's name cannot be blank")));
        };
        if self.waiting.len().max(steps.len()) > DEPTH {
            return Err(Fault::over_limit(say!("the depth of the categories"), DEPTH + 1, DEPTH));
        }
        let namesakes: Vec<usize> = self.rows.get(name).into_iter().flatten().map(|(number, _)| *number).collect();
        let (waiting, ready): (Vec<usize>, Vec<usize>) =
            namesakes.into_iter().partition(|number| self.waiting.contains(number));
        // Each row's own fault is told with that row.
        let all_placed = ready.into_iter().filter(|number| self.place_row(*number, name).is_err()).count() == 0;

        let alike: Vec<&Path> =
            self.by_name.get(name).into_iter().flatten().filter(|path| path.ends_with(steps)).collect();
        match alike[..] {
            _ if self.paths.contains_key(steps) => Ok(steps.to_vec()),
            [only] => Ok(only.clone()),
            [first, ..] => {
                let message = say!(
                    "more than one category is named \"{}\"; write its path, such as {}",
                    excerpt(name),
                    excerpt(&join(first, STEPS))
                );
                Err(Fault::new(ErrorCode::Ambiguous, message))
            }
            [] if !all_placed || waiting.iter().any(|number| *number != row) => Err(Fault::new(
                ErrorCode::InvalidValue,
                say!("\"{}\" has no place in the tree; see that no category lies under itself", excerpt(name)),
            )),
            [] => {
                self.add(steps, None, row);
                Ok(steps.to_vec())
            }
        }
    }
}
