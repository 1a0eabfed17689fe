//! Problems: errors in the form that users see, which is that of RFC 9457. Both the HTTP routes and the command line
//! report them.

mod code;
mod errors;
mod refusals;

use std::fmt::Display;
use std::num::NonZeroU32;

pub(crate) use code::ProblemCode;
use serde::Serialize;
use utoipa::ToSchema;

use crate::limits::{Limit, Refusal};
use crate::wire::input::{ErrorKind, FileFault, InputError};
use crate::wire::output::encode;

/// An error, as RFC 9457 describes it.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// A URI made from `code`.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause and the fix.
    pub detail: String,
    pub code: ProblemCode,
    /// A JSON pointer to the field at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<String>)]
    pointer: Option<Box<str>>,
    /// The line at fault in text input, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fault: Option<FileFault>,
    /// The seconds that a client should wait before it tries again.
    #[serde(skip)]
    pub retry_after: Option<NonZeroU32>,
    /// The limit that refused the request, if one did.
    #[serde(skip)]
    pub limit: Option<Limit>,
    /// The internal cause, for the log.
    #[serde(skip)]
    pub cause: Option<Box<str>>,
}

impl Problem {
    pub(crate) fn new(code: ProblemCode, detail: impl Into<String>) -> Self {
        Self {
            r#type: code.uri(),
            title: code.title(),
            status: code.status(),
            detail: detail.into(),
            code,
            pointer: None,
            line: None,
            fault: None,
            retry_after: code.retry_after(),
            limit: None,
            cause: None,
        }
    }

    pub(crate) fn internal(cause: impl Display) -> Self {
        let detail =
            "The server failed, and nothing was changed. Please report this request's `X-Request-Id`.";
        Self::new(ProblemCode::Internal, detail).because(cause)
    }

    pub(crate) fn stopping() -> Self {
        Self::new(ProblemCode::Busy, "The server is stopping. Try again shortly.")
    }

    /// Records which limit caused the problem, and when that limit says to try again.
    pub(crate) fn with_refusal(self, refusal: Refusal) -> Self {
        let seconds = refusal.retry_after.as_secs_f64().ceil() as u32;
        Self { retry_after: NonZeroU32::new(seconds.max(1)), limit: Some(refusal.limit), ..self }
    }

    /// Adds a cause for the log, which the client does not see.
    pub(crate) fn because(self, cause: impl Display) -> Self {
        Self { cause: Some(cause.to_string().into()), ..self }
    }

    /// Encodes the problem as one line of JSON, which is the reply to line number `line` of a batch.
    pub(crate) fn encode_for_line(self, line: u64) -> Vec<u8> {
        encode(&Self { line: Some(line), ..self })
    }
}

impl From<InputError> for Problem {
    fn from(InputError { kind, detail, pointer, line, fault }: InputError) -> Self {
        let code = match kind {
            ErrorKind::Malformed => ProblemCode::MalformedJson,
            ErrorKind::Invalid => ProblemCode::InvalidInput,
            ErrorKind::OffBoard => ProblemCode::OffBoard,
            ErrorKind::TooBig => ProblemCode::LimitExceeded,
        };
        Self { pointer: pointer.map(Box::from), line, fault, ..Self::new(code, detail) }
    }
}
