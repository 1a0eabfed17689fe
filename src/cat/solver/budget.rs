//! What a search may spend.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// The search ran out of time, or was called off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

#[derive(Clone, Debug)]
pub struct Budget {
    /// `None` lets the search finish, however long it takes.
    pub deadline: Option<Instant>,
    /// Another thread sets this to stop the search.
    pub cancelled: Arc<AtomicBool>,
    /// The most bytes that the solver may take.
    pub memory: usize,
}

impl Budget {
    pub fn unlimited() -> Self {
        Self { deadline: None, cancelled: Arc::default(), memory: 128 << 20 }
    }

    pub fn check(&self) -> Result<(), Stopped> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || self.cancelled.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}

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
