//! Drawing a promising ring around the cat, without the solver.
//!
//! Each cell gets a cost, and the ring is the loop whose cells cost the least. A wall costs almost nothing, and an open
//! cell costs less the further it is from the cat. So the ring is wide, and runs through the existing walls.

use super::ring::Ring;
use crate::games::cat::paths::{CellMap, layers};
use crate::games::cat::{CellSet, Position};

/// Above 11×11, the open cells of a ring are at most this far from the cat. That is far enough, because the
/// catcher wins even on an empty hexagon of this radius.
pub(crate) const MAX_RADIUS: usize = 7;

/// The cost of the cat's own cell. Other open cells cost less, the further they are from the cat.
const MAX_OPEN_CELL_COST: u64 = 1 << 36;
/// Even the cheapest open cell costs more than a whole ring of walls.
const MIN_OPEN_CELL_COST: u64 = 1 << 10;
/// A wall costs a little, so that a ring makes no needless detours through walls.
const WALL_COST: u64 = 1;

/// The cheapest ring around the cat, for the costs that [`cell_costs`] gives.
pub fn cheapest_ring(position: &Position, walls: CellSet, decay_percent: u64) -> Ring {
    let costs = cell_costs(position, walls, decay_percent);
    draw_ring(position, &costs, MAX_RADIUS)
}

/// What each cell costs as part of a ring. The cells of `walls` are almost free. Any other cell costs `decay_percent`
/// percent of a cell that is one step nearer to the cat, so a lower percentage leads to a wider ring.
pub(crate) fn cell_costs(position: &Position, walls: CellSet, decay_percent: u64) -> CellMap<u64> {
    let mut costs = CellMap::filled(MIN_OPEN_CELL_COST);
    let mut cost = MAX_OPEN_CELL_COST;
    for layer in layers(CellSet::of(position.cat()), position.size().cells() - walls) {
        costs.set_all(layer, cost.max(MIN_OPEN_CELL_COST));
        cost = cost * decay_percent / 100;
    }
    costs.set_all(walls, WALL_COST);
    costs
}

/// The cheapest ring around the cat. Above 11×11, its open cells lie within `radius` steps of the cat.
pub(crate) fn draw_ring(position: &Position, costs: &CellMap<u64>, radius: usize) -> Ring {
    let size = position.size();
    let allowed = if size.is_small() {
        size.cells()
    } else {
        let by_distance = layers(CellSet::of(position.cat()), size.cells());
        let nearby = by_distance.take(radius + 1).fold(CellSet::EMPTY, |all, layer| all | layer);
        // Walls are allowed at any distance, so that a cat with no way out gets a ring made only of walls.
        nearby | position.walls()
    };
    Ring::cheapest(position.cat(), size, allowed, costs).expect("the cat's neighbours are a ring")
}
