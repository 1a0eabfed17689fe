//! Computing the values of an octal game or of Grundy's game, one heap after another.
//!
//! The value of a heap is the least value that no move leaves. Trying every split would take time in proportion to the
//! heap, so the sieve uses the division into [rare and common](super::rare) values:
//!
//! 1. It marks the values of the moves that do not split, and of the splits that have a rare part.
//! 2. If a common value is still unmarked, no move leaves it.
//! 3. A rare value that is still unmarked is searched for among the other splits, where it nearly always turns up soon.
//!
//! So only a heap that is itself rare costs a look at all of its splits.
//!
//! Step 3 alternates between two kinds of pass over the splits. A *search* looks for one value and records nothing. A
//! *marking* is slower for each split, but records every value that it meets.
//!
//! [`least_unreached_value`] is compiled a second time for AVX2. The functions below it are `#[inline(always)]` so that
//! they become part of both versions.

use std::{array, mem};

use multiversion::multiversion;

use super::moves::Splits;
use super::rare::{RareHeap, Rarity};
use super::table_rule::{Removal, TableRule};

/// How many splits are marked before the first search, and after each search that fails.
const SPLITS_PER_MARKING: usize = 32;
/// How many splits one search covers. A search compares many at once, so this costs about as much as one marking.
const SPLITS_PER_SEARCH: usize = 16 * SPLITS_PER_MARKING;
/// The effort that is counted for one marking, and so also for one search.
const EFFORT_PER_PASS: u64 = SPLITS_PER_MARKING as u64;
/// How many splits a search compares at once, with vector instructions.
const LANES: usize = 32;
/// How many values are read before any of them is marked. This is a quarter faster than reading and marking in turn.
const BATCH: usize = 8;

/// For each value, whether a move is known to leave it. Every `u16` has an entry, so indexing needs no bounds check.
type ValueMarks = [bool; 1 << u16::BITS];

pub(crate) struct Sieve<'a> {
    rule: &'a TableRule,
    /// Those removals of the rule that may split a heap.
    splitting_removals: Vec<Removal>,
    rarity: Rarity,
    /// A power of two above every value so far, and so also above the xor of any two.
    value_bound: usize,
    marks: Box<ValueMarks>,
    /// The splits of the current heap, with one entry for each removal that can split it. The first entry takes the
    /// fewest stones, and so has the most splits.
    splits: Vec<Splits>,
    /// Roughly the number of moves that were looked at since the last call of `take_effort`.
    effort: u64,
}

impl<'a> Sieve<'a> {
    /// Prepares to continue `values`. The choice of rare values gets worse as more values are added, so the caller
    /// should make a new sieve now and then.
    pub(crate) fn new(rule: &'a TableRule, values: &[u16]) -> Self {
        let max_value = values.iter().copied().max().unwrap_or(0);
        let value_bound = power_of_two_above(max_value);
        let splitting_removals: Vec<Removal> =
            rule.removals.iter().copied().filter(|removal| removal.may_split()).collect();
        let rarity = if splitting_removals.is_empty() {
            Rarity::default()
        } else {
            Rarity::choose(rule, values, value_bound)
        };
        let marks =
            vec![false; size_of::<ValueMarks>()].try_into().expect("the vector has the array's length");
        Self { rule, splitting_removals, rarity, value_bound, marks, splits: Vec::new(), effort: 0 }
    }

    /// Computes and records the value of the next heap, whose size is `values.len()`. Gives `None` if the value does
    /// not fit 16 bits.
    pub(crate) fn next_value(&mut self, values: &[u16]) -> Option<u16> {
        let value = least_unreached_value(self, values);
        let value = u16::try_from(value).ok()?;
        self.value_bound = self.value_bound.max(power_of_two_above(value));
        self.rarity.record(values.len(), value);
        Some(value)
    }

    /// Returns the effort since the last call, and resets it to 0.
    pub(crate) fn take_effort(&mut self) -> u64 {
        mem::take(&mut self.effort)
    }
}

fn power_of_two_above(value: u16) -> usize {
    (usize::from(value) + 1).next_power_of_two()
}

/// The least value that no move can leave from the next heap, whose size is `values.len()`.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn least_unreached_value(sieve: &mut Sieve<'_>, values: &[u16]) -> usize {
    let heap = values.len();
    sieve.start_heap(heap as u64);
    sieve.mark_unsplit_moves(values);
    sieve.mark_splits_with_rare_part(values);
    sieve.mark_splits(values, 1);
    let mut first_unmarked_part = 1 + SPLITS_PER_MARKING;

    for value in 0..sieve.value_bound {
        // The cast loses nothing, and saves a bounds check.
        if sieve.marks[usize::from(value as u16)] {
            continue;
        }
        if sieve.rarity.is_common(heap, value) {
            return value;
        }
        let is_reached = sieve.search_splits(values, value as u16, &mut first_unmarked_part);
        if !is_reached {
            return value;
        }
    }
    sieve.value_bound
}

impl Sieve<'_> {
    /// Clears the marks of the previous heap, and lists the splits of this one.
    #[inline(always)]
    fn start_heap(&mut self, heap: u64) {
        self.marks[..self.value_bound].fill(false);
        self.splits.clear();
        let splits = self.splitting_removals.iter().filter_map(|&removal| self.rule.splits(removal, heap));
        self.splits.extend(splits);
    }

    #[inline(always)]
    fn mark_unsplit_moves(&mut self, values: &[u16]) {
        let heap = values.len() as u64;
        let marks = &mut *self.marks;
        for removal in &self.rule.removals {
            // In the sieve's games a removal takes a fixed number of stones, so the largest size left is the only one.
            if let Some(size) = removal.max_size_left(heap) {
                marks[usize::from(values[size as usize])] = true;
            }
        }
        self.effort += self.rule.removals.len() as u64;
    }

    #[inline(always)]
    fn mark_splits_with_rare_part(&mut self, values: &[u16]) {
        let marks = &mut *self.marks;
        for &Splits { total, .. } in &self.splits {
            let part_values = &values[..total as usize];
            let rare_heaps = self.rarity.heaps_below(total);

            // Where the parts must differ, a rare heap of exactly half the stones is not a legal part.
            let illegal_index = if self.rule.needs_unequal_parts {
                rare_heaps.binary_search_by_key(&total, |heap| 2 * u64::from(heap.size)).ok()
            } else {
                None
            };
            if let Some(index) = illegal_index {
                mark_splits_with_parts(marks, part_values, &rare_heaps[..index]);
                mark_splits_with_parts(marks, part_values, &rare_heaps[index + 1..]);
            } else {
                mark_splits_with_parts(marks, part_values, rare_heaps);
            }
            self.effort += rare_heaps.len() as u64;
        }
    }

    /// Marks the values of [`SPLITS_PER_MARKING`] splits, starting with the one whose smaller part is `first_part`.
    #[inline(always)]
    fn mark_splits(&mut self, values: &[u16], first_part: usize) {
        for &splits in &self.splits {
            let (smaller, larger) = values_of_parts(values, splits, first_part, SPLITS_PER_MARKING);
            let (smaller_batches, smaller_rest) = smaller.as_chunks::<BATCH>();
            let (larger_rest, larger_batches) = larger.as_rchunks::<BATCH>();

            for (smaller, larger) in smaller_batches.iter().zip(larger_batches.iter().rev()) {
                let batch: [u16; BATCH] = array::from_fn(|index| smaller[index] ^ larger[BATCH - 1 - index]);
                mark(&mut self.marks, batch);
            }
            mark(&mut self.marks, split_values(smaller_rest, larger_rest));
            self.effort += EFFORT_PER_PASS;
        }
    }

    /// Whether some split whose smaller part is at least `first_unmarked_part` has the value `wanted`.
    ///
    /// It alternates between searching and marking, and advances `first_unmarked_part` as it marks. A search is faster
    /// for this one value, but marking also settles the values that will be wanted next.
    #[inline(always)]
    fn search_splits(&mut self, values: &[u16], wanted: u16, first_unmarked_part: &mut usize) -> bool {
        let max_smaller_part = self.splits.first().map_or(0, |splits| splits.max_smaller_part as usize);
        for first_part in (*first_unmarked_part..=max_smaller_part).step_by(SPLITS_PER_SEARCH) {
            for &splits in &self.splits {
                let (smaller, larger) = values_of_parts(values, splits, first_part, SPLITS_PER_SEARCH);
                if any_split_has_value(smaller, larger, wanted) {
                    return true;
                }
                self.effort += EFFORT_PER_PASS;
            }

            self.mark_splits(values, *first_unmarked_part);
            *first_unmarked_part += SPLITS_PER_MARKING;
            if self.marks[usize::from(wanted)] {
                return true;
            }
        }
        false
    }
}

/// Marks the splits of `part_values.len()` stones that have one of `rare_heaps` as a part.
#[inline(always)]
fn mark_splits_with_parts(marks: &mut ValueMarks, part_values: &[u16], rare_heaps: &[RareHeap]) {
    let total = part_values.len();
    let split_value = |heap: RareHeap| heap.value ^ part_values[total - heap.size as usize];

    let (batches, rest) = rare_heaps.as_chunks::<BATCH>();
    for heaps in batches {
        let batch: [u16; BATCH] = array::from_fn(|index| split_value(heaps[index]));
        mark(marks, batch);
    }
    mark(marks, rest.iter().copied().map(split_value));
}

#[inline(always)]
fn mark(marks: &mut ValueMarks, values: impl IntoIterator<Item = u16>) {
    for value in values {
        marks[usize::from(value)] = true;
    }
}

/// The values of the smaller parts and of the larger parts of up to `count` splits, starting with the split whose
/// smaller part is `first_part`. The slices pair up in opposite directions: the first smaller part goes with the last
/// larger part.
#[inline(always)]
fn values_of_parts(values: &[u16], splits: Splits, first_part: usize, count: usize) -> (&[u16], &[u16]) {
    let total = splits.total as usize;
    let end_part = (first_part + count).min(splits.max_smaller_part as usize + 1);
    if first_part >= end_part {
        return (&[], &[]);
    }
    let smaller = &values[first_part..end_part];
    let larger = &values[total + 1 - end_part..=total - first_part];
    (smaller, larger)
}

/// The value of each split, given two slices from [`values_of_parts`].
#[inline(always)]
fn split_values(smaller: &[u16], larger: &[u16]) -> impl Iterator<Item = u16> {
    smaller.iter().zip(larger.iter().rev()).map(|(smaller, larger)| smaller ^ larger)
}

/// Whether any of the [`split_values`] is `wanted`.
#[inline(always)]
fn any_split_has_value(smaller: &[u16], larger: &[u16], wanted: u16) -> bool {
    let (smaller_blocks, smaller_rest) = smaller.as_chunks::<LANES>();
    let (larger_rest, larger_blocks) = larger.as_rchunks::<LANES>();

    for (smaller, larger) in smaller_blocks.iter().zip(larger_blocks.iter().rev()) {
        // This loop has no early exit, so that it compiles to vector instructions.
        let mut found = 0;
        for lane in 0..LANES {
            found |= u16::from(smaller[lane] ^ larger[LANES - 1 - lane] == wanted);
        }
        if found != 0 {
            return true;
        }
    }
    split_values(smaller_rest, larger_rest).any(|value| value == wanted)
}
