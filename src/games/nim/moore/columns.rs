//! The columns of digits that appear when heaps are written in binary, one below the other.

#[derive(Clone, Copy)]
pub(crate) struct BinaryColumn {
    /// The column's place value, which is a power of two.
    pub place: u64,
    /// The number of heaps that have a 1 in the column.
    pub ones: usize,
}

impl BinaryColumn {
    /// The columns in which at least one of `heaps` has a 1, from the highest place down.
    pub(super) fn all_of(heaps: &[u64]) -> impl Iterator<Item = Self> + Clone {
        let columns = (0..u64::BITS).rev().map(|bit| {
            let place = 1 << bit;
            let ones = heaps.iter().filter(|&&size| size & place != 0).count();
            Self { place, ones }
        });
        columns.filter(|column| column.ones > 0)
    }

    /// Whether a heap of `size` stones has a 1 in this column.
    pub(super) fn is_set_in(self, size: u64) -> bool {
        size & self.place != 0
    }
}
