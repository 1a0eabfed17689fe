//! Opening a store's file and writing to it. The file must be nimcat's, and no other server may be using it. Writes are
//! refused once the file has been removed or overwritten.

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

const SETTINGS: &str = "
    PRAGMA journal_mode = WAL;
    -- A commit survives a power cut too.
    PRAGMA synchronous = FULL;
    -- There is a checkpoint after this many pages, and the log is then cut back to 32 MiB.
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA journal_size_limit = 33554432;
    -- A negative size is in KiB.
    PRAGMA cache_size = -16384;
    -- The container image has no folder for temporary files.
    PRAGMA temp_store = MEMORY;";

/// How long a statement waits for another program that has locked the database.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

/// A store's file, which this process has locked. The fields are dropped in this order, so the database closes first.
pub(crate) struct OpenFile {
    pub database: Connection,
    pub guard: FileGuard,
    pub path: PathBuf,
    _lock: File,
}

impl OpenFile {
    /// Creates the file if there is none, and migrates it if an earlier release wrote it.
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let path = std::path::absolute(path)?;
        if has_log(&path) {
            // A log usually belongs to a running server. The lock is tried first, so that the error in that case says
            // that the file is in use.
            let _lock = lock(&path)?;
            check_log(&path)?;
        }

        // The file is opened before SQLite opens it, because the system's errors say more clearly than SQLite's why a
        // file cannot be written.
        let file = private_file().create(true).open(&path)?;
        let database = connect(&path)?;
        // SQLite would take a file of one byte for an empty database, and overwrite it.
        if file.metadata()?.len() == 1 {
            return Err(FileError::NotOurs);
        }
        schema::require_store_or_empty(&database)?;

        let lock = lock(&path)?;
        database.execute_batch(SETTINGS)?;
        schema::migrate(&database)?;

        let stamp = match Stamp::read(&database)? {
            Some(stamp) => stamp,
            None => write_first_stamp(&database)?,
        };
        let mut guard = FileGuard::new(&path, file, stamp)?;
        guard.note_commit(frames_in_log(&database)?)?;
        Ok(Self { database, guard, path, _lock: lock })
    }

    /// Runs `work` as one transaction. This succeeds only if a restarted server would find what was written.
    pub(crate) fn write<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Outage> {
        self.guard.check()?;

        let transaction = self.database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut new_stamp = None;
        if let Some(old_stamp) = self.guard.stamp_to_replace() {
            new_stamp = Some(Stamp::write(&transaction, Some(old_stamp))?);
        }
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
    /// On closing, SQLite moves its log into the file and deletes the log. It must do neither if the files were
    /// replaced.
    fn drop(&mut self) {
        if self.guard.check().is_err() {
            let _ = self.database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
        }
    }
}

/// Gives the database its first [`Stamp`], and moves the stamp into the file at once with a checkpoint. A first stamp
/// names no earlier stamp, so a log that held it would seem to belong with any file.
fn write_first_stamp(database: &Connection) -> rusqlite::Result<Stamp> {
    let stamp = Stamp::write(database, None)?;
    database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(stamp)
}

/// How many frames the log has. A frame holds one changed page.
fn frames_in_log(database: &Connection) -> rusqlite::Result<u64> {
    // `NOOP` makes no checkpoint, and only reports. The second column of its answer is the count of frames.
    let frames: i64 = database.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get(1))?;
    // SQLite answers -1 while another program keeps the log's index busy.
    Ok(frames.max(0) as u64)
}

/// Whether the file has a log that is not empty. It has one while a server runs on it, and after a server was killed.
pub(crate) fn has_log(path: &Path) -> bool {
    let Ok(path) = paths::resolved(path) else { return false };
    let log = paths::with_suffix(&path, LOG_SUFFIX);
    log.metadata().is_ok_and(|log| log.len() > 0)
}

/// Refuses a file that does not belong with the log beside it. Neither of them is changed.
pub(crate) fn check_log(path: &Path) -> Result<(), FileError> {
    let file = match File::open(path) {
        Ok(file) => file,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(FileError::LogWithoutFile),
        Err(error) => return Err(error.into()),
    };
    if !SchemaPages::read(&file)?.is_used_with_log() {
        return Err(FileError::ForeignLog);
    }

    let mut database = connect_with(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // While this transaction lasts, no server can move a later stamp into the file.
    let snapshot = database.transaction()?;
    let stamp = match Stamp::read(&snapshot).map_err(FileError::from) {
        Ok(Some(stamp)) => stamp,
        // Earlier releases wrote no stamps.
        Ok(None) => return Ok(()),
        // The mixture of a file and another file's log is often no valid database.
        Err(FileError::Damaged | FileError::NotOurs) => return Err(FileError::ForeignLog),
        Err(other) => return Err(other),
    };
    if !stamp.belongs_with(&SchemaPages::read(&file)?) {
        return Err(FileError::ForeignLog);
    }
    Ok(())
}

/// Connects to an existing file, for reading and writing.
pub(crate) fn connect(path: &Path) -> Result<Connection, FileError> {
    connect_with(path, OpenFlags::SQLITE_OPEN_READ_WRITE)
}

fn connect_with(path: &Path, access: OpenFlags) -> Result<Connection, FileError> {
    // SQLite cannot mistake an absolute path for `:memory:` or a URI.
    let path = std::path::absolute(path)?;
    let database = Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    database.busy_timeout(BUSY_TIMEOUT)?;
    Ok(database)
}

/// Locks the file `PATH-lock`, until the result is dropped or the process ends in any way. SQLite's own exclusive lock
/// is not used, because it would shut out backups too.
pub(crate) fn lock(path: &Path) -> Result<File, FileError> {
    let lock_path = paths::with_suffix(&paths::resolved(path)?, LOCK_SUFFIX);
    let file = private_file().create(true).open(lock_path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FileError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
