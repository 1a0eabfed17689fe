//! Opening the file, once it is known to be ours and nobody else's, and copying it.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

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

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it is not a store of nimcat, and was left as it is. Name another file")]
    NotOurs,
    #[error(
        "a later release of nimcat wrote it, and it was left as it is. Run that release, or name another file"
    )]
    LaterRelease,
    #[error("another nimcat is serving from it. Stop that one first, or let several share a redis:// store")]
    InUse,
    #[error("it or its folder is read-only to this user, who must be able to write to both")]
    ReadOnly,
    #[error("its folder does not exist")]
    NoFolder,
    #[error("its disk is full")]
    DiskFull,
    #[error("it is damaged, and was left as it is. Put a backup in its place")]
    Damaged,
    #[error("{0}")]
    Other(String),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            io::ErrorKind::NotFound => Self::NoFolder,
            io::ErrorKind::StorageFull => Self::DiskFull,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<rusqlite::Error> for FileError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotOurs,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseCorrupt) => Self::Damaged,
            Some(ErrorCode::SystemIoFailure) => {
                Self::Other(format!("{error}. Its disk may be full or failing"))
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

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

/// Copies the store at `path` as it is at one moment, even while a server uses it. `copy` must not exist.
pub fn back_up(path: &Path, copy: &Path) -> Result<(), String> {
    let source = connect(path).and_then(|database| match schema_of(&database)? {
        0 => Err(FileError::NotOurs),
        _ => Ok(database),
    });
    let source = source.map_err(|error| format!("cannot read the store {}: {error}.", path.display()))?;
    let cannot_write = |error: FileError| format!("cannot write {}: {error}.", copy.display());
    private().create_new(true).open(copy).map_err(|error| cannot_write(error.into()))?;
    // An absolute path cannot be taken for a URI.
    let target = std::path::absolute(copy).map_err(|error| cannot_write(error.into()))?;
    source.execute("VACUUM INTO ?", [target.to_string_lossy()]).map(drop).map_err(|error| {
        let _ = std::fs::remove_file(copy);
        cannot_write(error.into())
    })
}

/// Ids are secrets, so a new file is for its owner alone.
fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn connect(path: &Path) -> Result<Connection, FileError> {
    // An absolute path cannot be taken for `:memory:` or a URI.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let database = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    database.busy_timeout(Duration::from_secs(1))?;
    Ok(database)
}

/// The version of the schema, or 0 if the database is still empty. It is an error if it holds anything but a store that this release knows.
fn schema_of(database: &Connection) -> Result<usize, FileError> {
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
