//! The rule that takes any number of stones from one range, such as 1 to 3 or 2 to 200.
//!
//! The values come in blocks that are as long as the smallest take: first a block of 0s, then one of 1s, and so on. The
//! pattern starts again every `min_take + max_take` heaps, which may cut its last block short.

use std::iter;
use std::ops::RangeInclusive;

use super::description::FormulaDescription;
use crate::games::nim::values::misere_class::MisereClass;
use crate::games::nim::values::moves::Splits;
use crate::games::nim::values::period::Period;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TakeRange {
    pub(crate) min_take: u64,
    pub(crate) max_take: u64,
}

impl TakeRange {
    fn period_length(&self) -> u64 {
        self.min_take + self.max_take
    }
}

impl FormulaDescription for TakeRange {
    fn value(&self, heap: u64) -> u64 {
        heap % self.period_length() / self.min_take
    }

    fn period(&self) -> Option<Period> {
        Some(Period { start: 0, length: self.period_length() })
    }

    fn misere_class(&self) -> MisereClass {
        MisereClass::Tame
    }

    fn sizes_left(&self, heap: u64) -> Option<RangeInclusive<u64>> {
        let max_size = heap.checked_sub(self.min_take)?;
        Some(heap.saturating_sub(self.max_take)..=max_size)
    }

    /// Each period has at most one block of the value `wanted`. A move takes less than a period, so only two periods
    /// matter: the one that holds `max_size`, and the one before.
    fn sizes_with_value(&self, wanted: u64, max_size: u64) -> Vec<RangeInclusive<u64>> {
        let length = self.period_length();
        let first_offset = wanted.saturating_mul(self.min_take);
        if first_offset >= length {
            return Vec::new();
        }
        let last_offset = (first_offset + self.min_take).min(length) - 1;
        let block = |period_start: u64| period_start + first_offset..=period_start + last_offset;

        let period_start = max_size - max_size % length;
        match period_start.checked_sub(length) {
            Some(previous_start) => vec![block(period_start), block(previous_start)],
            None => vec![block(period_start)],
        }
    }

    fn splits(&self, _heap: u64) -> Option<Splits> {
        None
    }

    fn splits_with_value(&self, _heap: u64, _wanted: u64) -> Box<dyn Iterator<Item = u64>> {
        Box::new(iter::empty())
    }
}
