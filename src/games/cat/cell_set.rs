//! Sets of cells on a board of any size.

use std::array::from_fn;
use std::fmt;
use std::ops::{BitAnd, BitOr, Range, Sub};

use super::Cell;

const ROWS: usize = 32;

/// One word a row, with column `c` as bit `c`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u32; ROWS]);

impl CellSet {
    pub const EMPTY: Self = Self([0; ROWS]);

    pub fn of(cell: Cell) -> Self {
        Self::EMPTY.with(cell)
    }

    pub fn block(rows: Range<u8>, cols: Range<u8>) -> Self {
        let word = (1 << cols.end) - (1 << cols.start);
        Self(from_fn(|row| if rows.contains(&(row as u8)) { word } else { 0 }))
    }

    /// False for a cell that no board has.
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(usize::from(cell.row)).is_some_and(|word| word.unbounded_shr(cell.col.into()) & 1 == 1)
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell.row)] |= 1 << cell.col;
    }

    pub fn with(mut self, cell: Cell) -> Self {
        self.insert(cell);
        self
    }

    pub fn without(mut self, cell: Cell) -> Self {
        self.0[usize::from(cell.row)] &= !(1 << cell.col);
        self
    }

    /// The word for one row.
    pub fn row(&self, row: u8) -> u32 {
        self.0[usize::from(row)]
    }

    pub fn set_row(&mut self, row: u8, word: u32) {
        self.0[usize::from(row)] = word;
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells in row order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let (mut words, mut row) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(row)? == 0 {
                row += 1;
            }
            let col = words[row].trailing_zeros();
            words[row] &= words[row] - 1;
            Some(Cell::new(row as u8, col as u8))
        })
    }

    /// Cells with a neighbour in the set. Some may lie off the board.
    pub fn neighbours(&self) -> Self {
        self.combine_neighbours(|[a, b, c, d, e, f]| a | b | c | d | e | f)
    }

    /// Cells with two neighbours or more in the set. Some may lie off the board.
    pub fn double_neighbours(&self) -> Self {
        self.combine_neighbours(|sides| {
            sides.into_iter().fold((0, 0), |(once, twice), side| (once | side, twice | (once & side))).1
        })
    }

    /// Calls `combine` for each row with six words, which say for each direction who has a neighbour there.
    fn combine_neighbours(&self, combine: impl Fn([u32; 6]) -> u32) -> Self {
        let mut padded = [0; ROWS + 2];
        padded[1..=ROWS].copy_from_slice(&self.0);
        Self(from_fn(|row| {
            let (above, level, below) = (padded[row], padded[row + 1], padded[row + 2]);
            let slant = |word: u32| if row % 2 == 1 { word >> 1 } else { word << 1 };
            combine([level << 1, level >> 1, above, slant(above), below, slant(below)])
        }))
    }

    /// The set, and every cell of `open` that steps through `open` reach from it.
    pub fn spread(mut self, open: &Self) -> Self {
        loop {
            let grown = self | (self.neighbours() & *open);
            if grown == self {
                return self;
            }
            self = grown;
        }
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row] & !other.0[row]))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter().map(|cell| (cell.row, cell.col))).finish()
    }
}
