//! The one table of error codes, and how a refusal is told.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::{limits, say};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::IntoStaticStr, strum::EnumIter,
)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum ErrorCode {
    Unauthenticated,
    SignInFailed,
    Forbidden,
    NotFound,
    AlreadyExists,
    Ambiguous,
    VersionConflict,
    WrongStatus,
    ConfirmationNeeded,
    UnknownType,
    UnknownAttribute,
    MissingValue,
    InvalidValue,
    InvalidDefinition,
    IncompatibleChange,
    TypeInUse,
    InvalidFile,
    InvalidRequest,
    LimitExceeded,
    TooManyRequests,
    Unavailable,
    Internal,
}

impl ErrorCode {
    pub fn http_status(self) -> u16 {
        use ErrorCode::*;
        match self {
            Unauthenticated | SignInFailed => 401,
            Forbidden => 403,
            NotFound => 404,
            AlreadyExists | VersionConflict | WrongStatus | ConfirmationNeeded | TypeInUse => 409,
            Ambiguous | UnknownType | UnknownAttribute | MissingValue | InvalidValue | InvalidDefinition
            | IncompatibleChange | InvalidFile | InvalidRequest => 400,
            LimitExceeded => 413,
            TooManyRequests => 429,
            Unavailable => 503,
            Internal => 500,
        }
    }
}

/// One mistake that the caller can mend. The message names the input and the way out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub code: ErrorCode,
    /// Where in the input it lies, outermost first.
    pub path: Vec<String>,
    pub message: String,
    /// For a name that nothing bears.
    #[serde(skip)]
    pub misspelling: Option<Box<Misspelling>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Misspelling {
    pub given: String,
    pub nearest: String,
}

impl Fault {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, path: Vec::new(), message: message.into(), misspelling: None }
    }

    pub fn over_limit(what: &str, found: usize, limit: usize) -> Self {
        Self::new(ErrorCode::LimitExceeded, say!("{what} is {found}; keep it to {limit} or less"))
    }

    /// For a date or a cursor from before `start`, at which history now begins.
    pub fn forgotten(start: crate::Millis) -> Self {
        let start = chrono::DateTime::from_timestamp_millis(start).unwrap_or_default().format("%Y-%m-%dT%H:%M:%S%.3fZ");
        let message =
            say!("history is kept only from {start} on; ask for a later time, or start again without the cursor");
        Self::new(ErrorCode::InvalidValue, message)
    }

    /// `what` is the kind of thing that was looked for.
    pub fn unknown_name(code: ErrorCode, what: &str, given: &str, nearest: Option<&str>) -> Self {
        let hint = nearest.map_or_else(|| say!("; check the spelling").into(), |near| suggest(&excerpt(near)));
        let misspelling = nearest.map(|near| Box::new(Misspelling { given: given.into(), nearest: near.into() }));
        Self { misspelling, ..Self::new(code, say!("there is no {what} \"{}\"{hint}", excerpt(given))) }
    }

    /// Puts the fault inside `step`.
    #[must_use]
    pub fn under(mut self, step: impl ToString) -> Self {
        self.path.insert(0, step.to_string());
        self
    }

    /// Says what the message is about.
    #[must_use]
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.message = say!("{subject}: {}", self.message);
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code, self.message)
    }
}

impl std::error::Error for Fault {}

/// Why a call failed. In every case but [`Error::Failed`] during a commit, nothing was changed.
#[derive(Debug, Clone)]
pub enum Error {
    /// The input was wrong.
    Refused(Vec<Fault>),
    /// A part that we depend on failed. The cause is for the log, not for callers.
    Failed { part: &'static str, cause: std::sync::Arc<dyn std::error::Error + Send + Sync> },
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn failed(part: &'static str, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Failed { part, cause: cause.into().into() }
    }

    /// `Ok` when there are no faults.
    pub fn check(mut faults: Vec<Fault>) -> Result<()> {
        faults.truncate(limits::FAULTS);
        if faults.is_empty() { Ok(()) } else { Err(Self::Refused(faults)) }
    }

    #[must_use]
    pub fn map_faults(self, change: impl Fn(Fault) -> Fault) -> Self {
        match self {
            Self::Refused(faults) => Self::Refused(faults.into_iter().map(change).collect()),
            failed => failed,
        }
    }

    /// Puts the faults that lie somewhere in a list inside `step`.
    #[must_use]
    pub fn under(self, step: &str) -> Self {
        self.map_faults(|fault| if fault.path.is_empty() { fault } else { fault.under(step) })
    }

    /// Says only that the faults lie in `step`, when their own paths would mean nothing to the caller.
    #[must_use]
    pub fn at(self, step: &str) -> Self {
        self.map_faults(|fault| Fault { path: vec![step.to_owned()], ..fault })
    }

    /// For a list that was made of one item: names the item in place of its number, by `inside` if the fault lies
    /// within it.
    #[must_use]
    pub fn of_only_item(self, itself: &str, inside: &str) -> Self {
        self.map_faults(|mut fault| {
            let name = if fault.path.len() > 1 { inside } else { itself };
            fault.path.iter_mut().take(1).for_each(|step| name.clone_into(step));
            fault
        })
    }

    pub fn is(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Refused(faults) if faults.iter().any(|fault| fault.code == code))
    }

    /// The libraries below us tell it only in words: the system's, or SQLite's.
    pub fn is_a_full_disk(&self) -> bool {
        let Self::Failed { cause, .. } = self else { return false };
        let told = format!("{cause} {cause:?}");
        ["No space left on device", "StorageFull", "disk is full"].iter().any(|words| told.contains(words))
    }

    /// What a caller is told.
    pub fn into_faults(self) -> Vec<Fault> {
        let is_cut = |cause: &io::Error| cause.kind() == io::ErrorKind::ConnectionAborted;
        let message = match self {
            Self::Refused(faults) => return faults,
            _ if self.is_a_full_disk() => say!("the server's disk is full; have room made on it, and try again").into(),
            Self::Failed { part, cause } if cause.downcast_ref().is_some_and(is_cut) => {
                say!("{part} cannot be reached, or hung up; try again, which is safe even if a write went through")
            }
            Self::Failed { part, .. } => say!("{part} failed; try again, and see the server's log"),
        };
        vec![Fault::new(ErrorCode::Unavailable, message)]
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Refused(vec![fault])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(faults) => f.write_str(&faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n")),
            Self::Failed { part, cause } => write!(f, "{part} failed: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// The start of a user's text, short enough for a message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 120;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// "; did you mean x?" when one of `known` is close to `wrong`, and otherwise nothing.
pub fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(wrong, known).map_or_else(String::new, suggest)
}

fn suggest(name: &str) -> String {
    say!("; did you mean {name}?")
}

/// The one of `known` that is closest to `wrong`, if any is close.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = excerpt(wrong).to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&wrong, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.85)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
