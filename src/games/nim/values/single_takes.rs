//! Computing the values of a subtraction set that has no range, such as the squares.
//!
//! Looking up what each take leaves of one heap jumps all over the table, and so misses the processor's cache. But one
//! take leaves consecutive sizes of consecutive heaps. So the large takes are looked up for a *block* of heaps at once.

use super::table_rule::TableRule;
use super::windows::BASE_EFFORT_PER_HEAP;

const BLOCK_HEAPS: usize = 64;
/// How many values are read before any of them is marked, which is faster than reading and marking in turn.
const BATCH: usize = 8;

pub(crate) struct SingleTakes {
    /// The takes that can lead from one heap of a block to another, ascending.
    small_takes: Vec<usize>,
    /// The other takes, ascending.
    large_takes: Vec<usize>,
    /// For each value and each heap of the current block, whether a move is known to leave that value of that heap.
    is_left: Vec<[bool; BLOCK_HEAPS]>,
    /// The place of the next heap in its block.
    offset: usize,
}

impl SingleTakes {
    /// The memory of `is_left`, which has an element for each possible value. No value is above the number of takes.
    pub(crate) fn bytes_for(rule: &TableRule, count: usize) -> usize {
        BLOCK_HEAPS * rule.removals_up_to(count as u64).count()
    }

    /// Prepares to continue a table until it has at most `count` values.
    pub(crate) fn new(rule: &TableRule, count: usize) -> Self {
        let takes = rule.removals_up_to(count as u64).map(|removal| removal.min_stones as usize);
        let (small_takes, large_takes): (Vec<usize>, Vec<usize>) =
            takes.partition(|&take| take < BLOCK_HEAPS);
        let value_bound = small_takes.len() + large_takes.len() + 1;
        Self { small_takes, large_takes, is_left: vec![[false; BLOCK_HEAPS]; value_bound], offset: 0 }
    }

    pub(crate) fn effort_per_heap(&self) -> u64 {
        BASE_EFFORT_PER_HEAP + (self.small_takes.len() + self.large_takes.len()) as u64
    }

    /// The value of the next heap, whose size is `values.len()`.
    pub(crate) fn next_value(&mut self, values: &[u16]) -> usize {
        let heap = values.len();
        let offset = self.offset;
        self.offset = (offset + 1) % BLOCK_HEAPS;
        if offset == 0 {
            self.start_block(values);
        }

        for &take in self.small_takes.iter().take_while(|&&take| take <= heap) {
            self.is_left[usize::from(values[heap - take])][offset] = true;
        }
        self.is_left.iter().take_while(|heaps| heaps[offset]).count()
    }

    /// Marks the values that the large takes leave of the block whose first heap has the size `values.len()`.
    fn start_block(&mut self, values: &[u16]) {
        let is_left = self.is_left.as_mut_slice();
        is_left.fill([false; BLOCK_HEAPS]);
        let end_heap = values.len() + BLOCK_HEAPS;
        for &take in self.large_takes.iter().take_while(|&&take| take < end_heap) {
            let values_left = &values[values.len().saturating_sub(take)..end_heap - take];
            match values_left.as_array() {
                Some(whole_block) => mark_block(is_left, whole_block),
                // The first heaps of the block are smaller than the take.
                None => {
                    for (offset, &value) in (BLOCK_HEAPS - values_left.len()..).zip(values_left) {
                        is_left[usize::from(value)][offset] = true;
                    }
                }
            }
        }
    }
}

/// Marks the value that one take leaves of each heap of a block.
fn mark_block(is_left: &mut [[bool; BLOCK_HEAPS]], values_left: &[u16; BLOCK_HEAPS]) {
    let (batches, _) = values_left.as_chunks::<BATCH>();
    for (batch_index, &batch) in batches.iter().enumerate() {
        for (index, value) in batch.into_iter().enumerate() {
            is_left[usize::from(value)][batch_index * BATCH + index] = true;
        }
    }
}
