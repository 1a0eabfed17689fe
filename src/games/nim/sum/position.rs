//! The position of a sum, and the reasons why judging a sum can fail.

use crate::games::nim::values::{OutOfReach, Rule, ValueTooSlow};

#[derive(Clone, Debug, Default)]
pub struct SumPosition {
    pub(crate) rules: Vec<Rule>,
    /// Whether the last of `rules` was given as the default, for the heaps that name no rule of their own.
    pub(crate) has_default_rule: bool,
    pub(crate) heaps: Vec<Heap>,
    /// Whether the player who moves last loses.
    pub(crate) misere: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heap {
    /// An index into the position's rules.
    pub rule: usize,
    pub size: u64,
}

#[derive(Debug)]
pub(crate) enum SumError {
    /// The table of its rule could not reach the heap with this index.
    HeapOutOfReach { index: usize, cause: OutOfReach },
    /// The budget ran out while the value of the heap with this index was being worked out.
    HeapTooSlow { index: usize, cause: ValueTooSlow },
    /// The tables of the rules do not fit the budget's memory together.
    TablesTooLarge,
    /// No theory covers this misère sum, and it has too many stones or needs too much memory to be searched.
    TooLargeToSearch,
    /// The budget ran out during the search of a misère sum.
    SearchStopped,
}
