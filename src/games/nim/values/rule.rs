//! The rule of one heap, which says what moves the heap has.

use itertools::Either;

use super::formula::Formula;
use super::misere_class::MisereClass;
use super::table_rule::TableRule;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The rule in its standard spelling, such as `kayles` or `0.137`.
    pub name: String,
    pub(crate) kind: RuleKind,
}

/// Where a rule's values come from: a formula, or a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RuleKind {
    Formula(Formula),
    Table(TableRule),
}

impl Rule {
    /// Every move from `heap`, as the heaps that it leaves. Moves are ordered by the stones that they take, and then by
    /// the smaller part that they leave.
    pub(crate) fn moves(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        match &self.kind {
            RuleKind::Formula(formula) => Either::Left(formula.moves(heap)),
            RuleKind::Table(table_rule) => Either::Right(table_rule.moves(heap)),
        }
    }

    pub(crate) fn has_move(&self, heap: u64) -> bool {
        match &self.kind {
            RuleKind::Formula(formula) => formula.moves(heap).next().is_some(),
            RuleKind::Table(table_rule) => table_rule.has_move(heap),
        }
    }

    pub(crate) fn misere_class(&self) -> MisereClass {
        match &self.kind {
            RuleKind::Formula(formula) => formula.misere_class(),
            RuleKind::Table(table_rule) => table_rule.misere_class,
        }
    }
}
