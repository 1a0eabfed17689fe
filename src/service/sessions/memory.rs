//! A store in the process's own memory, with limits on both the count and the size of its sessions.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::task::coop::consume_budget;
use tokio::time::Instant;
use uuid::Uuid;

use super::channels::Notice;
use super::session::MAX_MOVE_BYTES;
use super::{Channels, Session, Store, StoreError, Update, WriteOutcome};
use crate::limits::{Client, Ledger, Limit};

/// How many sessions one sweep checks for expiry. Each insertion runs a sweep, so sweeping outpaces the insertions, and
/// yet a sweep stays quick.
const MAX_SWEEP_SESSIONS: usize = 16;

/// The store may use this much memory for each session of its capacity. An ordinary game on the default board fits in
/// it.
const BYTES_PER_SESSION: usize = 2560;
/// The store may always use this much memory, so that a store with a small capacity has room for its sessions on any
/// board.
const MIN_STORE_BYTES: usize = 8 << 20;
/// What an entry takes in addition to its session, including its place in the map and the queue.
const ENTRY_OVERHEAD_BYTES: usize = 224;
/// What an entry takes without its moves. This allows for keys, and for a full list of receipts.
const BYTES_WITHOUT_MOVES: usize = 1792;

pub struct MemoryStore {
    table: Mutex<MemoryTable>,
    channels: Channels,
}

struct MemoryTable {
    by_id: HashMap<Uuid, Box<MemoryEntry>>,
    /// When to check each session for expiry. A commit that renews a session leaves its time here as it is, because
    /// moving an entry in a large tree costs more than all the rest of the request.
    sweep_queue: BTreeSet<(Instant, Uuid)>,
    /// How many sessions each creator has.
    counts: Ledger<Client>,
    /// How many bytes each creator's sessions count for.
    bytes: Ledger<Client>,
}

struct MemoryEntry {
    session: Session,
    creator: Client,
    expires_at: Instant,
    /// The entry's time in `sweep_queue`, which is never after `expires_at`.
    next_sweep: Instant,
}

/// The bytes that a session is charged against the store's limit. From the start, it is charged at least what an
/// ordinary game on its board can grow to, so even a full store refuses no move of such a game.
fn counted_bytes(session: &Session) -> usize {
    let reserved = BYTES_WITHOUT_MOVES + reserved_moves(session) * MAX_MOVE_BYTES;
    let actual = ENTRY_OVERHEAD_BYTES + session.bytes();
    actual.max(reserved)
}

/// An ordinary game has at most as many moves as its board has cells, and no game has more than twice as many.
///
/// A game with a clock gets room for them all. Otherwise its creator could fill the store in order to have the other
/// player's move refused, and so win on time.
fn reserved_moves(session: &Session) -> usize {
    let cells = session.game().start().size().area();
    if session.options.clock.is_some() { 2 * cells } else { cells }
}

impl MemoryStore {
    pub fn new(capacity: usize) -> Self {
        let max_bytes = capacity.saturating_mul(BYTES_PER_SESSION).max(MIN_STORE_BYTES);
        let table = MemoryTable {
            by_id: HashMap::new(),
            sweep_queue: BTreeSet::new(),
            counts: Ledger::new(capacity),
            bytes: Ledger::new(max_bytes),
        };
        Self { table: Mutex::new(table), channels: Channels::default() }
    }

    /// Runs `write` on the table. While a limit refuses it, this frees expired sessions and tries again. The write is
    /// refused only when no expired session is left, with the time until the next session expires.
    async fn write<T>(
        &self,
        mut write: impl FnMut(&mut MemoryTable) -> Result<T, Limit>,
    ) -> Result<T, StoreError> {
        loop {
            // The block releases the lock before the task yields.
            {
                let mut table = self.table.lock();
                let limit = match write(&mut table) {
                    Ok(outcome) => return Ok(outcome),
                    Err(limit) => limit,
                };
                if let Some(wait) = table.time_to_next_expiry() {
                    return Err(StoreError::Full(limit.refuse_with_retry_after(wait)));
                }
                table.sweep_first();
            }
            consume_budget().await;
        }
    }
}

impl MemoryTable {
    /// The entry of a session that has not expired.
    fn live(&self, id: Uuid) -> Option<&MemoryEntry> {
        let entry = self.by_id.get(&id)?;
        if entry.expires_at > Instant::now() { Some(entry) } else { None }
    }

    /// Gives [`WriteOutcome::Done`] if a write that expects this revision may be made, and otherwise why not.
    fn check_revision(&self, id: Uuid, expected: u64) -> WriteOutcome {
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

        let expires_at = Instant::now() + ttl;
        let entry = MemoryEntry { session: session.clone(), creator, expires_at, next_sweep: expires_at };
        self.add(id, Box::new(entry));
        Ok(())
    }

    fn replace(&mut self, id: Uuid, session: &Session, ttl: Duration) -> Result<(), Limit> {
        let entry = self.by_id.get_mut(&id).expect("its revision was just checked");
        let old_bytes = counted_bytes(&entry.session);
        let new_bytes = counted_bytes(session);
        if new_bytes > old_bytes && !self.bytes.allows(entry.creator, new_bytes - old_bytes) {
            return Err(Limit::SessionMemory);
        }
        if new_bytes != old_bytes {
            self.bytes.add(entry.creator, new_bytes);
            self.bytes.subtract(entry.creator, old_bytes);
        }

        entry.session = session.clone();
        entry.expires_at = Instant::now() + ttl;
        if entry.expires_at < entry.next_sweep {
            self.expire_or_requeue(id);
        }
        Ok(())
    }

    fn add(&mut self, id: Uuid, mut entry: Box<MemoryEntry>) {
        self.counts.add(entry.creator, 1);
        self.bytes.add(entry.creator, counted_bytes(&entry.session));
        entry.next_sweep = entry.expires_at;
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

    /// Frees a session if it has expired. Otherwise moves it in the queue to the time when it will.
    fn expire_or_requeue(&mut self, id: Uuid) {
        let Some(entry) = self.remove(id) else { return };
        if entry.expires_at > Instant::now() {
            self.add(id, entry);
        }
    }

    /// Checks some of the sessions that are due in the queue, and frees those that have expired.
    fn sweep(&mut self) {
        for _ in 0..MAX_SWEEP_SESSIONS {
            if !self.is_sweep_due() {
                return;
            }
            self.sweep_first();
        }
    }

    fn is_sweep_due(&self) -> bool {
        self.sweep_queue.first().is_some_and(|&(next_sweep, _)| next_sweep <= Instant::now())
    }

    fn sweep_first(&mut self) {
        if let Some(&(_, id)) = self.sweep_queue.first() {
            self.expire_or_requeue(id);
        }
    }

    /// The time until the next session expires, or zero in an empty store. Gives `None` if the queue's first session
    /// has expired or been renewed, and so must be swept before the queue can tell.
    fn time_to_next_expiry(&self) -> Option<Duration> {
        let Some(&(next_sweep, id)) = self.sweep_queue.first() else { return Some(Duration::ZERO) };
        let first = self.live(id)?;
        if first.expires_at == next_sweep { Some(next_sweep - Instant::now()) } else { None }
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
            let outcome = table.check_revision(id, expected);
            if outcome == WriteOutcome::Done {
                table.replace(id, session, ttl)?;
                self.channels.publish(id, || Notice::Update(Update::of(session)));
            }
            Ok(outcome)
        };
        self.write(replace).await
    }

    async fn delete(&self, id: Uuid, expected: u64) -> Result<WriteOutcome, StoreError> {
        let mut table = self.table.lock();
        let outcome = table.check_revision(id, expected);
        if outcome == WriteOutcome::Done {
            table.remove(id);
            self.channels.publish(id, || Notice::Update(Update::Deleted));
        }
        Ok(outcome)
    }

    async fn count(&self) -> Option<usize> {
        // Expired sessions must not be counted, so they are freed first.
        while self.table.lock().is_sweep_due() {
            self.table.lock().sweep();
            consume_budget().await;
        }
        Some(self.table.lock().by_id.len())
    }

    fn queues_commands(&self) -> bool {
        false
    }

    fn is_up(&self) -> bool {
        true
    }

    fn channels(&self) -> &Channels {
        &self.channels
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cat::{Game, Position, Side, Size, WinRule};
    use crate::service::sessions::idempotency::IdempotencyHash;
    use crate::service::sessions::{Change, Protection, Seat, SessionOptions, TimeControl, Timestamp};
    use crate::wire::cat::PlayAs;

    /// The moves of the longest game on the default board. The catcher walls all cells but two, and the cat goes to and
    /// fro between those.
    fn longest_game() -> impl Iterator<Item = Change> {
        let cells = (0..11).flat_map(|row| (0..11).map(move |col| (row, col)));
        let walls = cells.filter(|cell| ![(5, 5), (5, 6)].contains(cell));
        walls.zip([6, 5].into_iter().cycle()).flat_map(|((row, col), cat_col)| {
            [
                Change::Play { side: Side::Catcher, row, col },
                Change::Play { side: Side::Cat, row: 5, col: cat_col },
            ]
        })
    }

    #[test]
    fn a_slow_game_with_keys_and_receipts_stays_within_what_it_is_charged_at_the_start() {
        let clock = TimeControl { initial_ms: 86_400_000, increment_ms: 3_600_000 };
        for (clock, move_count) in [(None, 121), (Some(clock), usize::MAX)] {
            let start = Position::new(Size::DEFAULT, Size::DEFAULT.centre(), [], Side::Catcher).unwrap();
            let options =
                SessionOptions { play_as: PlayAs::Both, opponent: None, seed: None, deal: None, clock };
            let mut now = Timestamp::now();
            let mut session = Session::new(Game::new(start, WinRule::Trapped), options, now);
            session.protect(Protection::Ranked);
            let charged = counted_bytes(&session);
            assert!(clock.is_some() || charged <= BYTES_PER_SESSION);

            for (number, change) in longest_game().take(move_count).enumerate() {
                now = now + Duration::from_hours(1);
                let _ = session.apply(Seat::Owner, change, now).unwrap();
                session.remember(IdempotencyHash::of(&number.to_string()), Seat::Owner, change, number);
            }
            assert_eq!(counted_bytes(&session), charged);
        }
    }
}
