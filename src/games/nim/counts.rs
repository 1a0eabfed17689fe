//! Counts of stones, in a list or a grid.

use std::cmp::Reverse;

/// The most stones in one heap, cell or matrix row.
pub const MAX_COUNT: u64 = 1_000_000_000_000_000_000;

/// The row with this index holds more than [`MAX_COUNT`] stones in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowTooLarge(pub u64);

pub fn xor(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, |sum, count| sum ^ count)
}

/// The index of the first largest count, unless all are 0.
pub fn largest(counts: &[u64]) -> Option<usize> {
    (0..counts.len()).filter(|&index| counts[index] > 0).min_by_key(|&index| Reverse(counts[index]))
}

/// Rows of equal length, stored end to end.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub cols: usize,
    pub cells: Vec<u64>,
}

impl Grid {
    /// The rows. A grid without columns has none.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.cells.chunks(self.cols.max(1))
    }
}
