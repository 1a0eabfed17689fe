//! Every reason that a search found, in order. The solver forgets reasons as it goes, and a proof needs them all.

use std::collections::HashMap;

use super::arena::SubGame;
use crate::games::budget::Stopped;
use crate::games::cat::{Cell, CellSet, Side, Size};

/// Holds only what is true of the real board, whatever field it was found on.
pub struct Journal {
    traps: Option<ReasonLog>,
    /// These go first when room runs out, for a long search nearly always ends in a trap.
    escapes: Option<ReasonLog>,
    pub most_bytes: usize,
    /// An escape through one of these is none from the board.
    false_exits: CellSet,
    /// The field has no way out but its exits, so its traps hold on the board.
    traps_hold: bool,
}

/// Reasons of one kind. Each rests only on those with lower numbers.
#[derive(Default)]
pub struct ReasonLog {
    /// The cells of all, end to end, and where those of each start.
    cells: Vec<Cell>,
    starts: Vec<u32>,
    by_cat: HashMap<Cell, Vec<u32>>,
}

impl Journal {
    pub fn new(most_bytes: usize) -> Self {
        let [traps, escapes] = [(); 2].map(|()| Some(ReasonLog::default()));
        Self { traps, escapes, most_bytes, false_exits: CellSet::EMPTY, traps_hold: false }
    }

    /// The reasons that follow are found on `field`.
    pub(super) fn enter(&mut self, field: &SubGame, size: Size) {
        self.false_exits = field.exits - size.edge();
        self.traps_hold = (field.inner.neighbours() - field.inner - field.exits).is_empty();
    }

    /// Stops the search when there is no room for its traps.
    pub(super) fn record(&mut self, winner: Side, cat: Cell, cells: CellSet) -> Result<(), Stopped> {
        let entries = match winner {
            Side::Cat => self.escapes.as_mut().filter(|_| (cells & self.false_exits).is_empty()),
            Side::Catcher => self.traps.as_mut().filter(|_| self.traps_hold),
        };
        entries.into_iter().for_each(|entries| entries.add(cat, cells));
        if self.bytes() > self.most_bytes && self.escapes.take().is_none() {
            self.traps = None;
        }
        self.traps.as_ref().map(drop).ok_or(Stopped)
    }

    pub fn bytes(&self) -> usize {
        self.traps.iter().chain(&self.escapes).map(ReasonLog::bytes).sum()
    }

    /// The reasons why `winner` wins, unless there was no room for them.
    pub fn of(&self, winner: Side) -> Option<&ReasonLog> {
        if winner == Side::Cat { self.escapes.as_ref() } else { self.traps.as_ref() }
    }
}

impl ReasonLog {
    fn add(&mut self, cat: Cell, cells: CellSet) {
        self.by_cat.entry(cat).or_default().push(self.starts.len() as u32);
        self.starts.push(self.cells.len() as u32);
        self.cells.extend(cells.iter());
    }

    /// A list in `by_cat` may be half empty.
    fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + 3 * size_of_val(&self.starts[..])
    }

    /// The numbers below `limit` of the reasons about the cat on `cat`, newest first.
    pub fn below(&self, limit: u32, cat: Cell) -> impl Iterator<Item = u32> {
        let numbers = self.by_cat.get(&cat).map_or(&[][..], Vec::as_slice);
        numbers[..numbers.partition_point(|&number| number < limit)].iter().rev().copied()
    }

    pub fn cells(&self, number: u32) -> impl Iterator<Item = Cell> {
        let start =
            |number: u32| self.starts.get(number as usize).map_or(self.cells.len(), |&start| start as usize);
        self.cells[start(number)..start(number + 1)].iter().copied()
    }
}
