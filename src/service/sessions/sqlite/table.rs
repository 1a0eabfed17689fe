//! The statements on the table of sessions. An expired session is hidden at once, and its row is deleted later.

use std::time::{Duration, SystemTime};

use rusqlite::{Connection, OptionalExtension, Result, params};
use uuid::Uuid;

use crate::limits::{Client, Limit, fair_share};
use crate::service::sessions::time::{millis, since_1970, written_at};
use crate::service::sessions::{ExpiryClock, ExpiryTimes, StoreError, StoreLimits, WriteOutcome};

/// How many expired sessions one sweep removes: few enough not to hold up a move.
pub const MAX_SWEEP_SESSIONS: usize = 128;

pub struct SessionRow {
    pub revision: u64,
    pub session: Vec<u8>,
    pub ttl: Duration,
}

impl SessionRow {
    fn expires(&self, renew_from: i64) -> i64 {
        renew_from.max(millis(written_at(self.revision))) + millis(self.ttl)
    }
}

pub enum RowWrite {
    Insert { creator: Client, row: SessionRow },
    Replace { expected: u64, row: SessionRow },
    Delete { expected: u64 },
}

pub struct SqliteTable {
    capacity: usize,
    clock: ExpiryClock,
    /// The rows whose sessions had expired when they were last counted.
    hidden: usize,
}

impl SqliteTable {
    pub fn new(database: &Connection, limits: StoreLimits) -> Result<Self> {
        let latest = "SELECT revision FROM sessions ORDER BY expires DESC LIMIT 1";
        let revision: Option<i64> = database.query_row(latest, [], |row| row.get(0)).optional()?;
        let mut clock = ExpiryClock::new(limits.session_ttl);
        clock.note_latest_write(revision.unwrap_or(0) as u64);
        Ok(Self { capacity: limits.capacity, clock, hidden: 0 })
    }

    pub fn times(&mut self) -> ExpiryTimes {
        self.clock.read(since_1970(SystemTime::now()))
    }

    pub fn load(&mut self, database: &Connection, id: Uuid) -> Result<Option<Vec<u8>>> {
        database
            .prepare_cached("SELECT session FROM sessions WHERE id = ? AND expires > ?")?
            .query_row(params![id.as_bytes(), self.times().now], |row| row.get(0))
            .optional()
    }

    /// The live sessions, with any that have expired since [`count_hidden`](Self::count_hidden).
    pub fn live(&self, database: &Connection) -> Result<usize> {
        Ok(rows(database)?.saturating_sub(self.hidden))
    }

    /// Counts the expired sessions that still have a row. It takes longer the more there are.
    pub fn count_hidden(&mut self, database: &Connection) -> Result<usize> {
        let hidden: i64 = database
            .prepare_cached("SELECT count(*) FROM sessions WHERE expires <= ?")?
            .query_row([self.times().now], |row| row.get(0))?;
        self.hidden = hidden as usize;
        Ok(self.hidden)
    }

    /// Deletes up to `most` of the sessions that had expired at `time`, the oldest first, and says how many.
    pub fn delete_expired(&mut self, database: &Connection, time: i64, most: usize) -> Result<usize> {
        let deleted = database
            .prepare_cached(
                "DELETE FROM sessions WHERE number IN \
                 (SELECT number FROM sessions WHERE expires <= ? ORDER BY expires LIMIT ?)",
            )?
            .execute([time, most as i64])?;
        self.hidden = self.hidden.saturating_sub(deleted);
        Ok(deleted)
    }

    /// The inner error refuses this write alone, and the outer one ends the transaction.
    pub fn apply(
        &mut self,
        database: &Connection,
        id: Uuid,
        write: &RowWrite,
    ) -> Result<Result<WriteOutcome, StoreError>> {
        let id = id.as_bytes();
        let ExpiryTimes { now, renew_from, .. } = self.times();
        let changed = match write {
            RowWrite::Insert { creator, row } => {
                let creator = creator.tag();
                while !self.has_room(database, creator)? {
                    if self.delete_expired(database, now, 1)? == 0 {
                        let wait = first_expiry(database)?.map_or(0, |first| (first - now).max(0));
                        let refusal = Limit::Sessions.refuse_for(Duration::from_millis(wait as u64));
                        return Ok(Err(StoreError::Full(refusal)));
                    }
                }
                database
                    .prepare_cached("INSERT INTO sessions (id, revision, expires, session, creator) VALUES (?, ?, ?, ?, ?)")?
                    .execute(params![id, row.revision as i64, row.expires(renew_from), row.session, creator])?
            }
            RowWrite::Replace { expected, row } => database
                .prepare_cached(
                    "UPDATE sessions SET revision = ?, expires = ?, session = ? WHERE id = ? AND revision = ? AND expires > ?",
                )?
                .execute(params![row.revision as i64, row.expires(renew_from), row.session, id, *expected as i64, now])?,
            RowWrite::Delete { expected } => database
                .prepare_cached("DELETE FROM sessions WHERE id = ? AND revision = ? AND expires > ?")?
                .execute(params![id, *expected as i64, now])?,
        };
        if changed > 0 {
            return Ok(Ok(WriteOutcome::Done));
        }
        let is_alive = database
            .prepare_cached("SELECT 1 FROM sessions WHERE id = ? AND expires > ?")?
            .exists(params![id, now])?;
        Ok(Ok(if is_alive { WriteOutcome::Conflict } else { WriteOutcome::Gone }))
    }

    /// Whether the creator with this tag may have another row.
    fn has_room(&self, database: &Connection, creator: u32) -> Result<bool> {
        let held: Option<i64> = database
            .prepare_cached("SELECT sessions FROM creators WHERE creator = ?")?
            .query_row([creator], |row| row.get(0))
            .optional()?;
        let held = held.unwrap_or(0) as usize;
        Ok(held < fair_share(self.capacity, rows(database)?.saturating_sub(held)))
    }
}

fn rows(database: &Connection) -> Result<usize> {
    database
        .prepare_cached("SELECT sessions FROM total")?
        .query_row([], |row| Ok(row.get::<_, i64>(0)? as usize))
}

pub fn first_expiry(database: &Connection) -> Result<Option<i64>> {
    database.prepare_cached("SELECT min(expires) FROM sessions")?.query_row([], |row| row.get(0))
}

/// Writes as much as a large session would, and changes nothing.
pub fn try_writing(database: &Connection) -> Result<()> {
    database.execute_batch(
        "INSERT INTO sessions (id, revision, expires, session) VALUES (x'', 0, 0, randomblob(65536));
         DELETE FROM sessions WHERE id = x'';",
    )
}
