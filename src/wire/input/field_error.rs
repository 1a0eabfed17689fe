//! The error of the deserializer: what is wrong with one field of a body or a query, and how to say so to a client.

use std::fmt::{self, Display};

use serde::de::{Error, Expected, Unexpected};

use super::text::{excerpt, listed};
use super::{ErrorKind, InputError};

/// A serde error for input that is well formed but over a limit. `clause` says which limit. The clause is later put
/// into a sentence, so it starts in lower case and has no final full stop.
///
/// A visitor can make errors only through serde's `Error` trait. So the clause travels as an `invalid_length`, which
/// [`FieldError`] turns into [`ErrorKind::TooBig`].
pub(crate) fn too_big<E: Error>(clause: String) -> E {
    E::invalid_length(0, &clause.as_str())
}

#[derive(Debug)]
pub(crate) struct FieldError {
    cause: FieldFault,
    /// The path to the value at fault, with the innermost segment first.
    path: Vec<PathSegment>,
}

#[derive(Debug)]
enum FieldFault {
    /// An object lacks this field.
    MissingField(&'static str),
    /// An object has a key that it may not have. `complaint` is the text that follows the key in the message, such as
    /// "is unknown". `accepted` lists the keys that the object may have.
    WrongKey { key: String, complaint: &'static str, accepted: &'static [&'static str] },
    /// A value is wrong, and `clause` says how.
    WrongValue { kind: ErrorKind, clause: String },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PathSegment {
    Field(&'static str),
    Index(usize),
}

impl FieldError {
    fn new(cause: FieldFault) -> Self {
        Self { cause, path: Vec::new() }
    }

    pub(crate) fn repeated_field(key: &str, accepted: &'static [&'static str]) -> Self {
        Self::new(FieldFault::WrongKey {
            key: key.to_owned(),
            complaint: "is repeated: give it once",
            accepted,
        })
    }

    /// The same error, as seen from the list or object that holds the value at `segment`.
    pub(crate) fn inside(mut self, segment: PathSegment) -> Self {
        self.path.push(segment);
        self
    }

    /// Words the error for a client who sent the field in a body.
    pub(crate) fn in_body(self) -> InputError {
        self.describe("field").at(self.json_pointer())
    }

    /// Words the error for a client who sent the field in a query string.
    pub(crate) fn in_query(self) -> InputError {
        self.describe("query parameter")
    }

    /// Puts the error into sentences, in which `noun` is the word for a field, such as "query parameter".
    fn describe(&self, noun: &str) -> InputError {
        let place = self.place();
        let is_nested = !self.path.is_empty();
        match &self.cause {
            FieldFault::MissingField(field) => {
                let from_where = if is_nested { format!(" from `{place}`") } else { String::new() };
                InputError::invalid(format!("The {noun} `{field}` is missing{from_where}. Add it."))
            }
            FieldFault::WrongKey { key, complaint, accepted } => {
                let opening = if is_nested { format!("In `{place}`, the") } else { "The".to_owned() };
                let advice = match accepted {
                    [] => "None is accepted here".to_owned(),
                    fields => format!("Accepted: {}", listed(fields, "and")),
                };
                InputError::invalid(format!("{opening} {noun} `{}` {complaint}. {advice}.", excerpt(key)))
            }
            FieldFault::WrongValue { kind, clause } => {
                let subject = if is_nested { format!("{noun} `{place}`") } else { "body".to_owned() };
                InputError::new(*kind, format!("In the {subject}, {clause}."))
            }
        }
    }

    /// The path as a programmer writes it, such as `heaps[0].rule`.
    fn place(&self) -> String {
        let mut place = String::new();
        for segment in self.path.iter().rev() {
            match segment {
                PathSegment::Field(name) if place.is_empty() => place += name,
                PathSegment::Field(name) => place += &format!(".{name}"),
                PathSegment::Index(index) => place += &format!("[{index}]"),
            }
        }
        place
    }

    /// The path as a JSON pointer (RFC 6901). If a key is missing or wrong, the pointer ends with that key.
    fn json_pointer(&self) -> String {
        let mut pointer = String::new();
        for segment in self.path.iter().rev() {
            match segment {
                PathSegment::Field(name) => pointer += &format!("/{name}"),
                PathSegment::Index(index) => pointer += &format!("/{index}"),
            }
        }
        match &self.cause {
            FieldFault::MissingField(field) => format!("{pointer}/{field}"),
            FieldFault::WrongKey { key, .. } => {
                let escaped_key = excerpt(key).replace('~', "~0").replace('/', "~1");
                format!("{pointer}/{escaped_key}")
            }
            FieldFault::WrongValue { .. } => pointer,
        }
    }
}

impl Error for FieldError {
    fn custom<T: Display>(clause: T) -> Self {
        Self::new(FieldFault::WrongValue { kind: ErrorKind::Invalid, clause: clause.to_string() })
    }

    /// This stands for any broken limit, and not only for a wrong length. See [`too_big`].
    fn invalid_length(_: usize, clause: &dyn Expected) -> Self {
        Self::new(FieldFault::WrongValue { kind: ErrorKind::TooBig, clause: clause.to_string() })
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
        Self::new(FieldFault::MissingField(field))
    }

    fn unknown_field(key: &str, accepted: &'static [&'static str]) -> Self {
        Self::new(FieldFault::WrongKey { key: key.to_owned(), complaint: "is unknown", accepted })
    }
}

impl Display for FieldError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe("field").fmt(formatter)
    }
}

impl std::error::Error for FieldError {}
