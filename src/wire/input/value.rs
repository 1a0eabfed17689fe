//! A value in a body or a query string that has not been read yet: finding out its type, and cutting it into parts.
//!
//! serde_json has checked the syntax of the whole body before any of this runs.

use std::borrow::Cow;
use std::{fmt, iter};

use serde::Deserializer;
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde_json::value::RawValue;

use super::field_error::{FieldError, too_big};

/// The greatest length of a string or number. There is a limit because reading such a value may copy it several times.
const MAX_SCALAR_KIB: usize = 256;

#[derive(Clone, Copy)]
pub(crate) enum InputValue<'a> {
    Json(&'a RawValue),
    /// A whole query string, as names and values. It is read as an object.
    Query(&'a [(Cow<'a, str>, Cow<'a, str>)]),
    /// One name or value of a query string. It counts as a number if it is a valid JSON number, and otherwise as a
    /// string.
    Parameter(&'a str),
}

/// The type of a value, with its content unless it is a list or an object.
pub(crate) enum JsonShape<'a> {
    Null,
    Bool(bool),
    /// A number, as it was written.
    Number(&'a str),
    String(Cow<'a, str>),
    List,
    Object,
}

/// The items of a list, or the keys and values of an object, alternating.
pub(crate) type ValueParts<'parts, 'a> = &'parts mut dyn Iterator<Item = InputValue<'a>>;

impl JsonShape<'_> {
    /// The error for finding this value where something else was `expected`.
    pub(crate) fn wrong_type(&self, expected: &str) -> FieldError {
        let found = match self {
            Self::Null => Unexpected::Unit,
            Self::Bool(value) => Unexpected::Bool(*value),
            Self::Number(digits) => Unexpected::Bytes(digits.as_bytes()),
            Self::String(text) => Unexpected::Str(text),
            Self::List => Unexpected::Seq,
            Self::Object => Unexpected::Map,
        };
        Error::invalid_type(found, &expected)
    }
}

impl<'a> InputValue<'a> {
    pub(crate) fn shape(self) -> Result<JsonShape<'a>, FieldError> {
        let shape = match self {
            Self::Query(_) => JsonShape::Object,
            Self::Parameter(text) if is_json_number(text) => JsonShape::Number(text.trim()),
            Self::Parameter(text) => JsonShape::String(text.into()),
            // The first character of valid JSON tells its type.
            Self::Json(json) => match json.get().as_bytes()[0] {
                b'n' => JsonShape::Null,
                b't' => JsonShape::Bool(true),
                b'f' => JsonShape::Bool(false),
                b'"' => JsonShape::String(read_string(json)?),
                b'[' => JsonShape::List,
                b'{' => JsonShape::Object,
                _ => JsonShape::Number(scalar_text(json)?),
            },
        };
        Ok(shape)
    }

    /// Reads this value as the key of an object.
    pub(crate) fn key_text(self) -> Result<Cow<'a, str>, FieldError> {
        match self {
            Self::Json(json) => read_string(json),
            Self::Parameter(text) => Ok(text.into()),
            Self::Query(_) => Err(JsonShape::Object.wrong_type("a string")),
        }
    }

    /// Calls `read` with the parts of this list or object. They are cut out one at a time, so a list that is over its
    /// limit is never held whole.
    pub(crate) fn with_parts<T>(self, read: impl FnOnce(ValueParts<'_, 'a>) -> T) -> T {
        // `split` takes a `FnMut` that returns nothing, so `read` and its result each pass through an `Option`.
        let mut read = Some(read);
        let mut outcome = None;
        self.split(&mut |parts| {
            let read = read.take().expect("a value is split only once");
            outcome = Some(read(parts));
        });
        outcome.expect("a list or an object has parts")
    }

    /// The work of `with_parts`. This is not generic, so that it is compiled once and not for every type that is read.
    fn split(self, read: &mut dyn FnMut(ValueParts<'_, 'a>)) {
        match self {
            Self::Json(json) => {
                // The syntax is known to be valid, so the only possible error is that `read` stopped early.
                let _ = json.deserialize_any(Splitter { read });
            }
            Self::Query(pairs) => {
                let texts = pairs.iter().flat_map(|(name, value)| [name, value]);
                read(&mut texts.map(|text| Self::Parameter(text)));
            }
            Self::Parameter(_) => read(&mut iter::empty()),
        }
    }
}

fn is_json_number(text: &str) -> bool {
    serde_json::from_str::<serde_json::Number>(text).is_ok()
}

/// The text of a string or a number as it was written. Fails if the text is too long.
fn scalar_text(json: &RawValue) -> Result<&str, FieldError> {
    let text = json.get();
    if text.len() > MAX_SCALAR_KIB * 1024 {
        return Err(too_big(format!("a string or a number is too long. The most is {MAX_SCALAR_KIB} KiB")));
    }
    Ok(text)
}

/// The content of a JSON string. It is copied only if it has escapes.
fn read_string(json: &RawValue) -> Result<Cow<'_, str>, FieldError> {
    let quoted = scalar_text(json)?;
    if let Ok(without_escapes) = serde_json::from_str(quoted) {
        return Ok(Cow::Borrowed(without_escapes));
    }
    // The syntax has been checked, so the only fault that can remain is a `\u` escape for half of a surrogate pair.
    serde_json::from_str(quoted).map_err(|_| Error::custom("a `\\u` escape stands for half a character"))
}

/// A visitor through which serde_json cuts a list or an object into its parts, and hands them to `read`.
struct Splitter<'read, 'a> {
    read: &'read mut dyn FnMut(ValueParts<'_, 'a>),
}

impl<'de> Visitor<'de> for Splitter<'_, 'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let items = iter::from_fn(|| list.next_element().unwrap_or(None));
        (self.read)(&mut items.map(InputValue::Json));
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let entries = iter::from_fn(|| object.next_entry().unwrap_or(None));
        let keys_and_values = entries.flat_map(|(key, value)| [key, value]);
        (self.read)(&mut keys_and_values.map(InputValue::Json));
        Ok(())
    }
}
