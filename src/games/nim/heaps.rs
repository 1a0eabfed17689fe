//! The move that takes stones from one heap. Classic Nim, misère Nim and Euclid's game share it.

use super::counts::index_of_largest;

/// A move, which takes stones from one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapMove {
    /// The index of the heap.
    pub(crate) heap: u32,
    pub(crate) take: u64,
}

impl HeapMove {
    /// For each heap, the move that reduces it from `size` to `target_size(size)`. A heap whose target is not below
    /// its size has no such move.
    pub(super) fn reductions(heaps: &[u64], target_size: impl Fn(u64) -> u64) -> impl Iterator<Item = Self> {
        heaps.iter().zip(0..).filter_map(move |(&size, heap)| {
            let target = target_size(size);
            (target < size).then(|| Self { heap, take: size - target })
        })
    }

    /// The move that takes one stone from the largest heap, or `None` if all heaps are empty.
    pub(super) fn smallest(heaps: &[u64]) -> Option<Self> {
        let heap = index_of_largest(heaps)?;
        Some(Self { heap: heap as u32, take: 1 })
    }

    pub(super) fn play(self, mut heaps: Vec<u64>) -> Vec<u64> {
        heaps[self.heap as usize] -= self.take;
        heaps
    }
}
