//! A cat that never looks further than its own neighbours. Clients rely on its moves, so they must never change.

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use crate::games::cat::Direction::{self, E, Ne, Nw, Se, Sw, W};
use crate::games::cat::{Cell, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::FirstOpenNeighbour, avoids_dead_ends: false }),
    plays_catcher: false,
    is_optimal: false,
    uses_heading: true,
    move_cost: MoveCost::Negligible,
    chooser: MoveChooser::Heuristic(step),
};

/// The order in which the cat tries directions: anticlockwise from the south-west.
const ORDER: [Direction; 6] = [Sw, Se, E, Ne, Nw, W];
/// The heading of a cat that has not moved yet.
const FIRST_HEADING: Direction = Se;

/// The first open neighbour in the order of [`directions`].
fn step(position: &Position, heading: Option<Direction>) -> Option<Cell> {
    let mut neighbours = directions(heading).map(|direction| position.cat().toward(direction));
    neighbours.find(|&cell| position.is_open(cell))
}

/// All six directions, in the order in which the cat tries them. The list starts two places before the cat's heading
/// in [`ORDER`], but never before the first place, and wraps round at the end.
pub(crate) fn directions(heading: Option<Direction>) -> impl Iterator<Item = Direction> {
    let heading = heading.unwrap_or(FIRST_HEADING);
    let heading_index = ORDER.iter().take_while(|&&direction| direction != heading).count();
    let first_index = heading_index.saturating_sub(2);
    ORDER.into_iter().cycle().skip(first_index).take(ORDER.len())
}
