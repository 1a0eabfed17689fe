//! Makes requesters take turns on Tokio's threads.
//!
//! Tokio runs its tasks in the order in which they wake. Behind thousands of busy connections, a move would wait for
//! all of them every time that it woke, however little work each connection has. So only a few requests of each
//! requester may be in Tokio's queue at once, and the rest wait here. The limit on connections bounds how many can
//! wait.

use super::{KeyedSemaphore, Requester};

/// How many requests of one requester may be in Tokio's queue for each core. This is enough for a single busy client
/// to keep every core at work.
const TURNS_PER_CORE: usize = 4;

pub(crate) struct Turns(KeyedSemaphore<Requester>);

impl Default for Turns {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self(KeyedSemaphore::new(TURNS_PER_CORE * cores))
    }
}

impl Turns {
    /// Waits for the turn of `requester`. Call this before work that runs on Tokio's own threads. During the call, do
    /// not hold anything that other requests wait for.
    pub(crate) async fn wait(&self, requester: Requester) {
        let _permit = self.0.acquire(requester).await;
        // Yielding sends this task to the back of Tokio's queue, and the permit is held until it reaches the front.
        tokio::task::yield_now().await;
    }
}
