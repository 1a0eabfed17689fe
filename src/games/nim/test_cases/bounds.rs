//! The limits within which test cases must stay.

use std::ops::RangeInclusive;

use crate::games::nim::MAX_COUNT;

#[derive(Clone, Copy)]
pub(crate) enum SizeBounds {
    /// A list of exactly this many counts.
    Exactly(u64),
    /// A list of from one to this many counts.
    ListUpTo(u64),
    /// A grid whose sides are each from one to this many cells.
    GridUpTo(u64),
}

pub(crate) struct CaseBounds {
    pub size: SizeBounds,
    /// The stones in each heap or cell. The range must not be empty.
    pub stones: RangeInclusive<u64>,
    /// Whether a case must have a stone, because a case of zeros would end its file. `stones` must then allow one.
    pub needs_a_stone: bool,
    /// Whether a row may hold no more than [`MAX_COUNT`] stones in all.
    pub limits_row_totals: bool,
}

impl CaseBounds {
    /// The numbers of rows and of columns that a case may have. A list is a grid of one row.
    pub(super) fn rows_and_cols(&self) -> [RangeInclusive<u64>; 2] {
        match self.size {
            SizeBounds::Exactly(count) => [1..=1, count..=count],
            SizeBounds::ListUpTo(count) => [1..=1, 1..=count],
            SizeBounds::GridUpTo(side) if self.limits_row_totals => {
                let max_cols = MAX_COUNT / (*self.stones.start()).max(1);
                [1..=side, 1..=side.min(max_cols)]
            }
            SizeBounds::GridUpTo(side) => [1..=side, 1..=side],
        }
    }

    /// The stones that each cell may hold in a case that has `cols` columns.
    pub(super) fn stones_with(&self, cols: usize) -> RangeInclusive<u64> {
        let (min, max) = self.stones.clone().into_inner();
        if self.limits_row_totals { min..=max.min(MAX_COUNT / cols as u64) } else { min..=max }
    }
}
