//! Opening the file, once it is known to be ours and nobody else's.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::error::FileError;
use super::paths::{self, LOCK, LOG, private};
use super::schema;

/// With `FULL`, a commit survives a power cut too. The image has no folder for temporary files.
const SETTINGS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA journal_size_limit = 33554432;
    PRAGMA cache_size = -16384;
    PRAGMA temp_store = MEMORY;";

pub struct OpenFile {
    pub database: Connection,
    /// It comes last, so that it is released after the database has closed.
    _lock: File,
}

pub fn open(path: &Path) -> Result<OpenFile, FileError> {
    // The system says better than SQLite why a file cannot be written.
    let length = private().create(true).open(path)?.metadata()?.len();
    let database = connect(path)?;
    // SQLite takes a file of one byte for an empty database.
    if length == 1 {
        return Err(FileError::NotOurs);
    }
    schema::version(&database)?;
    let lock = lock(path)?;
    database.execute_batch(SETTINGS)?;
    schema::migrate(&database)?;
    Ok(OpenFile { database, _lock: lock })
}

/// Whether a server is running on the file, or did not stop in good order.
pub fn has_log(path: &Path) -> bool {
    let log = paths::resolved(path).and_then(|path| paths::with_suffix(&path, LOG).metadata());
    log.is_ok_and(|log| log.len() > 0)
}

pub fn connect(path: &Path) -> Result<Connection, FileError> {
    // An absolute path cannot be taken for `:memory:` or a URI.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let database = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    database.busy_timeout(Duration::from_secs(1))?;
    Ok(database)
}

/// Locks `PATH-lock`, until the process ends in any way. SQLite's own exclusive lock would shut out backups too.
pub fn lock(path: &Path) -> Result<File, FileError> {
    let file = private().create(true).open(paths::with_suffix(&paths::resolved(path)?, LOCK))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FileError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
