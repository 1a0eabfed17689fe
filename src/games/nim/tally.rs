//! Judging a position while its counts are being read, without storing them. Contest files are judged this way, so
//! that a case of any size takes constant memory.

use super::counts::RowTooLarge;

/// The size of a position, and the place of one count in it. A list of heaps is treated as a grid of one row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CountPlace {
    /// The number of rows in the position.
    pub rows: u64,
    /// The number of columns in the position.
    pub cols: u64,
    /// The row of the count, from 0.
    pub row: u64,
    /// The column of the count, from 0.
    pub col: u64,
}

/// A running summary of one position, which holds just enough to tell who wins.
pub(crate) trait Tally: Default + Send + 'static {
    /// Adds the next counts of the position. They all lie in one row, and `place` says where the first lies.
    fn add(&mut self, place: CountPlace, counts: &[u64]);

    /// Fails if the current row holds more stones than the game allows.
    fn check(&self) -> Result<(), RowTooLarge> {
        Ok(())
    }

    /// Whether the player to move wins, once all counts have been added.
    fn first_wins(&self) -> bool;
}
