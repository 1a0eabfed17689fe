//! The fixed geometry of one search, and its place in a bitboard.
//!
//! Rows are laid end to end, with one spare bit after every other row. That puts a cell's six neighbours at the
//! same distances everywhere: ±1, ±stride and ±(stride + 1). On a board of four columns, the stride is 4:
//!
//! ```text
//!  0   1   2   3
//!    5   6   7   8
//!  9  10  11  12
//!   14  15  16  17
//! ```
//!
//! Only a cell on the rim has false neighbours this way, and no search steps off the rim.

use super::bits::Bits;
use crate::games::cat::{Cell, CellSet, Position, Size};

/// The game that a search solves: the real one, or one with its edge moved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SubGame {
    /// The cells that the cat can stand on without having won.
    pub inner: CellSet,
    /// The cells where it has won. Neighbours of `inner` that are in neither set count as walls.
    pub exits: CellSet,
    /// The cells that the catcher may wall.
    pub wallable: CellSet,
}

impl SubGame {
    /// The real game.
    pub fn board(size: Size) -> Self {
        Self { inner: size.inner(), exits: size.edge(), wallable: size.cells() }
    }

    /// The game in which the cat wins by stepping out of `inner`.
    pub fn around(inner: CellSet) -> Self {
        Self { inner, exits: inner.neighbours() - inner, wallable: inner.neighbours() | inner }
    }
}

pub use BitLayout as Layout;

/// Where each cell of a field stands in a bitboard.
pub struct BitLayout {
    pub stride: usize,
    /// The bits in use.
    pub span: usize,
    rows: Vec<LayoutRow>,
}

struct LayoutRow {
    row: u8,
    first_col: u32,
    /// The row's cells, as a [`CellSet`] word.
    cells: u32,
    /// The bit of the cell in `first_col`.
    start: usize,
}

impl BitLayout {
    /// The tightest layout in which `inner` and all its neighbours have a bit of their own.
    pub fn new(inner: CellSet) -> Self {
        Self::of(inner | inner.neighbours())
    }

    /// The tightest layout in which each of `cells` has a bit of its own.
    pub fn of(cells: CellSet) -> Self {
        let mut rows: Vec<LayoutRow> = (0..32)
            .map(|row| LayoutRow {
                row,
                first_col: cells.row(row).trailing_zeros(),
                cells: cells.row(row),
                start: 0,
            })
            .filter(|row| row.cells != 0)
            .collect();
        let bit = |row: &LayoutRow, col: u32, stride: usize| {
            usize::from(row.row) * stride + usize::from(row.row).div_ceil(2) + col as usize
        };
        let end = |row: &LayoutRow, stride: usize| bit(row, u32::BITS - row.cells.leading_zeros(), stride);
        let fits = |&stride: &usize| {
            rows.windows(2).all(|two| end(&two[0], stride) <= bit(&two[1], two[1].first_col, stride))
        };
        let stride = (2..32).find(fits).unwrap_or(32);
        let origin = rows.first().map_or(0, |row| bit(row, row.first_col, stride));
        let span = rows.last().map_or(0, |row| end(row, stride) - origin);
        rows.iter_mut().for_each(|row| row.start = bit(row, row.first_col, stride) - origin);
        Self { stride, span, rows }
    }

    /// The cell that a bit stands for.
    pub fn cell(&self, bit: usize) -> Cell {
        let row = &self.rows[self.rows.partition_point(|row| row.start <= bit) - 1];
        Cell::new(row.row, (row.first_col as usize + bit - row.start) as u8)
    }

    pub fn pack<const W: usize>(&self, cells: CellSet) -> Bits<W> {
        let mut bits = Bits::NONE;
        self.rows
            .iter()
            .for_each(|row| bits.add_field(row.start, (cells.row(row.row) & row.cells) >> row.first_col));
        bits
    }

    pub fn unpack<const W: usize>(&self, bits: Bits<W>) -> CellSet {
        let mut cells = CellSet::EMPTY;
        self.rows
            .iter()
            .for_each(|row| cells.set_row(row.row, bits.field(row.start) << row.first_col & row.cells));
        cells
    }
}

pub struct Arena<const W: usize> {
    pub layout: BitLayout,
    pub inner: Bits<W>,
    pub exits: Bits<W>,
    pub wallable: Bits<W>,
    /// The neighbours of each inner cell.
    near: Vec<Bits<W>>,
    /// Entry `n` holds the cells that would be at most `n` steps from an exit if there were no walls.
    within: Vec<Bits<W>>,
}

impl<const W: usize> Arena<W> {
    pub fn new(field: &SubGame, layout: BitLayout) -> Self {
        let (none, near) = (Bits::NONE, vec![Bits::NONE; layout.span]);
        let mut arena = Self { layout, inner: none, exits: none, wallable: none, near, within: Vec::new() };
        arena.set_field(field);
        arena
    }

    /// The layout must have room for `field`.
    pub fn set_field(&mut self, field: &SubGame) {
        let [inner, exits, wallable] =
            [field.inner, field.exits, field.wallable].map(|cells| self.layout.pack(cells));
        (self.inner, self.exits, self.wallable) = (inner, exits, wallable & (inner | exits));
        for cell in inner.iter() {
            self.near[cell] = self.grow(Bits::of(cell)) & (inner | exits);
        }
        self.within = std::iter::successors(Some(exits), |&cells| {
            Some(cells | (self.grow(cells) & inner)).filter(|&more| more != cells)
        })
        .collect();
    }

    /// The cat's bit, which must be an inner one, and the other open cells.
    pub fn place(&self, position: &Position) -> (usize, Bits<W>) {
        let cat = self.layout.pack(CellSet::of(position.cat())) & self.inner;
        (cat.first().expect("the cat is on an inner cell"), self.layout.pack(position.open()) - cat)
    }

    #[inline(always)]
    pub fn near(&self, cell: usize) -> Bits<W> {
        self.near[cell]
    }

    /// The cells that are at most `steps` from an exit on the empty field.
    #[inline(always)]
    pub fn within(&self, steps: usize) -> Bits<W> {
        self.within[steps.min(self.within.len() - 1)]
    }

    /// The neighbours of `cells`. A pair of true neighbours must have an inner cell on one side or the other.
    #[inline(always)]
    pub fn grow(&self, cells: Bits<W>) -> Bits<W> {
        let (right, left, stride) = (cells.up(1), cells.down(1), self.layout.stride);
        right | left | (cells | right).up(stride) | (cells | left).down(stride)
    }
}
