//! Whole numbers, read from the digits that were sent so that nothing is ever rounded.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use utoipa::openapi::schema::{AnyOfBuilder, KnownFormat, ObjectBuilder, SchemaFormat, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::json::too_big;
use super::text::{excerpt, fold};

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
        let written = <&RawValue>::deserialize(deserializer)?.get();
        let number = Number::read(written).map_err(D::Error::custom)?;
        let written = excerpt(written);
        if number.value < 0 {
            return Err(D::Error::custom(format!(
                "{written} is negative. Give a whole number from 0 to {MAX}"
            )));
        }
        if number.value > i128::from(MAX) {
            return Err(too_big(format!("{written} is too large. The most is {MAX}")));
        }
        if number.floating && number.value >= EXACT_FLOATS {
            return Err(D::Error::custom(format!(
                "{written} may have been rounded: a point or an exponent is exact only below 2^53. \
                 Write out all the digits, as a number or as a string"
            )));
        }
        Ok(Self(number.value as u64))
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Number::read(<&RawValue>::deserialize(deserializer)?.get()).map_err(D::Error::custom)?;
        Ok(Self(number.value.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
    }
}

struct Number {
    value: i128,
    /// It was written with a point or an exponent.
    floating: bool,
}

impl Number {
    /// Reads one JSON value, whose syntax serde_json has already checked.
    fn read(json: &str) -> Result<Self, String> {
        let refuse =
            |what: Cow<'_, str>| format!("expected a whole number, such as 5 or \"5\", but found {what}");
        match json.as_bytes().first() {
            Some(b'-' | b'0'..=b'9') => Self::from_literal(json).ok_or_else(|| refuse(excerpt(json))),
            Some(b'"') => Self::from_string(json).ok_or_else(|| refuse(excerpt(json))),
            Some(b'[') => Err(refuse("a list".into())),
            Some(b'{') => Err(refuse("an object".into())),
            _ => Err(refuse(json.into())),
        }
    }

    fn from_string(json: &str) -> Option<Self> {
        let text: String = serde_json::from_str::<String>(json).ok()?.chars().map(fold).collect();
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

fn number_or_digits(most: Option<u64>) -> RefOr<Schema> {
    let number = ObjectBuilder::new()
        .schema_type(Type::Integer)
        .format(Some(SchemaFormat::KnownFormat(KnownFormat::Int64)))
        .minimum(Some(0))
        .maximum(most);
    let digits = ObjectBuilder::new().schema_type(Type::String).pattern(Some("^[0-9]+$"));
    Schema::AnyOf(AnyOfBuilder::new().item(number).item(digits).build()).into()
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

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Option<u64> {
        serde_json::from_str::<Whole<1_000_000_000_000_000_000>>(json).ok().map(|whole| whole.0)
    }

    #[test]
    fn every_exact_spelling_is_read() {
        for json in
            ["150", "150.0", "1.5e2", "15E+1", "15000e-2", "0.15e3", "\"150\"", "\"0150\"", "\"１５０\""]
        {
            assert_eq!(read(json), Some(150), "{json}");
        }
        for json in ["0", "-0", "0.0", "0e999999999999"] {
            assert_eq!(read(json), Some(0), "{json}");
        }
        assert_eq!(read("999999999999999999"), Some(999_999_999_999_999_999));
        assert_eq!(read("9007199254740991.0"), Some((1 << 53) - 1));
    }

    #[test]
    fn nothing_is_rounded() {
        let inexact =
            ["1.5", "1e-1", "1.00000000000000000001", "9007199254740992.0", "1e18", "1e-99999999999"];
        let out_of_range = ["-1", "\"-1\"", "1000000000000000001", "1e400", &"9".repeat(60)];
        let no_numbers = ["\"\"", "\"1e3\"", "\"1 2\"", "true", "null", "[1]"];
        for json in inexact.iter().chain(&out_of_range).chain(&no_numbers) {
            assert_eq!(read(json), None, "{json}");
        }
    }
}
