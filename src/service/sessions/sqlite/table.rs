//! The statements on the table of sessions.

use std::time::{Duration, SystemTime};

use rusqlite::{Connection, OptionalExtension, Result, params};
use uuid::Uuid;

use crate::limits::{Client, Limit, fair_share};
use crate::service::sessions::{Commit, StoreError};

/// How many expired sessions one sweep removes: few enough not to hold up a move.
pub const SWEEP: usize = 128;

pub struct Row {
    pub revision: u64,
    pub session: Vec<u8>,
    pub ttl: Duration,
}

pub enum Write {
    Insert { creator: Client, row: Row },
    Replace { expected: u64, row: Row },
    Delete { expected: u64 },
}

/// The time, as the column `expires` has it.
fn millis_in(time: Duration) -> i64 {
    (SystemTime::now() + time).duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

fn now() -> i64 {
    millis_in(Duration::ZERO)
}

pub fn load(database: &Connection, id: Uuid) -> Result<Option<Vec<u8>>> {
    database
        .prepare_cached("SELECT session FROM sessions WHERE id = ? AND expires > ?")?
        .query_row(params![id.as_bytes(), now()], |row| row.get(0))
        .optional()
}

/// The sessions, with any that have expired since the last sweep.
pub fn rows(database: &Connection) -> Result<usize> {
    database
        .prepare_cached("SELECT sessions FROM total")?
        .query_row([], |row| Ok(row.get::<_, i64>(0)? as usize))
}

/// Whether the creator with this tag may have another session.
fn has_room(database: &Connection, creator: u32, capacity: usize) -> Result<bool> {
    let held: Option<i64> = database
        .prepare_cached("SELECT sessions FROM creators WHERE creator = ?")?
        .query_row([creator], |row| row.get(0))
        .optional()?;
    let held = held.unwrap_or(0) as usize;
    Ok(held < fair_share(capacity, rows(database)?.saturating_sub(held)))
}

fn time_to_next_expiry(database: &Connection) -> Result<Duration> {
    let first: Option<i64> =
        database.prepare_cached("SELECT min(expires) FROM sessions")?.query_row([], |row| row.get(0))?;
    Ok(Duration::from_millis(first.map_or(0, |first| (first - now()).max(0) as u64)))
}

/// Removes some expired sessions, and says how many.
pub fn sweep(database: &Connection) -> Result<usize> {
    database
        .prepare_cached(
            "DELETE FROM sessions WHERE number IN (SELECT number FROM sessions WHERE expires <= ? LIMIT ?)",
        )?
        .execute([now(), SWEEP as i64])
}

/// Writes as much as a large session would, and changes nothing.
pub fn try_writing(database: &Connection) -> Result<()> {
    let transaction = database.unchecked_transaction()?;
    transaction.execute_batch(
        "INSERT INTO sessions (id, revision, expires, session) VALUES (x'', 0, 0, randomblob(65536));
         DELETE FROM sessions WHERE id = x'';",
    )?;
    transaction.commit()
}

impl Write {
    /// The inner error refuses this write alone, and the outer one ends the transaction.
    pub fn apply(
        &self,
        database: &Connection,
        id: Uuid,
        capacity: usize,
    ) -> Result<Result<Commit, StoreError>> {
        let id = id.as_bytes();
        let changed = match self {
            Self::Insert { creator, row: Row { revision, session, ttl } } => {
                let creator = creator.tag();
                while !has_room(database, creator, capacity)? {
                    if sweep(database)? == 0 {
                        return Ok(Err(StoreError::Full(Limit::Sessions.refuse_for(time_to_next_expiry(database)?))));
                    }
                }
                database
                    .prepare_cached("INSERT INTO sessions (id, revision, expires, session, creator) VALUES (?, ?, ?, ?, ?)")?
                    .execute(params![id, *revision as i64, millis_in(*ttl), session, creator])?
            }
            Self::Replace { expected, row: Row { revision, session, ttl } } => database
                .prepare_cached(
                    "UPDATE sessions SET revision = ?, expires = ?, session = ? WHERE id = ? AND revision = ? AND expires > ?",
                )?
                .execute(params![*revision as i64, millis_in(*ttl), session, id, *expected as i64, now()])?,
            Self::Delete { expected } => database
                .prepare_cached("DELETE FROM sessions WHERE id = ? AND revision = ? AND expires > ?")?
                .execute(params![id, *expected as i64, now()])?,
        };
        if changed > 0 {
            return Ok(Ok(Commit::Done));
        }
        let is_alive = database
            .prepare_cached("SELECT 1 FROM sessions WHERE id = ? AND expires > ?")?
            .exists(params![id, now()])?;
        Ok(Ok(if is_alive { Commit::Conflict } else { Commit::Gone }))
    }
}
