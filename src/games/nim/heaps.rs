//! The moves that classic Nim, misère Nim and Euclid's game share.

use super::counts::largest;

/// Take stones from one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapMove {
    pub heap: u32,
    pub take: u64,
}

impl HeapMove {
    /// The moves that cut a heap down to the size that `wanted` gives for it.
    pub(super) fn cuts(heaps: &[u64], wanted: impl Fn(u64) -> u64) -> impl Iterator<Item = Self> {
        heaps.iter().zip(0..).filter_map(move |(&size, heap)| {
            let left = wanted(size);
            (left < size).then(|| Self { heap, take: size - left })
        })
    }

    pub(super) fn smallest(heaps: &[u64]) -> Option<Self> {
        largest(heaps).map(|heap| Self { heap: heap as u32, take: 1 })
    }

    pub(super) fn play(self, mut heaps: Vec<u64>) -> Vec<u64> {
        heaps[self.heap as usize] -= self.take;
        heaps
    }
}
