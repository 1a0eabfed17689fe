//! Distances and counts of shortest paths, which the strategies steer by.

use std::ops::{Index, IndexMut};

use super::{Cell, CellSet};

/// A value for each cell of the largest board.
pub struct CellMap<T>([T; 1024]);

impl<T: Copy> CellMap<T> {
    pub fn filled(value: T) -> Self {
        Self([value; 1024])
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.row) * 32 + usize::from(cell.col)]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.row) * 32 + usize::from(cell.col)]
    }
}

/// `from`, then the cells of `open` one step from it, then two steps, and so on.
pub fn layers(from: CellSet, open: CellSet) -> impl Iterator<Item = CellSet> {
    let mut unseen = open - from;
    std::iter::successors(Some(from), move |layer| {
        let next = layer.neighbours() & unseen;
        unseen = unseen - next;
        Some(next)
    })
    .take_while(|layer| !layer.is_empty())
}

/// The shortest routes from a cell to the exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortestRoutes {
    pub length: u16,
    /// Saturates, which takes a maze with over 2^128 shortest routes.
    pub routes: u128,
}

/// The cells on the shortest routes between `starts` and `exits`, in layers by their distance from the exits.
pub fn on_shortest_routes(starts: CellSet, exits: CellSet, open: CellSet) -> Vec<CellSet> {
    let mut outward = Vec::new();
    for layer in layers(exits & open, open) {
        outward.push(layer);
        if !(layer & starts).is_empty() {
            break;
        }
    }
    let mut wanted = starts;
    for layer in outward.iter_mut().rev() {
        *layer = *layer & wanted;
        wanted = layer.neighbours();
    }
    outward
}

/// The cells of `starts` that are nearest to `exits` through `open`, each with its way there.
pub fn nearest(starts: CellSet, exits: CellSet, open: CellSet) -> Vec<(Cell, ShortestRoutes)> {
    let mut ways: Vec<(Cell, ShortestRoutes)> = Vec::new();
    for (length, layer) in (0..).zip(on_shortest_routes(starts, exits, open)) {
        let routes = |cell: Cell| {
            let nearer = cell.around().filter_map(|near| ways.binary_search_by_key(&near, |way| way.0).ok());
            nearer.map(|index| ways[index].1.routes).fold(u128::from(length == 0), u128::saturating_add)
        };
        ways = layer.iter().map(|cell| (cell, ShortestRoutes { length, routes: routes(cell) })).collect();
    }
    ways
}

/// The least two-distance of any cell in `cells`: an exit scores 0, and any other open cell one more than its
/// second-best neighbour. `None` if none has a score, as behind a passage that one wall can shut.
pub fn two_distance(cells: CellSet, exits: CellSet, open: CellSet) -> Option<u16> {
    two_distance_levels(exits, open).position(|scored| !(scored & cells).is_empty()).map(|level| level as u16)
}

/// The cells with a two-distance of 0, then of at most 1, and so on while there are more.
pub fn two_distance_levels(exits: CellSet, open: CellSet) -> impl Iterator<Item = CellSet> {
    std::iter::successors(Some(exits & open), move |&scored| {
        Some(scored | (scored.double_neighbours() & open)).filter(|&more| more != scored)
    })
}
