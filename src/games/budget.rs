//! The limits on a search or another long computation: how much memory it may take, and when it must stop.

use std::sync::Arc;

/// The memory of [`Budget::unlimited`], in bytes.
const DEFAULT_MEMORY: usize = 128 << 20;

/// The error of work that ran out of its budget or was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The limits on one piece of work. Nothing interrupts the work from outside, so the work itself must call
/// [`check`](Self::check) or [`claim`](Self::claim) several times a millisecond, and return as soon as either gives
/// [`Stopped`].
#[derive(Clone)]
pub struct Budget {
    /// The most bytes that the work may take. A search sizes its tables by this.
    pub memory: usize,
    should_stop: Arc<dyn Fn(usize) -> bool + Send + Sync>,
    /// Tells whether the deadline has passed. It is `None` if there is no deadline.
    is_late: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Budget {
    /// A budget that stops the work when `should_stop` returns true. Once `should_stop` has returned true, it must
    /// always do so.
    ///
    /// The argument of `should_stop` is the total number of bytes that the work is about to hold, or 0 if the work is
    /// not asking for more than before.
    pub fn new(memory: usize, should_stop: impl Fn(usize) -> bool + Send + Sync + 'static) -> Self {
        Self { memory, should_stop: Arc::new(should_stop), is_late: None }
    }

    /// A budget that never stops the work. Tables are still sized to fit [`DEFAULT_MEMORY`].
    pub fn unlimited() -> Self {
        Self::new(DEFAULT_MEMORY, |_| false)
    }

    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The part of `memory` that the work's tables may fill. The rest is left for small searches that run beside it.
    pub(crate) fn usable_memory(&self) -> usize {
        self.memory / 4 * 3
    }

    /// Adds a deadline: the work also stops once `is_late` returns true.
    pub fn with_deadline(self, is_late: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_late: Some(Arc::new(is_late)), ..self }
    }

    /// Removes the deadline, for a last stage of work that must finish even if it is late. `should_stop` can still
    /// cancel the work.
    pub(crate) fn without_deadline(self) -> Self {
        Self { is_late: None, ..self }
    }

    /// Asks whether the work may go on.
    pub fn check(&self) -> Result<(), Stopped> {
        self.claim(0)
    }

    /// Asks whether the work may go on and may grow to a total of `bytes`.
    pub fn claim(&self, bytes: usize) -> Result<(), Stopped> {
        if let Some(is_late) = &self.is_late
            && is_late()
        {
            return Err(Stopped);
        }
        if (self.should_stop)(bytes) { Err(Stopped) } else { Ok(()) }
    }
}
