//! What SQL scripts define, read and write, down to columns. Nothing here does I/O.

mod dialect;
mod edges;
mod flow;
mod outcome;
mod recognise;
mod relation;
mod resolve;
mod script;
mod session;
mod shape;
mod statements;
mod summary;
mod tables;
mod together;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;

use gazetteer_model::{Language, say};

pub use dialect::Dialect;
pub use edges::{ColumnEdge, Edges, TableEdge};
pub use outcome::*;
pub use recognise::recognise;
pub use shape::{Shape, shape};
pub use summary::{Load, Summary};
pub use tables::*;
pub use together::{Run, Script, run_together, survey};

/// The parser and its trees recurse once for each operator of a chain. Only what is touched is ever in memory.
const STACK_BYTES: usize = 512 << 20;
pub const SCRIPT_BYTES: usize = 32 << 20;
/// A script's tokens take up to 400 times its size, so larger ones than this are read one at a time.
const SMALL_SCRIPT_BYTES: usize = 128 << 10;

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
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = (script.len() > SMALL_SCRIPT_BYTES).then(|| TURN.lock());
    let run = || catch_unwind(AssertUnwindSafe(|| session::Session::new(settings, tables).run(script)));
    on_deep_stack(run).unwrap_or_else(|_| refused(say!("the parser failed on this script; please report it").into()))
}

/// Runs the work on a stack that the parser cannot overflow. Making one costs more than most scripts do, so a loop over
/// scripts should share it.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread_local!(static IS_DEEP: Cell<bool> = const { Cell::new(false) });
    if IS_DEEP.get() {
        return work();
    }
    let language = Language::current();
    let run = move || {
        IS_DEEP.set(true);
        language.speak_now(work)
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run);
        thread.expect("a thread can be started").join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}
