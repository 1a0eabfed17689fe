//! Sessions in the process's own memory.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::time::Instant;
use uuid::Uuid;

use super::{Commit, Session, Store, StoreError};

/// An insertion frees up to this many expired sessions: enough to outpace insertions, and few enough to be quick.
const SWEEP: usize = 16;

pub struct MemoryStore {
    capacity: usize,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    entries: HashMap<Uuid, Box<Entry>>,
    by_deadline: BTreeSet<(Instant, Uuid)>,
}

struct Entry {
    session: Session,
    deadline: Instant,
}

impl MemoryStore {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, table: Mutex::default() }
    }
}

impl Table {
    fn live(&self, id: Uuid) -> Option<&Session> {
        self.entries.get(&id).filter(|entry| entry.deadline > Instant::now()).map(|entry| &entry.session)
    }

    fn if_unchanged(&mut self, id: Uuid, expected: u64, write: impl FnOnce(&mut Self)) -> Commit {
        match self.live(id) {
            None => Commit::Gone,
            Some(stored) if stored.revision != expected => Commit::Conflict,
            Some(_) => {
                write(self);
                Commit::Done
            }
        }
    }

    fn put(&mut self, id: Uuid, session: &Session, ttl: Duration) {
        let deadline = Instant::now() + ttl;
        self.remove(id);
        self.entries.insert(id, Box::new(Entry { session: session.clone(), deadline }));
        self.by_deadline.insert((deadline, id));
    }

    fn remove(&mut self, id: Uuid) {
        if let Some(entry) = self.entries.remove(&id) {
            self.by_deadline.remove(&(entry.deadline, id));
        }
    }

    fn sweep(&mut self) {
        let now = Instant::now();
        for _ in 0..SWEEP {
            match self.by_deadline.first() {
                Some(&(deadline, id)) if deadline <= now => self.remove(id),
                _ => break,
            }
        }
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn insert(&self, id: Uuid, session: &Session, ttl: Duration) -> Result<(), StoreError> {
        let mut table = self.table.lock();
        table.sweep();
        if table.entries.len() >= self.capacity {
            return Err(StoreError::Full);
        }
        table.put(id, session, ttl);
        Ok(())
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        Ok(self.table.lock().live(id).cloned())
    }

    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<Commit, StoreError> {
        Ok(self.table.lock().if_unchanged(id, expected, |table| table.put(id, session, ttl)))
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<Commit, StoreError> {
        Ok(self.table.lock().if_unchanged(id, expected, |table| table.remove(id)))
    }
}
