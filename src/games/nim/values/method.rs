//! Running the algorithm that a rule names as its [`ValueMethod`].

use super::sequence::ValueSequence;
use super::sieve::Sieve;
use super::table_rule::{TableRule, ValueMethod};
use super::windows::SlidingWindows;

/// The value of one more heap.
pub(crate) struct NextValue {
    pub value: usize,
    /// The work that it took, as roughly the number of moves that were looked at.
    pub effort: u64,
}

/// The state of the algorithm that computes each value of a table from the values before it.
pub(crate) enum ValueGenerator<'a> {
    SlidingWindows(SlidingWindows),
    Sieve(Sieve<'a>),
}

impl<'a> ValueGenerator<'a> {
    /// The memory that a generator for `rule` takes. The sieve's memory is too small to count.
    pub(crate) fn bytes_for(rule: &TableRule) -> usize {
        match rule.method {
            ValueMethod::SlidingWindows => SlidingWindows::bytes_for(rule),
            ValueMethod::Sieve => 0,
        }
    }

    /// Prepares to continue `values`.
    pub(crate) fn new(rule: &'a TableRule, values: &ValueSequence) -> Self {
        match rule.method {
            ValueMethod::SlidingWindows => Self::SlidingWindows(SlidingWindows::new(rule, values)),
            ValueMethod::Sieve => Self::Sieve(Sieve::new(rule, values.as_u16s())),
        }
    }

    /// Computes the value of the next heap, whose size is `values.len()`. Gives `None` if the value is too large to
    /// store. The generator advances, so the caller must append the value to `values` before the next call.
    #[inline]
    pub(crate) fn next_value(&mut self, values: &ValueSequence) -> Option<NextValue> {
        match self {
            Self::SlidingWindows(windows) => {
                let value = windows.next_value(values);
                Some(NextValue { value, effort: windows.effort_per_heap() })
            }
            Self::Sieve(sieve) => {
                let value = sieve.next_value(values.as_u16s())?;
                Some(NextValue { value: value.into(), effort: sieve.take_effort() })
            }
        }
    }
}
