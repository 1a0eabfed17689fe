//! Trapping an optimal cat, where the solver knows how long that takes.
//!
//! Such a cat holds out as long as [`Solver::trap_in`] can tell. So where that length is known, it is par, and the
//! hints achieve it. Where it is not known, par is longer than [`MAX_TRAP_WALLS`].

use super::playout;
use crate::games::budget::Stopped;
use crate::games::cat::solver::{MAX_TRAP_WALLS, Solver};
use crate::games::cat::strategy::Player;
use crate::games::cat::{Cell, Game, Position, WinRule};

/// The fewest walls that can trap an optimal cat where the solver knows no trap.
pub(crate) const MIN_WALLS_OF_UNKNOWN_TRAP: usize = MAX_TRAP_WALLS + 1;

/// The walls of a shortest win from `position`, if the solver knows a trap there. The catcher must be to move.
pub(crate) fn known_win(solver: &mut Solver, position: &Position) -> Result<Option<Vec<Cell>>, Stopped> {
    if solver.trap_in(position)?.is_none() {
        return Ok(None);
    }
    let game = Game::new(*position, WinRule::Trapped);
    playout::with_strategy(solver, &game, Player::PERFECT, Player::PERFECT)
}

/// Whether the cat is sure to outlast this many `walls` from `position`. The catcher must be to move.
pub(crate) fn is_known_to_outlast(
    solver: &mut Solver,
    position: &Position,
    walls: usize,
) -> Result<bool, Stopped> {
    // The cat can hold out only against a trap whose end it sees. One of the walls is placed before its first step.
    if walls > MAX_TRAP_WALLS + 1 {
        return Ok(false);
    }
    Ok(!solver.traps_within(position, walls)?)
}
