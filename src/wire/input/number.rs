//! Parsing the text of a whole number exactly, without going through floating point.

use super::text::fold_to_ascii;

/// Exponents are capped at this. 10^99 already saturates an `i128`, so the cap changes no result.
const MAX_EXPONENT: i64 = 99;

pub(crate) struct ParsedNumber {
    /// The number, clamped to the range of an `i128`.
    pub value: i128,
    /// Whether it was written with a point or an exponent, as in `5.0` or `1e9`.
    pub is_float_notation: bool,
}

impl ParsedNumber {
    /// Parses the content of a JSON string: an optional minus sign, and then digits. Full-width characters and
    /// surrounding white space are accepted.
    pub(crate) fn from_string(text: &str) -> Option<Self> {
        let text: String = text.chars().map(fold_to_ascii).collect();
        let text = text.trim();
        let digits = text.strip_prefix('-').unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        Self::from_literal(text)
    }

    /// Parses a valid JSON number. Gives `None` if it is not whole.
    pub(crate) fn from_literal(literal: &str) -> Option<Self> {
        // Nearly every number is a plain integer.
        if let Ok(value) = literal.parse::<i64>() {
            return Some(Self { value: value.into(), is_float_notation: false });
        }

        let sign = if literal.starts_with('-') { -1 } else { 1 };
        let unsigned = literal.strip_prefix('-').unwrap_or(literal);
        let is_float_notation = unsigned.contains(['.', 'e', 'E']);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (before_point, after_point) = mantissa.split_once('.').unwrap_or((mantissa, ""));

        let digits = [before_point, after_point].concat();
        let significant_digits = digits.trim_end_matches('0');
        if significant_digits.is_empty() {
            return Some(Self { value: 0, is_float_notation });
        }

        // The number is `significant_digits` × 10^`power`. The last of those digits is not 0, so a negative `power`
        // means a fraction.
        let power = parse_exponent(exponent) + before_point.len() as i64 - significant_digits.len() as i64;
        if power < 0 {
            return None;
        }
        let scale = 10_i128.saturating_pow(power.min(MAX_EXPONENT) as u32);
        let significand = significant_digits.parse().unwrap_or(i128::MAX);
        Some(Self { value: sign * significand.saturating_mul(scale), is_float_notation })
    }
}

/// Parses the exponent, which is the part after the `e`. It saturates at the bounds of an `i32`.
fn parse_exponent(text: &str) -> i64 {
    let saturated = if text.starts_with('-') { i32::MIN } else { i32::MAX };
    text.parse().unwrap_or(saturated).into()
}
