//! The bridge between positions and the search for traps. It hides how many words the search's bitboards have.

use super::search::TrapSearch;
use crate::games::budget::Stopped;
use crate::games::cat::solver::arena::Arena;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::solver::layout::BitLayout;
use crate::games::cat::solver::memory;
use crate::games::cat::solver::meter::Meter;
use crate::games::cat::solver::sub_game::SubGame;
use crate::games::cat::{CellSet, Position, Side, Size};

/// A solver's search for traps. It is made for the first question, and again if the size of the board changes.
#[derive(Default)]
pub(crate) struct LazyTrapEngine {
    current: Option<(Size, Box<dyn TrapEngine>)>,
}

impl LazyTrapEngine {
    /// Cells on which the cat outlasts this many `walls`, or `None` if they trap it. The cat must be on an inner cell.
    /// If the catcher is to move, `walls` must be at least one.
    pub(crate) fn cells_to_outlast(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        walls: usize,
    ) -> Result<Option<CellSet>, Stopped> {
        meter.budget.check()?;
        let size = position.size();
        if let Some((_, mut old)) = self.current.take_if(|(old_size, _)| *old_size != size) {
            old.forget(meter);
        }
        let memory = memory::for_trapping(&meter.budget);
        let (_, engine) = self.current.get_or_insert_with(|| (size, new_engine(size, memory)));
        engine.cells_to_outlast(meter, position, walls)
    }
}

trait TrapEngine {
    fn cells_to_outlast(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        walls: usize,
    ) -> Result<Option<CellSet>, Stopped>;

    /// Drops the findings, and gives their memory back.
    fn forget(&mut self, meter: &mut Meter);
}

/// Makes an engine with the narrowest bitboard that holds the board.
fn new_engine(size: Size, memory: usize) -> Box<dyn TrapEngine> {
    let board = SubGame::board(size);
    let layout = BitLayout::around(board.inner);
    match layout.span {
        0..=128 => Box::new(TrapSearch::<2>::new(Arena::new(&board, layout), memory)),
        129..=256 => Box::new(TrapSearch::<4>::new(Arena::new(&board, layout), memory)),
        257..=512 => Box::new(TrapSearch::<8>::new(Arena::new(&board, layout), memory)),
        _ => Box::new(TrapSearch::<16>::new(Arena::new(&board, layout), memory)),
    }
}

impl<const W: usize> TrapEngine for TrapSearch<W> {
    fn cells_to_outlast(
        &mut self,
        meter: &mut Meter,
        position: &Position,
        walls: usize,
    ) -> Result<Option<CellSet>, Stopped> {
        self.findings.make_room(meter);
        let cat = self.arena.cat(position);
        let open = self.arena.open(position, cat) | Bits::of(cat);
        let cells = match position.to_move() {
            Side::Catcher => self.find_refuge(meter, cat, open, walls)?,
            Side::Cat => self.find_threat(meter, cat, open, walls)?,
        };
        Ok(cells.map(|cells| self.arena.layout.unpack(cells)))
    }

    fn forget(&mut self, meter: &mut Meter) {
        self.findings.clear(meter);
    }
}
