//! Keeping a search within its budget.

use super::{Budget, Stopped};

/// Counts nodes, and reads the clock every so often.
pub struct Meter {
    pub budget: Budget,
    pub nodes: u64,
    /// The search stops soon after `nodes` reaches this.
    pub last_node: u64,
}

impl Meter {
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        match self.nodes {
            nodes if !nodes.is_multiple_of(256) => Ok(()),
            nodes if nodes >= self.last_node => Err(Stopped),
            _ => self.budget.check(),
        }
    }
}
