//! The cat of the well-known browser game. Clients rely on its moves, so they must never change.

use std::cmp::Reverse;

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use crate::games::cat::paths::nearest_starts;
use crate::games::cat::{Cell, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::ShortestRoutes, avoids_dead_ends: true }),
    plays_catcher: false,
    is_optimal: false,
    uses_heading: false,
    move_cost: MoveCost::Negligible,
    chooser: MoveChooser::Heuristic(|position, _heading| step(position)),
};

/// The step that [`step_out`] gives. A cat with no way out takes the step that has the most open neighbours instead.
/// Ties go to the first step clockwise from the west.
pub(crate) fn step(position: &Position) -> Option<Cell> {
    if let Some(step) = step_out(position) {
        return Some(step);
    }
    let open_neighbours = |step: Cell| step.around().filter(|&cell| position.is_open(cell)).count();
    position.steps().min_by_key(|&step| Reverse(open_neighbours(step)))
}

/// Of the steps that are nearest to the edge, the one with the most shortest routes there. Ties go to the first step
/// clockwise from the west. Returns `None` if the cat has no way out.
pub(crate) fn step_out(position: &Position) -> Option<Cell> {
    let nearest = nearest_starts(position.steps().collect(), position.size().edge(), position.open());
    let clockwise = position.steps().filter_map(|step| nearest.iter().find(|(cell, _)| *cell == step));
    let &(step, _) = clockwise.min_by_key(|(_, routes)| Reverse(routes.count))?;
    Some(step)
}
