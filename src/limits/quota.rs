//! Divides a limit among its holders, so that each leaves some room for the others. As an exception, a holder's only
//! [`Share`] may take everything that is free.
//!
//! [`fair_share`] is the rule, and a [`Ledger`] keeps the counts that the rule needs. A [`Quota`] is a ledger that
//! threads can share, and that hands out [`Share`]s, which are given back when they are dropped.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;

/// What is available, divided by this number, is the reserve that a client must leave for other clients. A limit below
/// this number is too small to divide.
pub(crate) const RESERVE_DIVISOR: usize = 10;

/// Returns how much of `limit` one client may hold while all other clients hold `others` between them.
///
/// That is nine tenths of what the others leave, so that some room remains for the next client. Nothing is held back
/// from a limit below [`RESERVE_DIVISOR`], or when only one unit is left.
pub(crate) fn fair_share(limit: usize, others: usize) -> usize {
    let available = limit.saturating_sub(others);
    if limit < RESERVE_DIVISOR || available <= 1 {
        return available;
    }
    let reserve = (available / RESERVE_DIVISOR).max(1);
    available - reserve
}

/// Counts how much of a limit each holder has. `H` identifies a holder, such as a client.
pub(crate) struct Ledger<H> {
    limit: usize,
    used: usize,
    held: HashMap<H, usize>,
}

impl<H: Copy + Eq + Hash> Ledger<H> {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, used: 0, held: HashMap::new() }
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    pub(crate) fn used(&self) -> usize {
        self.used
    }

    pub(crate) fn held_by(&self, holder: H) -> usize {
        self.held.get(&holder).copied().unwrap_or(0)
    }

    /// Whether `holder` stays within its [`fair_share`] if it takes `more`.
    pub(crate) fn allows(&self, holder: H, more: usize) -> bool {
        let held = self.held_by(holder);
        let held_by_others = self.used - held;
        held + more <= fair_share(self.limit, held_by_others)
    }

    /// Counts `amount` against `holder`, whether or not the ledger [`allows`](Self::allows) it.
    pub(crate) fn add(&mut self, holder: H, amount: usize) {
        self.used += amount;
        *self.held.entry(holder).or_default() += amount;
    }

    pub(crate) fn subtract(&mut self, holder: H, amount: usize) {
        self.used -= amount;
        let remaining = self.held_by(holder) - amount;
        if remaining == 0 {
            self.held.remove(&holder);
        } else {
            self.held.insert(holder, remaining);
        }
    }
}

/// A limit that is handed out in [`Share`]s. Clones of a quota count against the same limit.
#[derive(Clone)]
pub struct Quota<H>(Arc<Mutex<Ledger<H>>>);

/// A part of a [`Quota`]. Dropping the share gives its amount back.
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

    /// Returns a share of size 0, which can grow with [`Share::resize`].
    pub fn empty_share(&self, holder: H) -> Share<H> {
        Share { quota: self.clone(), holder, amount: 0 }
    }

    /// Takes a share of one unit, or returns `None` if `holder` may have no more.
    pub fn take_one(&self, holder: H) -> Option<Share<H>> {
        let mut share = self.empty_share(holder);
        let granted = share.resize(1);
        granted.then_some(share)
    }
}

impl<H: Copy + Eq + Hash> Share<H> {
    pub(crate) fn amount(&self) -> usize {
        self.amount
    }

    /// Whether [`resize`](Self::resize) would succeed now.
    pub(crate) fn can_resize(&self, amount: usize) -> bool {
        self.fits(&self.quota.0.lock(), amount)
    }

    /// Grows or shrinks the share to `amount`, and returns whether that succeeded. It never waits, and shrinking never
    /// fails.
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

    fn fits(&self, ledger: &Ledger<H>, amount: usize) -> bool {
        let more = amount.saturating_sub(self.amount);

        // A holder's only share may take everything that is free. Otherwise a single request as large as the limit
        // could never be served.
        let is_only_share = ledger.held_by(self.holder) == self.amount;
        if is_only_share {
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
