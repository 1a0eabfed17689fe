//! The calendar game. A move pushes any number of stones from one cell of a grid to the next cell right or down.
//! Whoever cannot move loses.
//!
//! This is staircase Nim in two dimensions, since every push takes stones one step nearer the bottom right corner.
//! Call a cell *odd* if it is an odd number of steps from that corner. Stones in the other cells do not matter: if a
//! player pushes some into an odd cell, the other player can push them out again. So the odd cells act as the heaps of
//! classic Nim, and the player to move wins exactly when their xor is not 0.

use super::ImpartialGame;
use super::counts::{Grid, index_of_largest, xor};
use super::staircase::winning_push;
use super::tally::{CountPlace, Tally};

pub struct Calendar {
    pub(crate) grid: Grid,
    /// The xor of the odd cells.
    pub(crate) nim_sum: u64,
}

/// A move, which pushes stones from one cell to the next cell right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CalendarMove {
    pub(crate) from: GridCell,
    pub(crate) to: GridCell,
    pub(crate) count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridCell {
    pub row: u32,
    pub col: u32,
}

/// Whether the cell at `place` is an odd number of steps from the bottom right corner.
pub(super) fn is_odd_cell(place: CountPlace) -> bool {
    let steps_down = place.rows - 1 - place.row;
    let steps_right = place.cols - 1 - place.col;
    (steps_down + steps_right) % 2 == 1
}

// The private methods name a cell by its index in `grid.cells`.
impl Calendar {
    pub(crate) fn new(grid: Grid) -> Self {
        let mut game = Self { grid, nim_sum: 0 };
        game.nim_sum = xor(game.odd_cells());
        game
    }

    /// The stones in each odd cell.
    pub(crate) fn odd_cells(&self) -> impl Iterator<Item = u64> + Clone {
        let cells = &self.grid.cells;
        (0..cells.len()).filter(|&index| self.is_odd(index)).map(|index| cells[index])
    }

    /// Exactly one of a move's two cells is odd. This returns that cell, and the stones in it before the move.
    pub(crate) fn odd_cell_of(&self, chosen: &CalendarMove) -> (GridCell, u64) {
        let cell = if self.is_odd(self.index_of(chosen.from)) { chosen.from } else { chosen.to };
        let stones = self.grid.cells[self.index_of(cell)];
        (cell, stones)
    }

    fn cell_at(&self, index: usize) -> GridCell {
        let cols = self.grid.cols;
        GridCell { row: (index / cols) as u32, col: (index % cols) as u32 }
    }

    fn index_of(&self, cell: GridCell) -> usize {
        self.grid.index(cell.row, cell.col)
    }

    fn is_odd(&self, index: usize) -> bool {
        is_odd_cell(CountPlace::in_grid(&self.grid, index))
    }

    /// The cells that `from` can push to: first the cell to its right, then the cell below it.
    fn targets(&self, from: usize) -> impl Iterator<Item = usize> + use<> {
        let cols = self.grid.cols;
        let is_in_last_col = (from + 1).is_multiple_of(cols);
        let is_in_last_row = from + cols >= self.grid.cells.len();
        let right = if is_in_last_col { None } else { Some(from + 1) };
        let below = if is_in_last_row { None } else { Some(from + cols) };
        right.into_iter().chain(below)
    }

    /// The winning move from one cell to its neighbour, if there is such a move.
    fn winning_move(&self, from: usize, to: usize) -> Option<CalendarMove> {
        let cells = &self.grid.cells;
        let count = winning_push(cells[from], cells[to], self.is_odd(from), self.nim_sum)?;
        Some(CalendarMove { from: self.cell_at(from), to: self.cell_at(to), count })
    }
}

impl ImpartialGame for Calendar {
    type Position = Grid;
    type Move = CalendarMove;

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = CalendarMove> {
        let moves_from = move |from| self.targets(from).filter_map(move |to| self.winning_move(from, to));
        (0..self.grid.cells.len()).flat_map(moves_from)
    }

    fn smallest_move(&self) -> Option<CalendarMove> {
        let (_corner, other_cells) = self.grid.cells.split_last()?;
        let from = index_of_largest(other_cells)?;
        let to = self.targets(from).next()?;
        Some(CalendarMove { from: self.cell_at(from), to: self.cell_at(to), count: 1 })
    }

    fn play(mut self, chosen: &CalendarMove) -> Grid {
        let from = self.index_of(chosen.from);
        let to = self.index_of(chosen.to);
        self.grid.cells[from] -= chosen.count;
        self.grid.cells[to] += chosen.count;
        self.grid
    }
}

/// The xor of the odd cells that have been read so far.
#[derive(Default)]
pub(crate) struct OddCellXor(u64);

impl Tally for OddCellXor {
    fn add(&mut self, place: CountPlace, cells: &[u64]) {
        let even_cells_to_skip = if is_odd_cell(place) { 0 } else { 1 };
        let odd_cells = cells.iter().copied().skip(even_cells_to_skip).step_by(2);
        self.0 ^= xor(odd_cells);
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
