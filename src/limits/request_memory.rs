//! The memory that one request holds, from its first byte until the client has read its reply.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{Limit, Quota, Refusal, Requester, Share};

/// A request that holds no more than this is not counted, so that a move is never refused because large requests have
/// taken all the memory. The limit on connections bounds how many small requests there are.
pub(crate) const SMALL_REQUEST_BYTES: usize = 16 << 10;

/// A request's share of the memory for all requests. It is given back when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct RequestMemory {
    share: Arc<Mutex<Share<Requester>>>,
    limit: usize,
}

impl RequestMemory {
    pub(crate) fn new(quota: &Quota<Requester>, requester: Requester) -> Self {
        let share = quota.empty_share(requester);
        Self { share: Arc::new(Mutex::new(share)), limit: quota.limit() }
    }

    /// Returns how many bytes all requests may hold together.
    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    /// Sets the total that this request holds. It never waits: if other requests hold too much, this one is refused.
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Refusal> {
        let resized = self.share.lock().resize(self.counted_bytes(bytes));
        refuse_unless(resized)
    }

    /// Works like [`hold`](Self::hold), but never lowers the total.
    pub(crate) fn hold_at_least(&self, bytes: usize) -> Result<(), Refusal> {
        let mut share = self.share.lock();
        let amount = self.counted_bytes(bytes).max(share.amount());
        let resized = share.resize(amount);
        refuse_unless(resized)
    }

    /// Checks that [`hold`](Self::hold) would succeed now, without taking any memory.
    pub(crate) fn check(&self, bytes: usize) -> Result<(), Refusal> {
        if bytes <= SMALL_REQUEST_BYTES {
            return Ok(());
        }
        let fits = self.share.lock().can_resize(self.counted_bytes(bytes));
        refuse_unless(fits)
    }

    /// Returns how much of the quota a request of this size takes. A body may be as large as the limit, and its request
    /// then needs a little more than the limit. Such a request is counted as the limit, so that it can be served.
    fn counted_bytes(&self, bytes: usize) -> usize {
        if bytes <= SMALL_REQUEST_BYTES { 0 } else { bytes.min(self.limit) }
    }
}

fn refuse_unless(fits: bool) -> Result<(), Refusal> {
    if fits { Ok(()) } else { Err(Limit::RequestMemory.refuse_briefly()) }
}
