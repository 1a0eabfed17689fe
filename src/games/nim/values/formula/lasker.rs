//! Lasker's Nim: take any number of stones, or split the heap in two.
//!
//! The value of a heap is its size, except that 4k + 3 and 4k + 4 are swapped. So the formula is its own inverse, and
//! also gives the size that has a given value.

use std::iter;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::description::FormulaDescription;
use crate::games::nim::values::misere_class::MisereClass;
use crate::games::nim::values::moves::Splits;
use crate::games::nim::values::period::Period;

/// The bits of a number that hold its remainder mod 4.
const REMAINDER_BITS: u64 = 0b11;

pub(crate) struct Lasker;

impl FormulaDescription for Lasker {
    fn value(&self, heap: u64) -> u64 {
        match heap % 4 {
            3 => heap + 1,
            0 => heap.saturating_sub(1),
            _ => heap,
        }
    }

    fn period(&self) -> Option<Period> {
        None
    }

    fn misere_class(&self) -> MisereClass {
        MisereClass::NeedsSearch
    }

    fn sizes_left(&self, heap: u64) -> Option<RangeInclusive<u64>> {
        let max_size = heap.checked_sub(1)?;
        Some(0..=max_size)
    }

    fn sizes_with_value(&self, wanted: u64, _max_size: u64) -> Vec<RangeInclusive<u64>> {
        let size = size_with_value(wanted);
        vec![size..=size]
    }

    fn splits(&self, heap: u64) -> Option<Splits> {
        Some(Splits { total: heap, max_smaller_part: heap / 2 })
    }

    fn splits_with_value(&self, heap: u64, wanted: u64) -> Box<dyn Iterator<Item = u64>> {
        let by_remainder = (0..4).filter_map(|remainder| parts_with_remainder(heap, wanted, remainder));
        let ascending = by_remainder.kmerge();
        Box::new(ascending.take_while(move |&part| part <= heap / 2))
    }
}

fn size_with_value(value: u64) -> u64 {
    Lasker.value(value)
}

/// Finds the splits of `heap` whose two values have the xor `wanted`, and whose first part has this `remainder` mod 4.
/// Gives their first parts in ascending order, or `None` if there is no such split.
fn parts_with_remainder(heap: u64, wanted: u64, remainder: u64) -> Option<impl Iterator<Item = u64>> {
    // A value differs from its size by an amount that depends only on the remainder mod 4. So two sample sizes with the
    // right remainders give the sum of the two values. Samples start at 4, because the empty heap is an exception.
    let first_sample = 4 + remainder;
    let second_sample = 4 + (heap + 4 - remainder) % 4;
    let sample_values = Lasker.value(first_sample) + Lasker.value(second_sample);
    let value_sum = (heap + sample_values).checked_sub(first_sample + second_sample)?;

    // Since a + b = (a xor b) + 2 (a and b), the sum and the xor fix the bits that are set in both values.
    let twice_shared_bits = value_sum.checked_sub(wanted)?;
    let shared_bits = twice_shared_bits / 2;
    if twice_shared_bits % 2 != 0 || shared_bits & wanted != 0 {
        return None;
    }

    // The remainder fixes the two lowest bits of the first value. Wherever `wanted` has a 0, they must match the shared
    // bits.
    let low_bits = Lasker.value(first_sample) & REMAINDER_BITS;
    let mismatched_bits = (low_bits ^ shared_bits) & !wanted & REMAINDER_BITS;
    if mismatched_bits != 0 {
        return None;
    }

    // Each higher 1 bit of `wanted` is set in exactly one of the two values, and either choice gives a split.
    let free_bits = wanted & !REMAINDER_BITS;
    let first_values = subsets(free_bits).map(move |chosen_bits| shared_bits | chosen_bits | low_bits);
    Some(first_values.map(size_with_value).filter(|&part| part > 0))
}

/// Every number whose set bits are among those of `mask`, ascending.
fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(0), move |&subset: &u64| {
        // This adds 1 with the carry skipping the bits outside the mask. After the last subset it wraps round to 0.
        let next = subset.wrapping_sub(mask) & mask;
        (next != 0).then_some(next)
    })
}
