//! The one serde deserializer for bodies and query strings. serde_json checks the syntax and cuts out each value.
//!
//! It differs from serde_json's own in three ways:
//!
//! - A struct must be an object, with no unknown or repeated field.
//! - A number reaches its visitor as the bytes that spell it, so that it is never rounded.
//! - An error is a [`FieldError`], which knows its cause and its place.

use std::borrow::Cow;
use std::{fmt, iter};

use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;

use super::field_error::{FieldError, Segment, too_big};
use super::text::listed;

/// As the name of a struct, this hands its visitor any other value too.
pub const OBJECT_OR_OTHER: &str = "an object, or another value";

/// The longest string or number. Its reader may make several copies of it.
const MAX_SCALAR_KIB: usize = 256;

type Result<T> = std::result::Result<T, FieldError>;
type Fields = &'static [&'static str];

#[derive(Clone, Copy)]
pub enum InputValue<'a> {
    Json(&'a RawValue),
    /// A query string's names and values.
    Query(&'a [(Cow<'a, str>, Cow<'a, str>)]),
    /// One of those. It is a number if JSON would call it one, and otherwise a string.
    Parameter(&'a str),
}

impl<'de> Deserializer<'de> for InputValue<'de> {
    type Error = FieldError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.shape()? {
            JsonShape::Null => visitor.visit_unit(),
            JsonShape::Bool(value) => visitor.visit_bool(value),
            JsonShape::Number(digits) => visitor.visit_bytes(digits.as_bytes()),
            JsonShape::String(text) => visitor.visit_str(&text),
            JsonShape::List => self.with_parts(|parts| visitor.visit_seq(ListAccess { parts, index: 0 })),
            JsonShape::Object => Err(Error::invalid_type(Unexpected::Map, &visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Json(json) if json.get() == "null" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.shape()? {
            JsonShape::List => self.deserialize_any(visitor),
            other => Err(other.is_not("a list")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, fields: Fields, visitor: V) -> Result<V::Value> {
        match self.shape()? {
            JsonShape::Object => {
                self.with_parts(|parts| visitor.visit_map(ObjectAccess { parts, fields, seen: 0, at: 0 }))
            }
            _ if name == OBJECT_OR_OTHER => self.deserialize_any(visitor),
            other if fields.is_empty() => Err(other.is_not("an empty object")),
            other => Err(other.is_not(&format!("an object with {}", listed(fields, "and")))),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map enum identifier ignored_any
    }
}

enum JsonShape<'a> {
    Null,
    Bool(bool),
    Number(&'a str),
    String(Cow<'a, str>),
    List,
    Object,
}

impl JsonShape<'_> {
    fn is_not(&self, expected: &str) -> FieldError {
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

/// The items of a list, or the keys and values of an object in turn.
type Parts<'p, 'a> = &'p mut dyn Iterator<Item = InputValue<'a>>;

impl<'a> InputValue<'a> {
    fn shape(self) -> Result<JsonShape<'a>> {
        let is_number = |text: &str| serde_json::from_str::<serde_json::Number>(text).is_ok();
        Ok(match self {
            Self::Query(_) => JsonShape::Object,
            Self::Parameter(text) if is_number(text) => JsonShape::Number(text.trim()),
            Self::Parameter(text) => JsonShape::String(text.into()),
            Self::Json(json) => match json.get().as_bytes()[0] {
                b'n' => JsonShape::Null,
                b't' => JsonShape::Bool(true),
                b'f' => JsonShape::Bool(false),
                b'"' => JsonShape::String(self.text()?),
                b'[' => JsonShape::List,
                b'{' => JsonShape::Object,
                _ => JsonShape::Number(scalar(json)?),
            },
        })
    }

    /// The text of a key, or of a value that is a string.
    fn text(self) -> Result<Cow<'a, str>> {
        match self {
            Self::Json(json) => match serde_json::from_str::<&str>(scalar(json)?) {
                Ok(without_escapes) => Ok(without_escapes.into()),
                Err(_) => serde_json::from_str(json.get())
                    .map_err(|_| Error::custom("a `\\u` escape stands for half a character")),
            },
            Self::Parameter(text) => Ok(text.into()),
            Self::Query(_) => Err(JsonShape::Object.is_not("a string")),
        }
    }

    /// Hands `read` the parts one at a time, so that a list past its limit is never held whole.
    fn with_parts<T>(self, read: impl FnOnce(Parts<'_, 'a>) -> T) -> T {
        let (mut read, mut outcome) = (Some(read), None);
        self.split(&mut |parts| outcome = read.take().map(|read| read(parts)));
        outcome.expect("a list or an object has parts")
    }

    /// This is not generic, so that it is compiled once and not for every type that is read.
    fn split(self, read: &mut dyn FnMut(Parts<'_, 'a>)) {
        match self {
            // The syntax is known to be good, so this can only complain that `read` stopped early.
            Self::Json(json) => drop(json.deserialize_any(Splitter(read))),
            Self::Query(pairs) => read(
                &mut pairs.iter().flat_map(|(name, value)| [name, value]).map(|text| Self::Parameter(text)),
            ),
            Self::Parameter(_) => read(&mut iter::empty()),
        }
    }
}

/// A string or a number, as it is spelt.
fn scalar(json: &RawValue) -> Result<&str> {
    if json.get().len() > MAX_SCALAR_KIB << 10 {
        return Err(too_big(format!("a string or a number is too long. The most is {MAX_SCALAR_KIB} KiB")));
    }
    Ok(json.get())
}

/// Has serde_json cut a list or an object into its parts.
struct Splitter<'r, 'a>(&'r mut dyn FnMut(Parts<'_, 'a>));

impl<'de> Visitor<'de> for Splitter<'_, 'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<(), A::Error> {
        self.0(&mut iter::from_fn(|| items.next_element().ok()?).map(InputValue::Json));
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<(), A::Error> {
        self.0(
            &mut iter::from_fn(|| entries.next_entry().ok()?)
                .flat_map(|(key, value)| [key, value])
                .map(InputValue::Json),
        );
        Ok(())
    }
}

struct ListAccess<'p, 'a> {
    parts: Parts<'p, 'a>,
    index: usize,
}

impl<'de> SeqAccess<'de> for ListAccess<'_, 'de> {
    type Error = FieldError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.parts.next() else { return Ok(None) };
        self.index += 1;
        seed.deserialize(item).map(Some).map_err(|error| error.inside(Segment::Index(self.index - 1)))
    }
}

struct ObjectAccess<'p, 'a> {
    parts: Parts<'p, 'a>,
    fields: Fields,
    /// Bit `i` is set once `fields[i]` has been read.
    seen: u64,
    /// The index of the field whose value comes next.
    at: usize,
}

impl ObjectAccess<'_, '_> {
    fn next_field(&mut self) -> Result<Option<&'static str>> {
        let Some(key) = self.parts.next().map(InputValue::text).transpose()? else { return Ok(None) };
        let known = self.fields.iter().position(|&field| field == key);
        self.at = known.ok_or_else(|| FieldError::unknown_field(&key, self.fields))?;
        if self.seen & (1 << self.at) != 0 {
            return Err(FieldError::repeated_field(&key, self.fields));
        }
        self.seen |= 1 << self.at;
        Ok(Some(self.fields[self.at]))
    }
}

impl<'de> MapAccess<'de> for ObjectAccess<'_, 'de> {
    type Error = FieldError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next_field()?.map(|field| seed.deserialize(field.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let value = self.parts.next().expect("a key has a value");
        seed.deserialize(value).map_err(|error| error.inside(Segment::Field(self.fields[self.at])))
    }
}
