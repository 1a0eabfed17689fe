//! Reading what people send: text in any common encoding, JSON, whole numbers and named choices.
//!
//! Every failure is an [`InputError`] that says where the input is wrong and how to mend it.

mod choice;
pub mod json;
mod list;
mod strict;
mod syntax;
pub mod text;
mod whole;

pub(crate) use choice::{choices, choose};
pub use list::{List, too_many};
pub(crate) use strict::{Strict, strict_object};
pub use whole::{Integer, Whole};

/// What is wrong with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is not JSON at all.
    Malformed,
    /// It breaks a rule of the format.
    Invalid,
    /// It names a cell that the board does not have.
    OffBoard,
    /// It is well formed, but too big.
    TooBig,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct InputError {
    pub fault: Fault,
    /// The cause and the fix, in whole sentences.
    pub detail: String,
    /// A JSON pointer to the offending field.
    pub pointer: Option<String>,
    /// The offending line of a text, counted from 1.
    pub line: Option<u64>,
}

impl InputError {
    pub fn new(fault: Fault, detail: impl Into<String>) -> Self {
        Self { fault, detail: detail.into(), pointer: None, line: None }
    }

    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Fault::Invalid, detail)
    }

    pub fn too_big(detail: impl Into<String>) -> Self {
        Self::new(Fault::TooBig, detail)
    }

    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    pub fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }
}
