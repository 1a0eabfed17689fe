//! The order in which the perfect catcher tries walls.

use std::cmp::Reverse;

use crate::games::budget::Stopped;
use crate::games::cat::paths::{layers, shortest_routes};
use crate::games::cat::solver::{Solver, WallFilter};
use crate::games::cat::{Cell, CellSet};

/// A sequence of the walls that hold, as a [`WallFilter`] judges them, in an order that closes in on the cat.
///
/// Walls nearer to the cat come first. Among equally near walls, a wall that leaves the cat a longer way out, or no way
/// out, comes first. If that is equal too, the wall that leaves the cat fewer shortest routes comes first.
pub(crate) struct ClosingWalls {
    filter: WallFilter,
    /// The cells still to be tried, in layers by their distance from the cat. The nearest layer is last.
    layers: Vec<CellSet>,
    /// The untried walls of the current layer. The best is last.
    queue: Vec<Cell>,
}

impl ClosingWalls {
    pub(crate) fn new(filter: WallFilter) -> Self {
        let position = filter.position();
        let mut layers: Vec<CellSet> = layers(CellSet::of(position.cat()), position.open()).collect();
        layers.reverse();
        Self { filter, layers, queue: Vec::new() }
    }

    /// Restricts the sequence to the cells of `walls`.
    pub(crate) fn among(mut self, walls: CellSet) -> Self {
        self.filter.candidates = self.filter.candidates & walls;
        self
    }

    /// The next wall that holds, or `None` when none is left.
    pub(crate) fn next(&mut self, solver: &mut Solver) -> Result<Option<Cell>, Stopped> {
        loop {
            while let Some(wall) = self.queue.pop() {
                if self.filter.holds(solver, wall)? {
                    return Ok(Some(wall));
                }
            }
            let Some(layer) = self.layers.pop() else { return Ok(None) };
            self.enqueue(layer);
        }
    }

    /// Fills the empty queue with the candidate walls of `layer`, from the worst to the best.
    fn enqueue(&mut self, layer: CellSet) {
        let position = self.filter.position();
        let exits = position.size().edge();
        let open = position.open();

        let walls = layer & self.filter.candidates;
        self.queue.extend(walls.iter());
        self.queue.sort_by_cached_key(|&wall| {
            let routes = shortest_routes(position.cat(), exits, open.without(wall));
            let seals_cat_in = routes.is_none();
            // Of equal walls, the first in row order goes last in the queue, and so is tried first.
            (seals_cat_in, routes, Reverse(wall))
        });
    }
}
