//! Whole numbers, read from the digits that were sent so that nothing is ever rounded.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::extensions::Extensions;
use utoipa::openapi::schema::{AllOfBuilder, ObjectBuilder, SchemaType, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::text::{excerpt, fold};
use super::too_big;

/// Below this, every program agrees on which whole number `5.0` or `1e9` means.
const EXACT_FLOATS: i128 = 1 << 53;

/// A whole number from 0 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Whole<const MAX: u64>(pub u64);

/// A whole number of either sign, for a field that checks its own range. Huge values saturate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Integer(pub i64);

impl<'de, const MAX: u64> Deserialize<'de> for Whole<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor { most: Some(MAX) }).map(|value| Self(value as u64))
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = deserializer.deserialize_any(NumberVisitor { most: None })?;
        Ok(Self(value.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
    }
}

const EXPECTED: &str = "a whole number, such as 5 or \"5\"";

struct NumberVisitor {
    /// If this is given, the number must be from 0 up to it, and exact.
    most: Option<u64>,
}

impl Visitor<'_> for NumberVisitor {
    type Value = i128;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(EXPECTED)
    }

    /// A JSON number, as it was written.
    fn visit_bytes<E: Error>(self, literal: &[u8]) -> Result<i128, E> {
        let literal = str::from_utf8(literal).map_err(E::custom)?;
        self.check(ParsedNumber::from_literal(literal), || excerpt(literal).into_owned())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<i128, E> {
        self.check(ParsedNumber::from_string(text), || format!("{:?}", excerpt(text)))
    }
}

impl NumberVisitor {
    fn check<E: Error>(&self, number: Option<ParsedNumber>, written: impl Fn() -> String) -> Result<i128, E> {
        let Some(ParsedNumber { value, floating }) = number else {
            return Err(E::custom(format!("expected {EXPECTED}, but found {}", written())));
        };
        match self.most {
            Some(most) if value < 0 => {
                Err(E::custom(format!("{} is negative. Give a whole number from 0 to {most}", written())))
            }
            Some(most) if value > most.into() => {
                Err(too_big(format!("{} is too large. The most is {most}", written())))
            }
            Some(_) if floating && value >= EXACT_FLOATS => Err(E::custom(format!(
                "{} may have been rounded: a point or an exponent is exact only below 2^53. Write out all the \
                 digits, as a number or as a string",
                written()
            ))),
            _ => Ok(value),
        }
    }
}

struct ParsedNumber {
    value: i128,
    /// It was written with a point or an exponent.
    floating: bool,
}

impl ParsedNumber {
    fn from_string(text: &str) -> Option<Self> {
        let text: String = text.chars().map(fold).collect();
        let text = text.trim();
        let digits = text.strip_prefix('-').unwrap_or(text);
        let whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        whole.then(|| Self::from_literal(text))?
    }

    /// `None` if the number has a fraction.
    fn from_literal(literal: &str) -> Option<Self> {
        if let Ok(value) = literal.parse::<i64>() {
            return Some(Self { value: value.into(), floating: false });
        }
        let (sign, unsigned) = literal.strip_prefix('-').map_or((1, literal), |rest| (-1, rest));
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent: i32 =
            exponent.parse().unwrap_or(if exponent.starts_with('-') { i32::MIN } else { i32::MAX });

        // The number is `significant` followed by `zeros` zeros.
        let digits = [units, fraction].concat();
        let significant = digits.trim_end_matches('0');
        let zeros = i64::from(exponent) + units.len() as i64 - significant.len() as i64;
        let floating = unsigned.len() != units.len();
        if significant.is_empty() {
            return Some(Self { value: 0, floating });
        }
        let scale = 10_i128.saturating_pow(u32::try_from(zeros.min(99)).ok()?);
        let magnitude = significant.parse().unwrap_or(i128::MAX).saturating_mul(scale);
        Some(Self { value: sign * magnitude, floating })
    }
}

/// An integer or a string of digits. With `anyOf`, or without the `allOf`, OpenAPI Generator would wrap every number in
/// a class of its own. This way it uses a plain integer, and other generators the union.
fn number_or_digits(most: Option<u64>) -> RefOr<Schema> {
    let limits = ObjectBuilder::new()
        .schema_type(SchemaType::AnyValue)
        .minimum(Some(0))
        .maximum(most)
        .pattern(Some("^[0-9]+$"));
    let mut format = Extensions::default();
    format.insert("format".to_owned(), "int64".into());
    let types = SchemaType::from_iter([Type::Integer, Type::String]);
    Schema::AllOf(AllOfBuilder::new().item(limits).schema_type(types).extensions(Some(format)).build()).into()
}

impl<const MAX: u64> Whole<MAX> {
    /// The OpenAPI schema, for `#[schema(schema_with = …)]`.
    pub fn described() -> RefOr<Schema> {
        number_or_digits(Some(MAX))
    }
}

impl PartialSchema for Integer {
    fn schema() -> RefOr<Schema> {
        number_or_digits(None)
    }
}

impl ToSchema for Integer {
    fn name() -> Cow<'static, str> {
        "WholeNumber".into()
    }
}
