//! A limit of which no one client can take all.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;

/// The most of `limit` that one client may hold while the others hold `others`: nine tenths of what they leave.
///
/// So whatever one client does, some room is left for the next. A limit below 10 is too small to divide.
pub fn fair_share(limit: usize, others: usize) -> usize {
    let left = limit.saturating_sub(others);
    if limit < 10 || left <= 1 {
        return left;
    }
    left - (left / 10).max(1)
}

/// How much of a limit each holder has.
pub struct Ledger<H> {
    limit: usize,
    used: usize,
    held: HashMap<H, usize>,
}

impl<H: Copy + Eq + Hash> Ledger<H> {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: 0, held: HashMap::new() }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn used(&self) -> usize {
        self.used
    }

    pub fn held_by(&self, holder: H) -> usize {
        self.held.get(&holder).copied().unwrap_or(0)
    }

    /// Whether `holder` stays within its [`fair_share`] if it takes `more`.
    pub fn allows(&self, holder: H, more: usize) -> bool {
        let held = self.held_by(holder);
        held + more <= fair_share(self.limit, self.used - held)
    }

    pub fn add(&mut self, holder: H, amount: usize) {
        self.used += amount;
        *self.held.entry(holder).or_default() += amount;
    }

    pub fn subtract(&mut self, holder: H, amount: usize) {
        self.used -= amount;
        match self.held_by(holder) - amount {
            0 => self.held.remove(&holder),
            left => self.held.insert(holder, left),
        };
    }
}

/// A limit that is handed out in [`Share`]s.
#[derive(Clone)]
pub struct Quota<H>(Arc<Mutex<Ledger<H>>>);

/// A part of a [`Quota`], which goes back to it when dropped.
pub struct Share<H: Copy + Eq + Hash> {
    quota: Quota<H>,
    holder: H,
    amount: usize,
}

impl<H: Copy + Eq + Hash> Quota<H> {
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Mutex::new(Ledger::new(limit))))
    }

    pub fn limit(&self) -> usize {
        self.0.lock().limit()
    }

    pub fn used(&self) -> usize {
        self.0.lock().used()
    }

    pub fn empty_share(&self, holder: H) -> Share<H> {
        Share { quota: self.clone(), holder, amount: 0 }
    }

    /// One unit, if `holder` may have another.
    pub fn take_one(&self, holder: H) -> Option<Share<H>> {
        let mut share = self.empty_share(holder);
        share.resize(1).then_some(share)
    }
}

impl<H: Copy + Eq + Hash> Share<H> {
    pub fn amount(&self) -> usize {
        self.amount
    }

    /// Whether [`resize`](Self::resize) would succeed now.
    pub fn can_resize(&self, amount: usize) -> bool {
        self.fits(&self.quota.0.lock(), amount)
    }

    /// Grows or shrinks to `amount`, and says whether it did. It never waits, and shrinking never fails.
    #[must_use]
    pub fn resize(&mut self, amount: usize) -> bool {
        if amount == self.amount {
            return true;
        }
        let mut ledger = self.quota.0.lock();
        if !self.fits(&ledger, amount) {
            return false;
        }
        ledger.add(self.holder, amount);
        ledger.subtract(self.holder, self.amount);
        self.amount = amount;
        true
    }

    /// A holder's only share may take all that is free, so that one thing as large as the limit can be had.
    fn fits(&self, ledger: &Ledger<H>, amount: usize) -> bool {
        let more = amount.saturating_sub(self.amount);
        if ledger.held_by(self.holder) == self.amount {
            return more <= ledger.limit - ledger.used;
        }
        more == 0 || ledger.allows(self.holder, more)
    }
}

impl<H: Copy + Eq + Hash> Drop for Share<H> {
    fn drop(&mut self) {
        if self.amount > 0 {
            self.quota.0.lock().subtract(self.holder, self.amount);
        }
    }
}
