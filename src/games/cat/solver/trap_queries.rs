//! Questions about how many walls it takes to trap the cat. `trapping/` searches for the answers.

use super::queries::Solver;
use crate::games::budget::Stopped;
use crate::games::cat::{CellSet, Position, Side};

/// A trap of up to this many walls is always found.
pub const MAX_TRAP_WALLS: usize = 8;
/// A trap of any length is found if the cat is shut into at most this many cells, its own included.
const MAX_SHUT_IN_CELLS: usize = 16;

impl Solver {
    /// The fewest walls that leave the cat without a step, however it plays. Returns `None` if there is no trap, or
    /// none within the walls that the catcher has left, or none within the limits of the search: see
    /// [`MAX_TRAP_WALLS`] and [`MAX_SHUT_IN_CELLS`].
    pub fn trap_in(&mut self, position: &Position) -> Result<Option<usize>, Stopped> {
        let max_walls = longest_known_trap(position);
        // Most cats outlast the longest trap, and then no shorter one need be tried. If this search is stopped, a short
        // trap may still be found below.
        if max_walls <= MAX_TRAP_WALLS && self.traps_within(position, max_walls) == Ok(false) {
            return Ok(None);
        }
        for walls in 0..=max_walls {
            if self.traps_within(position, walls)? {
                return Ok(Some(walls));
            }
        }
        Ok(None)
    }

    /// Every wall that starts a trap of at most this many `walls`, in a game that is not over. The catcher must be to
    /// move, and `walls` must be at least one.
    pub(crate) fn walls_that_trap_within(
        &mut self,
        position: &Position,
        walls: usize,
    ) -> Result<CellSet, Stopped> {
        // If even a pass is soon enough, so is every wall. Otherwise the wall must lie in each of the cat's threats.
        let after_pass = position.with_turn(Side::Cat);
        let Some(mut unbeaten) = self.cells_to_outlast(&after_pass, walls - 1)? else {
            return Ok(position.moves());
        };
        for wall in unbeaten.iter() {
            if unbeaten.contains(wall)
                && let Some(threat) = self.cells_to_outlast(&position.after(wall), walls - 1)?
            {
                unbeaten = unbeaten & threat;
            }
        }
        Ok(unbeaten)
    }

    /// Every wall that starts a fastest trap, in a game that is not over. The set is empty if
    /// [`trap_in`](Self::trap_in) finds no trap. The catcher must be to move.
    pub fn fastest_walls(&mut self, position: &Position) -> Result<CellSet, Stopped> {
        match self.trap_in(position)? {
            Some(walls) => self.walls_that_trap_within(position, walls),
            None => Ok(CellSet::EMPTY),
        }
    }
}

/// The most walls that [`Solver::trap_in`] tries.
fn longest_known_trap(position: &Position) -> usize {
    if let Some(walls_left) = position.walls_left() {
        return walls_left.into();
    }
    let reach = position.reach();
    let is_shut_in = reach.len() <= MAX_SHUT_IN_CELLS && !reach.meets(position.size().edge());
    // Each wall takes a cell, so no trap is longer than the cat has cells.
    if is_shut_in { MAX_SHUT_IN_CELLS } else { MAX_TRAP_WALLS }
}
