//! What SQL scripts define, read and write, down to columns. Nothing here does I/O.

mod dialect;
mod edges;
mod flow;
mod outcome;
mod recognise;
mod resolve;
mod script;
mod session;
mod shape;
mod statements;
mod summary;
mod tables;
mod together;

use std::collections::BTreeMap;

use gazetteer_model::{Language, say};

pub use dialect::Dialect;
pub use edges::{ColumnEdge, Edges, TableEdge};
pub use outcome::*;
pub use recognise::recognise;
pub use summary::{Load, Summary};
pub use tables::*;
pub use together::{Run, Script, run_together, survey};

/// The parser and its trees recurse once for each operator of a chain. Only what is touched is ever in memory.
const STACK_BYTES: usize = 512 << 20;
pub const SCRIPT_BYTES: usize = 32 << 20;

#[derive(Debug, Clone)]
pub struct Settings {
    pub dialect: Dialect,
    /// Where unqualified tables lie, outermost part first.
    pub namespace: Vec<String>,
    /// For `${name}`. One that has no value stays as text.
    pub variables: BTreeMap<String, String>,
}

/// Reads a script as one session would run it, and applies its DDL to `tables`. What cannot be understood is among the
/// problems, and gives no edge.
pub fn analyse(script: &str, settings: &Settings, tables: &mut Tables) -> Outcome {
    let refused = |message: String| Outcome { problems: vec![Problem { line: 1, message }], ..Outcome::default() };
    if script.len() > SCRIPT_BYTES {
        return refused(say!("the script has {} bytes; split it into files of {SCRIPT_BYTES} or less", script.len()));
    }
    std::thread::scope(|scope| {
        let language = Language::current();
        let run = move || language.speak_now(|| session::Session::new(settings, tables).run(script));
        match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).map(|thread| thread.join()) {
            Ok(Ok(outcome)) => outcome,
            Ok(Err(_)) => refused(say!("the parser failed on this script; please report it").into()),
            Err(cause) => refused(say!("no thread could be started to read the script: {cause}")),
        }
    })
}
