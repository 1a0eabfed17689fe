//! A cat that heads where it keeps two ways out, so that no single wall stops it.
//!
//! It steers by the two-distance, which `paths.rs` defines, and looks one wall ahead.

use std::cmp::Reverse;

use super::description::{CatBehaviour, MoveChooser, MoveCost, StepModel, StrategyDescription};
use crate::games::cat::paths::{
    NO_TWO_DISTANCE, ShortestRoutes, shortest_routes, two_distance, two_distance_levels,
};
use crate::games::cat::{Cell, CellSet, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: Some(CatBehaviour { step_model: StepModel::ReachableCells, avoids_dead_ends: true }),
    plays_catcher: false,
    is_optimal: false,
    uses_heading: false,
    move_cost: MoveCost::Small,
    chooser: MoveChooser::Heuristic(|position, _heading| step(position)),
};

/// How good a step is. Lower is better, and each field breaks the ties of the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct StepRank {
    /// False for a step onto the edge, which wins at once.
    stays_inside: bool,
    /// The two-distance of the best step after this one, once the catcher has placed the most harmful wall.
    two_distance_after_wall: u16,
    two_distance: u16,
    /// `None` if the cat has no way out. It is then `None` for every step, so its place in the order does not matter.
    routes: Option<ShortestRoutes>,
    open_neighbours: Reverse<usize>,
}

pub(crate) fn step(position: &Position) -> Option<Cell> {
    ranked_steps(position).first().copied()
}

/// The cat's steps, best first.
pub(crate) fn ranked_steps(position: &Position) -> Vec<Cell> {
    let exits = position.size().edge();
    let open = position.reach();
    let steps: Vec<Cell> = position.steps().collect();
    let after_wall = distances_after_worst_wall(&steps, exits, open);

    let mut ranked = Vec::with_capacity(steps.len());
    for (step, two_distance_after_wall) in steps.into_iter().zip(after_wall) {
        let rank = StepRank {
            stays_inside: !exits.contains(step),
            two_distance_after_wall,
            two_distance: two_distance(CellSet::of(step), exits, open).unwrap_or(NO_TWO_DISTANCE),
            routes: shortest_routes(step, exits, open),
            open_neighbours: Reverse(step.around().filter(|&cell| open.contains(cell)).count()),
        };
        ranked.push((rank, step));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, step)| step).collect()
}

/// For each step, the least two-distance among its neighbours, after the wall that makes that distance greatest.
fn distances_after_worst_wall(steps: &[Cell], exits: CellSet, open: CellSet) -> Vec<u16> {
    let neighbours: Vec<CellSet> = steps.iter().map(|&step| CellSet::of(step).neighbours()).collect();
    let mut worst = two_distance_of_each(&neighbours, exits, open);

    // Walling a cell that has no two-distance cannot change any other cell's two-distance.
    let useful_walls = two_distance_levels(exits, open).last().unwrap_or_default();
    for wall in useful_walls.iter() {
        let distances = two_distance_of_each(&neighbours, exits, open.without(wall));
        for (index, &step) in steps.iter().enumerate() {
            // The catcher cannot wall the cell that the cat has stepped to.
            if step != wall {
                worst[index] = worst[index].max(distances[index]);
            }
        }
    }
    worst
}

/// The least two-distance in each of `sets`, all found in one pass over the board.
fn two_distance_of_each(sets: &[CellSet], exits: CellSet, open: CellSet) -> Vec<u16> {
    let mut distances = vec![NO_TWO_DISTANCE; sets.len()];
    for (level, reached) in (0..).zip(two_distance_levels(exits, open)) {
        for (distance, &set) in distances.iter_mut().zip(sets) {
            if *distance == NO_TWO_DISTANCE && reached.meets(set) {
                *distance = level;
            }
        }
        if !distances.contains(&NO_TWO_DISTANCE) {
            break;
        }
    }
    distances
}
