//! The rule of one heap.

use itertools::Either;

use super::code::Code;
use super::formula::Formula;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The rule in its plainest spelling, such as `kayles` or `0.137`.
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Formula(Formula),
    Code(Code),
}

impl Rule {
    /// What each move leaves: by the stones taken, and then by the smaller part.
    pub fn moves(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        match &self.kind {
            Kind::Formula(formula) => Either::Left(formula.moves(heap)),
            Kind::Code(code) => Either::Right(code.moves(heap)),
        }
    }

    /// No move splits a heap, and a heap of value 0 that has a move has one to value 1. Sums of such heaps play like
    /// misère Nim on their values (Ferguson).
    pub fn is_tame(&self) -> bool {
        match &self.kind {
            Kind::Formula(formula) => *formula != Formula::Lasker,
            Kind::Code(code) => code.only_subtracts(),
        }
    }

    pub fn is_kayles(&self) -> bool {
        self.kind == Kind::Code(Code::kayles())
    }
}
