//! Computing the values of a subtraction set that has a range. Each *entry* of the set is one number of stones that a
//! move may take, or a range of such numbers. The time grows with the number of entries, and not with their width.
//!
//! The heaps that a range of takes can leave form a *window*, which slides along by one for each new heap. So one value
//! enters each window and one leaves, and a count for each value says whether any window holds it. An entry that is a
//! single take needs no window, and is looked up directly.

use super::sequence::ValueSequence;
use super::table_rule::{Removal, TableRule};
use super::value_set::ValueSet;

/// The effort that is counted for each heap, besides 1 for each entry of the set.
pub(super) const BASE_EFFORT_PER_HEAP: u64 = 16;

#[derive(Clone, Copy)]
struct TakeWindow {
    min_take: usize,
    max_take: usize,
}

pub(crate) struct SlidingWindows {
    /// The entries that are one number, ascending.
    single_takes: Vec<usize>,
    /// The entries that are ranges, ascending.
    windows: Vec<TakeWindow>,
    /// For each value, how often it occurs in the windows.
    counts: Vec<u32>,
    /// The values whose count is 0.
    absent: ValueSet,
    /// For each value, the latest heap in which one of `single_takes` leaves that value. Unlike a flag, this needs no
    /// clearing for the next heap.
    last_reached_from: Vec<u32>,
}

impl SlidingWindows {
    /// The memory of `counts` and `last_reached_from`, which have an element for each possible value. No value is above
    /// the number of moves.
    pub(crate) fn bytes_for(rule: &TableRule, count: usize) -> usize {
        let move_count: u64 = rule.removals_up_to(count as u64).map(Removal::take_count).sum();
        2 * size_of::<u32>() * move_count as usize
    }

    /// Prepares to continue `values`, which must include heap 0, until there are at most `count` of them.
    pub(crate) fn new(rule: &TableRule, values: &ValueSequence, count: usize) -> Self {
        let mut single_takes = Vec::new();
        let mut windows = Vec::new();
        let mut move_count = 0;
        for removal in rule.removals_up_to(count as u64) {
            let min_take = removal.min_stones as usize;
            let max_take = removal.max_stones as usize;
            move_count += removal.take_count() as usize;
            if min_take == max_take {
                single_takes.push(min_take);
            } else {
                windows.push(TakeWindow { min_take, max_take });
            }
        }

        // No value is above the number of moves.
        let value_bound = move_count + 1;
        let mut sliding = Self {
            single_takes,
            windows,
            counts: vec![0; value_bound],
            absent: ValueSet::full(value_bound),
            last_reached_from: vec![0; value_bound],
        };
        sliding.fill_windows(values);
        sliding
    }

    /// Puts each window where it stood for the last heap of `values`.
    fn fill_windows(&mut self, values: &ValueSequence) {
        for index in 0..self.windows.len() {
            let TakeWindow { min_take, max_take } = self.windows[index];
            let first_heap = values.len().saturating_sub(max_take + 1);
            let end_heap = values.len().saturating_sub(min_take);
            for heap in first_heap..end_heap {
                self.enter(values.at(heap));
            }
        }
    }

    pub(crate) fn effort_per_heap(&self) -> u64 {
        BASE_EFFORT_PER_HEAP + (self.single_takes.len() + self.windows.len()) as u64
    }

    /// Slides the windows on to the next heap, whose size is `values.len()`, and returns that heap's value.
    pub(crate) fn next_value(&mut self, values: &ValueSequence) -> usize {
        let heap = values.len();

        let usable_windows = self.windows.partition_point(|window| window.min_take <= heap);
        for index in 0..usable_windows {
            let TakeWindow { min_take, max_take } = self.windows[index];
            self.enter(values.at(heap - min_take));
            if heap > max_take {
                self.leave(values.at(heap - max_take - 1));
            }
        }

        let usable_takes = self.single_takes.partition_point(|&take| take <= heap);
        for take in &self.single_takes[..usable_takes] {
            self.last_reached_from[values.at(heap - take)] = heap as u32;
        }

        // Find the least value that is in no window, and that no single take leaves.
        let mut value = self.absent.first_from(0);
        while self.last_reached_from[value] == heap as u32 {
            value = self.absent.first_from(value + 1);
        }
        value
    }

    fn enter(&mut self, value: usize) {
        self.counts[value] += 1;
        if self.counts[value] == 1 {
            self.absent.toggle(value);
        }
    }

    fn leave(&mut self, value: usize) {
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            self.absent.toggle(value);
        }
    }
}
