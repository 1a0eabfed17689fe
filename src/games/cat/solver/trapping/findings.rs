//! The refuges and cages that the search has found. They hold on any board of one size, so they serve later positions.

use crate::games::budget::Stopped;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::solver::meter::Meter;

/// The most refuges, or cages, for one cell and one number of walls. A longer list takes more time to read than it
/// saves.
const MAX_LIST_LENGTH: usize = 256;

/// The cells that a result rests on, with the catcher to move.
#[derive(Clone, Copy)]
pub(super) enum Finding<const W: usize> {
    Refuge(Bits<W>),
    Cage(Bits<W>),
}

/// The findings for the cat on one cell, and one number of walls. The newest come last.
#[derive(Clone, Default)]
struct Lists<const W: usize> {
    refuges: Vec<Bits<W>>,
    cages: Vec<Bits<W>>,
}

pub(super) struct Findings<const W: usize> {
    /// Indexed by the cat's cell, and then by the number of walls. A cell has only the entries that it has needed.
    by_cell: Vec<Vec<Lists<W>>>,
    bytes: usize,
    max_bytes: usize,
}

impl<const W: usize> Findings<W> {
    pub(super) fn new(cell_count: usize, max_bytes: usize) -> Self {
        Self { by_cell: vec![Vec::new(); cell_count], bytes: 0, max_bytes }
    }

    /// The refuges from exactly this many `walls`. One from more walls would hold too, but is too large to be of use.
    #[inline(always)]
    pub(super) fn refuges(&self, cat: usize, walls: usize) -> &[Bits<W>] {
        self.by_cell[cat].get(walls).map_or(&[], |lists| &lists.refuges)
    }

    /// A cage for at most this many `walls` that has no cell in `open`.
    #[inline(always)]
    pub(super) fn cage(&self, cat: usize, open: Bits<W>, walls: usize) -> Option<Bits<W>> {
        for lists in self.by_cell[cat].iter().take(walls + 1).rev() {
            if let Some(&cage) = lists.cages.iter().rfind(|cage| !cage.meets(open)) {
                return Some(cage);
            }
        }
        None
    }

    pub(super) fn add(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        walls: usize,
        finding: Finding<W>,
    ) -> Result<(), Stopped> {
        let by_walls = &mut self.by_cell[cat];
        if by_walls.len() <= walls {
            by_walls.resize_with(walls + 1, Lists::default);
        }
        let (list, cells) = match finding {
            Finding::Refuge(cells) => (&mut by_walls[walls].refuges, cells),
            Finding::Cage(cells) => (&mut by_walls[walls].cages, cells),
        };

        // A finding serves wherever one with more cells does.
        list.retain(|&older| !cells.is_subset_of(older));
        if list.len() == MAX_LIST_LENGTH {
            list.drain(..MAX_LIST_LENGTH / 2);
        } else if list.len() == list.capacity() {
            let extra = list.len().max(8);
            let extra_bytes = extra * size_of::<Bits<W>>();
            meter.reserve(extra_bytes)?;
            self.bytes += extra_bytes;
            list.reserve_exact(extra);
        }
        list.push(cells);
        Ok(())
    }

    /// Forgets everything if it takes more than its share of the memory. Call this only between searches, because a
    /// search that loses its findings takes many times as long.
    pub(super) fn make_room(&mut self, meter: &mut Meter) {
        if self.bytes > self.max_bytes {
            self.clear(meter);
        }
    }

    /// Forgets everything, and gives the memory back.
    pub(super) fn clear(&mut self, meter: &mut Meter) {
        self.by_cell.fill(Vec::new());
        meter.bytes -= self.bytes;
        self.bytes = 0;
    }
}
