//! The memory that one request holds, from its first byte until its reply is taken.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{Limit, Quota, Refusal, Requester, Share};

/// A request that holds no more than this is not counted, so that large ones never keep a move out. The limit on
/// connections bounds how many there are.
pub const SMALL_REQUEST_BYTES: usize = 16 << 10;

/// A request's share of the memory for all requests. It is given back when the last clone is dropped.
#[derive(Clone)]
pub struct RequestMemory {
    share: Arc<Mutex<Share<Requester>>>,
    limit: usize,
}

impl RequestMemory {
    pub fn new(quota: &Quota<Requester>, requester: Requester) -> Self {
        Self { share: Arc::new(Mutex::new(quota.empty_share(requester))), limit: quota.limit() }
    }

    /// The bytes for all requests together.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Sets what the request holds in all. It never waits: if the others hold too much, the request is refused.
    pub fn hold(&self, bytes: usize) -> Result<(), Refusal> {
        refuse_unless(self.share.lock().resize(self.counted(bytes)))
    }

    /// As [`hold`](Self::hold), but it gives nothing back.
    pub fn hold_at_least(&self, bytes: usize) -> Result<(), Refusal> {
        let mut share = self.share.lock();
        let amount = self.counted(bytes).max(share.amount());
        refuse_unless(share.resize(amount))
    }

    /// Whether [`hold`](Self::hold) would succeed now.
    pub fn check(&self, bytes: usize) -> Result<(), Refusal> {
        refuse_unless(bytes <= SMALL_REQUEST_BYTES || self.share.lock().can_resize(self.counted(bytes)))
    }

    /// A body may be as large as the limit, so a request that needs a little more gets all there is.
    fn counted(&self, bytes: usize) -> usize {
        if bytes <= SMALL_REQUEST_BYTES { 0 } else { bytes.min(self.limit) }
    }
}

fn refuse_unless(fits: bool) -> Result<(), Refusal> {
    if fits { Ok(()) } else { Err(Limit::RequestMemory.refuse_briefly()) }
}
