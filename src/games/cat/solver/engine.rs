//! The bridge between positions and the search. An engine translates cells into bits and back, and hides how many words
//! its bitboards have. The search is compiled for several widths, because it is fastest with the narrowest that fits.

use super::arena::Arena;
use super::bits::Bits;
use super::layout::BitLayout;
use super::meter::Meter;
use super::reasons::StepCount;
use super::search::SubGameSearch;
use super::sub_game::SubGame;
use crate::games::budget::Stopped;
use crate::games::cat::{Cell, CellSet, Position, Side};

/// Why the cat wins: while `cells` stay open, it forces its way out within `steps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escape {
    pub cells: CellSet,
    pub steps: StepCount,
}

/// An engine solves positions of one sub-game, and keeps the reasons that it finds for use in later positions.
pub(crate) trait Engine {
    /// An escape within `limit` steps, or `None` if the catcher can prevent one. The cat must be on an inner cell.
    fn escape(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        limit: StepCount,
    ) -> Result<Option<Escape>, Stopped>;

    /// The wall that completes the trap that was just found in `position`, or `None` if the trap needs no wall.
    fn winning_wall(&self, position: &Position) -> Option<Cell>;

    /// Changes the sub-game to another fence on the same board, whose real edge is `edge`. The engine must have been
    /// made for the whole board, so that its layout has room for any fence.
    fn move_fence(&mut self, fence: &SubGame, edge: CellSet);

    /// The bytes that the engine's reasons take now.
    fn bytes(&self) -> usize;

    /// The bytes that the engine's reasons may come to take.
    fn max_bytes(&self) -> usize;
}

/// Makes an engine for `sub_game`, whose reasons take about `memory` bytes at most.
pub(crate) fn new_engine(sub_game: &SubGame, memory: usize) -> Box<dyn Engine> {
    let layout = BitLayout::around(sub_game.inner);
    // Choose the narrowest bitboard that holds the layout. The width is a number of 64-bit words.
    match layout.span {
        0..=128 => Box::new(SubGameSearch::<2>::new(Arena::new(sub_game, layout), memory)),
        129..=256 => Box::new(SubGameSearch::<4>::new(Arena::new(sub_game, layout), memory)),
        257..=512 => Box::new(SubGameSearch::<8>::new(Arena::new(sub_game, layout), memory)),
        _ => Box::new(SubGameSearch::<16>::new(Arena::new(sub_game, layout), memory)),
    }
}

impl<const W: usize> Engine for SubGameSearch<W> {
    fn escape(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        limit: StepCount,
    ) -> Result<Option<Escape>, Stopped> {
        if limit == 0 {
            return Ok(None);
        }
        let cat = self.arena.cat(position);
        let open = self.arena.open(position, cat);

        self.always_open = if position.size().is_small() {
            // Cells that are always open make traps more general, but give the cat more steps to search. On a small
            // board, that costs more time than it saves.
            Bits::NONE
        } else {
            let open_inner = (open | Bits::of(cat)) & self.arena.inner;
            open_inner - self.arena.wallable
        };

        let found = match position.to_move() {
            Side::Catcher => self.find_escape(meter, cat, open, limit)?,
            Side::Cat => self.find_threat(meter, cat, open, limit)?,
        };
        let Some(reason) = found else { return Ok(None) };

        let escape = Escape { cells: self.arena.layout.unpack(reason.cells), steps: reason.steps };
        debug_assert!((escape.cells & position.walls()).is_empty(), "the escape runs through a wall");
        debug_assert!(escape.steps <= limit, "the escape is slower than was asked");
        Ok(Some(escape))
    }

    fn winning_wall(&self, position: &Position) -> Option<Cell> {
        let cat = self.arena.cat(position);
        let open = self.arena.open(position, cat);
        let gap = self.gap_of_known_trap(cat, open)?;
        Some(self.arena.layout.cell(gap))
    }

    fn move_fence(&mut self, fence: &SubGame, edge: CellSet) {
        SubGameSearch::move_fence(self, fence, edge);
    }

    fn bytes(&self) -> usize {
        SubGameSearch::bytes(self)
    }

    fn max_bytes(&self) -> usize {
        SubGameSearch::max_bytes(self)
    }
}
