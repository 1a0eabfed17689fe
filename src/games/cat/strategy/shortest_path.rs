//! The cat of the well-known browser game. Its play is fixed: clients rely on it.

use std::cmp::Reverse;

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use crate::games::cat::paths::nearest;
use crate::games::cat::{Cell, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::ShortestRoutes, avoids_dead_ends: true }),
    plays_catcher: false,
    is_optimal: false,
    uses_heading: false,
    move_cost: MoveCost::Negligible,
    chooser: MoveChooser::Heuristic(|position, _heading| step(position)),
};

/// A step nearer the edge, by the most shortest routes; with no way out, the step with the most open neighbours.
/// Ties go to the first step clockwise from the west.
pub fn step(position: &Position) -> Option<Cell> {
    let room = |step: &Cell| step.around().filter(|&cell| position.is_open(cell)).count();
    step_out(position).or_else(|| position.steps().min_by_key(|step| Reverse(room(step))))
}

/// The step, if the cat has a way out.
pub fn step_out(position: &Position) -> Option<Cell> {
    let ways = nearest(position.steps().collect(), position.size().edge(), position.open());
    let on_route = position.steps().filter_map(|step| ways.iter().find(|(cell, _)| *cell == step));
    on_route.min_by_key(|(_, way)| Reverse(way.routes)).map(|&(step, _)| step)
}
