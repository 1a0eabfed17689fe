//! Closed loops of cells around the cat.

use std::iter::successors;

use pathfinding::directed::dijkstra::dijkstra;

use crate::games::cat::paths::CellMap;
use crate::games::cat::{Cell, CellSet, Size};

/// Cells in order, each a neighbour of the next and the last of the first, with no acute corner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ring(Vec<Cell>);

/// Why a list of cells is no ring, with the cause and the fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RingFlaw {
    #[error("A ring has at least 6 cells. Give the whole loop.")]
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
    /// Checks a loop, and on failure gives the index of a cell at fault.
    pub fn new(cells: Vec<Cell>) -> Result<Self, (usize, RingFlaw)> {
        let touches =
            |a: usize, b: usize| cells[a % cells.len()].direction_to(cells[b % cells.len()]).is_some();
        let first = |flaw: RingFlaw, at_fault: &dyn Fn(usize) -> bool| {
            (0..cells.len()).find(|&index| at_fault(index)).map_or(Ok(()), |index| Err((index, flaw)))
        };
        if cells.len() < 6 {
            return Err((0, RingFlaw::TooShort));
        }
        first(RingFlaw::Repeated, &|index| cells[..index].contains(&cells[index]))?;
        first(RingFlaw::Broken, &|index| !touches(index, index + 1))?;
        first(RingFlaw::Acute, &|index| touches(index + cells.len() - 1, index + 1))?;
        Ok(Self(cells))
    }

    /// The tightest ring around `inner`, a connected set of cells that are not on the edge. It runs clockwise
    /// from its first cell in row order.
    pub fn around(inner: CellSet, size: Size) -> Self {
        // Cells that touch both `inner` and the outside part the two, and none can be spared. On a hex grid, such
        // a set is a loop in which each cell touches only the one before and the one after.
        let rim = inner.neighbours() - inner;
        let rest = size.cells() - inner - rim;
        let cells = rim & ((rest & size.edge()).spread(&rest).neighbours() | size.edge());
        let mut unused = cells;
        let walk = successors(cells.iter().next(), |&cell| {
            unused = unused.without(cell);
            cell.around().find(|&next| unused.contains(next))
        });
        Self(walk.collect())
    }

    /// The ring around `cat` whose cells cost the least, among those of `allowed`. Costs must be above 0.
    pub(super) fn cheapest(cat: Cell, size: Size, allowed: CellSet, costs: &CellMap<u64>) -> Option<Self> {
        // A loop goes round the cat exactly when it crosses a ray from the cat an odd number of times. The ray
        // runs east, along the top of the cat's row.
        let on_ray = |cell: Cell| cell.row == cat.row && cell.col > cat.col;
        let crosses = |a: Cell, b: Cell| (on_ray(a) && b.row < a.row) || (on_ray(b) && a.row < b.row);
        let allowed = allowed.without(cat);
        let onward = |&(cell, odd): &(Cell, bool)| {
            let near = cell.around().filter(|&next| allowed.contains(next));
            near.map(move |next| ((next, odd ^ crosses(cell, next)), costs[next]))
        };
        let loops = allowed.iter().filter(|&cell| on_ray(cell));
        let loops =
            loops.filter_map(|start| dijkstra(&(start, false), onward, |&state| state == (start, true)));
        let (walk, _) = loops.min_by_key(|&(_, cost)| cost)?;
        let cells: CellSet = walk.into_iter().map(|(cell, _)| cell).collect();
        Some(Self::around(CellSet::of(cat).spread(&(size.cells() - cells)), size))
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn set(&self) -> CellSet {
        self.0.iter().copied().collect()
    }

    /// The cells that the ring shuts in together with `cat`. `None` if the cat is on it or outside.
    pub fn interior(&self, cat: Cell, size: Size) -> Option<CellSet> {
        let interior = CellSet::of(cat).spread(&(size.cells() - self.set()));
        (interior & (size.edge() | self.set())).is_empty().then_some(interior)
    }
}
