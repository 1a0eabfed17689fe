//! Sets of cells on a board of any size.

use std::array::from_fn;
use std::fmt;
use std::ops::{BitAnd, BitOr, Range, Sub};

use super::Cell;

/// The rows and columns that a set has room for: those of the largest board, and one more for their neighbours.
pub(super) const GRID_SIDE: usize = 32;

/// A set of cells. Each row is one word, in which bit `c` stands for column `c`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u32; GRID_SIDE]);

impl CellSet {
    pub const EMPTY: Self = Self([0; GRID_SIDE]);

    /// The set that holds only `cell`.
    pub fn of(cell: Cell) -> Self {
        Self::EMPTY.with(cell)
    }

    /// The rectangle of the given rows and columns.
    pub(crate) fn block(rows: Range<u8>, cols: Range<u8>) -> Self {
        // The difference has the bits from `cols.start` up to, but not including, `cols.end`.
        let column_mask = (1 << cols.end) - (1 << cols.start);
        Self(from_fn(|row| if rows.contains(&(row as u8)) { column_mask } else { 0 }))
    }

    /// Whether the set holds `cell`, which may have any coordinates, even those that no board has.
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

    /// The cells of one row, as a word in which bit `c` stands for column `c`.
    pub(crate) fn row(&self, row: u8) -> u32 {
        self.0[usize::from(row)]
    }

    pub(crate) fn set_row(&mut self, row: u8, word: u32) {
        self.0[usize::from(row)] = word;
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether the two sets share a cell.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells in row order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let mut words = self.0;
        let mut row = 0;
        std::iter::from_fn(move || {
            while *words.get(row)? == 0 {
                row += 1;
            }
            let col = words[row].trailing_zeros();
            // Clear the lowest bit.
            words[row] &= words[row] - 1;
            Some(Cell::new(row as u8, col as u8))
        })
    }

    /// The cells with a neighbour in the set. Some may lie off the board.
    pub fn neighbours(&self) -> Self {
        self.combine_neighbours(|[a, b, c, d, e, f]| a | b | c | d | e | f)
    }

    /// The cells with two or more neighbours in the set. Some may lie off the board.
    pub fn double_neighbours(&self) -> Self {
        self.combine_neighbours(|directions| {
            // `once` holds the cells with a neighbour in some direction so far, and `twice` those with at least two.
            let add_direction = |(once, twice): (u32, u32), word: u32| (once | word, twice | (once & word));
            let (_, twice) = directions.into_iter().fold((0, 0), add_direction);
            twice
        })
    }

    /// Builds a set row by row. For each row, `combine` gets one word for each of the six directions, which holds the
    /// cells whose neighbour in that direction is in this set.
    fn combine_neighbours(&self, combine: impl Fn([u32; 6]) -> u32) -> Self {
        // An empty row at each end gives every row one above it and one below.
        let mut padded = [0; GRID_SIDE + 2];
        padded[1..=GRID_SIDE].copy_from_slice(&self.0);

        Self(from_fn(|row| {
            let above = padded[row];
            let same_row = padded[row + 1];
            let below = padded[row + 2];
            // In the rows above and below, a cell touches its own column and one more: the column to the right if
            // its row is odd, and the column to the left if it is even.
            let diagonal = |word: u32| if row % 2 == 1 { word >> 1 } else { word << 1 };
            combine([same_row << 1, same_row >> 1, above, diagonal(above), below, diagonal(below)])
        }))
    }

    /// Flood-fills `open`: returns this set, with every cell that can be reached from it by steps within `open`.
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
