//! What a client is told about input that cannot be used.

use crate::wire::names::named_enum;

/// What is wrong with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// The input is not JSON at all.
    Malformed,
    /// The input breaks a rule of the format.
    Invalid,
    /// The input names a cell that the board does not have.
    OffBoard,
    /// The input is well formed, but over a limit.
    TooBig,
}

named_enum! {
    /// What is wrong with a contest file, for a client that words its own messages.
    pub(crate) enum FileFault {
        NotText = "not_text",
        NotANumber = "not_a_number",
        NumberTooLarge = "number_too_large",
        NoNumbers = "no_numbers",
        TooFewNumbers = "too_few_numbers",
        TooManyNumbers = "too_many_numbers",
        TooManyCases = "too_many_cases",
        CaseTooLarge = "case_too_large",
    }
}

/// Input that cannot be used, with the place of the fault where that is known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct InputError {
    pub(crate) kind: ErrorKind,
    /// The cause and the fix, in whole sentences.
    pub detail: String,
    /// A JSON pointer to the offending field.
    pub(crate) pointer: Option<String>,
    /// The offending line of a text, counted from 1.
    pub line: Option<u64>,
    pub(crate) fault: Option<FileFault>,
}

impl InputError {
    pub(crate) fn new(kind: ErrorKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into(), pointer: None, line: None, fault: None }
    }

    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, detail)
    }

    pub(crate) fn too_big(detail: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooBig, detail)
    }

    /// Adds the JSON pointer of the offending field.
    pub(crate) fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    /// Adds what is wrong with a contest file.
    pub(crate) fn with_fault(self, fault: FileFault) -> Self {
        Self { fault: Some(fault), ..self }
    }

    /// Adds the number of the offending line.
    pub(crate) fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }
}
