//! The output with `explain`, which has a line of JSON for each case.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::case::WaitingCase;
use super::wording::Words;
use crate::games::nim::counts::Grid;
use crate::games::nim::values::Rule;
use crate::wire::output::encode;

/// The field of a game's body that holds the counts of a case.
#[derive(Clone, Copy)]
pub(crate) enum CountsField {
    Heap,
    Heaps,
    Steps,
    Rows,
}

/// What the verdict on a case says.
pub(crate) struct CaseVerdict {
    pub first_wins: bool,
    pub best_move: Box<RawValue>,
    pub explanation: String,
}

#[derive(Clone)]
pub(crate) struct Explainer {
    pub(super) field: CountsField,
    pub(super) words: Words,
}

#[derive(Serialize)]
struct ExplainedCase<'a> {
    case: usize,
    line: u64,
    position: &'a RawValue,
    answer: &'a str,
    best_move: &'a RawValue,
    explanation: &'a str,
}

impl Explainer {
    /// A case as the body that its game's route takes. `rule` and `misere` are for the game `sum`.
    pub(crate) fn position(&self, case: &WaitingCase, rule: Option<&Rule>, misere: bool) -> Box<RawValue> {
        let body = CaseAsBody { field: self.field, counts: &case.counts, rule, misere };
        to_raw_value(&body).expect("a position is plain data")
    }

    /// The line of output for `case`, whose [`position`](Self::position) got this `verdict`.
    pub(crate) fn line(&self, case: &WaitingCase, position: &RawValue, verdict: &CaseVerdict) -> Vec<u8> {
        encode(&ExplainedCase {
            case: case.place.number,
            line: case.place.first_line,
            position,
            answer: self.words.for_winner(verdict.first_wins),
            best_move: &verdict.best_move,
            explanation: &verdict.explanation,
        })
    }
}

struct CaseAsBody<'a> {
    field: CountsField,
    counts: &'a Grid,
    rule: Option<&'a Rule>,
    misere: bool,
}

impl Serialize for CaseAsBody<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut body = serializer.serialize_map(None)?;
        if let Some(rule) = self.rule {
            body.serialize_entry("rule", rule)?;
        }
        if self.misere {
            body.serialize_entry("misere", &true)?;
        }
        let cells = &self.counts.cells;
        match self.field {
            CountsField::Heap => body.serialize_entry("heap", &cells[0])?,
            CountsField::Heaps => body.serialize_entry("heaps", cells)?,
            CountsField::Steps => body.serialize_entry("steps", cells)?,
            CountsField::Rows => body.serialize_entry("rows", self.counts)?,
        }
        body.end()
    }
}
