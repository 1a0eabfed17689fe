//! Copying a store as it is at one moment, even while a server uses it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use rusqlite::Connection;

use super::draft::Draft;
use super::error::FileError;
use super::stamp::Stamp;
use super::{file, paths, schema};

/// Copies the store to the new file `copy`, which appears only once it is complete. An error is a message for the
/// operator.
pub(crate) fn back_up(store: &Path, copy: &Path) -> Result<(), String> {
    let database = open_store(store).map_err(|error| cannot_read(store, &error))?;
    if copy.symlink_metadata().is_ok() {
        return Err(format!("cannot write {}: it exists already. Name a new file.", copy.display()));
    }
    save_copy(&database, copy).map_err(|error| format!("cannot write {}: {error}.", copy.display()))
}

/// As [`back_up`], but sends the copy to `out`.
pub(crate) fn back_up_to_stream(store: &Path, out: &mut dyn Write) -> Result<(), String> {
    let database = open_store(store).map_err(|error| cannot_read(store, &error))?;
    let mut copy = temporary_copy(&database, store)
        .map_err(|error| format!("cannot draft a copy beside {}: {error}.", store.display()))?;

    let cannot_write = |error: io::Error| format!("cannot write the copy: {error}.");
    io::copy(&mut copy, out).map_err(cannot_write)?;
    out.flush().map_err(cannot_write)
}

/// Copies the store, and gives the copy as an open file. The copy's name is deleted before this returns, so a broken
/// pipe or a signal leaves nothing behind.
///
/// The copy is made beside the store, because the container image has no other folder to write to.
fn temporary_copy(database: &Connection, store: &Path) -> Result<File, FileError> {
    let draft = Draft::beside(&paths::resolved(store)?)?;
    copy_into(database, &draft)?;
    Ok(File::open(draft.path())?)
}

fn cannot_read(store: &Path, error: &FileError) -> String {
    format!("cannot read the store {}: {error}.", store.display())
}

/// Opens an existing store without locking or migrating it, so a server may be using it.
pub(crate) fn open_store(path: &Path) -> Result<Connection, FileError> {
    if file::has_log(path) {
        file::check_log(path)?;
    } else if !path.try_exists()? {
        return Err(FileError::Other("there is no such file".to_owned()));
    }

    let database = file::connect(path)?;
    schema::require_store(&database)?;
    Ok(database)
}

/// Copies the database to the new file `copy`.
pub(crate) fn save_copy(database: &Connection, copy: &Path) -> Result<(), FileError> {
    let draft = Draft::beside(copy)?;
    copy_into(database, &draft)?;
    draft.save_as_new(copy)?;
    Ok(())
}

pub(crate) fn copy_into(database: &Connection, draft: &Draft) -> Result<(), FileError> {
    database.execute("VACUUM INTO ?", [draft.path().to_string_lossy()])?;

    // The copy has its pages in another order, so the store's log must never be applied to it. With the stamp, the copy
    // would seem to belong with that log.
    let copy = file::connect(&draft.path())?;
    Stamp::remove(&copy)?;
    Ok(())
}
