//! Boxing in a cat that has no way out.

use std::collections::HashMap;

use crate::games::cat::routes::layers;
use crate::games::cat::{Cell, CellSet, Position};

/// A pen of up to this many cells, the cat's included, is played exactly.
const SMALL_PEN: usize = 16;
/// In a larger pen, only walls this near the cat are considered.
const RANGE: usize = 3;

/// In a small pen, a wall that traps the cat with the fewest walls against its best play. Otherwise [`wall`].
pub fn best_wall(position: &Position) -> Option<Cell> {
    if position.reach().len() > SMALL_PEN {
        return wall(position);
    }
    // The cat comes first, and the other cells follow by their distance from it.
    let cells: Vec<Cell> =
        layers(CellSet::of(position.cat()), position.open()).flat_map(CellSet::iter).collect();
    let bits = |cell: &Cell| {
        (0..cells.len()).filter(|&i| cell.direction_to(cells[i]).is_some()).map(|i| 1 << i).sum()
    };
    let mut pen = Pen { near: cells.iter().map(bits).collect(), known: HashMap::new() };
    let open = (1 << cells.len()) - 1;
    (1..cells.len() as u32).find_map(|walls| pen.wall_within(0, open, walls)).map(|index| cells[index])
}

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

/// The game inside a small pen, with one bit for each cell.
struct Pen {
    near: Vec<u32>,
    /// Whether the catcher, to move, traps the cat: by its cell, the open cells, and the walls that he may use.
    known: HashMap<(usize, u32, u32), bool>,
}

impl Pen {
    /// The first wall that traps the cat with no more than `walls` in all.
    fn wall_within(&mut self, cat: usize, open: u32, walls: u32) -> Option<usize> {
        ones(open & !(1 << cat)).find(|&wall| {
            let open = open & !(1 << wall);
            ones(self.near[cat] & open).all(|step| walls > 1 && self.traps(step, open, walls - 1))
        })
    }

    fn traps(&mut self, cat: usize, open: u32, walls: u32) -> bool {
        let open = self.reach(cat, open);
        if let Some(&known) = self.known.get(&(cat, open, walls)) {
            return known;
        }
        let traps = open.count_ones() <= walls + 1 || self.wall_within(cat, open, walls).is_some();
        self.known.insert((cat, open, walls), traps);
        traps
    }

    fn reach(&self, cat: usize, open: u32) -> u32 {
        let (mut seen, mut layer) = (1 << cat, 1 << cat);
        while layer != 0 {
            layer = ones(layer).fold(0, |next, cell| next | self.near[cell]) & open & !seen;
            seen |= layer;
        }
        seen
    }
}

fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
