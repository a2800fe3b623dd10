//! How faults reach callers: as `userErrors` when they can mend them, and otherwise as errors with a code.

use async_graphql::{Enum, ErrorExtensions, SimpleObject};
use gazetteer_model::{self as model, Fault, say};

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// It has no `Display`, so that the library's catch-all conversion cannot drop its code or show its cause.
#[derive(Debug)]
pub(crate) struct Failure(pub Fault);

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self(fault)
    }
}

impl From<model::Error> for Failure {
    fn from(error: model::Error) -> Self {
        if matches!(error, model::Error::Failed { .. }) {
            tracing::error!(%error, "a request failed");
        }
        Self(error.into_faults().swap_remove(0))
    }
}

impl From<Failure> for async_graphql::Error {
    fn from(Failure(fault): Failure) -> Self {
        Self::new(fault.message).extend_with(|_, extensions| {
            extensions.set("code", <&str>::from(fault.code));
            if let Some(misspelling) = fault.misspelling {
                extensions.set("given", misspelling.given);
                extensions.set("nearest", misspelling.nearest);
            }
        })
    }
}

/// Why a request was refused. Errors carry it as `extensions.code`.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::ErrorCode")]
pub(crate) enum ErrorCode {
    /// No credentials were sent, or they have expired.
    Unauthenticated,
    /// The name, password or link is wrong.
    SignInFailed,
    /// The caller's roles, token, workspaces or a policy do not allow it.
    Forbidden,
    /// Something that was named is not there.
    NotFound,
    /// The name is taken.
    AlreadyExists,
    /// More than one thing fits the name.
    Ambiguous,
    /// Someone else changed it since it was read.
    VersionConflict,
    /// It is deleted and must be live for this, or the reverse.
    WrongStatus,
    /// It would do more than the caller may know. The message says what, and how to confirm it.
    ConfirmationNeeded,
    /// There is no type of that name and category.
    UnknownType,
    /// The type has no such attribute or link.
    UnknownAttribute,
    /// A required value or link was left out.
    MissingValue,
    /// A value does not fit its type or its rules.
    InvalidValue,
    /// A type's definition breaks a rule.
    InvalidDefinition,
    /// The change to a type would leave stored things invalid.
    IncompatibleChange,
    /// Stored things or other types rely on the type.
    TypeInUse,
    /// A file is damaged, or not of a known format.
    InvalidFile,
    /// The request is malformed.
    InvalidRequest,
    /// Something is larger than its stated limit.
    LimitExceeded,
    /// The catalog's limit of requests is reached, or too many sign-ins have failed; wait, and try again.
    TooManyRequests,
    /// A part of the server is not working; try again.
    Unavailable,
    /// A fault in the server.
    Internal,
}

/// A mistake in a mutation's input, for which nothing was changed; or the reason why an import stopped.
#[derive(SimpleObject)]
pub(crate) struct UserError {
    /// Its kind, for programs.
    code: ErrorCode,
    /// Where in the arguments it lies, outermost first.
    field: Option<Vec<String>>,
    /// What is wrong, and the way out.
    message: String,
}

impl From<Fault> for UserError {
    fn from(Fault { code, path, message, .. }: Fault) -> Self {
        Self { code: code.into(), field: (!path.is_empty()).then_some(path), message }
    }
}

/// Splits an outcome into the two halves of a payload.
pub(crate) fn split<T>(outcome: model::Result<T>) -> Result<(Option<T>, Vec<UserError>)> {
    use model::ErrorCode::{Forbidden, Unauthenticated, Unavailable};
    let is_mendable = |fault: &Fault| !matches!(fault.code, Forbidden | Unauthenticated | Unavailable);
    match outcome {
        Ok(done) => Ok((Some(done), Vec::new())),
        Err(model::Error::Refused(faults)) if faults.iter().all(is_mendable) => {
            Ok((None, faults.into_iter().map(UserError::from).collect()))
        }
        Err(error) => Err(error.into()),
    }
}

/// Declares a mutation's answer: a result, or the mistakes that prevented it.
macro_rules! payload {
    ($(#[doc = $doc:tt])* $name:ident { $(#[doc = $field_doc:tt])* $field:ident: $result:ty }) => {
        $(#[doc = $doc])*
        #[derive(async_graphql::SimpleObject)]
        pub(crate) struct $name {
            $(#[doc = $field_doc])*
            $field: Option<$result>,
            /// Empty when it succeeded.
            user_errors: Vec<$crate::errors::UserError>,
        }

        impl $name {
            pub(crate) fn of(outcome: gazetteer_model::Result<$result>) -> $crate::errors::Result<Self> {
                $crate::errors::split(outcome).map(|($field, user_errors)| Self { $field, user_errors })
            }
        }
    };
}
pub(crate) use payload;

pub(crate) fn not_signed_in() -> Fault {
    Fault::new(
        model::ErrorCode::Unauthenticated,
        say!("sign in first; send a token as Bearer, or a name and password as Basic"),
    )
}
