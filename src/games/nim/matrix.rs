//! Matrix Nim. A move chooses one row of a grid, and takes any stones from any of its cells, at least one stone in all.
//! Whoever takes the last stone wins.
//!
//! A move can lower a row's total to any smaller number, so each row acts as one heap of classic Nim. The player to
//! move wins exactly when the xor of the rows' totals is not 0.

use std::cmp::Reverse;

use super::ImpartialGame;
use super::counts::{Grid, MAX_COUNT, RowTooLarge, index_of_largest, xor};
use super::tally::{CountPlace, Tally};

pub struct Matrix {
    pub(crate) grid: Grid,
    /// The number of stones in each row.
    pub(crate) totals: Vec<u64>,
    /// The xor of `totals`.
    pub(crate) nim_sum: u64,
}

/// A move, which takes stones from the cells of one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixMove {
    pub(crate) row: u32,
    /// The stones taken in all.
    pub(crate) take: u64,
    /// One way to take those stones, which uses as few cells as possible.
    pub(crate) cells: Vec<CellTake>,
}

/// The stones that a move takes from one cell of its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellTake {
    pub col: u32,
    pub take: u64,
}

/// Adds `cells` to `start`. The sum saturates, so that a total above [`MAX_COUNT`] cannot wrap round to a legal one.
fn saturating_sum(start: u64, cells: &[u64]) -> u64 {
    cells.iter().fold(start, |sum, &cell| sum.saturating_add(cell))
}

impl Matrix {
    pub(crate) fn new(grid: Grid) -> Result<Self, RowTooLarge> {
        let totals: Vec<u64> = grid.rows().map(|row| saturating_sum(0, row)).collect();
        if let Some(row) = totals.iter().position(|&total| total > MAX_COUNT) {
            return Err(RowTooLarge(row as u64));
        }
        let nim_sum = xor(totals.iter().copied());
        Ok(Self { grid, totals, nim_sum })
    }

    /// The move that takes `take` stones from `row`, starting with its fullest cells.
    fn move_in_row(&self, row: usize, take: u64) -> MatrixMove {
        let cols = self.grid.cols;
        let stones = &self.grid.cells[row * cols..(row + 1) * cols];
        let mut fullest_first: Vec<usize> = (0..cols).collect();
        fullest_first.sort_by_key(|&col| Reverse(stones[col]));

        let mut cells = Vec::new();
        let mut remaining = take;
        for col in fullest_first {
            if remaining == 0 {
                break;
            }
            let from_cell = remaining.min(stones[col]);
            cells.push(CellTake { col: col as u32, take: from_cell });
            remaining -= from_cell;
        }

        cells.sort_by_key(|cell| cell.col);
        MatrixMove { row: row as u32, take, cells }
    }
}

impl ImpartialGame for Matrix {
    type Position = Grid;
    type Move = MatrixMove;

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    /// Lists one move for each row that has a winning move. The other ways to take as many stones from that row are
    /// left out.
    fn winning_moves(&self) -> impl Iterator<Item = MatrixMove> {
        self.totals.iter().enumerate().filter_map(|(row, &total)| {
            let target = total ^ self.nim_sum;
            (target < total).then(|| self.move_in_row(row, total - target))
        })
    }

    fn smallest_move(&self) -> Option<MatrixMove> {
        let fullest_cell = index_of_largest(&self.grid.cells)?;
        let row = fullest_cell / self.grid.cols;
        Some(self.move_in_row(row, 1))
    }

    fn play(mut self, chosen: &MatrixMove) -> Grid {
        for cell in &chosen.cells {
            let index = self.grid.index(chosen.row, cell.col);
            self.grid.cells[index] -= cell.take;
        }
        self.grid
    }
}

/// The xor of the totals of the rows that have been read so far.
#[derive(Default)]
pub(crate) struct RowXor {
    /// The xor of the totals of the rows before the current one.
    earlier_rows_xor: u64,
    current_row: u64,
    current_total: u64,
}

impl Tally for RowXor {
    fn add(&mut self, place: CountPlace, counts: &[u64]) {
        let starts_a_row = place.col == 0;
        if starts_a_row {
            self.earlier_rows_xor ^= self.current_total;
            self.current_row = place.row;
            self.current_total = 0;
        }
        self.current_total = saturating_sum(self.current_total, counts);
    }

    fn check(&self) -> Result<(), RowTooLarge> {
        if self.current_total > MAX_COUNT {
            return Err(RowTooLarge(self.current_row));
        }
        Ok(())
    }

    fn first_wins(&self) -> bool {
        let nim_sum = self.earlier_rows_xor ^ self.current_total;
        nim_sum != 0
    }
}
