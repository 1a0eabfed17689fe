//! Telling whether a database is a store of ours, and bringing it up to date.

use rusqlite::Connection;

use super::error::FileError;

/// Marks a file as ours: "nimc" in ASCII.
const APPLICATION_ID: i32 = 0x6e69_6d63;
/// Each takes a file from the schema before it to its own. A session in the file has a format of its own.
const MIGRATIONS: [&str; 2] = [include_str!("schema-1.sql"), include_str!("schema-2.sql")];
const LATEST: usize = MIGRATIONS.len();

/// The version of the schema, or 0 if the database is still empty. It is an error if it holds anything but a store that
/// this release knows.
pub fn version(database: &Connection) -> Result<usize, FileError> {
    let marks = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    let (application, version, tables): (i32, i32, i32) =
        database.query_row(marks, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
    match (application, usize::try_from(version), tables) {
        (0, Ok(0), 0) => Ok(0),
        (APPLICATION_ID, Ok(version @ 1..=LATEST), _) => Ok(version),
        (APPLICATION_ID, Ok(later), _) if later > LATEST => Err(FileError::LaterRelease),
        _ => Err(FileError::NotOurs),
    }
}

/// Refuses an empty database too.
pub fn require_store(database: &Connection) -> Result<(), FileError> {
    if version(database)? == 0 { Err(FileError::NotOurs) } else { Ok(()) }
}

pub fn migrate(database: &Connection) -> Result<(), FileError> {
    let migrations = MIGRATIONS[version(database)?..].concat();
    if !migrations.is_empty() {
        database.execute_batch(&format!(
            "BEGIN; {migrations} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {LATEST}; COMMIT;"
        ))?;
    }
    Ok(())
}
