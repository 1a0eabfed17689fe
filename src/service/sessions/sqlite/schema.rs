//! Telling whether a database is a store of nimcat, and bringing its schema up to date.
//!
//! Every release opens all earlier schemas, migrates them to the newest, and refuses a later one. To change the schema,
//! add a `schema-N.sql` to [`MIGRATIONS`] and a fixture to `tests/data`. Never edit a released statement, not even a
//! comment inside it, because files keep that text. The JSON of each session has its own formats and migrations, in the
//! module `stored`.

use rusqlite::Connection;

use super::error::FileError;

/// Marks a file as nimcat's. It is "nimc" in ASCII.
const APPLICATION_ID: i32 = 0x6e69_6d63;
/// The version of a database that holds nothing yet.
const EMPTY: usize = 0;
/// `schema-N.sql` takes a database from version N - 1 to version N.
const MIGRATIONS: [&str; 2] = [include_str!("schema-1.sql"), include_str!("schema-2.sql")];
const LATEST_VERSION: usize = MIGRATIONS.len();

/// Refuses a database unless it is empty, or a store that this release can open.
pub(crate) fn require_store_or_empty(database: &Connection) -> Result<(), FileError> {
    version(database)?;
    Ok(())
}

/// Refuses a database unless it is a store that this release can open.
pub(crate) fn require_store(database: &Connection) -> Result<(), FileError> {
    if version(database)? == EMPTY {
        return Err(FileError::NotOurs);
    }
    Ok(())
}

/// Runs the migrations that the database has not had, all in one transaction.
pub(crate) fn migrate(database: &Connection) -> Result<(), FileError> {
    let version = version(database)?;
    if version == LATEST_VERSION {
        return Ok(());
    }

    let migrations = MIGRATIONS[version..].concat();
    database.execute_batch(&format!(
        "BEGIN;
         {migrations}
         PRAGMA application_id = {APPLICATION_ID};
         PRAGMA user_version = {LATEST_VERSION};
         COMMIT;"
    ))?;
    Ok(())
}

/// The version of the schema. A database of another program or of a later release is an error.
fn version(database: &Connection) -> Result<usize, FileError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    let (application_id, user_version, object_count): (i32, i32, i32) =
        database.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;

    if application_id == 0 && user_version == 0 && object_count == 0 {
        return Ok(EMPTY);
    }
    if application_id != APPLICATION_ID || user_version < 1 {
        return Err(FileError::NotOurs);
    }
    let version = user_version as usize;
    if version > LATEST_VERSION {
        return Err(FileError::LaterRelease);
    }
    Ok(version)
}
