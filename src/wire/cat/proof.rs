//! A proof as JSON: written for a reply, and read back to be checked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answers::Winner;
use super::requests::GameBody;
use crate::games::cat::proof::{Answer, Argument, Lemma, MAX_LEMMAS, Proof, Threat};
use crate::games::cat::{Cell, Position, Side};
use crate::wire::input::{List, Whole};
use crate::wire::json_form::json_form;

/// Who wins, with a proof that `nimcat check` verifies.
#[derive(Serialize, ToSchema)]
#[schema(as = Proof)]
pub struct ProofView {
    position: PositionView,
    winner: Winner,
    /// The search finished.
    proved: bool,
    /// The winner's first move, or `null` if he is not to move.
    #[schema(required)]
    r#move: Option<Cell>,
    /// Each cites only earlier ones, and the last is the claim. An unproved or finished position has none.
    lemmas: Vec<LemmaView>,
}

/// A position, in a form that can be posted.
#[derive(Serialize, ToSchema)]
#[schema(as = Position)]
struct PositionView {
    rows: u8,
    cols: u8,
    cat: Cell,
    walls: Vec<Cell>,
    to_move: Side,
}

/// A fact about the cat on one inner cell. It has one of `threats`, `answers` and `sealed`, and stands for a set of
/// cells that a checker works out.
#[derive(Serialize, ToSchema)]
#[schema(as = Lemma)]
struct LemmaView {
    cat: Cell,
    /// While the set is open the cat gets out, with the catcher to move. A threat needs its `step` and the set of its
    /// `then`. No cell is needed by every threat, and the set is all that they need.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    threats: Option<Vec<Threat>>,
    /// While the set is shut the cat stays in, with the cat to move. The set is the cat's neighbours that have no
    /// answer, and for each answer the set of its `then`, less its `wall`, `cat` and the cat's neighbours.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    answers: Option<Vec<Answer>>,
    /// The same. These cells are the set, and cut every path from `cat` to the edge.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    sealed: Option<Vec<Cell>>,
}

json_form! {
    /// A step that wins unless the catcher stops it first.
    struct Threat {
        step: Cell,
        /// The index of the lemma that holds from there, or `null` for a step onto the edge.
        #[schema(required)]
        then: Option<u32>,
    }
}

json_form! {
    /// The catcher's answer to a step.
    struct Answer {
        step: Cell,
        /// `null` if any wall will do.
        #[schema(required)]
        wall: Option<Cell>,
        /// The index of the lemma that holds after that.
        then: u32,
    }
}

impl ProofView {
    pub fn unproved(position: &Position) -> Self {
        let (size, walls) = (position.size(), position.walls().iter().collect());
        let (rows, cols, cat, to_move) = (size.rows(), size.cols(), position.cat(), position.to_move());
        let position = PositionView { rows, cols, cat, walls, to_move };
        Self { position, winner: Winner::Unknown, proved: false, r#move: None, lemmas: Vec::new() }
    }
}

impl From<Proof> for ProofView {
    fn from(Proof { position, winner, first_move, lemmas }: Proof) -> Self {
        let lemmas = lemmas.into_iter().map(LemmaView::from).collect();
        Self {
            winner: Some(winner).into(),
            proved: true,
            r#move: first_move,
            lemmas,
            ..Self::unproved(&position)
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

/// A saved reply of either route.
#[derive(Deserialize)]
pub struct ProofInput {
    pub position: GameBody,
    pub winner: Winner,
    pub proved: bool,
    pub r#move: Option<AnyCell>,
    pub lemmas: List<LemmaInput, MAX_LEMMAS>,
    pub version: Option<Whole<{ u64::MAX }>>,
}

type Index = Whole<{ u32::MAX as u64 }>;

#[derive(Deserialize)]
pub struct LemmaInput {
    cat: AnyCell,
    threats: Option<Vec<ThreatInput>>,
    answers: Option<Vec<AnswerInput>>,
    sealed: Option<Vec<AnyCell>>,
}

#[derive(Deserialize)]
struct ThreatInput {
    step: AnyCell,
    then: Option<Index>,
}

#[derive(Deserialize)]
struct AnswerInput {
    step: AnyCell,
    wall: Option<AnyCell>,
    then: Index,
}

/// A cell of any board or none. It is for the checker to say which.
#[derive(Deserialize)]
pub struct AnyCell {
    row: Whole<255>,
    col: Whole<255>,
}

impl AnyCell {
    pub fn cell(self) -> Cell {
        Cell::new(self.row.0 as u8, self.col.0 as u8)
    }
}

impl LemmaInput {
    /// `None` unless it has exactly one argument.
    pub fn lemma(self) -> Option<Lemma> {
        let threat =
            |ThreatInput { step, then }| Threat { step: step.cell(), then: then.map(|then| then.0 as u32) };
        let answer = |AnswerInput { step, wall, then }| Answer {
            step: step.cell(),
            wall: wall.map(AnyCell::cell),
            then: then.0 as u32,
        };
        let argument = match (self.threats, self.answers, self.sealed) {
            (Some(threats), None, None) => Argument::Threats(threats.into_iter().map(threat).collect()),
            (None, Some(answers), None) => Argument::Answers(answers.into_iter().map(answer).collect()),
            (None, None, Some(cells)) => Argument::Sealed(cells.into_iter().map(AnyCell::cell).collect()),
            _ => return None,
        };
        Some(Lemma { cat: self.cat.cell(), argument })
    }
}
