//! A cat that never looks further than its own neighbours. Its play is fixed: clients rely on it.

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

const ORDER: [Direction; 6] = [Sw, Se, E, Ne, Nw, W];

pub fn step(position: &Position, heading: Option<Direction>) -> Option<Cell> {
    directions(heading).map(|direction| position.cat().toward(direction)).find(|&cell| position.is_open(cell))
}

/// The directions that it tries, starting two before its last one but never before the first, and wrapping round.
pub fn directions(heading: Option<Direction>) -> impl Iterator<Item = Direction> {
    let last = ORDER.iter().take_while(|&&direction| direction != heading.unwrap_or(Se)).count();
    ORDER.into_iter().cycle().skip(last.saturating_sub(2)).take(ORDER.len())
}
