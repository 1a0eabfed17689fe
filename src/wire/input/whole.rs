//! The types of fields that hold whole numbers. A client may send one as a JSON number or as a string of digits, and it
//! is never rounded.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::extensions::Extensions;
use utoipa::openapi::schema::{AllOfBuilder, ObjectBuilder, SchemaType, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::number::ParsedNumber;
use super::text::excerpt;
use super::{ErrorKind, too_big};

/// Up to this number, every program agrees on which whole number a float such as `5.0` or `1e9` means.
const MAX_EXACT_FLOAT: i128 = (1 << 53) - 1;

/// What errors say was expected.
const EXPECTED: &str = "a whole number, such as 5 or \"5\"";

/// A whole number from 0 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Whole<const MAX: u64>(pub u64);

/// A whole number of either sign, for a field that checks its own range. The number is clamped to the range of an
/// `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Integer(pub i64);

impl Integer {
    /// Gives the number if it is in `range`. A larger number is [`ErrorKind::TooBig`], and a smaller one is
    /// [`ErrorKind::Invalid`].
    pub(crate) fn within<T: TryFrom<i64> + PartialOrd>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T, ErrorKind> {
        match T::try_from(self.0) {
            Ok(number) if range.contains(&number) => Ok(number),
            Ok(number) if number > *range.end() => Err(ErrorKind::TooBig),
            Err(_) if self.0 > 0 => Err(ErrorKind::TooBig),
            _ => Err(ErrorKind::Invalid),
        }
    }
}

impl<'de, const MAX: u64> Deserialize<'de> for Whole<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = deserializer.deserialize_any(NumberVisitor { max: Some(MAX) })?;
        Ok(Self(value as u64))
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = deserializer.deserialize_any(NumberVisitor { max: None })?;
        Ok(Self(value.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
    }
}

struct NumberVisitor {
    /// With `Some(max)`, the number must be from 0 to `max`, and must not be a float that the sender may have rounded.
    /// With `None`, any whole number is accepted.
    max: Option<u64>,
}

impl Visitor<'_> for NumberVisitor {
    type Value = i128;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(EXPECTED)
    }

    /// A JSON number arrives as the bytes that spell it.
    fn visit_bytes<E: Error>(self, literal: &[u8]) -> Result<i128, E> {
        let literal = str::from_utf8(literal).map_err(E::custom)?;
        self.check(ParsedNumber::from_literal(literal), || excerpt(literal).into_owned())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<i128, E> {
        self.check(ParsedNumber::from_string(text), || format!("{:?}", excerpt(text)))
    }
}

impl NumberVisitor {
    /// Gives the value of `number` if it is acceptable. `number` is `None` if the client's text is not a whole number.
    /// `quote` gives that text, for an error to show.
    fn check<E: Error>(&self, number: Option<ParsedNumber>, quote: impl Fn() -> String) -> Result<i128, E> {
        let Some(ParsedNumber { value, is_float_notation }) = number else {
            return Err(E::custom(format!("expected {EXPECTED}, but found {}", quote())));
        };
        let Some(max) = self.max else { return Ok(value) };

        if value < 0 {
            return Err(E::custom(format!("{} is negative. Give a whole number from 0 to {max}", quote())));
        }
        if value > max.into() {
            return Err(too_big(format!("{} is too large. The most is {max}", quote())));
        }
        if is_float_notation && value > MAX_EXACT_FLOAT {
            return Err(E::custom(format!(
                "{} may have been rounded: a point or an exponent is exact only below 2^53. Write out all the \
                 digits, as a number or as a string",
                quote()
            )));
        }
        Ok(value)
    }
}

/// The schema of an integer or a string of digits.
///
/// Its odd shape is for OpenAPI Generator, which would wrap every number in a class of its own if the schema used
/// `anyOf` or had no `allOf`. With this shape, OpenAPI Generator uses a plain integer, and other generators use the
/// union of both types.
fn number_or_digits_schema(max: Option<u64>) -> RefOr<Schema> {
    let limits = ObjectBuilder::new()
        .schema_type(SchemaType::AnyValue)
        .minimum(Some(0))
        .maximum(max)
        .pattern(Some("^[0-9]+$"));
    let types = SchemaType::from_iter([Type::Integer, Type::String]);
    let mut format = Extensions::default();
    format.insert("format".to_owned(), "int64".into());

    let all_of = AllOfBuilder::new().item(limits).schema_type(types).extensions(Some(format));
    Schema::AllOf(all_of.build()).into()
}

impl<const MAX: u64> Whole<MAX> {
    /// The OpenAPI schema of a whole number from 0 to `MAX`.
    pub(crate) fn bounded_schema() -> RefOr<Schema> {
        number_or_digits_schema(Some(MAX))
    }
}

impl PartialSchema for Integer {
    fn schema() -> RefOr<Schema> {
        number_or_digits_schema(None)
    }
}

impl ToSchema for Integer {
    fn name() -> Cow<'static, str> {
        "WholeNumber".into()
    }
}
