//! Reads the numbers inside the text of a rule. The detail of an error is a clause, as it is for the rule as a whole.

use std::ops::RangeInclusive;

use crate::games::nim::MAX_COUNT;
use crate::wire::input::text::excerpt;
use crate::wire::input::{ErrorKind, InputError};

/// Reads a number of stones, from 1 to `max_take`. An error shows `example` as the right way to write the rule.
pub(super) fn read_take(text: &str, max_take: u64, example: &str) -> Result<u64, InputError> {
    read_digits(text, 1..=max_take).map_err(|kind| {
        let detail = match kind {
            ErrorKind::TooBig => format!("a take of {} is too large. The most is {max_take}", excerpt(text)),
            _ => {
                format!("expected a number of stones from 1 up, as in {example}, but found {}", quoted(text))
            }
        };
        InputError::new(kind, detail)
    })
}

/// Reads the K that follows `prefix` in a name such as `powers-of-K`. It must be at least `min`.
pub(super) fn read_constant(text: &str, min: u64, prefix: &str) -> Result<u64, InputError> {
    read_digits(text, min..=MAX_COUNT).map_err(|kind| {
        let detail = format!(
            "`{prefix}K` needs a whole number K from {min} to 10^18, as in `{prefix}3`, but has {}",
            quoted(text)
        );
        InputError::new(kind, detail)
    })
}

fn read_digits(text: &str, range: RangeInclusive<u64>) -> Result<u64, ErrorKind> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ErrorKind::Invalid);
    }
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(number) if number < *range.start() => Err(ErrorKind::Invalid),
        _ => Err(ErrorKind::TooBig),
    }
}

fn quoted(text: &str) -> String {
    if text.is_empty() { "nothing".to_owned() } else { format!("`{}`", excerpt(text)) }
}
