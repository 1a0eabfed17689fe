//! A first come, first served semaphore for each key that is in use.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

/// A queue is overloaded once it is this long, and its first has waited for this long. A burst that takes a second
/// never overloads it.
const OVERLOAD_WAITERS: usize = 16;
const OVERLOAD_WAIT: Duration = Duration::from_secs(1);

pub struct KeyedSemaphore<K> {
    permits: usize,
    queues: Mutex<HashMap<K, KeyQueue>>,
}

struct KeyQueue {
    semaphore: Arc<Semaphore>,
    /// Those who hold a permit or wait for one.
    users: usize,
    waiting: BTreeSet<Arrival>,
    arrivals: u64,
}

/// A time, and a number that tells equal times apart.
type Arrival = (Instant, u64);

/// Dropping it lets the next in, or gives up waiting. The last one takes the key's semaphore with it.
pub struct Permit<'a, K: Copy + Eq + Hash> {
    owner: &'a KeyedSemaphore<K>,
    key: K,
    held: Option<OwnedSemaphorePermit>,
    waiting_since: Option<Arrival>,
}

impl<K: Copy + Eq + Hash> KeyedSemaphore<K> {
    /// Each key has this many `permits`.
    pub fn new(permits: usize) -> Self {
        Self { permits, queues: Mutex::default() }
    }

    /// Whether no key is in use.
    pub fn is_empty(&self) -> bool {
        self.queues.lock().is_empty()
    }

    pub fn is_overloaded(&self, key: K) -> bool {
        self.queues.lock().get(&key).is_some_and(|queue| {
            queue.waiting.len() >= OVERLOAD_WAITERS
                && queue.waiting.first().is_some_and(|(since, _)| since.elapsed() >= OVERLOAD_WAIT)
        })
    }

    pub fn try_acquire(&self, key: K) -> Option<Permit<'_, K>> {
        let (permit, _) = self.join(key);
        permit.held.is_some().then_some(permit)
    }

    pub async fn acquire(&self, key: K) -> Permit<'_, K> {
        let (mut permit, semaphore) = self.join(key);
        if permit.held.is_none() {
            permit.held = Some(semaphore.acquire_owned().await.expect("nobody closes the semaphore"));
            if let Some(queue) = self.queues.lock().get_mut(&key) {
                queue.stop_waiting(permit.waiting_since.take());
            }
        }
        permit
    }

    /// Takes a permit if one is free, and otherwise notes that its user waits.
    fn join(&self, key: K) -> (Permit<'_, K>, Arc<Semaphore>) {
        let mut queues = self.queues.lock();
        let queue = queues.entry(key).or_insert_with(|| KeyQueue {
            semaphore: Arc::new(Semaphore::new(self.permits)),
            users: 0,
            waiting: BTreeSet::new(),
            arrivals: 0,
        });
        queue.users += 1;
        queue.arrivals += 1;
        let held = Arc::clone(&queue.semaphore).try_acquire_owned().ok();
        let waiting_since = held.is_none().then(|| (Instant::now(), queue.arrivals));
        queue.waiting.extend(waiting_since);
        (Permit { owner: self, key, held, waiting_since }, Arc::clone(&queue.semaphore))
    }
}

impl KeyQueue {
    fn stop_waiting(&mut self, since: Option<Arrival>) {
        if let Some(arrival) = since {
            self.waiting.remove(&arrival);
        }
    }
}

impl<K: Copy + Eq + Hash> Drop for Permit<'_, K> {
    fn drop(&mut self) {
        let mut queues = self.owner.queues.lock();
        let Some(queue) = queues.get_mut(&self.key) else { return };
        queue.stop_waiting(self.waiting_since);
        queue.users -= 1;
        if queue.users == 0 {
            queues.remove(&self.key);
        }
    }
}
