//! Judging a position while its counts are being read, without storing them. Contest files are judged this way, so
//! that a case of any size takes constant memory.

use std::marker::PhantomData;

use super::ImpartialGame;
use super::counts::{Grid, RowTooLarge};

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

impl CountPlace {
    /// The place of the cell with this index in `grid.cells`.
    pub(crate) fn in_grid(grid: &Grid, index: usize) -> Self {
        let cols = grid.cols as u64;
        let index = index as u64;
        Self { rows: grid.rows().len() as u64, cols, row: index / cols, col: index % cols }
    }

    /// The number of counts in the position.
    pub(crate) fn total(self) -> u128 {
        u128::from(self.rows) * u128::from(self.cols)
    }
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

/// The tally of a game `G` that is played on two heaps, which simply keeps them.
pub(crate) struct TwoHeapsTally<G> {
    heaps: [u64; 2],
    game: PhantomData<G>,
}

impl<G> Default for TwoHeapsTally<G> {
    fn default() -> Self {
        Self { heaps: [0; 2], game: PhantomData }
    }
}

impl<G: ImpartialGame + From<[u64; 2]> + Send + 'static> Tally for TwoHeapsTally<G> {
    fn add(&mut self, place: CountPlace, counts: &[u64]) {
        self.heaps[place.col as usize..][..counts.len()].copy_from_slice(counts);
    }

    fn first_wins(&self) -> bool {
        G::from(self.heaps).first_wins()
    }
}
