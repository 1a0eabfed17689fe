//! A limited amount of something, which requests take shares of and never wait for.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Allowance {
    limit: usize,
    used: AtomicUsize,
}

/// A part of an allowance, which is given back when dropped.
pub struct Share {
    allowance: Arc<Allowance>,
    amount: usize,
}

/// The others hold too much.
#[derive(Debug, PartialEq, Eq)]
pub struct Exhausted;

impl Allowance {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, used: AtomicUsize::new(0) })
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }

    /// An empty share.
    pub fn share(self: &Arc<Self>) -> Share {
        Share { allowance: Arc::clone(self), amount: 0 }
    }
}

impl Share {
    pub fn allowance(&self) -> &Allowance {
        &self.allowance
    }

    /// On failure the share stays as it was.
    pub fn resize(&mut self, amount: usize) -> Result<(), Exhausted> {
        if amount != self.amount {
            let Allowance { limit, used } = &*self.allowance;
            let resized = |used: usize| Some(used - self.amount + amount).filter(|used| used <= limit);
            used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, resized).map_err(|_| Exhausted)?;
            self.amount = amount;
        }
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if self.amount > 0 {
            self.allowance.used.fetch_sub(self.amount, Ordering::Relaxed);
        }
    }
}
