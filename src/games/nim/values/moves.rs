//! How moves are written. A move is the list of the heaps that it leaves, ascending and without empty ones.

/// The move that leaves `size` stones in one heap.
pub(crate) fn leave_one_heap(size: u64) -> Vec<u64> {
    if size == 0 { Vec::new() } else { vec![size] }
}

/// The ways to split `total` stones into two heaps. The smaller part has from 1 to `max_smaller_part` stones.
#[derive(Clone, Copy)]
pub(crate) struct Splits {
    pub total: u64,
    pub max_smaller_part: u64,
}

impl Splits {
    /// The move whose smaller part has this many stones.
    pub(crate) fn with_smaller_part(self, smaller_part: u64) -> Vec<u64> {
        vec![smaller_part, self.total - smaller_part]
    }

    /// All of these moves, ordered by their smaller part.
    pub(crate) fn moves(self) -> impl Iterator<Item = Vec<u64>> {
        (1..=self.max_smaller_part).map(move |part| self.with_smaller_part(part))
    }
}
