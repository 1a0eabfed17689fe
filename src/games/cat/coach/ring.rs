//! Closed loops of cells around the cat.

use pathfinding::directed::dijkstra::dijkstra;

use crate::games::cat::paths::CellMap;
use crate::games::cat::{Cell, CellSet, Size};

/// The smallest ring is the six neighbours of one cell.
const MIN_RING_CELLS: usize = 6;

/// A closed loop of cells, in order: each is a neighbour of the next, and the last is a neighbour of the first. A ring
/// has no acute corner, which is a cell whose two neighbours on the ring touch each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ring(Vec<Cell>);

/// Why a list of cells is not a ring. Clients see the messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RingFlaw {
    #[error("A ring has at least {MIN_RING_CELLS} cells. Give the whole loop.")]
    TooShort,
    #[error("The ring passes this cell twice. List each cell once, the first too.")]
    Repeated,
    #[error(
        "The next cell of the ring is no neighbour of this one. List the cells in order, all the way round."
    )]
    Broken,
    #[error("The ring has an acute corner at this cell. Leave it out: its two neighbours already touch.")]
    Acute,
}

impl Ring {
    /// Checks that `cells` are a ring. An error holds the index of a cell that is at fault.
    pub(crate) fn new(cells: Vec<Cell>) -> Result<Self, (usize, RingFlaw)> {
        let count = cells.len();
        if count < MIN_RING_CELLS {
            return Err((0, RingFlaw::TooShort));
        }

        let previous = |index: usize| cells[(index + count - 1) % count];
        let next = |index: usize| cells[(index + 1) % count];
        let touch = |one: Cell, other: Cell| one.direction_to(other).is_some();

        if let Some(index) = (0..count).find(|&index| cells[..index].contains(&cells[index])) {
            return Err((index, RingFlaw::Repeated));
        }
        if let Some(index) = (0..count).find(|&index| !touch(cells[index], next(index))) {
            return Err((index, RingFlaw::Broken));
        }
        if let Some(index) = (0..count).find(|&index| touch(previous(index), next(index))) {
            return Err((index, RingFlaw::Acute));
        }
        Ok(Self(cells))
    }

    /// The tightest ring around `inner`, which is a connected set of cells that are not on the edge. The ring runs
    /// clockwise from its first cell in row order.
    pub fn around(inner: CellSet, size: Size) -> Self {
        let rim = inner.neighbours() - inner;
        let beyond_rim = size.cells() - inner - rim;
        let outside = (beyond_rim & size.edge()).spread(&beyond_rim);

        // The cells of the rim that touch the outside, or lie on the edge, separate `inner` from the outside, and each
        // of them is needed for that. On a hex grid, such cells form a loop in which each touches only the one before
        // and the one after. So once the walk has left its first cell, it has only one way to go on.
        let mut unvisited = rim & (outside.neighbours() | size.edge());
        let mut cells = Vec::new();
        let mut next = unvisited.iter().next();
        while let Some(cell) = next {
            cells.push(cell);
            unvisited = unvisited.without(cell);
            next = cell.around().find(|&neighbour| unvisited.contains(neighbour));
        }
        Self(cells)
    }

    /// The ring around `cat` whose cells cost the least, using only cells of `allowed`. Every cost must be above 0.
    pub(super) fn cheapest(cat: Cell, size: Size, allowed: CellSet, costs: &CellMap<u64>) -> Option<Self> {
        // A loop goes round the cat exactly when it crosses a ray from the cat an odd number of times. The ray used
        // here runs east, along the top of the cat's row.
        let below_ray = |cell: Cell| cell.row == cat.row && cell.col > cat.col;
        let crosses_ray = |from: Cell, to: Cell| {
            (below_ray(from) && to.row < from.row) || (below_ray(to) && from.row < to.row)
        };

        // So a node of the search is a pair: a cell, and whether the walk to it has crossed the ray an odd number of
        // times. A loop round the cat leads from `(start, false)` to `(start, true)`.
        let allowed = allowed.without(cat);
        let successors = |&(cell, is_odd): &(Cell, bool)| {
            let neighbours = cell.around().filter(|&next| allowed.contains(next));
            neighbours.map(move |next| ((next, is_odd ^ crosses_ray(cell, next)), costs[next]))
        };
        let cheapest_loop_through =
            |start: Cell| dijkstra(&(start, false), successors, |&node| node == (start, true));

        let starts = allowed.iter().filter(|&cell| below_ray(cell));
        let (walk, _) = starts.filter_map(cheapest_loop_through).min_by_key(|&(_, cost)| cost)?;

        // Drawing the ring afresh around the inside of the walk puts its cells in the order that `around` promises.
        let loop_cells: CellSet = walk.into_iter().map(|(cell, _)| cell).collect();
        let inside = CellSet::of(cat).spread(&(size.cells() - loop_cells));
        Some(Self::around(inside, size))
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The ring's cells, without their order.
    pub fn cell_set(&self) -> CellSet {
        self.0.iter().copied().collect()
    }

    /// The cells inside the ring, the cat's included. Returns `None` if the cat is on the ring or outside it.
    pub fn interior(&self, cat: Cell, size: Size) -> Option<CellSet> {
        let ring = self.cell_set();
        let interior = CellSet::of(cat).spread(&(size.cells() - ring));
        if interior.meets(size.edge() | ring) { None } else { Some(interior) }
    }
}
