//! Opening the file, once it is known to be ours and nobody else's, and writing to it while it stays so.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::error::FileError;
use super::file_format::SchemaPages;
use super::guard::FileGuard;
use super::paths::{self, LOCK_SUFFIX, LOG_SUFFIX, private_file};
use super::schema;
use super::stamp::Stamp;
use crate::service::sessions::Outage;

/// With `FULL`, a commit survives a power cut too. The image has no folder for temporary files.
const SETTINGS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA journal_size_limit = 33554432;
    PRAGMA cache_size = -16384;
    PRAGMA temp_store = MEMORY;";

/// Its fields are dropped in this order, so the database closes first.
pub struct OpenFile {
    pub database: Connection,
    pub guard: FileGuard,
    pub path: PathBuf,
    _lock: File,
}

impl OpenFile {
    /// Makes the file if there is none.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let path = std::path::absolute(path)?;
        if has_log(&path) {
            // The usual owner of a log is a running server, and then that is what the operator must hear.
            let _lock = lock(&path)?;
            check_log(&path)?;
        }
        // The system says better than SQLite why a file cannot be written.
        let file = private_file().create(true).open(&path)?;
        let database = connect(&path)?;
        // SQLite takes a file of one byte for an empty database.
        if file.metadata()?.len() == 1 {
            return Err(FileError::NotOurs);
        }
        schema::require_store_or_empty(&database)?;
        let lock = lock(&path)?;
        database.execute_batch(SETTINGS)?;
        schema::migrate(&database)?;
        let stamp = Stamp::read(&database)?.map_or_else(|| first_stamp(&database), Ok)?;
        let mut guard = FileGuard::new(&path, file, stamp)?;
        guard.note_commit(frames_in_log(&database)?)?;
        Ok(Self { database, guard, path, _lock: lock })
    }

    /// Makes `work` one transaction. It succeeds only if a restart would find what it wrote.
    pub fn write<T>(&mut self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Outage> {
        self.guard.check()?;
        let transaction = self.database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let old_stamp = self.guard.stamp_to_replace();
        let new_stamp = old_stamp.map(|old| Stamp::write(&transaction, Some(old))).transpose()?;
        let outcome = work(&transaction)?;
        transaction.commit()?;
        if let Some(stamp) = new_stamp {
            self.guard.note_new_stamp(stamp);
        }
        self.guard.note_commit(frames_in_log(&self.database)?)?;
        self.guard.check()?;
        Ok(outcome)
    }
}

impl Drop for OpenFile {
    /// On closing, SQLite moves its log into the file and deletes it. Neither may be done to what is no longer ours.
    fn drop(&mut self) {
        if self.guard.check().is_err() {
            let _ = self.database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
        }
    }
}

/// A log with a first stamp would fit any file, so that stamp is moved into the file at once.
fn first_stamp(database: &Connection) -> rusqlite::Result<Stamp> {
    let stamp = Stamp::write(database, None)?;
    database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(stamp)
}

fn frames_in_log(database: &Connection) -> rusqlite::Result<u64> {
    let frames: i64 = database.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get(1))?;
    // It is -1 while another program keeps the log's index busy.
    Ok(frames.max(0) as u64)
}

/// Whether a server is running on the file, or did not stop in good order.
pub fn has_log(path: &Path) -> bool {
    let log = paths::resolved(path).and_then(|path| paths::with_suffix(&path, LOG_SUFFIX).metadata());
    log.is_ok_and(|log| log.len() > 0)
}

/// Refuses a file that does not belong with the log that it has, and changes neither.
pub fn check_log(path: &Path) -> Result<(), FileError> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(FileError::LogWithoutFile),
        file => file?,
    };
    if !SchemaPages::read(&file)?.is_used_with_log() {
        return Err(FileError::ForeignLog);
    }
    let mut database = connect_with(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // While this lasts, no server can move a later stamp into the file.
    let snapshot = database.transaction()?;
    match Stamp::read(&snapshot).map_err(FileError::from) {
        Ok(Some(stamp)) if !stamp.belongs_with(&SchemaPages::read(&file)?) => Err(FileError::ForeignLog),
        Err(FileError::Damaged | FileError::NotOurs) => Err(FileError::ForeignLog),
        outcome => outcome.map(drop),
    }
}

pub fn connect(path: &Path) -> Result<Connection, FileError> {
    connect_with(path, OpenFlags::SQLITE_OPEN_READ_WRITE)
}

fn connect_with(path: &Path, access: OpenFlags) -> Result<Connection, FileError> {
    // An absolute path cannot be taken for `:memory:` or a URI.
    let database =
        Connection::open_with_flags(std::path::absolute(path)?, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    database.busy_timeout(Duration::from_secs(1))?;
    Ok(database)
}

/// Locks `PATH-lock`, until the process ends in any way. SQLite's own exclusive lock would shut out backups too.
pub fn lock(path: &Path) -> Result<File, FileError> {
    let file = private_file().create(true).open(paths::with_suffix(&paths::resolved(path)?, LOCK_SUFFIX))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FileError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
