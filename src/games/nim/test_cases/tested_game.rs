//! What the generator of test cases needs of a game.

use std::ops::{Range, RangeInclusive};

use super::dice::Dice;
use crate::games::nim::counts::Grid;
use crate::games::nim::sum::SumError;

/// A game whose cases are grids. A list of heaps is a grid of one row. Only a game with a heap rule can fail.
pub(crate) trait TestedGame {
    fn first_wins(&self, case: &Grid) -> Result<bool, SumError>;

    /// Tries to make `case` lost by a small change, after which each cell still holds a number of `stones`.
    fn steer_to_loss(
        &self,
        case: &mut Grid,
        stones: &RangeInclusive<u64>,
        dice: &mut Dice,
    ) -> Result<(), SumError>;

    /// The *terms* of a case, which are the runs of cells whose totals decide who wins.
    fn terms(&self, case: &Grid) -> Vec<Range<usize>>;
}

/// The terms of a game in which each of these cells counts by itself.
pub(super) fn single_cells(indices: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    indices.map(|index| index..index + 1).collect()
}

/// Changes `cells` one after another, until they hold `total` stones in all. It returns `false`, and changes
/// nothing, if that is impossible with a number of `stones` in each.
pub(super) fn set_total(
    cells: &mut [u64],
    total: u64,
    stones: &RangeInclusive<u64>,
    dice: &mut Dice,
) -> bool {
    let (min, max) = stones.clone().into_inner();
    let cell_count = cells.len() as u64;
    if !(cell_count * min..=cell_count * max).contains(&total) {
        return false;
    }
    let mut current_total: u64 = cells.iter().sum();
    for index in dice.rotation(cells.len()) {
        let in_other_cells = current_total - cells[index];
        cells[index] = total.saturating_sub(in_other_cells).clamp(min, max);
        current_total = in_other_cells + cells[index];
    }
    true
}
