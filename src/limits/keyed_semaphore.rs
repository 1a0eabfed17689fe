//! A separate first-come, first-served semaphore for each key. A semaphore exists only while its key is in use.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

/// A key is overloaded when at least this many tasks wait for it, and the first has waited for [`OVERLOAD_WAIT`].
const OVERLOAD_WAITERS: usize = 16;

/// A burst that is served within this time never overloads a key, however large the burst is.
const OVERLOAD_WAIT: Duration = Duration::from_secs(1);

pub struct KeyedSemaphore<K> {
    permits_per_key: usize,
    queues: Mutex<HashMap<K, KeyQueue>>,
}

impl<K: Copy + Eq + Hash> KeyedSemaphore<K> {
    pub fn new(permits_per_key: usize) -> Self {
        Self { permits_per_key, queues: Mutex::default() }
    }

    /// Whether no key is in use.
    pub fn is_empty(&self) -> bool {
        self.queues.lock().is_empty()
    }

    /// Whether the queue for `key` is both long and slow, so that a new request is better refused than queued.
    pub(crate) fn is_overloaded(&self, key: K) -> bool {
        self.queues.lock().get(&key).is_some_and(KeyQueue::is_overloaded)
    }

    /// Takes a permit for `key` if one is free now.
    pub fn try_acquire(&self, key: K) -> Option<Permit<'_, K>> {
        let (permit, _) = self.join_queue(key);
        if permit.granted.is_some() { Some(permit) } else { None }
    }

    /// Lets a task pass without taking one of the semaphore's permits, if `key` has fewer than `max_users` users. Those
    /// are the tasks that hold a permit, wait for one, or have passed in this way.
    pub(crate) fn pass_if_fewer_than(&self, max_users: usize, key: K) -> Option<Permit<'_, K>> {
        let mut queues = self.queues.lock();
        let queue = queues.entry(key).or_insert_with(|| KeyQueue::new(self.permits_per_key));
        if queue.users >= max_users {
            return None;
        }
        queue.users += 1;
        Some(Permit { owner: self, key, granted: None, waiter: None })
    }

    /// Waits for a permit for `key`. Dropping the future leaves the queue.
    pub async fn acquire(&self, key: K) -> Permit<'_, K> {
        let (mut permit, semaphore) = self.join_queue(key);
        if permit.granted.is_some() {
            return permit;
        }

        let granted = semaphore.acquire_owned().await.expect("nobody closes the semaphore");
        permit.granted = Some(granted);
        if let Some(queue) = self.queues.lock().get_mut(&key) {
            permit.stop_waiting(queue);
        }
        permit
    }

    /// Registers a user of `key`, and returns a [`Permit`] and the key's semaphore. If the semaphore has no room, the
    /// `Permit` is not granted yet, and stands for a place in the queue.
    fn join_queue(&self, key: K) -> (Permit<'_, K>, Arc<Semaphore>) {
        let mut queues = self.queues.lock();
        let queue = queues.entry(key).or_insert_with(|| KeyQueue::new(self.permits_per_key));
        queue.users += 1;

        let granted = Arc::clone(&queue.semaphore).try_acquire_owned().ok();
        let mut permit = Permit { owner: self, key, granted, waiter: None };
        if permit.granted.is_none() {
            permit.waiter = Some(queue.add_waiter());
        }
        (permit, Arc::clone(&queue.semaphore))
    }
}

/// A permit for one key. Dropping it lets the next waiting task in. When a key's last permit is dropped, the key's
/// semaphore is removed.
pub struct Permit<'a, K: Copy + Eq + Hash> {
    owner: &'a KeyedSemaphore<K>,
    key: K,
    /// This is `None` while the task is still waiting, and for a task that has passed without a permit.
    granted: Option<OwnedSemaphorePermit>,
    /// The task's entry in the queue, while it waits.
    waiter: Option<Waiter>,
}

impl<K: Copy + Eq + Hash> Permit<'_, K> {
    fn stop_waiting(&mut self, queue: &mut KeyQueue) {
        if let Some(waiter) = self.waiter.take() {
            queue.waiters.remove(&waiter);
        }
    }
}

impl<K: Copy + Eq + Hash> Drop for Permit<'_, K> {
    fn drop(&mut self) {
        let mut queues = self.owner.queues.lock();
        let Some(queue) = queues.get_mut(&self.key) else { return };
        self.stop_waiting(queue);
        queue.users -= 1;
        if queue.users == 0 {
            queues.remove(&self.key);
        }
    }
}

/// The semaphore of one key, and the tasks that use it.
struct KeyQueue {
    semaphore: Arc<Semaphore>,
    /// How many tasks hold a permit, wait for one, or have passed without one.
    users: usize,
    waiters: BTreeSet<Waiter>,
    last_waiter_id: u64,
}

/// A waiting task. Waiters sort by how long they have waited, the longest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiter {
    since: Instant,
    /// This tells apart waiters that arrived at the same instant.
    id: u64,
}

impl KeyQueue {
    fn new(permits: usize) -> Self {
        let semaphore = Arc::new(Semaphore::new(permits));
        Self { semaphore, users: 0, waiters: BTreeSet::new(), last_waiter_id: 0 }
    }

    fn add_waiter(&mut self) -> Waiter {
        self.last_waiter_id += 1;
        let waiter = Waiter { since: Instant::now(), id: self.last_waiter_id };
        self.waiters.insert(waiter);
        waiter
    }

    fn is_overloaded(&self) -> bool {
        let Some(first) = self.waiters.first() else { return false };
        self.waiters.len() >= OVERLOAD_WAITERS && first.since.elapsed() >= OVERLOAD_WAIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn tasks_pass_only_while_their_key_has_few_users() {
        let semaphore = KeyedSemaphore::new(1);
        let holder = semaphore.acquire("busy").await;
        let passed = semaphore.pass_if_fewer_than(2, "busy");
        assert!(passed.is_some());
        assert!(semaphore.pass_if_fewer_than(2, "busy").is_none());
        assert!(semaphore.pass_if_fewer_than(2, "quiet").is_some());

        drop(holder);
        assert!(semaphore.pass_if_fewer_than(2, "busy").is_some());
        drop(passed);
        assert!(semaphore.is_empty());
    }
}
