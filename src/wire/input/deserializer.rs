//! The serde deserializer for every body and query string.
//!
//! It differs from serde_json's own in three ways:
//!
//! - A struct must be an object, with no unknown or repeated field.
//! - A number reaches its visitor through `visit_bytes`, as it was written, so that it is never rounded.
//! - An error is a [`FieldError`], which knows its cause and its place.

use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::field_error::{FieldError, PathSegment};
use super::text::listed;
use super::value::{InputValue, JsonShape, ValueParts};

/// A special struct name, for a type that may be written either as an object or as another kind of value. When
/// `deserialize_struct` is given this name, it passes values that are not objects to the visitor too.
pub(crate) const OBJECT_OR_OTHER: &str = "an object, or another value";

type FieldNames = &'static [&'static str];

impl<'de> Deserializer<'de> for InputValue<'de> {
    type Error = FieldError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        match self.shape()? {
            JsonShape::Null => visitor.visit_unit(),
            JsonShape::Bool(value) => visitor.visit_bool(value),
            JsonShape::Number(digits) => visitor.visit_bytes(digits.as_bytes()),
            JsonShape::String(text) => visitor.visit_str(&text),
            JsonShape::List => {
                self.with_parts(|parts| visitor.visit_seq(ListAccess { parts, next_index: 0 }))
            }
            // Only `deserialize_struct` reads objects, because it knows which fields they may have.
            JsonShape::Object => Err(Error::invalid_type(Unexpected::Map, &visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        match self {
            Self::Json(json) if json.get() == "null" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        match self.shape()? {
            JsonShape::List => self.deserialize_any(visitor),
            other => Err(other.wrong_type("a list")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        fields: FieldNames,
        visitor: V,
    ) -> Result<V::Value, FieldError> {
        match self.shape()? {
            JsonShape::Object => self.with_parts(|parts| visitor.visit_map(ObjectAccess::new(parts, fields))),
            _ if name == OBJECT_OR_OTHER => self.deserialize_any(visitor),
            other if fields.is_empty() => Err(other.wrong_type("an empty object")),
            other => Err(other.wrong_type(&format!("an object with {}", listed(fields, "and")))),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map enum identifier ignored_any
    }
}

/// Gives a visitor the items of a list, and adds an item's index to any error in it.
struct ListAccess<'parts, 'a> {
    parts: ValueParts<'parts, 'a>,
    next_index: usize,
}

impl<'de> SeqAccess<'de> for ListAccess<'_, 'de> {
    type Error = FieldError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, FieldError> {
        let Some(item) = self.parts.next() else { return Ok(None) };
        let index = self.next_index;
        self.next_index += 1;
        match seed.deserialize(item) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(error.inside(PathSegment::Index(index))),
        }
    }
}

/// Gives a visitor the fields of an object, refuses unknown and repeated ones, and adds a field's name to any error in
/// it.
struct ObjectAccess<'parts, 'a> {
    parts: ValueParts<'parts, 'a>,
    /// The fields that the object may have, of which there must be at most 64.
    fields: FieldNames,
    /// Bit `i` is set once `fields[i]` has been read.
    seen_fields: u64,
    /// The index in `fields` of the last key that was read.
    current_field: usize,
}

impl<'parts, 'a> ObjectAccess<'parts, 'a> {
    fn new(parts: ValueParts<'parts, 'a>, fields: FieldNames) -> Self {
        Self { parts, fields, seen_fields: 0, current_field: 0 }
    }

    /// Reads and checks the next key.
    fn next_field(&mut self) -> Result<Option<&'static str>, FieldError> {
        let Some(key) = self.parts.next() else { return Ok(None) };
        let key = key.key_text()?;
        let Some(index) = self.fields.iter().position(|&field| field == key) else {
            return Err(FieldError::unknown_field(&key, self.fields));
        };

        let field_bit = 1 << index;
        if self.seen_fields & field_bit != 0 {
            return Err(FieldError::repeated_field(&key, self.fields));
        }
        self.seen_fields |= field_bit;
        self.current_field = index;
        Ok(Some(self.fields[index]))
    }
}

impl<'de> MapAccess<'de> for ObjectAccess<'_, 'de> {
    type Error = FieldError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, FieldError> {
        let Some(field) = self.next_field()? else { return Ok(None) };
        seed.deserialize(field.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, FieldError> {
        let value = self.parts.next().expect("a key has a value");
        seed.deserialize(value)
            .map_err(|error| error.inside(PathSegment::Field(self.fields[self.current_field])))
    }
}
