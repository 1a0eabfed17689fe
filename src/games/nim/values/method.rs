//! Running the algorithm that a rule names as its [`ValueMethod`].

use super::bit_sets::BitSets;
use super::sequence::ValueSequence;
use super::shortfall::Shortfall;
use super::sieve::Sieve;
use super::single_takes::SingleTakes;
use super::table_rule::{TableRule, ValueMethod};
use super::windows::SlidingWindows;
use crate::games::budget::Budget;

/// The value of one more heap.
pub(crate) struct NextValue {
    pub value: usize,
    /// The work that it took, as roughly the number of moves that were looked at.
    pub effort: u64,
}

/// The state of the algorithm that computes each value of a table from the values before it.
pub(crate) enum ValueGenerator<'a> {
    SingleTakes(SingleTakes),
    SlidingWindows(SlidingWindows),
    BitSets(BitSets),
    Sieve(Sieve<'a>),
}

impl<'a> ValueGenerator<'a> {
    /// The memory that a generator takes for `count` values of `rule`. The sieve's memory is too small to count.
    pub(crate) fn bytes_for(rule: &TableRule, count: usize) -> usize {
        match rule.method {
            ValueMethod::SingleTakes => SingleTakes::bytes_for(rule, count),
            ValueMethod::SlidingWindows => SlidingWindows::bytes_for(rule, count),
            ValueMethod::BitSets => BitSets::bytes_for(count),
            ValueMethod::Sieve => 0,
        }
    }

    /// Prepares to continue `values` until there are at most `count` of them.
    pub(crate) fn new(rule: &'a TableRule, values: &ValueSequence, count: usize) -> Self {
        match rule.method {
            ValueMethod::SingleTakes => Self::SingleTakes(SingleTakes::new(rule, count)),
            ValueMethod::SlidingWindows => Self::SlidingWindows(SlidingWindows::new(rule, values, count)),
            ValueMethod::BitSets => Self::BitSets(BitSets::new(rule, values, count)),
            ValueMethod::Sieve => Self::Sieve(Sieve::new(rule, values.as_u16s())),
        }
    }

    /// Computes the value of the next heap, whose size is `values.len()`. The generator advances, so the caller must
    /// append the value to `values` before the next call.
    ///
    /// Only a method that does the work of many heaps in one call checks `budget`.
    #[inline]
    pub(crate) fn next_value(
        &mut self,
        values: &ValueSequence,
        budget: &Budget,
    ) -> Result<NextValue, Shortfall> {
        match self {
            Self::SingleTakes(takes) => {
                let value = takes.next_value(values.as_u16s());
                Ok(NextValue { value, effort: takes.effort_per_heap() })
            }
            Self::SlidingWindows(windows) => {
                let value = windows.next_value(values);
                Ok(NextValue { value, effort: windows.effort_per_heap() })
            }
            Self::BitSets(bit_sets) => {
                let value = bit_sets.next_value(budget).map_err(|_| Shortfall::Budget)?;
                Ok(NextValue { value, effort: bit_sets.effort_per_heap() })
            }
            Self::Sieve(sieve) => {
                let value = sieve.next_value(values.as_u16s()).ok_or(Shortfall::Overflow)?;
                Ok(NextValue { value: value.into(), effort: sieve.take_effort() })
            }
        }
    }
}
