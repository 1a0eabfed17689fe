//! Keeping a search within its budget.

use super::journal::Journal;
use crate::games::budget::{Budget, Stopped};
use crate::games::cat::{Cell, CellSet, Side};

/// The nodes between two looks at the limits.
pub const NODES_A_CHECK: u64 = 256;

/// Counts nodes and memory, and asks the budget every so often.
pub struct Meter {
    pub budget: Budget,
    pub nodes: u64,
    /// The search stops soon after `nodes` reaches this.
    pub last_node: u64,
    /// The bytes of reasons that are held.
    pub bytes: usize,
    /// Kept only when a proof is wanted.
    pub journal: Option<Journal>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self { budget, nodes: 0, last_node: u64::MAX, bytes: 0, journal: None }
    }

    /// Writes a reason in the journal, if one is kept.
    #[cold]
    pub fn record(&mut self, winner: Side, cat: Cell, cells: CellSet) -> Result<(), Stopped> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        let before = journal.bytes();
        journal.record(winner, cat, cells)?;
        self.bytes = self.bytes + journal.bytes() - before;
        // A claim for each reason would cost more than the reason.
        if self.nodes.is_multiple_of(NODES_A_CHECK) { self.grow(0) } else { Ok(()) }
    }

    /// Asks to hold `more` bytes.
    pub fn grow(&mut self, more: usize) -> Result<(), Stopped> {
        self.budget.claim(self.bytes + more)?;
        self.bytes += more;
        Ok(())
    }

    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        match self.nodes {
            nodes if !nodes.is_multiple_of(NODES_A_CHECK) => Ok(()),
            nodes if nodes >= self.last_node => Err(Stopped),
            _ => self.budget.check(),
        }
    }
}
