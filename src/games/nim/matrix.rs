//! Matrix Nim. A move can lower a row's total to anything smaller, so each row is one Nim heap.

use std::cmp::Reverse;

use super::Game;
use super::counts::{Grid, MAX_COUNT, RowTooLarge, largest, xor};
use super::tally::{Cursor, Tally};

pub struct Matrix {
    pub grid: Grid,
    pub totals: Vec<u64>,
    pub nim_sum: u64,
}

/// Take stones from the cells of one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixMove {
    pub row: u32,
    /// The stones taken in all.
    pub take: u64,
    /// One way to split them, over as few cells as can be.
    pub cells: Vec<CellTake>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellTake {
    pub col: u32,
    pub take: u64,
}

/// A total that stays above [`MAX_COUNT`] once it has passed it.
fn total(start: u64, cells: &[u64]) -> u64 {
    cells.iter().fold(start, |sum, &cell| sum.saturating_add(cell))
}

impl Matrix {
    pub fn new(grid: Grid) -> Result<Self, RowTooLarge> {
        let totals: Vec<u64> = grid.rows().map(|row| total(0, row)).collect();
        match totals.iter().position(|&total| total > MAX_COUNT) {
            Some(row) => Err(RowTooLarge(row as u64)),
            None => Ok(Self { nim_sum: xor(totals.iter().copied()), totals, grid }),
        }
    }

    /// Takes from the fullest cells first.
    fn split(&self, row: usize, take: u64) -> MatrixMove {
        let grid = &self.grid;
        let stones = &grid.cells[row * grid.cols..][..grid.cols];
        let mut cols: Vec<usize> = (0..grid.cols).collect();
        cols.sort_by_key(|&col| Reverse(stones[col]));
        let mut owed = take;
        let mut cells: Vec<CellTake> = cols
            .into_iter()
            .map_while(|col| {
                let take = owed.min(stones[col]);
                owed -= take;
                (take > 0).then_some(CellTake { col: col as u32, take })
            })
            .collect();
        cells.sort_by_key(|cell| cell.col);
        MatrixMove { row: row as u32, take, cells }
    }
}

impl Game for Matrix {
    type Position = Grid;
    type Move = MatrixMove;

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = MatrixMove> {
        self.totals.iter().enumerate().filter_map(|(row, &total)| {
            let left = total ^ self.nim_sum;
            (left < total).then(|| self.split(row, total - left))
        })
    }

    fn smallest_move(&self) -> Option<MatrixMove> {
        let grid = &self.grid;
        largest(&grid.cells).map(|cell| self.split(cell / grid.cols, 1))
    }

    fn play(mut self, chosen: &MatrixMove) -> Grid {
        let grid = &mut self.grid;
        for cell in &chosen.cells {
            grid.cells[chosen.row as usize * grid.cols + cell.col as usize] -= cell.take;
        }
        self.grid
    }
}

#[derive(Default)]
pub struct RowXor {
    earlier_rows: u64,
    row: u64,
    row_total: u64,
}

impl Tally for RowXor {
    fn add(&mut self, cursor: Cursor, counts: &[u64]) {
        if cursor.col == 0 {
            *self = Self { earlier_rows: self.earlier_rows ^ self.row_total, row: cursor.row, row_total: 0 };
        }
        self.row_total = total(self.row_total, counts);
    }

    fn check(&self) -> Result<(), RowTooLarge> {
        if self.row_total > MAX_COUNT { Err(RowTooLarge(self.row)) } else { Ok(()) }
    }

    fn first_wins(&self) -> bool {
        self.earlier_rows != self.row_total
    }
}
