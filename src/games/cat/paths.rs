//! Distances and counts of shortest routes, which the strategies steer by.
//!
//! The *two-distance* is a distance to the exits that allows for the catcher blocking the best step each turn. An
//! exit has a two-distance of 0, and any other open cell has one more than its second-best neighbour. A cell has no
//! two-distance if, for example, it lies behind a passage that one wall can shut.

use std::cmp::Ordering;
use std::iter::successors;
use std::ops::{Index, IndexMut};

use super::cell_set::GRID_SIDE;
use super::{Cell, CellSet};

/// Stands for a missing two-distance where distances are compared. It is worse than any real one.
pub(crate) const NO_TWO_DISTANCE: u16 = u16::MAX;

/// A value for each cell of the largest board.
pub(crate) struct CellMap<T>([T; GRID_SIDE * GRID_SIDE]);

impl<T: Copy> CellMap<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self([value; GRID_SIDE * GRID_SIDE])
    }

    pub(crate) fn set_all(&mut self, cells: CellSet, value: T) {
        for cell in cells.iter() {
            self[cell] = value;
        }
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.row) * GRID_SIDE + usize::from(cell.col)]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.row) * GRID_SIDE + usize::from(cell.col)]
    }
}

/// The layers of a breadth-first search: `from`, then the cells of `open` that are one step from it, then those that
/// are two steps from it, and so on.
pub(crate) fn layers(from: CellSet, open: CellSet) -> impl Iterator<Item = CellSet> {
    let mut unseen = open - from;
    let endless = successors(Some(from), move |layer| {
        let next = layer.neighbours() & unseen;
        unseen = unseen - next;
        Some(next)
    });
    endless.take_while(|layer| !layer.is_empty())
}

/// The shortest routes from one cell to the exits. The lesser of two values is better for the cat: it has shorter
/// routes, or more routes of the same length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShortestRoutes {
    /// The steps in each route.
    pub length: u16,
    /// The number of routes. It saturates, but only in a maze with more than 2^128 of them.
    pub count: u128,
}

impl Ord for ShortestRoutes {
    fn cmp(&self, other: &Self) -> Ordering {
        self.length.cmp(&other.length).then(other.count.cmp(&self.count))
    }
}

impl PartialOrd for ShortestRoutes {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The cells on the shortest routes between `starts` and `exits`, in layers by their distance from the exits. If there
/// is no route, no layer has any cells.
pub(crate) fn on_shortest_routes(starts: CellSet, exits: CellSet, open: CellSet) -> Vec<CellSet> {
    // Search from the exits until a start is reached.
    let mut from_exits = Vec::new();
    for layer in layers(exits & open, open) {
        from_exits.push(layer);
        if layer.meets(starts) {
            break;
        }
    }

    // Walk back, and keep only the cells that lead on from the starts.
    let mut onward = starts;
    for layer in from_exits.iter_mut().rev() {
        *layer = *layer & onward;
        onward = layer.neighbours();
    }
    from_exits
}

/// The shortest routes from `start` to `exits` through `open`, or `None` if there is no route.
pub(crate) fn shortest_routes(start: Cell, exits: CellSet, open: CellSet) -> Option<ShortestRoutes> {
    let &(_, routes) = nearest_starts(CellSet::of(start), exits, open).first()?;
    Some(routes)
}

/// The cells of `starts` that are nearest to `exits` through `open`, in row order, each with its shortest routes.
pub(crate) fn nearest_starts(starts: CellSet, exits: CellSet, open: CellSet) -> Vec<(Cell, ShortestRoutes)> {
    let mut last_cells = CellSet::EMPTY;
    let mut last_layer = Vec::new();
    for (length, layer) in (0..).zip(on_shortest_routes(starts, exits, open)) {
        let mut next_layer = Vec::with_capacity(layer.len());
        for cell in layer.iter() {
            let onward = cell.around().filter(|&neighbour| last_cells.contains(neighbour));
            let count = if length == 0 { 1 } else { routes_through(onward, &last_layer) };
            next_layer.push((cell, ShortestRoutes { length, count }));
        }
        last_cells = layer;
        last_layer = next_layer;
    }
    last_layer
}

/// Adds up the route counts of `cells`. They must all be in `layer`, which must be in row order.
fn routes_through(cells: impl Iterator<Item = Cell>, layer: &[(Cell, ShortestRoutes)]) -> u128 {
    let mut count: u128 = 0;
    for cell in cells {
        let index = layer.partition_point(|&(earlier, _)| earlier < cell);
        let (_, routes) = layer[index];
        count = count.saturating_add(routes.count);
    }
    count
}

/// The least two-distance of any cell in `cells`, or `None` if none of them has a two-distance.
pub(crate) fn two_distance(cells: CellSet, exits: CellSet, open: CellSet) -> Option<u16> {
    let level = two_distance_levels(exits, open).position(|reached| reached.meets(cells))?;
    Some(level as u16)
}

/// Yields growing sets: the cells with a two-distance of 0, then those with at most 1, and so on until no cell is
/// added.
fn two_distance_levels(exits: CellSet, open: CellSet) -> impl Iterator<Item = CellSet> {
    successors(Some(exits & open), move |&reached| {
        let grown = reached | (reached.double_neighbours() & open);
        (grown != reached).then_some(grown)
    })
}
