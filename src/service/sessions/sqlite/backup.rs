//! Copying a store as it is at one moment, even while a server uses it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use rusqlite::Connection;

use super::draft::Draft;
use super::error::FileError;
use super::stamp::Stamp;
use super::{file, paths, schema};

/// `copy` must not exist. It is never there in part.
pub fn back_up(store: &Path, copy: &Path) -> Result<(), String> {
    let database = open_store(store).map_err(|error| cannot_read(store, &error))?;
    if copy.symlink_metadata().is_ok() {
        return Err(format!("cannot write {}: it exists already. Name a new file.", copy.display()));
    }
    save_copy(&database, copy).map_err(|error| format!("cannot write {}: {error}.", copy.display()))
}

/// The copy is drafted beside the store, because the image has no other folder to write to.
pub fn back_up_to_stream(store: &Path, out: &mut dyn Write) -> Result<(), String> {
    let database = open_store(store).map_err(|error| cannot_read(store, &error))?;
    // The draft is deleted at once, and its open file is read. So a broken pipe or a signal leaves nothing behind.
    let open_copy = || -> Result<File, FileError> {
        let draft = Draft::beside(&paths::resolved(store)?)?;
        copy_into(&database, &draft)?;
        Ok(File::open(draft.path())?)
    };
    let mut copy =
        open_copy().map_err(|error| format!("cannot draft a copy beside {}: {error}.", store.display()))?;
    let sent = io::copy(&mut copy, out).and_then(|_| out.flush());
    sent.map_err(|error| format!("cannot write the copy: {error}."))
}

fn cannot_read(store: &Path, error: &FileError) -> String {
    format!("cannot read the store {}: {error}.", store.display())
}

/// Opens a store that exists, without taking it from its server.
pub fn open_store(path: &Path) -> Result<Connection, FileError> {
    if file::has_log(path) {
        file::check_log(path)?;
    } else if !path.try_exists()? {
        return Err(FileError::Other("there is no such file".to_owned()));
    }
    let database = file::connect(path)?;
    schema::require_store(&database)?;
    Ok(database)
}

pub fn save_copy(database: &Connection, copy: &Path) -> Result<(), FileError> {
    let draft = Draft::beside(copy)?;
    copy_into(database, &draft)?;
    Ok(draft.save_as_new(copy)?)
}

pub fn copy_into(database: &Connection, draft: &Draft) -> Result<(), FileError> {
    database.execute("VACUUM INTO ?", [draft.path().to_string_lossy()])?;
    // The copy has its pages in another order, so it does not belong with the store's log.
    Ok(Stamp::remove(&file::connect(&draft.path())?)?)
}
