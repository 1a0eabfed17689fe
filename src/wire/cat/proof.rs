//! A proof as JSON. The `View` types write it for a reply, and the `Input` types read a saved reply back to be checked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answers::Winner;
use super::position::PositionView;
use super::requests::GameBody;
use crate::games::cat::proof::{Answer, Argument, Lemma, MAX_LEMMAS, Proof, Threat};
use crate::games::cat::{Cell, Position};
use crate::wire::input::{List, Whole};
use crate::wire::json_form::json_form;

/// Who wins, with a proof that `nimcat check` verifies.
#[derive(Serialize, ToSchema)]
#[schema(as = Proof)]
pub struct ProofView {
    position: PositionView,
    winner: Winner,
    /// Whether the search finished within its budget.
    proved: bool,
    /// The winner's first move, or `null` if the winner is not to move.
    #[schema(required)]
    r#move: Option<Cell>,
    /// The steps of the proof. Each lemma cites only earlier ones, and the last is the claim. An unproved or finished
    /// position has no lemmas.
    lemmas: Vec<LemmaView>,
}

/// A fact about the cat on one cell that is not on the edge. A lemma has exactly one of `threats`, `answers` and
/// `sealed`, from which a checker works out the lemma's set: the cells that must be open, or shut, for the fact to
/// hold. A cell is shut if it is a wall or may be treated as one.
#[derive(Serialize, ToSchema)]
#[schema(as = Lemma)]
struct LemmaView {
    cat: Cell,
    /// While the lemma's set is open, the cat gets out even with the catcher to move. A threat needs its `step` and the
    /// set of the lemma `then`. No cell may be needed by every threat. The set is every cell that some threat needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    threats: Option<Vec<Threat>>,
    /// While the lemma's set is shut, the cat stays in even with the cat to move. The set holds the cat's neighbours
    /// that have no answer. Each answer adds the set of its lemma `then`, leaving out the answer's `wall`, this lemma's
    /// `cat` and that cell's neighbours.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    answers: Option<Vec<Answer>>,
    /// While these cells are shut, the cat stays in, because they cut every path from `cat` to the edge. They are the
    /// lemma's set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    sealed: Option<Vec<Cell>>,
}

json_form! {
    /// A step that wins unless the catcher stops it first.
    struct Threat {
        step: Cell,
        /// The index of the lemma that holds once the cat is on `step`, or `null` for a step onto the edge.
        #[schema(required)]
        then: Option<u32>,
    }
}

json_form! {
    /// The catcher's answer to a step.
    struct Answer {
        step: Cell,
        /// The wall that the catcher plays, or `null` if any wall will do.
        #[schema(required)]
        wall: Option<Cell>,
        /// The index of the lemma that holds after the step and the wall.
        then: u32,
    }
}

impl ProofView {
    /// The reply for a search that ran out of its budget.
    pub(crate) fn unproved(position: &Position) -> Self {
        Self {
            position: position.into(),
            winner: Winner::Unknown,
            proved: false,
            r#move: None,
            lemmas: Vec::new(),
        }
    }
}

impl From<Proof> for ProofView {
    fn from(proof: Proof) -> Self {
        Self {
            position: PositionView::from(&proof.position),
            winner: Some(proof.winner).into(),
            proved: true,
            r#move: proof.first_move,
            lemmas: proof.lemmas.into_iter().map(LemmaView::from).collect(),
        }
    }
}

impl From<Lemma> for LemmaView {
    fn from(Lemma { cat, argument }: Lemma) -> Self {
        let bare = Self { cat, threats: None, answers: None, sealed: None };
        match argument {
            Argument::Threats(threats) => Self { threats: Some(threats), ..bare },
            Argument::Answers(answers) => Self { answers: Some(answers), ..bare },
            Argument::Sealed(cells) => Self { sealed: Some(cells), ..bare },
        }
    }
}

/// A saved reply of `POST /cat/proof`, or of a session's `GET /proof`.
#[derive(Deserialize)]
pub(crate) struct ProofInput {
    pub position: GameBody,
    pub winner: Winner,
    pub proved: bool,
    pub r#move: Option<AnyCell>,
    pub lemmas: List<LemmaInput, MAX_LEMMAS>,
    /// Only a session's reply has a version. The checker does not use it, but must not refuse it as unknown.
    #[serde(rename = "version")]
    _version: Option<Whole<{ u64::MAX }>>,
}

type LemmaIndex = Whole<{ u32::MAX as u64 }>;

#[derive(Deserialize)]
pub(crate) struct LemmaInput {
    cat: AnyCell,
    threats: Option<Vec<ThreatInput>>,
    answers: Option<Vec<AnswerInput>>,
    sealed: Option<Vec<AnyCell>>,
}

#[derive(Deserialize)]
struct ThreatInput {
    step: AnyCell,
    then: Option<LemmaIndex>,
}

#[derive(Deserialize)]
struct AnswerInput {
    step: AnyCell,
    wall: Option<AnyCell>,
    then: LemmaIndex,
}

/// A cell that may lie off the board. The proof checker refuses such a cell later, when it can name the lemma at fault.
#[derive(Deserialize)]
pub(crate) struct AnyCell {
    row: Whole<{ u8::MAX as u64 }>,
    col: Whole<{ u8::MAX as u64 }>,
}

impl AnyCell {
    pub(crate) fn cell(self) -> Cell {
        Cell::new(self.row.0 as u8, self.col.0 as u8)
    }
}

impl ThreatInput {
    fn threat(self) -> Threat {
        Threat { step: self.step.cell(), then: self.then.map(|index| index.0 as u32) }
    }
}

impl AnswerInput {
    fn answer(self) -> Answer {
        Answer { step: self.step.cell(), wall: self.wall.map(AnyCell::cell), then: self.then.0 as u32 }
    }
}

impl LemmaInput {
    /// Converts the input to a lemma. Gives `None` if it does not have exactly one of `threats`, `answers` and
    /// `sealed`.
    pub(crate) fn lemma(self) -> Option<Lemma> {
        let argument = match (self.threats, self.answers, self.sealed) {
            (Some(threats), None, None) => {
                Argument::Threats(threats.into_iter().map(ThreatInput::threat).collect())
            }
            (None, Some(answers), None) => {
                Argument::Answers(answers.into_iter().map(AnswerInput::answer).collect())
            }
            (None, None, Some(cells)) => Argument::Sealed(cells.into_iter().map(AnyCell::cell).collect()),
            _ => return None,
        };
        Some(Lemma { cat: self.cat.cell(), argument })
    }
}
