//! The rule of one heap.

use itertools::Either;

use super::formula::Formula;
use super::table_rule::TableRule;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The rule in its plainest spelling, such as `kayles` or `0.137`.
    pub name: String,
    pub kind: RuleKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RuleKind {
    Formula(Formula),
    Table(TableRule),
}

impl Rule {
    /// What each move leaves: by the stones taken, and then by the smaller part.
    pub fn moves(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        match &self.kind {
            RuleKind::Formula(formula) => Either::Left(formula.moves(heap)),
            RuleKind::Table(code) => Either::Right(code.moves(heap)),
        }
    }

    /// No move splits a heap, and a heap of value 0 that has a move has one to value 1. Sums of such heaps play like
    /// misère Nim on their values (Ferguson).
    pub fn is_tame(&self) -> bool {
        match &self.kind {
            RuleKind::Formula(formula) => *formula != Formula::Lasker,
            RuleKind::Table(code) => code.only_subtracts(),
        }
    }

    pub fn is_kayles(&self) -> bool {
        self.kind == RuleKind::Table(TableRule::kayles())
    }
}
