//! The player that never gives away a forced win.
//!
//! It picks among proved moves in an order that depends only on the position, so a search that finishes always
//! gives the same move, whatever the solver has seen before.
//!
//! A limit on the catcher's walls does not change its move. It traps as fast as it can and holds out as long as it can,
//! which is best under any limit.

mod cat;
mod catcher;
mod closing;
mod rehearsal;

pub(crate) use closing::ClosingWalls;

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use super::{Choice, greedy, two_distance};
use crate::games::cat::solver::Solver;
use crate::games::cat::{Cell, Position, Side};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::WholeBoard, avoids_dead_ends: false }),
    plays_catcher: true,
    is_optimal: true,
    uses_heading: false,
    move_cost: MoveCost::Search,
    chooser: MoveChooser::Search(choose),
};

/// The move for the side to move, in a position that is not over. If the budget runs out, the result is the best
/// move found so far, or a heuristic's move if none was found, and it is not `proved`.
pub fn choose(solver: &mut Solver, position: &Position) -> Option<Choice> {
    let mut best = None;
    let outcome = match position.to_move() {
        Side::Cat => cat::find_step(solver, position, &mut best),
        Side::Catcher => catcher::find_wall(solver, &position.with_walls_left(None), &mut best),
    };

    let cell = best.or_else(|| heuristic_move(position))?;
    Some(Choice { cell, proved: outcome.is_ok() })
}

fn heuristic_move(position: &Position) -> Option<Cell> {
    match position.to_move() {
        Side::Cat => two_distance::step(position),
        Side::Catcher => greedy::wall(position),
    }
}
