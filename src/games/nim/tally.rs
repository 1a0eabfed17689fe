//! Judging a position from its counts as they go by, without keeping them.

use super::counts::RowTooLarge;

/// Where a count stands in its position. A list is a grid of one row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub rows: u64,
    pub cols: u64,
    pub row: u64,
    pub col: u64,
}

/// A game's running summary of one position.
pub trait Tally: Default + Send + 'static {
    /// Takes in the next counts, all of one row, of which the first stands at `cursor`.
    fn add(&mut self, cursor: Cursor, counts: &[u64]);

    /// Refuses a position that has passed the game's limit on a row.
    fn check(&self) -> Result<(), RowTooLarge> {
        Ok(())
    }

    fn first_wins(&self) -> bool;
}
