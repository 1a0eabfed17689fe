//! The cat of the well-known browser game. Its play is fixed: clients rely on it.

use std::cmp::Reverse;

use crate::cat::routes::nearest;
use crate::cat::{Cell, Position};

/// A step nearer the edge, by the most shortest routes; with no way out, the step with the most open neighbours.
/// Ties go to the first step clockwise from the west.
pub fn step(position: &Position) -> Option<Cell> {
    let ways = nearest(position.steps().collect(), position.size().edge(), position.open());
    position.steps().min_by_key(|&step| {
        Reverse(if ways.is_empty() {
            step.around().filter(|&cell| position.is_open(cell)).count() as u128
        } else {
            ways.iter().find(|(cell, _)| *cell == step).map_or(0, |(_, way)| way.routes)
        })
    })
}
