//! Which bit of a bitboard stands for which cell.
//!
//! Rows are laid end to end, with one spare bit after rows 0, 2, 4 and so on. The *stride* is the distance from a
//! cell's bit to that of its lower left neighbour. This layout puts a cell's six neighbours at the same distances
//! everywhere: ±1, ±stride and ±(stride + 1). So a few shifts find the neighbours of a whole set of cells. On a board
//! of four columns, the stride is 4:
//!
//! ```text
//!  0   1   2   3
//!    5   6   7   8
//!  9  10  11  12
//!   14  15  16  17
//! ```
//!
//! A cell at the end of a row gets false neighbours this way: 9 seems to be next to 8. That does no harm, because only
//! the outermost cells have false neighbours, and no search lets the cat step from an outermost cell.

use super::bits::Bits;
use crate::games::cat::{Cell, CellSet};

/// The number of rows, and of columns, that a [`CellSet`] has room for.
const CELL_SET_SIDE: u8 = 32;
const MIN_STRIDE: usize = 2;
/// Rows never overlap at this stride, whatever their cells are.
pub(crate) const MAX_STRIDE: usize = CELL_SET_SIDE as usize;

/// An assignment of one bit to each cell of a set. It converts between a [`CellSet`] and [`Bits`].
pub(crate) struct BitLayout {
    /// The distance from a cell's bit to that of its lower left neighbour.
    pub stride: usize,
    /// The number of bits from the first cell to the last, spare ones included.
    pub span: usize,
    /// The rows that have cells, from the top down.
    rows: Vec<LayoutRow>,
}

struct LayoutRow {
    /// The row's number on the board.
    row: u8,
    /// The row's cells, with column `c` as bit `c`.
    cells: u32,
    first_col: u32,
    /// The bit of the cell in `first_col`.
    first_bit: usize,
}

impl LayoutRow {
    /// The bit that column 0 of this row would have, if the layout began at the board's top left corner.
    fn offset(&self, stride: usize) -> usize {
        let row = usize::from(self.row);
        let spare_bits = row.div_ceil(2);
        row * stride + spare_bits
    }

    /// The bit of the row's first cell, counted as for [`offset`](Self::offset).
    fn start(&self, stride: usize) -> usize {
        self.offset(stride) + self.first_col as usize
    }

    /// The bit after the row's last cell, counted as for [`offset`](Self::offset).
    fn end(&self, stride: usize) -> usize {
        let last_col = self.cells.ilog2();
        self.offset(stride) + last_col as usize + 1
    }
}

impl BitLayout {
    /// The tightest layout for `inner` and all its neighbours.
    pub(crate) fn around(inner: CellSet) -> Self {
        Self::of(inner | inner.neighbours())
    }

    /// The tightest layout for `cells`.
    pub(crate) fn of(cells: CellSet) -> Self {
        let mut rows = Vec::new();
        for row in 0..CELL_SET_SIDE {
            let cells = cells.row(row);
            if cells != 0 {
                rows.push(LayoutRow { row, cells, first_col: cells.trailing_zeros(), first_bit: 0 });
            }
        }

        let stride =
            (MIN_STRIDE..MAX_STRIDE).find(|&stride| !rows_overlap(&rows, stride)).unwrap_or(MAX_STRIDE);

        // The first cell gets bit 0.
        let origin = rows.first().map_or(0, |row| row.start(stride));
        for row in &mut rows {
            row.first_bit = row.start(stride) - origin;
        }
        let span = rows.last().map_or(0, |row| row.end(stride) - origin);
        Self { stride, span, rows }
    }

    /// The cell that `bit` stands for.
    pub(crate) fn cell(&self, bit: usize) -> Cell {
        let rows_begun = self.rows.partition_point(|row| row.first_bit <= bit);
        let row = &self.rows[rows_begun - 1];
        let col = row.first_col as usize + (bit - row.first_bit);
        Cell::new(row.row, col as u8)
    }

    /// The bits of `cells`. Cells that are not in the layout are left out.
    pub(crate) fn pack<const W: usize>(&self, cells: CellSet) -> Bits<W> {
        let mut bits = Bits::NONE;
        for row in &self.rows {
            let columns = cells.row(row.row) & row.cells;
            bits.insert_u32(row.first_bit, columns >> row.first_col);
        }
        bits
    }

    /// The cells of `bits`. Bits that stand for no cell are left out.
    pub(crate) fn unpack<const W: usize>(&self, bits: Bits<W>) -> CellSet {
        let mut cells = CellSet::EMPTY;
        for row in &self.rows {
            let columns = bits.read_u32(row.first_bit) << row.first_col;
            cells.set_row(row.row, columns & row.cells);
        }
        cells
    }
}

/// Whether, at this `stride`, the bits of some row would begin before those of the row above have ended.
fn rows_overlap(rows: &[LayoutRow], stride: usize) -> bool {
    rows.windows(2).any(|pair| pair[1].start(stride) < pair[0].end(stride))
}
