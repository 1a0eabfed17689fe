//! Computing the values of a subtraction set that has very many entries, as a set with the primes has.
//!
//! The heaps are worked out a *block* at a time, with one bit for each heap of the block. The set's takes are a bit set
//! too, so one shifted copy of it shows all the heaps of the block that have a move to some earlier heap.
//!
//! The values are handed out from 0 up. For each value, the heaps that can move to an earlier heap of that value are
//! marked. Then the smallest heap that is unmarked and still without a value gets the value, and marks heaps in its
//! turn. So each earlier heap is visited at most once for each block, however many takes and values there are.

use multiversion::multiversion;

use super::heap_block::{BLOCK_HEAPS, HeapBlock, TakeBits};
use super::sequence::ValueSequence;
use super::table_rule::TableRule;
use crate::games::budget::{Budget, Stopped};

/// How many earlier heaps mark the block before it is checked whether any heap is left to mark.
const HEAPS_PER_BATCH: usize = 64;
const BATCHES_BETWEEN_BUDGET_CHECKS: u64 = 512;
/// The end of a chain of heaps that have the same value.
const NO_HEAP: u32 = u32::MAX;

pub(crate) struct BitSets {
    takes: TakeBits,
    /// For each value, the largest heap so far that has it.
    last_with_value: Vec<u32>,
    /// For each heap, the next smaller heap that has the same value.
    previous_with_same_value: Vec<u32>,
    /// The heap that ends the work. No block goes past it.
    end_heap: usize,
    /// The values of the current block that have not been handed over yet, the next one last.
    waiting: Vec<u32>,
    batch_count: u64,
}

impl BitSets {
    /// The most memory that it takes to compute `count` values. No value is above its heap.
    pub(crate) fn bytes_for(count: usize) -> usize {
        (2 * size_of::<u32>() + size_of::<u8>()) * count
    }

    /// Prepares to continue `values` until there are `count` of them.
    pub(crate) fn new(rule: &TableRule, values: &ValueSequence, count: usize) -> Self {
        let mut bit_sets = Self {
            takes: TakeBits::new(rule, count),
            last_with_value: Vec::new(),
            previous_with_same_value: Vec::with_capacity(count),
            end_heap: count,
            waiting: Vec::new(),
            batch_count: 0,
        };
        for heap in 0..values.len() {
            bit_sets.record_next_heap(values.at(heap));
        }
        bit_sets
    }

    /// The value of the next heap. The first call for each block does the work of the whole block.
    pub(crate) fn next_value(&mut self, budget: &Budget) -> Result<usize, Stopped> {
        if self.waiting.is_empty() {
            self.waiting = self.values_of_next_block(budget)?;
            self.waiting.reverse();
        }
        let value = self.waiting.pop().expect("a block has a heap") as usize;
        self.record_next_heap(value);
        Ok(value)
    }

    /// The next heap's share of the visits to all earlier heaps.
    pub(crate) fn effort_per_heap(&self) -> u64 {
        (1 + self.previous_with_same_value.len() / BLOCK_HEAPS) as u64
    }

    fn record_next_heap(&mut self, value: usize) {
        // A heap has a move to every lower value, so a new value is always the next one.
        if value == self.last_with_value.len() {
            self.last_with_value.push(NO_HEAP);
        }
        let heap = self.previous_with_same_value.len() as u32;
        self.previous_with_same_value.push(self.last_with_value[value]);
        self.last_with_value[value] = heap;
    }

    fn values_of_next_block(&mut self, budget: &Budget) -> Result<Vec<u32>, Stopped> {
        let first_heap = self.previous_with_same_value.len();
        let heap_count = BLOCK_HEAPS.min(self.end_heap - first_heap);
        let mut values = vec![0; heap_count];
        let mut without_value = HeapBlock::first_heaps(heap_count);

        let mut value = 0;
        while !without_value.is_empty() {
            let mut unmarked = self.heaps_without_move_to(value, without_value, budget)?;
            while let Some(offset) = unmarked.first() {
                values[offset] = value as u32;
                without_value.remove(offset);
                unmarked.remove(offset);
                unmarked.remove_heaps_with_move_to(first_heap + offset, first_heap, &self.takes);
            }
            value += 1;
        }
        Ok(values)
    }

    /// Those of `heaps` in the next block that have no move to a heap of this `value` in an earlier block.
    fn heaps_without_move_to(
        &mut self,
        value: usize,
        mut heaps: HeapBlock,
        budget: &Budget,
    ) -> Result<HeapBlock, Stopped> {
        let mut earlier_heap = self.last_with_value.get(value).copied().unwrap_or(NO_HEAP);
        while earlier_heap != NO_HEAP && !heaps.is_empty() {
            earlier_heap = visit_batch(self, &mut heaps, earlier_heap);
            self.batch_count += 1;
            if self.batch_count.is_multiple_of(BATCHES_BETWEEN_BUDGET_CHECKS) {
                budget.check()?;
            }
        }
        Ok(heaps)
    }
}

/// Removes from `heaps` those that have a move to one of a batch of earlier heaps. The batch is `earlier_heap` and the
/// next smaller heaps of its value. Returns the heap with which the next batch starts.
#[multiversion(targets("x86_64+avx2"))]
fn visit_batch(bit_sets: &BitSets, heaps: &mut HeapBlock, mut earlier_heap: u32) -> u32 {
    let first_heap = bit_sets.previous_with_same_value.len();
    // The compiler keeps a local copy in registers.
    let mut remaining = *heaps;
    for _ in 0..HEAPS_PER_BATCH {
        if earlier_heap == NO_HEAP {
            break;
        }
        remaining.remove_heaps_with_move_to(earlier_heap as usize, first_heap, &bit_sets.takes);
        earlier_heap = bit_sets.previous_with_same_value[earlier_heap as usize];
    }
    *heaps = remaining;
    earlier_heap
}
