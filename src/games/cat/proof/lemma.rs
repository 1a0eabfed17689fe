//! What a proof is made of.

use crate::games::cat::{Cell, Position, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub position: Position,
    pub winner: Side,
    /// The winner's first move, if he is to move.
    pub first_move: Option<Cell>,
    /// Each cites only earlier ones, and the last is the claim.
    pub lemmas: Vec<Lemma>,
}

/// A fact about the cat on one inner cell. It stands for a set of cells, which the checker works out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lemma {
    pub cat: Cell,
    pub argument: Argument,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// While the set is open the cat gets out, with the catcher to move: no wall stops all of these.
    Threats(Vec<Threat>),
    /// While the set is shut the cat stays in, with the cat to move: each open step has an answer.
    Answers(Vec<Answer>),
    /// The same, because these cells cut every path to the edge.
    Sealed(Vec<Cell>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub step: Cell,
    /// The lemma that holds from there, or `None` for a step onto the edge.
    pub then: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub step: Cell,
    /// `None` if any wall will do.
    pub wall: Option<Cell>,
    pub then: u32,
}

impl Lemma {
    /// The side that it speaks for.
    pub fn winner(&self) -> Side {
        if matches!(self.argument, Argument::Threats(_)) { Side::Cat } else { Side::Catcher }
    }

    /// The indices of the lemmas that it cites.
    pub fn cited_mut(&mut self) -> Vec<&mut u32> {
        match &mut self.argument {
            Argument::Threats(threats) => {
                threats.iter_mut().filter_map(|threat| threat.then.as_mut()).collect()
            }
            Argument::Answers(answers) => answers.iter_mut().map(|answer| &mut answer.then).collect(),
            Argument::Sealed(_) => Vec::new(),
        }
    }
}
