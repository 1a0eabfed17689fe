//! The size of a board, and which cells it has.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Cell, CellSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// The lengths that a side may have.
    pub const SIDES: RangeInclusive<u8> = 3..=31;
    pub const DEFAULT: Self = Self { rows: 11, cols: 11 };

    pub fn new(rows: u8, cols: u8) -> Option<Self> {
        (Self::SIDES.contains(&rows) && Self::SIDES.contains(&cols)).then_some(Self { rows, cols })
    }

    pub fn rows(self) -> u8 {
        self.rows
    }

    pub fn cols(self) -> u8 {
        self.cols
    }

    pub fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    /// Whether it is at most 11×11, which the solver always settles quickly.
    pub fn is_small(self) -> bool {
        self.rows.max(self.cols) <= 11
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.rows / 2, self.cols / 2)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The cell at these coordinates, if the board has one.
    pub fn cell(self, row: i64, col: i64) -> Option<Cell> {
        Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?)).filter(|&cell| self.contains(cell))
    }

    pub fn on_edge(self, cell: Cell) -> bool {
        cell.row == 0 || cell.col == 0 || cell.row == self.rows - 1 || cell.col == self.cols - 1
    }

    pub fn cells(self) -> CellSet {
        CellSet::block(0..self.rows, 0..self.cols)
    }

    /// The cells that are not on the edge.
    pub fn inner(self) -> CellSet {
        CellSet::block(1..self.rows - 1, 1..self.cols - 1)
    }

    pub fn edge(self) -> CellSet {
        self.cells() - self.inner()
    }

    /// How many rows or columns lie between a cell of the board and the nearest side. It is 0 on the edge.
    pub fn depth(self, cell: Cell) -> u8 {
        cell.row.min(cell.col).min(self.rows - 1 - cell.row).min(self.cols - 1 - cell.col)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}×{}", self.rows, self.cols)
    }
}
