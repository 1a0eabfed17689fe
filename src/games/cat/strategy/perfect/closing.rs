//! The order in which the perfect catcher tries walls.

use std::cmp::Reverse;

use crate::games::budget::Stopped;
use crate::games::cat::paths::{layers, nearest};
use crate::games::cat::solver::{Solver, WallFilter};
use crate::games::cat::{Cell, CellSet};

/// The walls that hold, in the order of closing in: nearest to the cat by path, then leaving it the longest way
/// out, then the fewest shortest routes.
pub struct ClosingWalls {
    filter: WallFilter,
    /// The cat's surroundings by distance, the nearest last.
    layers: Vec<CellSet>,
    /// What is left of the current layer, the best last.
    queue: Vec<Cell>,
}

impl ClosingWalls {
    pub fn new(filter: WallFilter) -> Self {
        let position = filter.position();
        let mut layers: Vec<CellSet> = layers(CellSet::of(position.cat()), position.open()).collect();
        layers.reverse();
        Self { filter, layers, queue: Vec::new() }
    }

    /// Leaves out every wall but these.
    pub fn among(mut self, walls: CellSet) -> Self {
        self.filter.candidates = self.filter.candidates & walls;
        self
    }

    pub fn next(&mut self, solver: &mut Solver) -> Result<Option<Cell>, Stopped> {
        loop {
            while let Some(wall) = self.queue.pop() {
                if self.filter.holds(solver, wall)? {
                    return Ok(Some(wall));
                }
            }
            let Some(layer) = self.layers.pop() else { return Ok(None) };
            let position = self.filter.position();
            let (cat, exits, open) = (CellSet::of(position.cat()), position.size().edge(), position.open());
            self.queue.extend((layer & self.filter.candidates).iter());
            self.queue.sort_by_cached_key(|&wall| {
                let way = nearest(cat, exits, open.without(wall))
                    .first()
                    .map(|(_, way)| (way.length, Reverse(way.routes)));
                (way.is_none(), way, Reverse(wall))
            });
        }
    }
}
