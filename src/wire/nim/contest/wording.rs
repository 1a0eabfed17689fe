//! How the output for a contest file names the winner of each case.

use std::io::Write;
use std::str::FromStr;

use serde::Deserialize;

use crate::wire::input::InputError;
use crate::wire::input::text::{excerpt, is_blank};
use crate::wire::names::named_enum;

/// The most characters in one of the [`Words`].
const MAX_WORD_CHARS: usize = 100;
/// No prefix is longer than this.
const MAX_PREFIX_BYTES: usize = "Case #1000000: ".len();

named_enum! {
    /// What each line starts with: `Case 1: ` for `case`, `Case #1: ` for `case-hash`, and nothing for `none`.
    pub enum Prefix {
        Case = "case",
        CaseHash = "case-hash",
        None = "none",
    }
}

/// What is printed if the player to move wins, and what is printed otherwise.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Words([String; 2]);

impl Words {
    pub(crate) fn new(words: [&str; 2]) -> Self {
        Self(words.map(str::to_owned))
    }

    pub(crate) fn for_winner(&self, first_wins: bool) -> &str {
        let [if_first_wins, otherwise] = &self.0;
        if first_wins { if_first_wins } else { otherwise }
    }
}

/// The detail of an error is a clause and not a sentence, because the caller says where the words were given.
impl FromStr for Words {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let parts: Vec<&str> = text.split([',', '，']).map(str::trim).collect();
        let words = match parts[..] {
            [first, second] if !is_blank(first) && !is_blank(second) => [first, second],
            _ => {
                return Err(InputError::invalid(format!(
                    "expected two answers with a comma between, such as `Yes,No`, but found {:?}",
                    excerpt(text)
                )));
            }
        };
        let is_printable =
            |word: &str| word.chars().count() <= MAX_WORD_CHARS && !word.contains(char::is_control);
        if !words.into_iter().all(is_printable) {
            let detail =
                format!("each answer must be one line of text, of up to {MAX_WORD_CHARS} characters");
            return Err(InputError::invalid(detail));
        }
        Ok(Self::new(words))
    }
}

impl TryFrom<String> for Words {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}

/// How each line of plain output is worded.
#[derive(Clone)]
pub(crate) struct Wording {
    pub prefix: Prefix,
    pub words: Words,
}

impl Wording {
    pub(crate) fn max_line_bytes(&self) -> usize {
        let [first, second] = &self.words.0;
        MAX_PREFIX_BYTES + first.len().max(second.len()) + "\n".len()
    }

    pub(crate) fn write_line(&self, output: &mut Vec<u8>, case_number: usize, first_wins: bool) {
        let written = match self.prefix {
            Prefix::Case => write!(output, "Case {case_number}: "),
            Prefix::CaseHash => write!(output, "Case #{case_number}: "),
            Prefix::None => Ok(()),
        };
        written.expect("writing to a vector cannot fail");
        output.extend_from_slice(self.words.for_winner(first_wins).as_bytes());
        output.push(b'\n');
    }
}
