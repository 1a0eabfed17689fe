//! Taking turns on the threads that serve requests.
//!
//! Tokio runs its tasks in the order in which they wake. Behind thousands of busy connections, a move would wait for
//! them all at each of its steps, however little each does. So only a few requests of each requester may be in Tokio's
//! queue at once, and the rest wait here. The limit on connections bounds how many those are.

use super::{KeyedSemaphore, Requester};

/// Enough that one busy client keeps every core at work.
const TURNS_PER_CORE: usize = 4;

pub struct Turns(KeyedSemaphore<Requester>);

impl Default for Turns {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self(KeyedSemaphore::new(TURNS_PER_CORE * cores))
    }
}

impl Turns {
    /// Call this before work that is done on the spot, while holding nothing that others wait for.
    pub async fn wait(&self, requester: Requester) {
        let _permit = self.0.acquire(requester).await;
        tokio::task::yield_now().await;
    }
}
