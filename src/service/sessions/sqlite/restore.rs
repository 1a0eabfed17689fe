//! Putting a copy in the place of a store's file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, params};

use super::draft::Draft;
use super::error::FileError;
use super::owner::FileOwner;
use super::paths::{self, LOCK_SUFFIX, LOG_INDEX_SUFFIX, LOG_SUFFIX};
use super::stamp::Stamp;
use super::{backup, file, schema};
use crate::service::sessions::{StoreError, Timestamp, stored};

/// Where the copy comes from.
pub(crate) enum RestoreSource<'a> {
    File(&'a Path),
    Stream(&'a mut dyn Read),
}

pub(crate) struct Restored {
    pub games: usize,
    /// Where the store's earlier file is now, if it had one.
    pub replaced: Option<PathBuf>,
}

/// Checks the copy, renews each of its games to expire `ttl` from now, and makes the copy the store. The store is not
/// touched until the copy has passed its checks. An error is a message for the operator.
pub(crate) fn restore(store: &Path, copy: RestoreSource<'_>, ttl: Duration) -> Result<Restored, String> {
    let store_path = paths::resolved(store).map_err(|error| cannot_restore_to(store, error))?;
    let owner = FileOwner::of(&store_path);
    let _lock = file::lock(&store_path).map_err(|error| cannot_restore_to(store, error))?;
    owner.apply_to(&paths::with_suffix(&store_path, LOCK_SUFFIX));
    let draft = Draft::beside(&store_path).map_err(|error| cannot_restore_to(store, error))?;

    let copy_name = match copy {
        RestoreSource::File(path) => path.display().to_string(),
        RestoreSource::Stream(_) => "standard input".to_owned(),
    };
    fill_draft(&draft, copy).map_err(|error| cannot_restore_from(&copy_name, error))?;
    let games =
        check_and_renew(&draft.path(), ttl).map_err(|error| cannot_restore_from(&copy_name, error))?;

    let replaced =
        replace_store(&store_path, draft, &owner).map_err(|error| cannot_restore_to(store, error))?;
    Ok(Restored { games, replaced })
}

fn cannot_restore_to(store: &Path, error: impl Into<FileError>) -> String {
    let cause = match error.into() {
        FileError::InUse => "another nimcat is serving from it. Stop that one first".to_owned(),
        other => other.to_string(),
    };
    format!("cannot restore to {}: {cause}.", store.display())
}

fn cannot_restore_from(copy_name: &str, error: FileError) -> String {
    let cause = match error {
        FileError::NotOurs => "it is not a copy of a nimcat store".to_owned(),
        FileError::Damaged => "it is damaged or cut short".to_owned(),
        FileError::LaterRelease => {
            "a later release of nimcat wrote it, so restore it with that one".to_owned()
        }
        FileError::DiskFull => "the store's disk has no room for it".to_owned(),
        other => other.to_string(),
    };
    format!("cannot restore from {copy_name}: {cause}. Nothing was changed.")
}

fn fill_draft(draft: &Draft, copy: RestoreSource<'_>) -> Result<(), FileError> {
    match copy {
        // The file of a killed server has its latest moves in its log, so SQLite must make the copy.
        RestoreSource::File(path) if has_own_log(path) => {
            let database = backup::open_store(path)?;
            backup::copy_into(&database, draft)?;
        }
        RestoreSource::File(path) => {
            let mut file = File::open(path).map_err(|error| FileError::Other(error.to_string()))?;
            draft.copy_from(&mut file)?;
        }
        RestoreSource::Stream(reader) => draft.copy_from(reader)?,
    }
    Ok(())
}

/// Whether the file has a log beside it. A log that is known to belong with another file does not count.
fn has_own_log(path: &Path) -> bool {
    file::has_log(path) && !matches!(file::check_log(path), Err(FileError::ForeignLog))
}

/// Checks and migrates the draft, and renews its games. Gives their count.
fn check_and_renew(draft: &Path, ttl: Duration) -> Result<usize, FileError> {
    let mut database = file::connect(draft)?;
    schema::require_store(&database)?;
    // A file in this journal mode belongs with no log, so no server would apply the old store's log to it.
    database.execute_batch("PRAGMA journal_mode = DELETE; PRAGMA temp_store = MEMORY;")?;
    check_integrity(&database, draft.metadata()?.len())?;
    schema::migrate(&database)?;

    let transaction = database.transaction()?;
    Stamp::remove(&transaction)?;
    let games = renew_games(&transaction, ttl)?;
    transaction.commit()?;
    Ok(games)
}

/// Refuses a database that fails SQLite's own check, or whose file is not exactly as long as its pages.
fn check_integrity(database: &Connection, file_bytes: u64) -> Result<(), FileError> {
    let query = "SELECT (SELECT integrity_check = 'ok' FROM pragma_integrity_check) AND page_count * page_size = ? \
                 FROM pragma_page_count, pragma_page_size";
    let is_whole: bool = database.query_row(query, [file_bytes as i64], |row| row.get(0))?;
    if is_whole { Ok(()) } else { Err(FileError::Damaged) }
}

/// Decodes every session, which also checks it, and stores it again with a new expiry. Gives their count.
fn renew_games(database: &Connection, ttl: Duration) -> Result<usize, FileError> {
    let mut list = database.prepare("SELECT number FROM sessions")?;
    let row_numbers: Vec<i64> = list.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;

    let now = Timestamp::now();
    let mut read = database.prepare("SELECT session FROM sessions WHERE number = ?")?;
    let mut write = database.prepare("UPDATE sessions SET expires = ?, session = ? WHERE number = ?")?;
    for &number in &row_numbers {
        let bytes: Vec<u8> = read.query_row([number], |row| row.get(0))?;
        let mut session = match stored::decode(&bytes) {
            Ok(session) => session,
            Err(StoreError::Damaged(_)) => return Err(FileError::Damaged),
            Err(_later_format) => return Err(FileError::LaterRelease),
        };
        session.renew(now, ttl);
        let expires = session.expires_at().millis() as i64;
        write.execute(params![expires, stored::encode(&session), number])?;
    }
    Ok(row_numbers.len())
}

/// Saves the store's file and log under a new name, and puts the draft in their place. Gives the saved file's path, if
/// the store had a file.
fn replace_store(store: &Path, draft: Draft, owner: &FileOwner) -> io::Result<Option<PathBuf>> {
    let replaced = paths::dated(store, "replaced");
    let log = paths::with_suffix(store, LOG_SUFFIX);
    if file::has_log(store) {
        copy_file(&log, &paths::with_suffix(&replaced, LOG_SUFFIX), owner)?;
    }
    let had_file = store.try_exists()?;
    if had_file {
        copy_file(store, &replaced, owner)?;
    }

    owner.apply_to(&draft.path());
    draft.save_over(store)?;

    // If the process dies before the old log is deleted, a server refuses to start with that log, and the restore can
    // be run again.
    for stale in [log, paths::with_suffix(store, LOG_INDEX_SUFFIX)] {
        if stale.try_exists()? {
            fs::remove_file(stale)?;
        }
    }
    Ok(had_file.then_some(replaced))
}

fn copy_file(original: &Path, copy: &Path, owner: &FileOwner) -> io::Result<()> {
    let draft = Draft::beside(copy)?;
    draft.copy_from(&mut File::open(original)?)?;
    owner.apply_to(&draft.path());
    draft.save_as_new(copy)
}
