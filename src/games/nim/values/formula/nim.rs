//! The rule of Nim: take any number of stones.

use std::iter;
use std::ops::RangeInclusive;

use super::description::FormulaDescription;
use crate::games::nim::values::misere_class::MisereClass;
use crate::games::nim::values::moves::Splits;
use crate::games::nim::values::period::Period;

pub(crate) struct Nim;

impl FormulaDescription for Nim {
    fn value(&self, heap: u64) -> u64 {
        heap
    }

    fn period(&self) -> Option<Period> {
        None
    }

    fn misere_class(&self) -> MisereClass {
        MisereClass::Tame
    }

    fn sizes_left(&self, heap: u64) -> Option<RangeInclusive<u64>> {
        let max_size = heap.checked_sub(1)?;
        Some(0..=max_size)
    }

    fn sizes_with_value(&self, wanted: u64, _max_size: u64) -> Vec<RangeInclusive<u64>> {
        vec![wanted..=wanted]
    }

    fn splits(&self, _heap: u64) -> Option<Splits> {
        None
    }

    fn splits_with_value(&self, _heap: u64, _wanted: u64) -> Box<dyn Iterator<Item = u64>> {
        Box::new(iter::empty())
    }
}
