//! Opening the file, once it is known to be ours and nobody else's.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use super::error::FileError;

/// Marks a file as ours: "nimc" in ASCII.
const APPLICATION_ID: i32 = 0x6e69_6d63;
/// Each takes a file from the schema before it to its own. A session in the file has a format of its own.
const MIGRATIONS: [&str; 2] = [include_str!("schema-1.sql"), include_str!("schema-2.sql")];
const SCHEMA: usize = MIGRATIONS.len();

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
    schema_of(&database)?;
    let lock = lock(path)?;
    database.execute_batch(SETTINGS)?;
    let migrations = MIGRATIONS[schema_of(&database)?..].concat();
    if !migrations.is_empty() {
        database.execute_batch(&format!(
            "BEGIN; {migrations} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {SCHEMA}; COMMIT;"
        ))?;
    }
    Ok(OpenFile { database, _lock: lock })
}

/// Ids are secrets, so a new file is for its owner alone.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

pub fn connect(path: &Path) -> Result<Connection, FileError> {
    // An absolute path cannot be taken for `:memory:` or a URI.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let database = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    database.busy_timeout(Duration::from_secs(1))?;
    Ok(database)
}

/// The version of the schema, or 0 if the database is still empty. It is an error if it holds anything but a store that this release knows.
pub fn schema_of(database: &Connection) -> Result<usize, FileError> {
    let marks = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    let (application, version, tables): (i32, i32, i32) =
        database.query_row(marks, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
    match (application, usize::try_from(version), tables) {
        (0, Ok(0), 0) => Ok(0),
        (APPLICATION_ID, Ok(version @ 1..=SCHEMA), _) => Ok(version),
        (APPLICATION_ID, Ok(later), _) if later > SCHEMA => Err(FileError::LaterRelease),
        _ => Err(FileError::NotOurs),
    }
}

/// Locks `PATH-lock`, until the process ends in any way. SQLite's own exclusive lock would shut out backups too.
fn lock(path: &Path) -> Result<File, FileError> {
    let mut name = path.canonicalize()?.into_os_string();
    name.push("-lock");
    let file = private().create(true).open(name)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FileError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
