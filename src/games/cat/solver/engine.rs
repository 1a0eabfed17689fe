//! A search on one field, with the narrowest bitboard that fits it, behind an interface of cells.

use super::arena::{Arena, BitLayout, SubGame};
use super::bits::Bits;
use super::meter::Meter;
use super::reasons::StepCount;
use super::search::SubGameSearch;
use crate::games::budget::Stopped;
use crate::games::cat::{Cell, CellSet, Position, Side};

/// Why the cat wins: while `cells` stay open, it forces its way out within `steps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escape {
    pub cells: CellSet,
    pub steps: StepCount,
}

/// Solves positions on one field, and remembers reasons from each for the next.
pub trait Engine {
    /// An escape within `limit` steps, or `None` if the catcher can prevent one. The cat must be on an inner cell.
    fn escape(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        limit: StepCount,
    ) -> Result<Option<Escape>, Stopped>;

    /// The wall that completes the trap just found in `position`. `None` if it needs none.
    fn winning_wall(&self, position: &Position) -> Option<Cell>;

    /// Goes on with another fence on the same board, which has this `edge`. The layout must have room for it.
    fn move_fence(&mut self, fence: &SubGame, edge: CellSet);

    /// The memory that its reasons take.
    fn bytes(&self) -> usize;

    /// The memory that they may come to take.
    fn most_bytes(&self) -> usize;
}

pub fn engine(field: &SubGame, memory: usize) -> Box<dyn Engine> {
    let layout = BitLayout::new(field.inner);
    match layout.span {
        0..=128 => Box::new(SubGameSearch::<2>::new(Arena::new(field, layout), memory)),
        129..=256 => Box::new(SubGameSearch::<4>::new(Arena::new(field, layout), memory)),
        257..=512 => Box::new(SubGameSearch::<8>::new(Arena::new(field, layout), memory)),
        _ => Box::new(SubGameSearch::<16>::new(Arena::new(field, layout), memory)),
    }
}

impl<const W: usize> Engine for SubGameSearch<W> {
    fn escape(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        limit: StepCount,
    ) -> Result<Option<Escape>, Stopped> {
        let (cat, open) = self.arena.place(position);
        // On a small board, the cat's extra moves cost more than the better traps save.
        if !position.size().is_small() {
            self.always_open = ((open | Bits::of(cat)) & self.arena.inner) - self.arena.wallable;
        }
        let found = match position.to_move() {
            _ if limit == 0 => None,
            Side::Catcher => SubGameSearch::escape(self, meter, cat, open, limit)?,
            Side::Cat => self.threat(meter, cat, open, limit)?,
        };
        Ok(found.map(|reason| Escape { cells: self.arena.layout.unpack(reason.cells), steps: reason.steps }))
    }

    fn winning_wall(&self, position: &Position) -> Option<Cell> {
        let (cat, open) = self.arena.place(position);
        self.gap(cat, open)?.first().map(|wall| self.arena.layout.cell(wall))
    }

    fn move_fence(&mut self, fence: &SubGame, edge: CellSet) {
        SubGameSearch::move_fence(self, fence, edge);
    }

    fn bytes(&self) -> usize {
        SubGameSearch::bytes(self)
    }

    fn most_bytes(&self) -> usize {
        SubGameSearch::most_bytes(self)
    }
}
