//! Boxing in a cat that has no way out.

use crate::games::cat::paths::layers;
use crate::games::cat::{Cell, CellSet, Position};

/// Only walls within this many steps of the cat are tried.
const MAX_WALL_DISTANCE: usize = 3;
/// How many layers of cells count as the cat's room. The first layer is the cat's own cell.
const ROOM_LAYERS: usize = 6;

/// The wall that leaves the cat the least room after its best step.
pub(crate) fn wall(position: &Position) -> Option<Cell> {
    let open = position.reach();
    let by_distance = layers(CellSet::of(position.cat()), open);
    let nearby = by_distance.skip(1).take(MAX_WALL_DISTANCE).flat_map(CellSet::iter);

    nearby.min_by_key(|&wall| {
        let steps = position.steps().filter(|&step| step != wall);
        // A wall that leaves no step gives `None`, which is less than any amount of room.
        steps.map(|step| room(step, open.without(wall))).max()
    })
}

/// Counts the cells within a few steps of `cat`. Each counts half as much as a cell that is one step nearer.
fn room(cat: Cell, open: CellSet) -> usize {
    let mut room = 0;
    for (distance, layer) in layers(CellSet::of(cat), open).take(ROOM_LAYERS).enumerate() {
        let weight = 1 << (ROOM_LAYERS - 1 - distance);
        room += layer.len() * weight;
    }
    room
}
