//! Counts the memory that running jobs hold for their inputs and replies, and decides which job gets memory next.

use super::cost::MAX_WORK_BYTES;
use crate::limits::{Client, Ledger, RESERVE_DIVISOR, fair_share};

/// The smallest limit at which the largest job fits in one client's [`fair_share`]: ten ninths of that job's memory.
pub(crate) const MIN_WORK_MEMORY: usize = MAX_WORK_BYTES.div_ceil(RESERVE_DIVISOR - 1) * RESERVE_DIVISOR;

/// A job that needs no more than this is not counted, and so never waits for memory. The number of threads bounds how
/// many such jobs run at once.
const SMALL_WORK_BYTES: usize = 1 << 20;

/// The memory that one job needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct MemoryNeed {
    client: Client,
    /// Older jobs have lower ids.
    job_id: u64,
    /// This is 0 for a job that is too small to count.
    bytes: usize,
}

impl MemoryNeed {
    pub(crate) fn new(client: Client, job_id: u64, bytes: usize) -> Self {
        let bytes = if bytes <= SMALL_WORK_BYTES { 0 } else { bytes.min(MAX_WORK_BYTES) };
        Self { client, job_id, bytes }
    }
}

pub(crate) struct WorkMemory {
    ledger: Ledger<Client>,
    /// The client whose job was given memory most recently.
    last_served: Option<Client>,
}

impl WorkMemory {
    pub(crate) fn new(bytes: usize) -> Self {
        Self { ledger: Ledger::new(bytes.max(MIN_WORK_MEMORY)), last_served: None }
    }

    /// Chooses the waiting job for which all other jobs must leave room. Without this reservation, a stream of small
    /// jobs could keep a large job waiting for ever.
    ///
    /// The oldest job is chosen, except that jobs of the client that was served last come after all others.
    pub(crate) fn first_in_line(&self, waiting: impl Iterator<Item = MemoryNeed>) -> Option<MemoryNeed> {
        let candidates = waiting.filter(|&need| need.bytes > 0 && self.is_within_share(need));
        candidates.min_by_key(|need| {
            let was_served_last = self.last_served == Some(need.client);
            (was_served_last, need.job_id)
        })
    }

    /// Whether `need` can be met now, while still leaving room for the job that is `first_in_line`.
    pub(crate) fn can_take(&self, need: MemoryNeed, first_in_line: Option<MemoryNeed>) -> bool {
        if need.bytes == 0 {
            return true;
        }
        let reserved = match first_in_line {
            Some(first) if first != need => first.bytes,
            _ => 0,
        };
        let free = self.ledger.limit() - self.ledger.used();
        self.is_within_share(need) && need.bytes + reserved <= free
    }

    /// Whether the client stays within its share if `need` is met. A search may hold its memory until its budget ends,
    /// so a client that took all the memory could keep the others waiting for that long.
    fn is_within_share(&self, need: MemoryNeed) -> bool {
        // The share is that of a client on its own: it does not shrink with what other clients hold.
        let max_per_client = fair_share(self.ledger.limit(), 0);
        self.ledger.held_by(need.client) + need.bytes <= max_per_client
    }

    pub(crate) fn take(&mut self, need: MemoryNeed) {
        if need.bytes > 0 {
            self.ledger.add(need.client, need.bytes);
            self.last_served = Some(need.client);
        }
    }

    pub(crate) fn give_back(&mut self, need: MemoryNeed) {
        self.ledger.subtract(need.client, need.bytes);
    }
}
