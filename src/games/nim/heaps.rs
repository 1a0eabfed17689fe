//! The position and the move that classic and misère Nim share.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::{Count, largest, read_counts};

/// Heaps of stones.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Heaps {
    /// The stones in each heap.
    #[serde(deserialize_with = "read_counts")]
    #[schema(value_type = Vec<Count>, max_items = 1000000)]
    pub heaps: Vec<u64>,
}

/// Take stones from one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct HeapMove {
    pub heap: u32,
    #[schema(value_type = Count)]
    pub take: u64,
}

impl Heaps {
    /// The moves that cut a heap down to the size that `wanted` gives for it.
    pub fn cuts(&self, wanted: impl Fn(u64) -> u64) -> impl Iterator<Item = HeapMove> {
        self.heaps.iter().zip(0..).filter_map(move |(&size, heap)| {
            let left = wanted(size);
            (left < size).then(|| HeapMove { heap, take: size - left })
        })
    }

    pub fn smallest_move(&self) -> Option<HeapMove> {
        largest(&self.heaps).map(|heap| HeapMove { heap: heap as u32, take: 1 })
    }

    pub fn size_at(&self, chosen: &HeapMove) -> u64 {
        self.heaps[chosen.heap as usize]
    }

    pub fn play(mut self, chosen: &HeapMove) -> Self {
        self.heaps[chosen.heap as usize] -= chosen.take;
        self
    }
}

impl std::fmt::Display for HeapMove {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "take {} from heap {}", self.take, self.heap)
    }
}
