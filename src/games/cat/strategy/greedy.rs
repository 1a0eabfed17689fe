//! A catcher that looks one wall and one step ahead.
//!
//! It tries the cells that carry the most flow: routes from the cat to the edge, each discounted by its length.
//! It takes the wall that leaves the cat's best step the worst two-distance, and then the least flow.

use std::cmp::Reverse;

use super::boxing;
use super::description::{MoveChooser, MoveCost, StrategyDescription};
use crate::games::cat::paths::{CellMap, layers, two_distance};
use crate::games::cat::{Cell, CellSet, Position};

pub(super) const DESCRIPTION: StrategyDescription = StrategyDescription {
    as_cat: None,
    plays_catcher: true,
    is_optimal: false,
    uses_heading: false,
    move_cost: MoveCost::Small,
    chooser: MoveChooser::Heuristic(|position, _heading| wall(position)),
};

/// How much of a route's worth survives each step.
const DECAY: f64 = 0.4;
/// The cat walks round a wall that is close, so each step further from it makes a wall this much more welcome.
const DISTANCE_DISCOUNT: f64 = 0.75;
/// How many walls are tried.
const CANDIDATES: usize = 40;

pub fn wall(position: &Position) -> Option<Cell> {
    let (cat, open) = (position.cat(), position.reach());
    let exits = position.size().edge() & open;
    if exits.is_empty() {
        return boxing::wall(position);
    }
    let (from_cat, to_edge) = (flow(CellSet::of(cat), open), flow(exits, open));
    let mut walls: Vec<Cell> = open.without(cat).iter().collect();
    walls.sort_by_key(|&wall| Reverse(ordered(from_cat[wall] * to_edge[wall])));
    let discounts = discounts(cat, exits, open);
    walls.into_iter().take(CANDIDATES).min_by_key(|&wall| {
        let open = open.without(wall);
        let steps: CellSet = position.steps().filter(|&step| step != wall).collect();
        let to_edge = flow(exits & open, open);
        let best_flow = steps.iter().map(|step| to_edge[step]).fold(0.0, f64::max);
        (Reverse(two_distance(steps, exits, open).unwrap_or(u16::MAX)), ordered(best_flow * discounts[wall]))
    })
}

/// A sort key for a number that is not negative.
fn ordered(number: f64) -> u64 {
    number.to_bits()
}

/// The discount for each wall, which stops growing at the distance of the nearest exit.
fn discounts(cat: Cell, exits: CellSet, open: CellSet) -> CellMap<f64> {
    let (mut discounts, mut discount, mut reached_exit) = (CellMap::filled(1.0), 1.0, false);
    for layer in layers(CellSet::of(cat), open) {
        layer.iter().for_each(|cell| discounts[cell] = discount);
        reached_exit |= !(layer & exits).is_empty();
        if !reached_exit {
            discount *= DISTANCE_DISCOUNT;
        }
    }
    discounts
}

/// For each cell, its shortest routes from `sources`, discounted by their length.
fn flow(sources: CellSet, open: CellSet) -> CellMap<f64> {
    let mut flow = CellMap::filled(0.0);
    let mut previous = CellSet::EMPTY;
    for (depth, layer) in layers(sources, open).enumerate() {
        for cell in layer.iter() {
            let inflow: f64 =
                cell.around().filter(|&near| previous.contains(near)).map(|near| flow[near]).sum();
            flow[cell] = if depth == 0 { 1.0 } else { DECAY * inflow };
        }
        previous = layer;
    }
    flow
}
