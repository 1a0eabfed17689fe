//! The memory that running jobs hold for their input and their replies, and who gets it next.

use super::cost::MAX_WORK_BYTES;
use crate::limits::{Client, Ledger, fair_share};

/// Enough that one client's share of it holds the largest job.
pub const MIN_WORK_MEMORY: usize = MAX_WORK_BYTES.div_ceil(9) * 10;
/// Work that needs no more than this never waits for memory. The count of threads bounds how much there is.
const SMALL_WORK_BYTES: usize = 1 << 20;

/// What one job needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MemoryNeed {
    client: Client,
    /// Jobs are numbered as they arrive.
    number: u64,
    bytes: usize,
}

impl MemoryNeed {
    pub fn new(client: Client, number: u64, bytes: usize) -> Self {
        let bytes = if bytes <= SMALL_WORK_BYTES { 0 } else { bytes.min(MAX_WORK_BYTES) };
        Self { client, number, bytes }
    }
}

pub struct WorkMemory {
    held: Ledger<Client>,
    last_served: Option<Client>,
}

impl WorkMemory {
    pub fn new(bytes: usize) -> Self {
        Self { held: Ledger::new(bytes.max(MIN_WORK_MEMORY)), last_served: None }
    }

    /// Of the jobs that wait, the one that others must leave room for, or small jobs could keep a large one waiting for
    /// ever. It is the oldest, but the client that was served last comes after the rest.
    pub fn first_in_line(&self, waiting: impl Iterator<Item = MemoryNeed>) -> Option<MemoryNeed> {
        let needy = waiting.filter(|&need| need.bytes > 0 && self.is_within_share(need));
        needy.min_by_key(|need| (Some(need.client) == self.last_served, need.number))
    }

    pub fn can_take(&self, need: MemoryNeed, first_in_line: Option<MemoryNeed>) -> bool {
        let promised = first_in_line.filter(|&first| first != need).map_or(0, |first| first.bytes);
        let free = self.held.limit() - self.held.used();
        need.bytes == 0 || (self.is_within_share(need) && need.bytes + promised <= free)
    }

    /// A search may keep its memory for 30 s, so no client may have it all.
    fn is_within_share(&self, need: MemoryNeed) -> bool {
        self.held.held_by(need.client) + need.bytes <= fair_share(self.held.limit(), 0)
    }

    pub fn take(&mut self, need: MemoryNeed) {
        if need.bytes > 0 {
            self.held.add(need.client, need.bytes);
            self.last_served = Some(need.client);
        }
    }

    pub fn give_back(&mut self, need: MemoryNeed) {
        self.held.subtract(need.client, need.bytes);
    }
}
