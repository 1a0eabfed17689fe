//! A first come, first served queue for each session that has a request in flight.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};
use uuid::Uuid;

#[derive(Default)]
pub struct Queues(Mutex<HashMap<Uuid, Queue>>);

#[derive(Default)]
struct Queue {
    front: Arc<AsyncMutex<()>>,
    members: usize,
}

/// A place in a queue. Dropping it leaves the queue, whether from the front or while still waiting.
pub struct Turn<'a> {
    queues: &'a Queues,
    id: Uuid,
    front: Option<OwnedMutexGuard<()>>,
}

impl Queues {
    /// Waits until the earlier requests on this session are done.
    pub async fn turn(&self, id: Uuid) -> Turn<'_> {
        let front = {
            let mut queues = self.0.lock();
            let queue = queues.entry(id).or_default();
            queue.members += 1;
            Arc::clone(&queue.front)
        };
        let mut turn = Turn { queues: self, id, front: None };
        turn.front = Some(front.lock_owned().await);
        turn
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut queues = self.queues.0.lock();
        if let Some(queue) = queues.get_mut(&self.id) {
            queue.members -= 1;
            if queue.members == 0 {
                queues.remove(&self.id);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_queue_vanishes_with_its_last_member_even_one_that_gave_up() {
        let (queues, id) = (Queues::default(), Uuid::new_v4());
        let first = queues.turn(id).await;
        assert!(queues.turn(id).now_or_never().is_none());
        assert_eq!(queues.0.lock().len(), 1);
        drop(first);
        assert!(queues.0.lock().is_empty());
    }
}
