//! The rule that takes from one stone up to half of the heap.
//!
//! A heap of 2k stones has the value k, and a heap of 2k + 1 stones has the same value as a heap of k.

use std::iter;
use std::ops::RangeInclusive;

use super::description::FormulaDescription;
use crate::games::nim::values::misere_class::MisereClass;
use crate::games::nim::values::moves::Splits;
use crate::games::nim::values::period::Period;

pub(crate) struct Half;

impl FormulaDescription for Half {
    fn value(&self, heap: u64) -> u64 {
        // Dropping a final 1 bit turns 2k + 1 into k, which keeps the value.
        let even_heap = heap >> heap.trailing_ones();
        even_heap / 2
    }

    fn period(&self) -> Option<Period> {
        None
    }

    fn misere_class(&self) -> MisereClass {
        MisereClass::Tame
    }

    fn sizes_left(&self, heap: u64) -> Option<RangeInclusive<u64>> {
        if heap < 2 { None } else { Some(heap.div_ceil(2)..=heap - 1) }
    }

    /// The sizes of value v are 2v, 4v + 1, 8v + 3 and so on. Each is more than twice the one before, so a move can
    /// reach only the largest of them that is at most `max_size`.
    fn sizes_with_value(&self, wanted: u64, max_size: u64) -> Vec<RangeInclusive<u64>> {
        let mut size = 2 * wanted;
        loop {
            let next_size = 2 * size + 1;
            if next_size > max_size {
                return vec![size..=size];
            }
            size = next_size;
        }
    }

    fn splits(&self, _heap: u64) -> Option<Splits> {
        None
    }

    fn splits_with_value(&self, _heap: u64, _wanted: u64) -> Box<dyn Iterator<Item = u64>> {
        Box::new(iter::empty())
    }
}
