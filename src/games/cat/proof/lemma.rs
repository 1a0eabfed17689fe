//! What a proof is made of.

use crate::games::cat::{Cell, Position, Side};

/// The claim that `winner` wins `position`, with the lemmas that show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub position: Position,
    pub winner: Side,
    /// The winner's first move, if the winner is to move.
    pub first_move: Option<Cell>,
    /// Each lemma cites only earlier ones, and the last is about the position itself, after `first_move`.
    pub lemmas: Vec<Lemma>,
}

/// A fact about the cat on one inner cell: that it gets out while a set of cells is open, or that it stays in while a
/// set of cells is shut. Those cells are the lemma's *set*. The lemma does not list them, because the checker works
/// them out from the argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lemma {
    pub cat: Cell,
    pub argument: Argument,
}

/// Why a lemma holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The cat gets out even with the catcher to move, because no one wall stops all these threats.
    Threats(Vec<Threat>),
    /// The cat stays in even with the cat to move, because each of its open steps has one of these answers.
    Answers(Vec<Answer>),
    /// The cat stays in, because these cells cut every path to the edge.
    Sealed(Vec<Cell>),
}

/// A step by which the cat wins, unless the catcher stops it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub step: Cell,
    /// The index of the lemma that gets the cat out from `step`, or `None` for a step onto the edge.
    pub then: Option<u32>,
}

/// The wall that the catcher plays if the cat takes a certain step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub step: Cell,
    /// `None` if any wall will do.
    pub wall: Option<Cell>,
    /// The index of the lemma that keeps the cat in after the step and the wall.
    pub then: u32,
}

impl Lemma {
    /// The side that this lemma shows to win.
    pub(crate) fn winner(&self) -> Side {
        match self.argument {
            Argument::Threats(_) => Side::Cat,
            Argument::Answers(_) | Argument::Sealed(_) => Side::Catcher,
        }
    }

    /// The indices of the lemmas that this one cites.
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
