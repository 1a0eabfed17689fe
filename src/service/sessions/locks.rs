//! A first come, first served lock for each session that has a request in flight.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};
use uuid::Uuid;

#[derive(Default)]
pub struct SessionLocks(Mutex<HashMap<Uuid, Lock>>);

#[derive(Default)]
struct Lock {
    mutex: Arc<AsyncMutex<()>>,
    /// The requests that hold it or wait for it.
    users: usize,
}

/// Dropping it lets the next request in, or gives up waiting. The last one takes the lock with it.
pub struct SessionGuard<'a> {
    locks: &'a SessionLocks,
    id: Uuid,
    held: Option<OwnedMutexGuard<()>>,
}

impl SessionLocks {
    /// Whether no session has a request in flight.
    pub fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }

    /// Waits until the earlier requests on this session are done.
    pub async fn lock(&self, id: Uuid) -> SessionGuard<'_> {
        let mutex = {
            let mut locks = self.0.lock();
            let lock = locks.entry(id).or_default();
            lock.users += 1;
            Arc::clone(&lock.mutex)
        };
        let mut guard = SessionGuard { locks: self, id, held: None };
        guard.held = Some(mutex.lock_owned().await);
        guard
    }
}

impl Drop for SessionGuard<'_> {
    fn drop(&mut self) {
        let mut locks = self.locks.0.lock();
        if let Some(lock) = locks.get_mut(&self.id) {
            lock.users -= 1;
            if lock.users == 0 {
                locks.remove(&self.id);
            }
        }
    }
}
