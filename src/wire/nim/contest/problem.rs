//! The contest problem of a game, which sets the usual form of its files.

use super::case::{OpenCase, StoredCase};
use super::cases::{CaseReader, NumberSink};
use super::explainer::CountsField;
use super::layout::{CaseShape, FileLayout};
use super::wording::Prefix;
use crate::games::nim::tally::Tally;
use crate::games::nim::test_cases::PlainGame;

/// A contest problem that a game can judge.
#[derive(Clone, Copy)]
pub struct Contest {
    /// The problem's name, such as "CSES 1730". If no one problem sets the layout, it is the game's name.
    pub(crate) problem: &'static str,
    /// A small input file.
    pub(crate) example: &'static str,
    pub shape: CaseShape,
    /// The heap rule that the problem uses, in a game that has rules to choose from.
    pub rule: Option<&'static str>,
    /// The game as the generator of test cases knows it. It is `None` exactly if there is a `rule`.
    pub(crate) plain_game: Option<PlainGame>,
    pub(super) prefix: Prefix,
    pub(super) field: CountsField,
    /// Creates the reader for this problem's kind of case. A function pointer saves `Contest` from being generic.
    pub(super) new_case_reader: fn(FileLayout) -> Box<dyn NumberSink>,
}

pub(super) fn new_case_reader<T: OpenCase>(layout: FileLayout) -> Box<dyn NumberSink> {
    Box::new(CaseReader::<T>::new(layout))
}

impl Contest {
    /// A problem whose cases are judged by the tally `T` as they are read.
    pub(crate) const fn new<T: Tally>(
        game: PlainGame,
        problem: &'static str,
        shape: CaseShape,
        example: &'static str,
    ) -> Self {
        let field = if matches!(shape, CaseShape::Grid) { CountsField::Rows } else { CountsField::Heaps };
        Self {
            problem,
            example,
            shape,
            rule: None,
            plain_game: Some(game),
            prefix: Prefix::None,
            field,
            new_case_reader: new_case_reader::<T>,
        }
    }

    /// A problem whose cases are lists of heaps that are played under a heap rule. The cases are only read here. They
    /// are left waiting, for the caller to judge under the rule that the client chose.
    pub(crate) const fn under_a_rule(
        problem: &'static str,
        rule: &'static str,
        example: &'static str,
    ) -> Self {
        Self {
            problem,
            example,
            shape: CaseShape::List,
            rule: Some(rule),
            plain_game: None,
            prefix: Prefix::None,
            field: CountsField::Heaps,
            new_case_reader: new_case_reader::<StoredCase>,
        }
    }

    /// Makes each line of output start with the number of its case.
    pub(crate) const fn numbered(self) -> Self {
        Self { prefix: Prefix::Case, ..self }
    }

    /// Names the field of the game's body that holds the counts, if it is not `heaps` or `rows`.
    pub(crate) const fn with_field(self, field: CountsField) -> Self {
        Self { field, ..self }
    }
}
