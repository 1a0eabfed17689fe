//! An error in one field of a body or a query, and its wording.

use std::fmt::{self, Display, Write};

use serde::de::{Error, Expected, Unexpected};

use super::text::{excerpt, listed};
use super::{ErrorKind, InputError};

/// A serde error for well-formed input that is past a limit. It is serde's one error about size, which
/// [`FieldError`] keeps apart from the rest.
pub fn too_big<E: Error>(message: String) -> E {
    E::invalid_length(0, &message.as_str())
}

#[derive(Debug)]
pub struct FieldError {
    cause: Cause,
    /// The way to the value at fault, innermost first.
    path: Vec<Segment>,
}

#[derive(Debug)]
enum Cause {
    Missing(&'static str),
    /// An object may not have this key, and `why` not.
    Key {
        key: String,
        why: &'static str,
        accepted: &'static [&'static str],
    },
    /// A value is wrong, and a clause says how.
    Value(ErrorKind, String),
}

#[derive(Clone, Copy, Debug)]
pub enum Segment {
    Field(&'static str),
    Index(usize),
}

impl FieldError {
    fn new(cause: Cause) -> Self {
        Self { cause, path: Vec::new() }
    }

    pub fn repeated_field(key: &str, accepted: &'static [&'static str]) -> Self {
        Self::new(Cause::Key { key: key.to_owned(), why: "is repeated: give it once", accepted })
    }

    /// The same error, as seen from the list or object around the value.
    pub fn inside(mut self, segment: Segment) -> Self {
        self.path.push(segment);
        self
    }

    pub fn in_body(self) -> InputError {
        self.worded("field").at(self.pointer())
    }

    pub fn in_query(self) -> InputError {
        self.worded("query parameter")
    }

    fn worded(&self, noun: &str) -> InputError {
        let (place, nested) = (self.place(), !self.path.is_empty());
        match &self.cause {
            Cause::Missing(field) => {
                let owner = if nested { format!(" from `{place}`") } else { String::new() };
                InputError::invalid(format!("The {noun} `{field}` is missing{owner}. Add it."))
            }
            Cause::Key { key, why, accepted } => {
                let start = if nested { format!("In `{place}`, the") } else { "The".to_owned() };
                let accepted = match accepted {
                    [] => "None is accepted here".to_owned(),
                    fields => format!("Accepted: {}", listed(fields, "and")),
                };
                InputError::invalid(format!("{start} {noun} `{}` {why}. {accepted}.", excerpt(key)))
            }
            Cause::Value(kind, clause) if nested => {
                InputError::new(*kind, format!("In the {noun} `{place}`, {clause}."))
            }
            Cause::Value(kind, clause) => InputError::new(*kind, format!("In the body, {clause}.")),
        }
    }

    /// The path as a programmer writes it: `heaps[0].rule`.
    fn place(&self) -> String {
        let segments = self.path.iter().rev().map(|segment| match segment {
            Segment::Field(name) => format!(".{name}"),
            Segment::Index(index) => format!("[{index}]"),
        });
        segments.collect::<String>().trim_start_matches('.').to_owned()
    }

    /// The path as an RFC 6901 pointer, which goes on to the key if that is at fault.
    fn pointer(&self) -> String {
        let mut pointer = String::new();
        let mut add = |segment: &dyn Display| write!(pointer, "/{segment}").expect("a string takes any text");
        for segment in self.path.iter().rev() {
            match segment {
                Segment::Field(name) => add(name),
                Segment::Index(index) => add(index),
            }
        }
        match &self.cause {
            Cause::Missing(field) => add(field),
            Cause::Key { key, .. } => add(&excerpt(key).replace('~', "~0").replace('/', "~1")),
            Cause::Value(..) => {}
        }
        pointer
    }
}

impl Error for FieldError {
    fn custom<T: Display>(clause: T) -> Self {
        Self::new(Cause::Value(ErrorKind::Invalid, clause.to_string()))
    }

    fn invalid_length(_: usize, clause: &dyn Expected) -> Self {
        Self::new(Cause::Value(ErrorKind::TooBig, clause.to_string()))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => "a list",
            Unexpected::Map => "an object",
            Unexpected::Str(_) => "a string",
            // The deserializer hands a number over as the bytes of its digits.
            Unexpected::Bytes(_) => "a number",
            Unexpected::Bool(true) => "true",
            Unexpected::Bool(false) => "false",
            _ => "null",
        };
        Self::custom(format!("expected {expected}, but found {found}"))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(Cause::Missing(field))
    }

    fn unknown_field(key: &str, accepted: &'static [&'static str]) -> Self {
        Self::new(Cause::Key { key: key.to_owned(), why: "is unknown", accepted })
    }
}

impl Display for FieldError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.worded("field").fmt(formatter)
    }
}

impl std::error::Error for FieldError {}
