//! What a search or a computation may spend.

use std::sync::Arc;

/// The work ran out of its budget, or was called off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

#[derive(Clone)]
pub struct Budget {
    /// The most bytes that the work may take. A search sizes its tables by this.
    pub memory: usize,
    should_stop: Arc<dyn Fn(usize) -> bool + Send + Sync>,
    is_late: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Budget {
    /// The work calls `should_stop` several times a millisecond, with the bytes that it is about to hold, or 0 if that
    /// is no more than before. Once the answer is yes, it must stay so.
    pub fn new(memory: usize, should_stop: impl Fn(usize) -> bool + Send + Sync + 'static) -> Self {
        Self { memory, should_stop: Arc::new(should_stop), is_late: None }
    }

    /// All the time that it takes.
    pub fn unlimited() -> Self {
        Self::new(128 << 20, |_| false)
    }

    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// The part of `memory` that the work's tables may fill. The rest is for small searches that run beside it.
    pub fn usable_memory(&self) -> usize {
        self.memory / 4 * 3
    }

    /// The work also stops once it `is_late`.
    pub fn with_deadline(self, is_late: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_late: Some(Arc::new(is_late)), ..self }
    }

    /// For the rest of some work that must not be lost to the clock. It can still be called off.
    pub fn without_deadline(self) -> Self {
        Self { is_late: None, ..self }
    }

    /// Asks whether the work may go on.
    pub fn check(&self) -> Result<(), Stopped> {
        self.claim(0)
    }

    /// Asks whether the work may go on, and grow to hold `bytes` in all.
    pub fn claim(&self, bytes: usize) -> Result<(), Stopped> {
        let is_late = self.is_late.as_ref().is_some_and(|is_late| is_late());
        if is_late || (self.should_stop)(bytes) { Err(Stopped) } else { Ok(()) }
    }
}
