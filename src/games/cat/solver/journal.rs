//! The record of every reason that a search found, in order. The solver forgets reasons as it goes, but a written proof
//! needs them all, so a journal is kept when a proof is wanted.

use std::collections::HashMap;

use super::sub_game::SubGame;
use crate::games::budget::Stopped;
use crate::games::cat::{Cell, CellSet, Side, Size};

/// The traps and escapes that are true of the real board, whichever sub-game they were found in.
pub struct Journal {
    /// `None` once the traps have been dropped for lack of room.
    traps: Option<ReasonLog>,
    /// `None` once the escapes have been dropped for lack of room. They are dropped before the traps, because a long
    /// search nearly always ends in a trap.
    escapes: Option<ReasonLog>,
    pub(crate) max_bytes: usize,
    /// The current sub-game's exits that are not on the real edge. An escape that uses one is not recorded.
    false_exits: CellSet,
    /// Whether the current sub-game's traps are true of the real board. If not, they are not recorded.
    traps_are_real: bool,
}

impl Journal {
    pub(crate) fn new(max_bytes: usize) -> Self {
        Self {
            traps: Some(ReasonLog::default()),
            escapes: Some(ReasonLog::default()),
            max_bytes,
            false_exits: CellSet::EMPTY,
            traps_are_real: false,
        }
    }

    /// Tells the journal that the reasons recorded from now on come from `sub_game`, on a board of `size`.
    pub(super) fn set_sub_game(&mut self, sub_game: &SubGame, size: Size) {
        self.false_exits = sub_game.exits - size.edge();
        self.traps_are_real = !sub_game.adds_walls();
    }

    /// Records a reason why `winner` wins, if it is true of the real board. Stops the search when even the traps alone
    /// no longer fit.
    pub(super) fn record(&mut self, winner: Side, cat: Cell, cells: CellSet) -> Result<(), Stopped> {
        let is_real = match winner {
            Side::Cat => (cells & self.false_exits).is_empty(),
            Side::Catcher => self.traps_are_real,
        };
        let log = match winner {
            Side::Cat => &mut self.escapes,
            Side::Catcher => &mut self.traps,
        };
        if is_real && let Some(log) = log {
            log.add(cat, cells);
        }

        if self.bytes() > self.max_bytes {
            if self.escapes.is_some() {
                self.escapes = None;
            } else {
                self.traps = None;
            }
        }
        if self.traps.is_some() { Ok(()) } else { Err(Stopped) }
    }

    pub(crate) fn bytes(&self) -> usize {
        let trap_bytes = self.traps.as_ref().map_or(0, ReasonLog::bytes);
        let escape_bytes = self.escapes.as_ref().map_or(0, ReasonLog::bytes);
        trap_bytes + escape_bytes
    }

    /// The reasons why `winner` wins, or `None` if there was no room for them.
    pub(crate) fn reasons_for(&self, winner: Side) -> Option<&ReasonLog> {
        match winner {
            Side::Cat => self.escapes.as_ref(),
            Side::Catcher => self.traps.as_ref(),
        }
    }
}

/// The traps or the escapes of a journal. Each is an *entry*. Entries are numbered in the order in which they were
/// found, so an entry rests only on entries with lower numbers.
#[derive(Default)]
pub(crate) struct ReasonLog {
    /// The cells of all entries, end to end.
    cells: Vec<Cell>,
    /// For each entry, the index in `cells` at which its cells start.
    starts: Vec<u32>,
    /// For each cell that the cat may stand on, the numbers of the entries about that cell, in rising order.
    by_cat: HashMap<Cell, Vec<u32>>,
}

impl ReasonLog {
    fn add(&mut self, cat: Cell, cells: CellSet) {
        let entry = self.starts.len() as u32;
        self.by_cat.entry(cat).or_default().push(entry);
        self.starts.push(self.cells.len() as u32);
        self.cells.extend(cells.iter());
    }

    fn bytes(&self) -> usize {
        let cell_bytes = size_of_val(self.cells.as_slice());
        let start_bytes = size_of_val(self.starts.as_slice());
        // `by_cat` holds as many numbers as `starts`, but its vectors may have twice the capacity that they use.
        let by_cat_bytes = 2 * start_bytes;
        cell_bytes + start_bytes + by_cat_bytes
    }

    /// The entries about the cat on `cat` whose numbers are less than `before`, newest first.
    pub(crate) fn entries_before(&self, before: u32, cat: Cell) -> impl Iterator<Item = u32> {
        let entries = self.by_cat.get(&cat).map(Vec::as_slice).unwrap_or_default();
        let count = entries.partition_point(|&entry| entry < before);
        entries[..count].iter().rev().copied()
    }

    /// The cells of one entry.
    pub(crate) fn cells(&self, entry: u32) -> impl Iterator<Item = Cell> {
        let entry = entry as usize;
        let start = self.starts[entry] as usize;
        let end = match self.starts.get(entry + 1) {
            Some(&next_start) => next_start as usize,
            None => self.cells.len(),
        };
        self.cells[start..end].iter().copied()
    }
}
