//! What a search or a computation may spend.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// The work ran out of time, or was called off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

#[derive(Clone, Debug)]
pub struct Budget {
    /// `None` lets the work finish, however long it takes.
    pub deadline: Option<Instant>,
    /// Another thread sets this to stop the work.
    pub cancelled: Arc<AtomicBool>,
    /// The most bytes that a search may take.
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
