//! Counts of stones, in a list or a grid.

use std::cmp::Reverse;

/// The most stones in one heap, cell or matrix row.
pub const MAX_COUNT: u64 = 1_000_000_000_000_000_000;

/// The error for a row that holds more than [`MAX_COUNT`] stones in all. The field is the row's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowTooLarge(pub u64);

/// The nim-sum of `counts`.
pub(crate) fn xor(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, |sum, count| sum ^ count)
}

/// The index of the largest count, or of the first if several are equal. It is `None` if there are no stones.
pub(crate) fn index_of_largest(counts: &[u64]) -> Option<usize> {
    let nonempty = (0..counts.len()).filter(|&index| counts[index] > 0);
    // Among equals, `min_by_key` returns the first, whereas `max_by_key` returns the last.
    nonempty.min_by_key(|&index| Reverse(counts[index]))
}

/// Rows of equal length, stored end to end.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The number of columns.
    pub(crate) cols: usize,
    pub(crate) cells: Vec<u64>,
}

impl Grid {
    /// The rows, from the top. A grid without columns has no rows.
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.cells.chunks(self.cols.max(1))
    }

    /// The index in `cells` of one cell.
    pub(crate) fn index(&self, row: u32, col: u32) -> usize {
        row as usize * self.cols + col as usize
    }
}
