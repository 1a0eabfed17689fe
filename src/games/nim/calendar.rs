//! The calendar game. Every push takes stones one step nearer the bottom right corner. Stones an even number
//! of steps from it do not matter, for whoever pushes them sees them pushed on. The other cells are Nim heaps.

use super::Game;
use super::counts::{Grid, largest, xor};
use super::staircase::winning_push;
use super::tally::{Cursor, Tally};

pub struct Calendar {
    pub grid: Grid,
    pub nim_sum: u64,
}

/// Push stones from one cell to the next one right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CalendarMove {
    pub from: GridCell,
    pub to: GridCell,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridCell {
    pub row: u32,
    pub col: u32,
}

/// Whether a cell is an odd number of steps from the corner.
fn counts(cursor: Cursor) -> bool {
    (cursor.rows ^ cursor.cols ^ cursor.row ^ cursor.col) & 1 == 1
}

impl Calendar {
    pub fn new(grid: Grid) -> Self {
        let game = Self { grid, nim_sum: 0 };
        Self { nim_sum: xor(game.counted()), ..game }
    }

    /// The one of a move's two cells that acts as a Nim heap, and its stones.
    pub fn heap_of(&self, chosen: &CalendarMove) -> (GridCell, u64) {
        let cell = if self.is_counted(self.index(chosen.from)) { chosen.from } else { chosen.to };
        (cell, self.cells()[self.index(cell)])
    }

    fn cells(&self) -> &[u64] {
        &self.grid.cells
    }

    fn cell(&self, index: usize) -> GridCell {
        let cols = self.grid.cols;
        GridCell { row: (index / cols) as u32, col: (index % cols) as u32 }
    }

    fn index(&self, cell: GridCell) -> usize {
        cell.row as usize * self.grid.cols + cell.col as usize
    }

    fn is_counted(&self, index: usize) -> bool {
        let (grid, GridCell { row, col }) = (&self.grid, self.cell(index));
        counts(Cursor {
            rows: grid.rows().len() as u64,
            cols: grid.cols as u64,
            row: row.into(),
            col: col.into(),
        })
    }

    /// The stones in each cell that acts as a Nim heap.
    pub fn counted(&self) -> impl Iterator<Item = u64> + Clone {
        (0..self.cells().len()).filter(|&index| self.is_counted(index)).map(|index| self.cells()[index])
    }

    /// The cells that `from` can push to: right, then down.
    fn targets(&self, from: usize) -> impl Iterator<Item = usize> + use<> {
        let cols = self.grid.cols;
        let right = Some(from + 1).filter(|to| to % cols != 0);
        let down = Some(from + cols).filter(|&to| to < self.cells().len());
        right.into_iter().chain(down)
    }

    fn push(&self, from: usize, to: usize, count: u64) -> CalendarMove {
        CalendarMove { from: self.cell(from), to: self.cell(to), count }
    }
}

impl Game for Calendar {
    type Position = Grid;
    type Move = CalendarMove;

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = CalendarMove> {
        (0..self.cells().len()).flat_map(move |from| {
            self.targets(from).filter_map(move |to| {
                let count =
                    winning_push(self.cells()[from], self.cells()[to], self.is_counted(from), self.nim_sum)?;
                Some(self.push(from, to, count))
            })
        })
    }

    fn smallest_move(&self) -> Option<CalendarMove> {
        let (_corner, movable) = self.cells().split_last()?;
        let from = largest(movable)?;
        Some(self.push(from, self.targets(from).next()?, 1))
    }

    fn play(mut self, chosen: &CalendarMove) -> Grid {
        let (from, to) = (self.index(chosen.from), self.index(chosen.to));
        self.grid.cells[from] -= chosen.count;
        self.grid.cells[to] += chosen.count;
        self.grid
    }
}

#[derive(Default)]
pub struct OddCellXor(u64);

impl Tally for OddCellXor {
    fn add(&mut self, cursor: Cursor, cells: &[u64]) {
        self.0 ^= xor(cells.iter().copied().skip(usize::from(!counts(cursor))).step_by(2));
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
