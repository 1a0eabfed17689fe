//! A search on one field, with the narrowest bitboard that fits it, behind an interface of cells.

use super::arena::{Arena, Field, Layout};
use super::reasons::Steps;
use super::search::Search;
use super::{Meter, Stopped};
use crate::games::cat::{CellSet, Position, Side};

/// Why the cat wins: while `cells` stay open, it forces its way out within `steps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escape {
    pub cells: CellSet,
    pub steps: Steps,
}

/// Solves positions on one field, and remembers reasons from each for the next.
pub trait Engine {
    /// An escape within `limit` steps, or `None` if the catcher can prevent one. The cat must be on an inner cell.
    fn escape(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        limit: Steps,
    ) -> Result<Option<Escape>, Stopped>;

    /// The memory reserved for reasons.
    fn bytes(&self) -> usize;
}

pub fn engine(field: &Field, memory: usize) -> Box<dyn Engine> {
    let layout = Layout::new(field.inner);
    match layout.span {
        0..=128 => Box::new(Search::<2>::new(Arena::new(field, layout), memory)),
        129..=256 => Box::new(Search::<4>::new(Arena::new(field, layout), memory)),
        257..=512 => Box::new(Search::<8>::new(Arena::new(field, layout), memory)),
        _ => Box::new(Search::<16>::new(Arena::new(field, layout), memory)),
    }
}

impl<const W: usize> Engine for Search<W> {
    fn escape(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        limit: Steps,
    ) -> Result<Option<Escape>, Stopped> {
        let arena = &self.arena;
        let cat = arena.index(position.cat()).expect("the cat is on an inner cell");
        let open = arena.layout.pack(position.open().without(position.cat())) & (arena.inner | arena.exits);
        let found = match position.to_move() {
            _ if limit == 0 => None,
            Side::Catcher => Search::escape(self, meter, cat, open, limit)?,
            Side::Cat => self.threat(meter, cat, open, limit)?,
        };
        Ok(found.map(|reason| Escape { cells: self.arena.layout.unpack(reason.cells), steps: reason.steps }))
    }

    fn bytes(&self) -> usize {
        Search::bytes(self)
    }
}
