//! The rule of a heap, as people write it.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::nim::MAX_COUNT;
use crate::games::nim::values::{Formula, Rule, RuleKind, TableRule};
use crate::wire::input::text::{excerpt, fold};
use crate::wire::input::too_big;
use crate::wire::input::{ErrorKind, InputError};

const MAX_SET_ENTRIES: usize = 1000;
const MAX_TAKE_IN_SET: u64 = 1_000_000;
const MAX_OCTAL_DIGITS: usize = 32;

const FORMS: &str = "`nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, `subtraction:2-200`, an octal code such \
                     as `0.137` or `4.0`, `half`, `lasker`, `kayles`, `dawson` or `grundy`";

/// An error's detail is a clause, for the reader of JSON to say where it was.
impl FromStr for Rule {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text: String = text.chars().map(fold).collect::<String>().to_ascii_lowercase();
        let (word, numbers) = text.split_once(':').map_or((&*text, None), |(word, rest)| (word, Some(rest)));
        let named = |kind: RuleKind| Ok(Self { name: word.trim().to_owned(), kind });
        match (word.trim(), numbers) {
            ("nim", None) => named(RuleKind::Formula(Formula::Nim)),
            ("half", None) => named(RuleKind::Formula(Formula::Half)),
            ("lasker", None) => named(RuleKind::Formula(Formula::Lasker)),
            ("kayles", None) => named(RuleKind::Table(TableRule::kayles())),
            ("dawson", None) => named(RuleKind::Table(TableRule::dawson())),
            ("grundy", None) => named(RuleKind::Table(TableRule::grundy())),
            ("bash", _) => {
                let most = take(numbers.unwrap_or_default().trim(), MAX_COUNT, "`bash:3`")?;
                Ok(Self {
                    name: format!("bash:{most}"),
                    kind: RuleKind::Formula(Formula::take_range(1, most)),
                })
            }
            ("subtraction", _) => subtraction(numbers.unwrap_or_default()),
            (code, None) if code.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
                octal(code)
            }
            _ => {
                Err(InputError::invalid(format!("there is no rule `{}`. Give {FORMS}", excerpt(text.trim()))))
            }
        }
    }
}

/// A number of stones to take.
fn take(text: &str, most: u64, example: &str) -> Result<u64, InputError> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) || text.bytes().all(|byte| byte == b'0') {
        let found = if text.is_empty() { "nothing".to_owned() } else { format!("`{}`", excerpt(text)) };
        let detail = format!("expected a number of stones from 1 up, as in {example}, but found {found}");
        return Err(InputError::invalid(detail));
    }
    let too_large =
        || InputError::too_big(format!("a take of {} is too large. The most is {most}", excerpt(text)));
    text.parse().ok().filter(|&take| take <= most).ok_or_else(too_large)
}

fn subtraction(list: &str) -> Result<Rule, InputError> {
    const DASHES: [char; 5] = ['-', '–', '—', '−', '~'];
    let list = list
        .trim()
        .trim_start_matches(['{', '['])
        .trim_end_matches(['}', ']'])
        .split(DASHES)
        .map(str::trim)
        .join("-");
    let mut entries = list.split([',', '、', ' ', '\n', '\r']).filter(|entry| !entry.is_empty()).peekable();
    let first = entries.next().unwrap_or_default();
    let largest = if entries.peek().is_none() && first.contains('-') { MAX_COUNT } else { MAX_TAKE_IN_SET };
    let mut ranges = BTreeSet::new();
    for entry in [first].into_iter().chain(entries) {
        ranges.insert(range(entry, largest)?);
        if ranges.len() > MAX_SET_ENTRIES {
            return Err(InputError::too_big(format!(
                "the set has too many entries. The most is {MAX_SET_ENTRIES}"
            )));
        }
    }
    // The name joins only ranges that overlap, and the rule also those that touch.
    let joined = |gap: u64| {
        let join = move |one: (u64, u64), next: (u64, u64)| {
            if next.0 <= one.1 + gap { Ok((one.0, one.1.max(next.1))) } else { Err((one, next)) }
        };
        ranges.iter().copied().coalesce(join)
    };
    let written = |(least, most): (u64, u64)| {
        if least == most && most <= MAX_TAKE_IN_SET { least.to_string() } else { format!("{least}-{most}") }
    };
    let kind = match joined(1).exactly_one() {
        Ok((least, most)) => RuleKind::Formula(Formula::take_range(least, most)),
        Err(several) => RuleKind::Table(TableRule::subtraction(several.map(|(least, most)| least..=most))),
    };
    Ok(Rule { name: format!("subtraction:{}", joined(0).map(written).join(",")), kind })
}

/// The least and the most stones of `5` or of `2-200`.
fn range(entry: &str, largest: u64) -> Result<(u64, u64), InputError> {
    let is_range = |(least, most): &(&str, &str)| !least.is_empty() && !most.is_empty();
    let (least, most) = entry.split_once('-').filter(is_range).unwrap_or((entry, entry));
    let number = |text: &str| take(text, largest, "`subtraction:1,3,4` or `subtraction:2-200`");
    match (number(least)?, number(most)?) {
        (least, most) if least > most => {
            Err(InputError::invalid(format!("the range {least}-{most} runs backward. Write {most}-{least}")))
        }
        range => Ok(range),
    }
}

/// The books leave out a leading 0.
fn octal(code: &str) -> Result<Rule, InputError> {
    let is_octal =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| matches!(byte, b'0'..=b'7'));
    let name = match code.split_once('.') {
        Some(("" | "0", digits)) if is_octal(digits) => format!("0.{digits}"),
        Some(("4", digits)) if is_octal(digits) => code.to_owned(),
        _ => {
            return Err(InputError::invalid(format!(
                "there is no octal code `{}`. A code is 0 or 4, a point, and digits from 0 to 7, such as `0.137`",
                excerpt(code)
            )));
        }
    };
    let digits: Vec<u8> = name.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    if digits.len() > 1 + MAX_OCTAL_DIGITS {
        return Err(InputError::too_big(format!(
            "the code is too long. The most is {MAX_OCTAL_DIGITS} digits"
        )));
    }
    Ok(Rule { name, kind: RuleKind::Table(TableRule::octal(&digits)) })
}

/// An octal code may also come as a JSON number, and is then read by its digits.
impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RuleVisitor)
    }
}

pub(super) struct RuleVisitor;

impl Visitor<'_> for RuleVisitor {
    type Value = Rule;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a rule: {FORMS}")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rule, E> {
        text.parse().map_err(|InputError { kind, detail, .. }| match kind {
            ErrorKind::TooBig => too_big(detail),
            _ => E::custom(detail),
        })
    }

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
            "{FORMS}. A set has up to {MAX_SET_ENTRIES} numbers and ranges, with takes of up to {MAX_TAKE_IN_SET}, or of any \
             size in one range alone. A code has up to {MAX_OCTAL_DIGITS} digits."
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
