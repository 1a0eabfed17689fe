//! The size of a board, and which cells it has.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Cell, CellSet};

/// The most rows and columns of a board that counts as small.
const MAX_SMALL_SIDE: u8 = 11;

/// The rows and columns of a board. Both are within [`Size::SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// How many rows, and how many columns, a board may have.
    pub const SIDES: RangeInclusive<u8> = 3..=31;
    pub const DEFAULT: Self = Self { rows: 11, cols: 11 };

    pub fn new(rows: u8, cols: u8) -> Option<Self> {
        let is_allowed = Self::SIDES.contains(&rows) && Self::SIDES.contains(&cols);
        is_allowed.then_some(Self { rows, cols })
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

    /// Whether the board is at most 11×11. The solver settles every position on such a board quickly.
    pub fn is_small(self) -> bool {
        self.rows.max(self.cols) <= MAX_SMALL_SIDE
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.rows / 2, self.cols / 2)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The cell at these coordinates, if the board has one.
    pub(crate) fn cell(self, row: i64, col: i64) -> Option<Cell> {
        let row = u8::try_from(row).ok()?;
        let col = u8::try_from(col).ok()?;
        let cell = Cell::new(row, col);
        self.contains(cell).then_some(cell)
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

    /// How many rows or columns a cell of the board is from the nearest side. A cell on the edge has depth 0.
    pub fn depth(self, cell: Cell) -> u8 {
        let from_top_or_bottom = cell.row.min(self.rows - 1 - cell.row);
        let from_left_or_right = cell.col.min(self.cols - 1 - cell.col);
        from_top_or_bottom.min(from_left_or_right)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}×{}", self.rows, self.cols)
    }
}
