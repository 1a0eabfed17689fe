//! Counts a solver's nodes and memory, and keeps it within its budget.

use super::journal::Journal;
use crate::games::budget::{Budget, Stopped};
use crate::games::cat::{Cell, CellSet, Side};

/// The budget and the node limit are checked each time that this many more nodes have been visited.
pub(crate) const NODES_PER_CHECK: u64 = 256;

/// What a solver has spent so far. All its engines share one meter.
pub(crate) struct Meter {
    pub budget: Budget,
    /// The nodes visited so far.
    pub nodes: u64,
    /// The search stops at the first check after `nodes` has reached this.
    pub max_nodes: u64,
    /// The bytes of the reasons that the engines and the journal hold.
    pub bytes: usize,
    /// A journal is kept only when a proof is wanted.
    pub journal: Option<Journal>,
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        Self { budget, nodes: 0, max_nodes: u64::MAX, bytes: 0, journal: None }
    }

    /// Writes a reason in the journal, if one is kept, and counts the memory for it.
    #[cold]
    pub(crate) fn record(&mut self, winner: Side, cat: Cell, cells: CellSet) -> Result<(), Stopped> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        let other_bytes = self.bytes - journal.bytes();
        journal.record(winner, cat, cells)?;
        self.bytes = other_bytes + journal.bytes();

        // A claim for every new reason would take longer than finding the reason did.
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.budget.claim(self.bytes)?;
        }
        Ok(())
    }

    /// Asks the budget for `extra_bytes` more memory, and adds them to `bytes` if the budget allows them.
    pub(crate) fn reserve(&mut self, extra_bytes: usize) -> Result<(), Stopped> {
        self.budget.claim(self.bytes + extra_bytes)?;
        self.bytes += extra_bytes;
        Ok(())
    }

    /// Counts one node, and now and then checks whether the search may go on.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(NODES_PER_CHECK) {
            return Ok(());
        }
        if self.nodes >= self.max_nodes {
            return Err(Stopped);
        }
        self.budget.check()
    }
}
