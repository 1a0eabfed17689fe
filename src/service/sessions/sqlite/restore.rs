//! Putting a copy in a store's place.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, params};

use super::draft::Draft;
use super::error::FileError;
use super::owner::FileOwner;
use super::paths::{self, LOCK_SUFFIX, LOG_INDEX_SUFFIX, LOG_SUFFIX};
use super::stamp::Stamp;
use super::{backup, file, schema};
use crate::service::sessions::time::{millis, since_1970};
use crate::service::sessions::{StoreError, stored};

pub enum RestoreSource<'a> {
    File(&'a Path),
    Stream(&'a mut dyn Read),
}

pub struct Restored {
    pub games: usize,
    /// Where the store's earlier file is now, if it had one.
    pub replaced: Option<PathBuf>,
}

/// Checks the copy, gives each of its games `ttl` from now, and makes it the store. If that fails, the store is as it was.
pub fn restore(store: &Path, copy: RestoreSource<'_>, ttl: Duration) -> Result<Restored, String> {
    let of_store =
        |error: FileError| format!("cannot restore to {}: {}.", store.display(), about_store(&error));
    let store = paths::resolved(store).map_err(|error| of_store(error.into()))?;
    let owner = FileOwner::of(&store);
    let _lock = file::lock(&store).map_err(of_store)?;
    owner.give(&paths::with_suffix(&store, LOCK_SUFFIX));
    let draft = Draft::beside(&store).map_err(|error| of_store(error.into()))?;

    let name = match copy {
        RestoreSource::File(path) => path.display().to_string(),
        RestoreSource::Stream(_) => "standard input".to_owned(),
    };
    let of_copy = |error: FileError| {
        format!("cannot restore from {name}: {}. Nothing was changed.", about_copy(&error))
    };
    fill(&draft, copy).map_err(of_copy)?;
    let games = prepare(&draft.path(), ttl).map_err(of_copy)?;

    let replaced = replace(&store, draft, &owner).map_err(|error| of_store(error.into()))?;
    Ok(Restored { games, replaced })
}

fn about_store(error: &FileError) -> String {
    match error {
        FileError::InUse => "another nimcat is serving from it. Stop that one first".to_owned(),
        other => other.to_string(),
    }
}

fn about_copy(error: &FileError) -> String {
    match error {
        FileError::NotOurs => "it is not a copy of a nimcat store".to_owned(),
        FileError::Damaged => "it is damaged or cut short".to_owned(),
        FileError::LaterRelease => {
            "a later release of nimcat wrote it, so restore it with that one".to_owned()
        }
        FileError::DiskFull => "the store's disk has no room for it".to_owned(),
        other => other.to_string(),
    }
}

fn fill(draft: &Draft, copy: RestoreSource<'_>) -> Result<(), FileError> {
    let reader: &mut dyn Read = match copy {
        // The file of a killed server has its latest moves in its log.
        RestoreSource::File(path) if file::has_log(path) && !is_beside_foreign_log(path) => {
            return backup::copy_into(&backup::open_store(path)?, draft);
        }
        RestoreSource::File(path) => {
            &mut File::open(path).map_err(|error| FileError::Other(error.to_string()))?
        }
        RestoreSource::Stream(reader) => reader,
    };
    Ok(draft.copy_from(reader)?)
}

fn is_beside_foreign_log(path: &Path) -> bool {
    matches!(file::check_log(path), Err(FileError::ForeignLog))
}

/// Checks the draft and renews its games. Gives their count.
fn prepare(draft: &Path, ttl: Duration) -> Result<usize, FileError> {
    let mut database = file::connect(draft)?;
    schema::require_store(&database)?;
    // A file in this mode belongs with no log, so no server would take it for the owner of the old one.
    database.execute_batch("PRAGMA journal_mode = DELETE; PRAGMA temp_store = MEMORY;")?;
    let whole = "SELECT (SELECT integrity_check = 'ok' FROM pragma_integrity_check) AND page_count * page_size = ? \
                 FROM pragma_page_count, pragma_page_size";
    if !database.query_row(whole, [draft.metadata()?.len() as i64], |row| row.get::<_, bool>(0))? {
        return Err(FileError::Damaged);
    }
    schema::migrate(&database)?;
    let transaction = database.transaction()?;
    Stamp::remove(&transaction)?;
    let games = renew_games(&transaction, SystemTime::now() + ttl)?;
    transaction.commit()?;
    Ok(games)
}

fn renew_games(database: &Connection, expires_at: SystemTime) -> Result<usize, FileError> {
    let expires = millis(since_1970(expires_at));
    let mut list = database.prepare("SELECT number FROM sessions")?;
    let numbers: Vec<i64> = list.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let mut read = database.prepare("SELECT session FROM sessions WHERE number = ?")?;
    let mut write = database.prepare("UPDATE sessions SET expires = ?, session = ? WHERE number = ?")?;
    for &number in &numbers {
        let bytes: Vec<u8> = read.query_row([number], |row| row.get(0))?;
        let mut session = stored::decode(&bytes).map_err(|error| match error {
            StoreError::Damaged(_) => FileError::Damaged,
            _ => FileError::LaterRelease,
        })?;
        session.state.expires_at = expires_at;
        write.execute(params![expires, stored::encode(&session), number])?;
    }
    Ok(numbers.len())
}

/// Keeps the store's file and log under a new name, which it gives, and puts the draft in their place.
fn replace(store: &Path, draft: Draft, owner: &FileOwner) -> io::Result<Option<PathBuf>> {
    let kept = paths::dated(store, "replaced");
    let log = paths::with_suffix(store, LOG_SUFFIX);
    if file::has_log(store) {
        keep(&log, &paths::with_suffix(&kept, LOG_SUFFIX), owner)?;
    }
    let had_file = store.try_exists()?;
    if had_file {
        keep(store, &kept, owner)?;
    }
    owner.give(&draft.path());
    // If the process dies after this step, a server refuses the old log, and the command can be run again.
    draft.save_over(store)?;
    for old in [log, paths::with_suffix(store, LOG_INDEX_SUFFIX)] {
        if old.try_exists()? {
            fs::remove_file(old)?;
        }
    }
    Ok(had_file.then_some(kept))
}

fn keep(original: &Path, copy: &Path, owner: &FileOwner) -> io::Result<()> {
    let draft = Draft::beside(copy)?;
    draft.copy_from(&mut File::open(original)?)?;
    owner.give(&draft.path());
    draft.save_as_new(copy)
}
