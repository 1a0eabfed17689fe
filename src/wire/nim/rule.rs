//! The rule of a heap as text: reading it in any usual spelling, and writing it in the standard one.

use std::fmt;
use std::str::FromStr;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::rule_numbers::{read_constant, read_take};
use super::subtraction_set::{ENDLESS_SET_FORMS, MAX_SET_ENTRIES, MAX_TAKE_IN_SET, read_subtraction_set};
use crate::games::nim::MAX_COUNT;
use crate::games::nim::values::{Formula, Rule, RuleKind, TableRule};
use crate::wire::input::text::{excerpt, fold_to_ascii};
use crate::wire::input::{ErrorKind, InputError, too_big};

/// The most digits after the point of an octal code.
const MAX_OCTAL_DIGITS: usize = 32;

/// An example of each form that [`Rule::from_str`] reads. Errors, the spec and the description of the game all quote
/// this list. It is a macro so that `concat!` can use it.
macro_rules! rule_forms {
    () => {
        "`nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, `subtraction:2-200`, `subtraction:primes`, `fraction:3` \
         (take up to a third), an octal code such as `0.137` or `4.0`, `half`, `lasker`, `kayles`, `dawson` or `grundy`"
    };
}
pub(super) use rule_forms;

const RULE_FORMS: &str = rule_forms!();

/// The detail of an error is a clause and not a sentence, because the caller starts the sentence by saying where the
/// rule was given, as in "In the field `rule`, …".
impl FromStr for Rule {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut text: String = text.chars().map(fold_to_ascii).collect();
        text.make_ascii_lowercase();
        let (word, argument) = match text.split_once(':') {
            Some((word, argument)) => (word.trim(), Some(argument.trim())),
            None => (text.trim(), None),
        };

        let kind = match (word, argument) {
            ("nim", None) => RuleKind::Formula(Formula::Nim),
            ("half", None) => RuleKind::Formula(Formula::Half),
            ("lasker", None) => RuleKind::Formula(Formula::Lasker),
            ("kayles", None) => RuleKind::Table(TableRule::kayles()),
            ("dawson", None) => RuleKind::Table(TableRule::dawson()),
            ("grundy", None) => RuleKind::Table(TableRule::grundy()),
            ("bash", _) => return read_bash(argument.unwrap_or_default()),
            ("fraction", _) => return read_fraction(argument.unwrap_or_default()),
            ("subtraction", _) => return read_subtraction_set(argument.unwrap_or_default()),
            (_, None) if looks_like_number(word) => return read_octal_code(word),
            _ => {
                let detail = format!("there is no rule `{}`. Give {RULE_FORMS}", excerpt(text.trim()));
                return Err(InputError::invalid(detail));
            }
        };
        Ok(Self { name: word.to_owned(), kind })
    }
}

fn looks_like_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || first == '.')
}

/// Reads the `3` of `bash:3`.
fn read_bash(argument: &str) -> Result<Rule, InputError> {
    let max_take = read_take(argument, MAX_COUNT, "`bash:3`")?;
    Ok(Rule { name: format!("bash:{max_take}"), kind: RuleKind::Formula(Formula::take_range(1, max_take)) })
}

/// Reads the `3` of `fraction:3`.
fn read_fraction(argument: &str) -> Result<Rule, InputError> {
    let divisor = read_constant(argument, 1, "fraction:")?;
    Ok(Rule { name: format!("fraction:{divisor}"), kind: RuleKind::fraction(divisor) })
}

/// Reads a code such as `0.137`. A leading 0 may be left out, as it is in books.
fn read_octal_code(code: &str) -> Result<Rule, InputError> {
    let (before_point, after_point) = code.split_once('.').unwrap_or((code, ""));
    let before_point = if before_point.is_empty() { "0" } else { before_point };
    let is_octal = !after_point.is_empty() && after_point.bytes().all(|byte| matches!(byte, b'0'..=b'7'));
    if !matches!(before_point, "0" | "4") || !is_octal {
        return Err(InputError::invalid(format!(
            "there is no octal code `{}`. A code is 0 or 4, a point, and digits from 0 to 7, such as `0.137`",
            excerpt(code)
        )));
    }
    if after_point.len() > MAX_OCTAL_DIGITS {
        return Err(InputError::too_big(format!(
            "the code is too long. The most is {MAX_OCTAL_DIGITS} digits"
        )));
    }

    let digits: Vec<u8> = before_point.bytes().chain(after_point.bytes()).map(|digit| digit - b'0').collect();
    Ok(Rule {
        name: format!("{before_point}.{after_point}"),
        kind: RuleKind::Table(TableRule::octal(&digits)),
    })
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RuleVisitor)
    }
}

pub(super) struct RuleVisitor;

impl Visitor<'_> for RuleVisitor {
    type Value = Rule;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a rule: {RULE_FORMS}")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rule, E> {
        text.parse().map_err(|InputError { kind, detail, .. }| match kind {
            ErrorKind::TooBig => too_big(detail),
            _ => E::custom(detail),
        })
    }

    /// An octal code may be sent as a JSON number, which arrives here as the bytes that spell it.
    fn visit_bytes<E: Error>(self, digits: &[u8]) -> Result<Rule, E> {
        self.visit_str(&String::from_utf8_lossy(digits))
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

impl PartialSchema for Rule {
    fn schema() -> RefOr<Schema> {
        let description = format!(
            "The rule of a heap: {RULE_FORMS}. A subtraction set has up to {MAX_SET_ENTRIES} entries. Each is a number \
             or a range of up to {MAX_TAKE_IN_SET} stones, or an endless set: {ENDLESS_SET_FORMS}. A set that is one \
             range alone may take up to 10^18. An octal code has up to {MAX_OCTAL_DIGITS} digits after the point."
        );
        let examples = ["kayles", "bash:3", "subtraction:1,3,4", "0.137"];
        ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some(description))
            .examples(examples)
            .into()
    }
}

impl ToSchema for Rule {}
