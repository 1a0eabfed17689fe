//! A catcher that looks one wall and one step ahead.
//!
//! The *flow* between two places is the number of shortest routes between them, discounted by their length. This
//! catcher tries the cells that carry the most flow from the cat to the edge. Of those it takes the wall that leaves
//! the cat the worst two-distance (see `paths.rs`), and among equals the wall that leaves it the least flow.

use std::cmp::Reverse;

use super::boxing;
use super::description::{MoveChooser, MoveCost, StrategyDescription};
use crate::games::cat::paths::{CellMap, NO_TWO_DISTANCE, layers, two_distance};
use crate::games::cat::{Cell, CellSet, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: None,
    plays_catcher: true,
    is_optimal: false,
    uses_heading: false,
    move_cost: MoveCost::Small,
    chooser: MoveChooser::Heuristic(|position, _heading| wall(position)),
};

/// Each step of a route multiplies its flow by this.
const FLOW_DECAY: f64 = 0.4;
/// The cat simply walks round a wall that is close. So the flow that a wall leaves is multiplied by this for each step
/// between the wall and the cat, which favours distant walls.
const DISTANCE_DISCOUNT: f64 = 0.75;
const MAX_WALLS_TRIED: usize = 40;

pub(crate) fn wall(position: &Position) -> Option<Cell> {
    let cat = position.cat();
    let open = position.reach();
    let exits = position.size().edge() & open;
    if exits.is_empty() {
        return boxing::wall(position);
    }

    let discounts = distance_discounts(cat, exits, open);
    let candidates = busiest_cells(cat, exits, open);
    candidates.into_iter().min_by_key(|&wall| {
        let open = open.without(wall);
        let steps: CellSet = position.steps().filter(|&step| step != wall).collect();
        let distance = two_distance(steps, exits, open).unwrap_or(NO_TWO_DISTANCE);
        let to_edge = flow_from(exits & open, open);
        let best_flow = steps.iter().map(|step| to_edge[step]).fold(0.0, f64::max);
        (Reverse(distance), sort_key(best_flow * discounts[wall]))
    })
}

/// The cells that carry the most flow from the cat to the exits, the busiest first.
fn busiest_cells(cat: Cell, exits: CellSet, open: CellSet) -> Vec<Cell> {
    let from_cat = flow_from(CellSet::of(cat), open);
    let to_edge = flow_from(exits, open);

    let mut cells: Vec<Cell> = open.without(cat).iter().collect();
    cells.sort_by_key(|&cell| Reverse(sort_key(from_cat[cell] * to_edge[cell])));
    cells.truncate(MAX_WALLS_TRIED);
    cells
}

/// An integer that sorts as `number` does, since floats are not `Ord`. The number must not be negative: only then are
/// the bit patterns of floats in the same order as their values.
fn sort_key(number: f64) -> u64 {
    number.to_bits()
}

/// The discount for a wall on each cell. Beyond the distance of the nearest exit, all cells get the same discount.
fn distance_discounts(cat: Cell, exits: CellSet, open: CellSet) -> CellMap<f64> {
    let mut discounts = CellMap::filled(1.0);
    let mut discount = 1.0;
    let mut reached_exit = false;
    for layer in layers(CellSet::of(cat), open) {
        discounts.set_all(layer, discount);
        reached_exit |= layer.meets(exits);
        if !reached_exit {
            discount *= DISTANCE_DISCOUNT;
        }
    }
    discounts
}

/// The flow from `sources` to each cell of `open`.
fn flow_from(sources: CellSet, open: CellSet) -> CellMap<f64> {
    let mut flow = CellMap::filled(0.0);
    flow.set_all(sources, 1.0);

    let mut previous_layer = sources;
    for layer in layers(sources, open).skip(1) {
        for cell in layer.iter() {
            let upstream = cell.around().filter(|&neighbour| previous_layer.contains(neighbour));
            let inflow: f64 = upstream.map(|neighbour| flow[neighbour]).sum();
            flow[cell] = FLOW_DECAY * inflow;
        }
        previous_layer = layer;
    }
    flow
}
