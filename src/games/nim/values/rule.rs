//! The rule of a heap, as people write it.

use std::collections::BTreeSet;
use std::str::FromStr;

use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::code::{Code, single};
use crate::games::nim::MAX_COUNT;
use crate::wire::input::json::too_big;
use crate::wire::input::text::{excerpt, fold};
use crate::wire::input::{Fault, InputError};

const MOST_MEMBERS: usize = 100;
const LARGEST_MEMBER: u64 = 10_000;
const MOST_DIGITS: usize = 32;

const FORMS: &str = "`nim`, `bash:3` (take 1 to 3), `subtraction:1,3,4`, an octal code such as `0.137` or `4.0`, \
                     `kayles`, `dawson` or `grundy`";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Nim,
    /// Take from 1 to this many stones.
    Bash(u64),
    Code(Code),
}

impl Rule {
    /// The rule in its plainest spelling.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn kind(&self) -> &Kind {
        &self.kind
    }

    /// What the move that takes the fewest stones leaves, if `heap` has a move.
    pub fn smallest_move(&self, heap: u64) -> Option<Vec<u64>> {
        match &self.kind {
            Kind::Nim | Kind::Bash(_) => heap.checked_sub(1).map(single),
            Kind::Code(code) => code.smallest_move(heap),
        }
    }
}

/// An error's detail is a clause, for the reader of JSON to say where it was.
impl FromStr for Rule {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text: String = text.chars().map(fold).collect::<String>().to_ascii_lowercase();
        let (word, numbers) = text.split_once(':').map_or((&*text, None), |(word, rest)| (word, Some(rest)));
        let named = |kind: Kind| Ok(Self { name: word.trim().to_owned(), kind });
        match (word.trim(), numbers) {
            ("nim", None) => named(Kind::Nim),
            ("kayles", None) => named(Kind::Code(Code::octal(&[0, 7, 7]))),
            ("dawson", None) => named(Kind::Code(Code::octal(&[0, 1, 3, 7]))),
            ("grundy", None) => named(Kind::Code(Code::grundy())),
            ("bash", _) => {
                let most = take(numbers.unwrap_or_default().trim(), MAX_COUNT, "`bash:3`")?;
                Ok(Self { name: format!("bash:{most}"), kind: Kind::Bash(most) })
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
    let list = list.trim().trim_start_matches(['{', '[']).trim_end_matches(['}', ']']);
    let mut members = list.split([',', '、', ' ', '\n', '\r']).filter(|member| !member.is_empty());
    let mut takes = BTreeSet::new();
    for member in [members.next().unwrap_or_default()].into_iter().chain(members) {
        takes.insert(take(member, LARGEST_MEMBER, "`subtraction:1,3,4`")?);
        if takes.len() > MOST_MEMBERS {
            return Err(InputError::too_big(format!(
                "the set has too many members. The most is {MOST_MEMBERS}"
            )));
        }
    }
    Ok(Rule {
        name: format!("subtraction:{}", takes.iter().join(",")),
        kind: Kind::Code(Code::subtraction(takes)),
    })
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
    if digits.len() > 1 + MOST_DIGITS {
        return Err(InputError::too_big(format!("the code is too long. The most is {MOST_DIGITS} digits")));
    }
    Ok(Rule { name, kind: Kind::Code(Code::octal(&digits)) })
}

/// An octal code may also come as a JSON number, and is then read by its digits.
impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = <&RawValue>::deserialize(deserializer)?.get();
        let text: String = serde_json::from_str(written).unwrap_or_else(|_| written.to_owned());
        text.parse().map_err(|InputError { fault, detail, .. }| match fault {
            Fault::TooBig => too_big(detail),
            _ => D::Error::custom(detail),
        })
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
            "{FORMS}. A set has up to {MOST_MEMBERS} members of up to {LARGEST_MEMBER}, and a code up to \
             {MOST_DIGITS} digits."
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
