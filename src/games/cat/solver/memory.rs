//! How a solver divides the memory of its budget. Every function gives a number of bytes.

use crate::games::budget::Budget;

/// The most that all engines and the journal may take together. The last third of the budget is left for the arenas,
/// the stack, the search for traps, and small searches that run beside this one.
pub(crate) fn for_all_reasons(budget: &Budget) -> usize {
    budget.memory / 3 * 2
}

/// The share of the journal, if one is kept.
pub(crate) fn for_journal(budget: &Budget) -> usize {
    budget.memory / 3
}

/// The share of one engine.
pub(crate) fn for_engine(budget: &Budget) -> usize {
    budget.memory / 4
}

/// The share of an engine that runs only short searches, and so finds few reasons.
pub(crate) fn for_brief_engine(budget: &Budget) -> usize {
    budget.memory / 16
}

/// The share of the search for traps, which one question may exceed by what it finds itself.
pub(crate) fn for_trapping(budget: &Budget) -> usize {
    budget.memory / 8
}
