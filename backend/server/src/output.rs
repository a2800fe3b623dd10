//! What commands print, for people and for pipes.

use std::io::{ErrorKind, Write};

use gazetteer_model::{Error, Fault};

/// As `println!`, but the command goes on with its work when its reader has left, as `head` does.
macro_rules! outln {
    ($($text:tt)*) => { $crate::output::print(format_args!("{}\n", format_args!($($text)*))) };
}
pub(crate) use outln;

pub fn print(text: impl std::fmt::Display) {
    if let Err(cause) = write!(std::io::stdout(), "{text}")
        && cause.kind() != ErrorKind::BrokenPipe
    {
        eprintln!("error: cannot write the output: {cause}");
        std::process::exit(1);
    }
}

/// For a command that only prints, and so stops with its reader.
pub fn reader_has_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// With its causes, and without the codes that only programs need.
pub fn told(error: &anyhow::Error) -> String {
    let words = |cause: &(dyn std::error::Error + 'static)| match (cause.downcast_ref(), cause.downcast_ref::<Fault>())
    {
        (Some(Error::Refused(faults)), _) => Vec::from_iter(faults.iter().map(|fault| &*fault.message)).join("\n"),
        (_, Some(fault)) => fault.message.clone(),
        _ => cause.to_string(),
    };
    Vec::from_iter(error.chain().map(words)).join(": ")
}
