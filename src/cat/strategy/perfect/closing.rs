//! The order in which the perfect catcher tries walls.

use std::cmp::Reverse;

use crate::cat::routes::{layers, nearest};
use crate::cat::solver::{Field, Solver, Steps, Stopped, WallFilter};
use crate::cat::{Cell, CellSet, Position};

/// The walls that hold, in the order of closing in: nearest to the cat by path, then leaving it the longest way
/// out, then the fewest shortest routes.
pub struct ClosingWalls {
    position: Position,
    filter: WallFilter,
    /// The cat's surroundings by distance, the nearest last.
    layers: Vec<CellSet>,
    /// What is left of the current layer, the best last.
    queue: Vec<Cell>,
}

impl ClosingWalls {
    /// The arguments are those of [`WallFilter::new`].
    pub fn new(
        solver: &mut Solver,
        position: &Position,
        field: Option<Field>,
        limit: Steps,
    ) -> Result<Self, Stopped> {
        let mut layers: Vec<CellSet> = layers(CellSet::of(position.cat()), position.open()).collect();
        layers.reverse();
        Ok(Self {
            position: *position,
            filter: WallFilter::new(solver, position, field, limit)?,
            layers,
            queue: Vec::new(),
        })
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
            let (cat, exits, open) =
                (CellSet::of(self.position.cat()), self.position.size().edge(), self.position.open());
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
