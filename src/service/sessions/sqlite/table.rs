//! The SQL statements on the table of sessions. An expired session is hidden at once, and its row is deleted later.
//!
//! Triggers keep count of the rows. The table `total` has the count of all rows, and `creators` has each creator's.
//!
//! All times here are in milliseconds since 1970.

use std::time::{Duration, SystemTime};

use rusqlite::{Connection, OptionalExtension, Result, params};
use uuid::Uuid;

use crate::limits::{Client, Limit, fair_share};
use crate::service::sessions::time::{millis, since_1970, written_at};
use crate::service::sessions::{
    ExpiryClock, ExpiryTimes, Session, StoreError, StoreLimits, WriteOutcome, stored,
};

/// A session that is ready to be written.
pub(crate) struct SessionRow {
    revision: u64,
    /// The session in the format of [`stored`].
    pub session: Vec<u8>,
    ttl: Duration,
}

impl SessionRow {
    pub(crate) fn new(session: &Session, ttl: Duration) -> Self {
        Self { revision: session.revision, session: stored::encode(session), ttl }
    }

    /// When the row expires. The time to live never starts before the time of the write, which the revision gives. So a
    /// clock that is behind cannot shorten the session's life.
    fn expires(&self, times: ExpiryTimes) -> i64 {
        let start = times.renew_from.max(millis(written_at(self.revision)));
        start + millis(self.ttl)
    }
}

/// A write to one session's row. `expected` is the revision that the row must have.
pub(crate) enum RowWrite {
    Insert { creator: Client, row: SessionRow },
    Replace { expected: u64, row: SessionRow },
    Delete { expected: u64 },
}

/// The answer to one write. An error here refuses only that write, and leaves the transaction usable.
pub(crate) type WriteAnswer = Result<WriteOutcome, StoreError>;

pub(crate) struct SqliteTable {
    capacity: usize,
    clock: ExpiryClock,
    /// The count of expired rows from the last `recount_expired`, less those deleted since.
    expired_rows: usize,
}

impl SqliteTable {
    pub(crate) fn new(database: &Connection, limits: StoreLimits) -> Result<Self> {
        // The clock needs the time of the latest write, in case the system's time is behind.
        // That is the write of the session that expires last, unless a clock's deadline extends that session's life. So
        // the newest session is asked too.
        let mut latest_revision: i64 = 0;
        for column in ["expires", "number"] {
            let query = format!("SELECT revision FROM sessions ORDER BY {column} DESC LIMIT 1");
            let revision: Option<i64> = database.query_row(&query, [], |row| row.get(0)).optional()?;
            latest_revision = latest_revision.max(revision.unwrap_or(0));
        }

        let mut clock = ExpiryClock::new(limits.session_ttl);
        clock.note_latest_write(latest_revision as u64);
        Ok(Self { capacity: limits.capacity, clock, expired_rows: 0 })
    }

    pub(crate) fn read_clock(&mut self) -> ExpiryTimes {
        self.clock.read(since_1970(SystemTime::now()))
    }

    pub(crate) fn load(&mut self, database: &Connection, id: Uuid) -> Result<Option<Vec<u8>>> {
        let now = self.read_clock().now;
        database
            .prepare_cached("SELECT session FROM sessions WHERE id = ? AND expires > ?")?
            .query_row(params![id.as_bytes(), now], |row| row.get(0))
            .optional()
    }

    /// The count of live sessions. It includes any that have expired since the last
    /// [`recount_expired`](Self::recount_expired).
    pub(crate) fn count_live(&self, database: &Connection) -> Result<usize> {
        Ok(count_rows(database)?.saturating_sub(self.expired_rows))
    }

    /// Counts the expired sessions that still have a row. This takes longer the more there are.
    pub(crate) fn recount_expired(&mut self, database: &Connection) -> Result<usize> {
        let now = self.read_clock().now;
        let count: i64 = database
            .prepare_cached("SELECT count(*) FROM sessions WHERE expires <= ?")?
            .query_row([now], |row| row.get(0))?;
        self.expired_rows = count as usize;
        Ok(self.expired_rows)
    }

    /// Deletes up to `max_count` of the sessions that had expired at `time`, the oldest first, and says how many.
    pub(crate) fn delete_expired(
        &mut self,
        database: &Connection,
        time: i64,
        max_count: usize,
    ) -> Result<usize> {
        let statement = "DELETE FROM sessions WHERE number IN \
                         (SELECT number FROM sessions WHERE expires <= ? ORDER BY expires LIMIT ?)";
        let deleted = database.prepare_cached(statement)?.execute([time, max_count as i64])?;
        self.expired_rows = self.expired_rows.saturating_sub(deleted);
        Ok(deleted)
    }

    /// Makes one write. The outer error is from SQLite, and ends the whole transaction. The inner error refuses only
    /// this write.
    pub(crate) fn apply(&mut self, database: &Connection, id: Uuid, write: &RowWrite) -> Result<WriteAnswer> {
        let times = self.read_clock();
        let changed_rows = match write {
            RowWrite::Insert { creator, row } => {
                let creator_tag = creator.tag();
                if !self.make_room(database, creator_tag, times.now)? {
                    let wait = time_to_next_expiry(database, times.now)?;
                    return Ok(Err(StoreError::Full(Limit::Sessions.refuse_with_retry_after(wait))));
                }
                insert(database, id, row, creator_tag, times)?
            }
            RowWrite::Replace { expected, row } => replace(database, id, *expected, row, times)?,
            RowWrite::Delete { expected } => delete(database, id, *expected, times.now)?,
        };

        let outcome = if changed_rows > 0 {
            WriteOutcome::Done
        } else if is_live(database, id, times.now)? {
            WriteOutcome::Conflict
        } else {
            WriteOutcome::Gone
        };
        Ok(Ok(outcome))
    }

    /// Deletes expired sessions one by one until the creator may have another row, and says whether that was enough.
    fn make_room(&mut self, database: &Connection, creator_tag: u32, now: i64) -> Result<bool> {
        while !self.has_room(database, creator_tag)? {
            let deleted = self.delete_expired(database, now, 1)?;
            if deleted == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the creator holds fewer rows than its fair share of the capacity. Expired rows count too.
    fn has_room(&self, database: &Connection, creator_tag: u32) -> Result<bool> {
        let held: Option<i64> = database
            .prepare_cached("SELECT sessions FROM creators WHERE creator = ?")?
            .query_row([creator_tag], |row| row.get(0))
            .optional()?;
        let held = held.unwrap_or(0) as usize;
        let held_by_others = count_rows(database)?.saturating_sub(held);
        Ok(held < fair_share(self.capacity, held_by_others))
    }
}

// Each of `insert`, `replace` and `delete` gives the count of rows that it changed.

fn insert(
    database: &Connection,
    id: Uuid,
    row: &SessionRow,
    creator_tag: u32,
    times: ExpiryTimes,
) -> Result<usize> {
    let statement = "INSERT INTO sessions (id, revision, expires, session, creator) VALUES (?, ?, ?, ?, ?)";
    let values = params![id.as_bytes(), row.revision as i64, row.expires(times), row.session, creator_tag];
    database.prepare_cached(statement)?.execute(values)
}

fn replace(
    database: &Connection,
    id: Uuid,
    expected: u64,
    row: &SessionRow,
    times: ExpiryTimes,
) -> Result<usize> {
    let statement = "UPDATE sessions SET revision = ?, expires = ?, session = ? \
                     WHERE id = ? AND revision = ? AND expires > ?";
    let values = params![
        row.revision as i64,
        row.expires(times),
        row.session,
        id.as_bytes(),
        expected as i64,
        times.now
    ];
    database.prepare_cached(statement)?.execute(values)
}

fn delete(database: &Connection, id: Uuid, expected: u64, now: i64) -> Result<usize> {
    let statement = "DELETE FROM sessions WHERE id = ? AND revision = ? AND expires > ?";
    database.prepare_cached(statement)?.execute(params![id.as_bytes(), expected as i64, now])
}

fn is_live(database: &Connection, id: Uuid, now: i64) -> Result<bool> {
    let query = "SELECT 1 FROM sessions WHERE id = ? AND expires > ?";
    database.prepare_cached(query)?.exists(params![id.as_bytes(), now])
}

/// The count of all rows, expired or not.
fn count_rows(database: &Connection) -> Result<usize> {
    let count: i64 =
        database.prepare_cached("SELECT sessions FROM total")?.query_row([], |row| row.get(0))?;
    Ok(count as usize)
}

/// The earliest expiry of any row, or `None` if the table is empty.
pub(crate) fn first_expiry(database: &Connection) -> Result<Option<i64>> {
    database.prepare_cached("SELECT min(expires) FROM sessions")?.query_row([], |row| row.get(0))
}

fn time_to_next_expiry(database: &Connection, now: i64) -> Result<Duration> {
    let expiry = first_expiry(database)?.unwrap_or(now);
    let wait_ms = (expiry - now).max(0);
    Ok(Duration::from_millis(wait_ms as u64))
}

/// Tests whether the file takes writes, by inserting a row as large as a large session and deleting it again.
pub(crate) fn try_writing(database: &Connection) -> Result<()> {
    database.execute_batch(
        "INSERT INTO sessions (id, revision, expires, session) VALUES (x'', 0, 0, randomblob(65536));
         DELETE FROM sessions WHERE id = x'';",
    )
}
