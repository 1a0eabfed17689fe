//! Sessions in the process's own memory.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::task::coop::consume_budget;
use tokio::time::Instant;
use uuid::Uuid;

use super::{Channels, Commit, Session, Store, StoreError, Update};

/// An insertion looks at up to this many sessions: enough to outpace insertions, and few enough to be quick.
const SWEEP: usize = 16;

pub struct MemoryStore {
    capacity: usize,
    entries: Mutex<Entries>,
    channels: Channels,
}

#[derive(Default)]
struct Entries {
    by_id: HashMap<Uuid, Box<Entry>>,
    /// When to look at each session again. A commit leaves this time as it is, because moving it in a large tree
    /// costs more than the rest of a move.
    sweep_queue: BTreeSet<(Instant, Uuid)>,
}

struct Entry {
    session: Session,
    deadline: Instant,
    /// Its time in `sweep_queue`, which is never after `deadline`.
    next_sweep: Instant,
}

impl MemoryStore {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, entries: Mutex::default(), channels: Channels::default() }
    }
}

impl Entries {
    fn live(&self, id: Uuid) -> Option<&Session> {
        self.by_id.get(&id).filter(|entry| entry.deadline > Instant::now()).map(|entry| &entry.session)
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
        match self.by_id.get_mut(&id) {
            Some(entry) if entry.next_sweep <= deadline => {
                (entry.session, entry.deadline) = (session.clone(), deadline)
            }
            _ => {
                self.remove(id);
                self.add(id, Box::new(Entry { session: session.clone(), deadline, next_sweep: deadline }));
            }
        }
    }

    fn add(&mut self, id: Uuid, mut entry: Box<Entry>) {
        entry.next_sweep = entry.deadline;
        self.sweep_queue.insert((entry.next_sweep, id));
        self.by_id.insert(id, entry);
    }

    fn remove(&mut self, id: Uuid) -> Option<Box<Entry>> {
        self.by_id.remove(&id).inspect(|entry| _ = self.sweep_queue.remove(&(entry.next_sweep, id)))
    }

    /// Looks at some sessions that are due, frees the expired ones, and says whether that was all of them.
    fn sweep(&mut self) -> bool {
        let now = Instant::now();
        for _ in 0..SWEEP {
            let Some(&(_, id)) = self.sweep_queue.first().filter(|(next_sweep, _)| *next_sweep <= now) else {
                return true;
            };
            if let Some(entry) = self.remove(id).filter(|entry| entry.deadline > now) {
                self.add(id, entry);
            }
        }
        false
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn insert(&self, id: Uuid, session: &Session, ttl: Duration) -> Result<(), StoreError> {
        loop {
            {
                let mut entries = self.entries.lock();
                let swept = entries.sweep();
                if entries.by_id.len() < self.capacity {
                    entries.put(id, session, ttl);
                    return Ok(());
                } else if swept {
                    return Err(StoreError::Full);
                }
            }
            consume_budget().await;
        }
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        Ok(self.entries.lock().live(id).cloned())
    }

    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<Commit, StoreError> {
        Ok(self.entries.lock().if_unchanged(id, expected, |entries| {
            entries.put(id, session, ttl);
            self.channels.publish(id, || Some(Update::of(session)));
        }))
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<Commit, StoreError> {
        Ok(self.entries.lock().if_unchanged(id, expected, |entries| {
            entries.remove(id);
            self.channels.publish(id, || Some(Update::Deleted));
        }))
    }

    async fn count(&self) -> Result<usize, StoreError> {
        while !self.entries.lock().sweep() {
            consume_budget().await;
        }
        Ok(self.entries.lock().by_id.len())
    }

    fn is_up(&self) -> bool {
        true
    }

    fn channels(&self) -> &Channels {
        &self.channels
    }
}
