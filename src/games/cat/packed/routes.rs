//! Counting shortest routes to the edge on a packed board.

use super::board::PackedBoard;
use crate::games::cat::solver::bits::Bits;

/// The shortest routes from one cell to the edge. One value serves many searches, which saves allocations.
pub(crate) struct Routes<'a, const W: usize> {
    board: &'a PackedBoard<W>,
    /// The cells on the routes, by their distance from the start.
    layers: Vec<Bits<W>>,
    /// For each cell in `layers`, the number of shortest routes from it to the edge.
    counts: Vec<u128>,
}

impl<'a, const W: usize> Routes<'a, W> {
    pub(crate) fn new(board: &'a PackedBoard<W>) -> Self {
        Self { board, layers: Vec::new(), counts: vec![0; board.arena.layout.span] }
    }

    /// Finds the routes from `start` through `open`, and returns their first steps. There are none if `start` is an
    /// exit or has no way out.
    #[inline(always)]
    pub(crate) fn find(&mut self, start: usize, open: Bits<W>) -> Bits<W> {
        self.board.find_shortest_routes(start, open, &mut self.layers);
        self.layers.first().copied().unwrap_or(Bits::NONE)
    }

    /// The steps in each route.
    #[inline(always)]
    pub(crate) fn length(&self) -> usize {
        self.layers.len()
    }

    /// The cells of all the routes, without their start.
    #[inline(always)]
    pub(crate) fn cells(&self) -> Bits<W> {
        self.layers.iter().fold(Bits::NONE, |all, &layer| all | layer)
    }

    /// The cells of one of the routes, which were found from `start`.
    #[inline(always)]
    pub(crate) fn one_route(&self, start: usize) -> Bits<W> {
        self.board.one_route(start, &self.layers)
    }

    /// Counts the routes from each of their cells, working back from the exits.
    #[inline(always)]
    pub(crate) fn count(&mut self) {
        let arena = &self.board.arena;
        let mut next_layer = Bits::NONE;
        for &layer in self.layers.iter().rev() {
            // `next_layer` is empty only for the layer of the exits, which count as one route each.
            let own_routes = u128::from(next_layer.is_empty());
            for cell in layer.iter() {
                let onward = arena.near(cell) & next_layer;
                let onward_routes = onward.iter().map(|next| self.counts[next]);
                self.counts[cell] = onward_routes.fold(own_routes, u128::saturating_add);
            }
            next_layer = layer;
        }
    }

    /// The number of routes from `cell`, which lies on one of them. [`count`](Self::count) must have been called.
    #[inline(always)]
    pub(crate) fn count_from(&self, cell: usize) -> u128 {
        self.counts[cell]
    }
}
