//! The rule of one heap, which says what moves the heap has.

use super::formula::Formula;
use super::fraction::Fraction;
use super::misere_class::MisereClass;
use super::table_rule::TableRule;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The rule in its standard spelling, such as `kayles` or `0.137`.
    pub name: String,
    pub(crate) kind: RuleKind,
}

/// Where a rule's values come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RuleKind {
    Formula(Formula),
    Fraction(Fraction),
    Table(TableRule),
}

impl RuleKind {
    /// The rule that takes from one stone up to the heap divided by `divisor`, which must not be 0.
    pub(crate) fn fraction(divisor: u64) -> Self {
        match divisor {
            1 => Self::Formula(Formula::Nim),
            2 => Self::Formula(Formula::Half),
            _ => Self::Fraction(Fraction { divisor }),
        }
    }
}

impl Rule {
    /// Every move from `heap`, as the heaps that it leaves. Moves are ordered by the stones that they take, and then by
    /// the smaller part that they leave.
    pub(crate) fn moves(&self, heap: u64) -> Box<dyn Iterator<Item = Vec<u64>> + '_> {
        match &self.kind {
            RuleKind::Formula(formula) => Box::new(formula.moves(heap)),
            RuleKind::Fraction(fraction) => Box::new(fraction.moves(heap)),
            RuleKind::Table(table_rule) => Box::new(table_rule.moves(heap)),
        }
    }

    pub(crate) fn has_move(&self, heap: u64) -> bool {
        match &self.kind {
            RuleKind::Formula(formula) => formula.moves(heap).next().is_some(),
            RuleKind::Fraction(fraction) => heap >= fraction.divisor,
            RuleKind::Table(table_rule) => table_rule.has_move(heap),
        }
    }

    /// Whether the values need a table, which may not reach a large heap.
    pub(crate) fn needs_table(&self) -> bool {
        matches!(self.kind, RuleKind::Table(_))
    }

    pub(crate) fn misere_class(&self) -> MisereClass {
        match &self.kind {
            RuleKind::Formula(formula) => formula.misere_class(),
            // A heap that has a move can reach every value up to its largest take, except its own.
            RuleKind::Fraction(_) => MisereClass::Tame,
            RuleKind::Table(table_rule) => table_rule.misere_class,
        }
    }
}
