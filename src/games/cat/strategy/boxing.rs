//! Boxing in a cat that has no way out.

use crate::games::cat::paths::layers;
use crate::games::cat::{Cell, CellSet, Position};

/// Only walls this near the cat are considered.
const RANGE: usize = 3;

/// The wall that leaves the cat the least room after its best step.
pub fn wall(position: &Position) -> Option<Cell> {
    let open = position.reach();
    let near = layers(CellSet::of(position.cat()), open).skip(1).take(RANGE).flat_map(CellSet::iter);
    near.min_by_key(|&wall| {
        position.steps().filter(|&step| step != wall).map(|step| room(step, open.without(wall))).max()
    })
}

/// The cells within a few steps, each worth half as much as one a step nearer.
fn room(cat: Cell, open: CellSet) -> usize {
    const HORIZON: usize = 6;
    (0..HORIZON).rev().zip(layers(CellSet::of(cat), open)).map(|(weight, layer)| layer.len() << weight).sum()
}
