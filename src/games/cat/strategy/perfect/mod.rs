//! The player that never gives away a forced win.
//!
//! It picks among proved moves in an order that depends only on the position, so a search that finishes always
//! gives the same move, whatever the solver has seen before.

mod cat;
mod catcher;
mod closing;

pub use closing::ClosingWalls;

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use super::{Choice, greedy, two_distance};
use crate::games::cat::solver::Solver;
use crate::games::cat::{Position, Side};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::WholeBoard, avoids_dead_ends: false }),
    plays_catcher: true,
    is_optimal: true,
    uses_heading: false,
    move_cost: MoveCost::Search,
    chooser: MoveChooser::Search(choose),
};

/// The move for the side to move, in a position that is not over. Past the budget it is the best one found in
/// time, or else a heuristic's.
pub fn choose(solver: &mut Solver, position: &Position) -> Option<Choice> {
    let mut best = None;
    let (outcome, cell) = match position.to_move() {
        Side::Cat => (cat::step(solver, position, &mut best), best.or_else(|| two_distance::step(position))),
        Side::Catcher => {
            (catcher::wall(solver, position, &mut best), best.or_else(|| greedy::wall(position)))
        }
    };
    Some(Choice { cell: cell?, proved: outcome.is_ok() })
}
