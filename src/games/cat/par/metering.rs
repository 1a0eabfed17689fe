//! Counting the work and the memory of par's searches against the solver's budget.

use crate::games::budget::Stopped;
use crate::games::cat::solver::Solver;

/// Counts `nodes` nodes against the budget.
pub(crate) fn charge(solver: &mut Solver, nodes: u64) -> Result<(), Stopped> {
    (0..nodes).try_for_each(|_| solver.tick())
}

/// Claims the memory for as many games of a beam as fit, up to `max_width`, and returns their number.
pub(crate) fn claim_width(
    solver: &Solver,
    max_width: usize,
    bytes_per_game: usize,
) -> Result<usize, Stopped> {
    let games_that_fit = solver.spare_memory() / bytes_per_game;
    let width = max_width.min(games_that_fit).max(1);
    solver.claim(width * bytes_per_game)?;
    Ok(width)
}
