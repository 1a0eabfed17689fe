//! Makes requesters take turns on Tokio's threads.
//!
//! Tokio runs its tasks in the order in which they wake. Behind thousands of busy connections, a move would wait for
//! all of them every time that it woke, however little work each connection has. So only a few requests of each
//! requester may be in Tokio's queue at once, and the rest wait here. The limit on connections bounds how many can
//! wait.

use super::{KeyedSemaphore, Requester};

/// A requester with up to this many requests at once for each core cannot make Tokio's queue long, so they do not wait.
/// Waiting would cost each small request about a tenth more processor time.
const FEW_REQUESTS_PER_CORE: usize = 32;

/// How many requests of a busier requester may be in Tokio's queue for each core. This is enough for it to keep every
/// core at work.
const TURNS_PER_CORE: usize = 4;

pub(crate) struct Turns {
    permits: KeyedSemaphore<Requester>,
    few_requests: usize,
}

impl Default for Turns {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            permits: KeyedSemaphore::new(TURNS_PER_CORE * cores),
            few_requests: FEW_REQUESTS_PER_CORE * cores,
        }
    }
}

impl Turns {
    /// Waits for the turn of `requester`. Call this before work that runs on Tokio's own threads. During the call, do
    /// not hold anything that other requests wait for.
    pub(crate) async fn wait(&self, requester: Requester) {
        let _permit = match self.permits.pass_if_fewer_than(self.few_requests, requester) {
            Some(pass) => pass,
            None => self.permits.acquire(requester).await,
        };
        // Yielding sends this task to the back of Tokio's queue, and the permit is held until it reaches the front.
        tokio::task::yield_now().await;
    }
}
