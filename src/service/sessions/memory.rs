//! Sessions in the process's own memory, within limits on their count and on their size.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::task::coop::consume_budget;
use tokio::time::Instant;
use uuid::Uuid;

use super::{Channels, Session, Store, StoreError, Update, WriteOutcome};
use crate::games::cat::Cell;
use crate::limits::{Client, Ledger, Limit};

/// An insertion looks at up to this many sessions: enough to outpace insertions, and few enough to be quick.
const MAX_SWEEP_SESSIONS: usize = 16;

/// The store's memory for each session that it may hold. A whole game on the default board fits in it.
const BYTES_PER_SESSION: usize = 2560;
/// A store for only a few sessions still has room for them on any board.
const MIN_STORE_BYTES: usize = 8 << 20;
/// What an entry takes beside its session, in itself and in the tables.
const ENTRY_OVERHEAD_BYTES: usize = 224;
/// An entry, its keys and its receipts, if each idempotency key is about as long as a UUID.
const BYTES_BESIDE_MOVES: usize = 2048;

pub struct MemoryStore {
    table: Mutex<MemoryTable>,
    channels: Channels,
}

struct MemoryTable {
    by_id: HashMap<Uuid, Box<MemoryEntry>>,
    /// When to look at each session again. A commit leaves this time as it is, because moving it in a large tree
    /// costs more than the rest of a move.
    sweep_queue: BTreeSet<(Instant, Uuid)>,
    /// The sessions of each creator, and their bytes.
    counts: Ledger<Client>,
    bytes: Ledger<Client>,
}

struct MemoryEntry {
    session: Session,
    creator: Client,
    deadline: Instant,
    /// Its time in `sweep_queue`, which is never after `deadline`.
    next_sweep: Instant,
}

/// The bytes that a session counts for: at least what an ordinary game on its board can grow to. So a store that is full
/// refuses no move of such a game.
fn counted_bytes(session: &Session) -> usize {
    let most_moves = 2 * session.game.start().size().area();
    (ENTRY_OVERHEAD_BYTES + session.bytes()).max(BYTES_BESIDE_MOVES + most_moves * size_of::<Cell>())
}

impl MemoryStore {
    pub fn new(capacity: usize) -> Self {
        let table = MemoryTable {
            by_id: HashMap::new(),
            sweep_queue: BTreeSet::new(),
            counts: Ledger::new(capacity),
            bytes: Ledger::new(capacity.saturating_mul(BYTES_PER_SESSION).max(MIN_STORE_BYTES)),
        };
        Self { table: Mutex::new(table), channels: Channels::default() }
    }

    /// Makes a `write`. While that is past a limit, it frees expired sessions and tries again. The refusal comes only
    /// once there are none, and says when there will be.
    async fn write<T>(
        &self,
        mut write: impl FnMut(&mut MemoryTable) -> Result<T, Limit>,
    ) -> Result<T, StoreError> {
        loop {
            {
                let mut table = self.table.lock();
                let limit = match write(&mut table) {
                    Ok(outcome) => return Ok(outcome),
                    Err(limit) => limit,
                };
                if let Some(wait) = table.time_to_next_expiry() {
                    return Err(StoreError::Full(limit.refuse_for(wait)));
                }
            }
            consume_budget().await;
        }
    }
}

impl MemoryTable {
    fn live(&self, id: Uuid) -> Option<&MemoryEntry> {
        self.by_id.get(&id).map(Box::as_ref).filter(|entry| entry.deadline > Instant::now())
    }

    /// [`WriteOutcome::Done`] if a write that expects this revision may be made.
    fn compare(&self, id: Uuid, expected: u64) -> WriteOutcome {
        match self.live(id) {
            None => WriteOutcome::Gone,
            Some(entry) if entry.session.revision != expected => WriteOutcome::Conflict,
            Some(_) => WriteOutcome::Done,
        }
    }

    fn insert(&mut self, id: Uuid, session: &Session, ttl: Duration, creator: Client) -> Result<(), Limit> {
        self.sweep();
        if !self.counts.allows(creator, 1) || !self.bytes.allows(creator, counted_bytes(session)) {
            return Err(Limit::Sessions);
        }
        let deadline = Instant::now() + ttl;
        self.add(
            id,
            Box::new(MemoryEntry { session: session.clone(), creator, deadline, next_sweep: deadline }),
        );
        Ok(())
    }

    fn replace(&mut self, id: Uuid, session: &Session, ttl: Duration) -> Result<(), Limit> {
        let entry = self.by_id.get_mut(&id).expect("its revision was just compared");
        let before = counted_bytes(&entry.session);
        let after = counted_bytes(session);
        if after > before && !self.bytes.allows(entry.creator, after - before) {
            return Err(Limit::SessionMemory);
        }
        if after != before {
            self.bytes.add(entry.creator, after);
            self.bytes.subtract(entry.creator, before);
        }
        entry.session = session.clone();
        entry.deadline = Instant::now() + ttl;
        if entry.deadline < entry.next_sweep {
            self.expire_or_requeue(id);
        }
        Ok(())
    }

    fn add(&mut self, id: Uuid, mut entry: Box<MemoryEntry>) {
        self.counts.add(entry.creator, 1);
        self.bytes.add(entry.creator, counted_bytes(&entry.session));
        entry.next_sweep = entry.deadline;
        self.sweep_queue.insert((entry.next_sweep, id));
        self.by_id.insert(id, entry);
    }

    fn remove(&mut self, id: Uuid) -> Option<Box<MemoryEntry>> {
        let entry = self.by_id.remove(&id)?;
        self.sweep_queue.remove(&(entry.next_sweep, id));
        self.counts.subtract(entry.creator, 1);
        self.bytes.subtract(entry.creator, counted_bytes(&entry.session));
        Some(entry)
    }

    /// Frees a session if it has expired, and otherwise puts it in the queue for when it will.
    fn expire_or_requeue(&mut self, id: Uuid) {
        if let Some(entry) = self.remove(id).filter(|entry| entry.deadline > Instant::now()) {
            self.add(id, entry);
        }
    }

    /// Looks at some sessions that are due, frees the expired ones, and says whether that was all of them.
    fn sweep(&mut self) -> bool {
        let now = Instant::now();
        for _ in 0..MAX_SWEEP_SESSIONS {
            let Some(&(_, id)) = self.sweep_queue.first().filter(|(next_sweep, _)| *next_sweep <= now) else {
                return true;
            };
            self.expire_or_requeue(id);
        }
        false
    }

    /// `None` if the first in the queue had expired or been renewed. It has then been dealt with, so ask again.
    fn time_to_next_expiry(&mut self) -> Option<Duration> {
        let Some(&(next_sweep, id)) = self.sweep_queue.first() else { return Some(Duration::ZERO) };
        if self.live(id).is_some_and(|entry| entry.deadline == next_sweep) {
            return Some(next_sweep - Instant::now());
        }
        self.expire_or_requeue(id);
        None
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn insert(
        &self,
        id: Uuid,
        session: &Session,
        ttl: Duration,
        creator: Client,
    ) -> Result<(), StoreError> {
        self.write(|table| table.insert(id, session, ttl, creator)).await
    }

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError> {
        Ok(self.table.lock().live(id).map(|entry| entry.session.clone()))
    }

    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError> {
        let replace = |table: &mut MemoryTable| {
            let outcome = table.compare(id, expected);
            if outcome == WriteOutcome::Done {
                table.replace(id, session, ttl)?;
                self.channels.publish(id, || Some(Update::of(session)));
            }
            Ok(outcome)
        };
        self.write(replace).await
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<WriteOutcome, StoreError> {
        let mut table = self.table.lock();
        let outcome = table.compare(id, expected);
        if outcome == WriteOutcome::Done {
            table.remove(id);
            self.channels.publish(id, || Some(Update::Deleted));
        }
        Ok(outcome)
    }

    async fn count(&self) -> Option<usize> {
        while !self.table.lock().sweep() {
            consume_budget().await;
        }
        Some(self.table.lock().by_id.len())
    }

    fn is_up(&self) -> bool {
        true
    }

    fn channels(&self) -> &Channels {
        &self.channels
    }
}
