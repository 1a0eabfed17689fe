//! Noticing that a store's files were deleted, replaced or overwritten under the server. SQLite would go on writing.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::file_format::{LogFrame, SchemaPages};
use super::paths::{self, LOG_INDEX_SUFFIX, LOG_SUFFIX};
use super::stamp::Stamp;
use crate::service::sessions::Outage;

pub struct FileGuard {
    /// The file that SQLite has open. To close this before SQLite has would release SQLite's locks on it.
    file: File,
    log: File,
    /// Each name of the store, and the file that it led to at the start.
    names: [(PathBuf, FileIdentity); 3],
    stamp: Stamp,
    /// The file itself has been seen to bear that stamp.
    is_checkpointed: bool,
    /// The end of the latest commit, which the log must keep until then.
    last_frame: Option<LogFrame>,
}

impl FileGuard {
    /// `file` is the one at `path`, whose database has `stamp`.
    pub fn new(path: &Path, file: File, stamp: Stamp) -> io::Result<Self> {
        let resolved = paths::resolved(path)?;
        let beside = |suffix: &str| -> io::Result<(PathBuf, FileIdentity)> {
            let name = paths::with_suffix(&resolved, suffix);
            let identity = identity(&name.metadata()?);
            Ok((name, identity))
        };
        let names =
            [(path.to_owned(), identity(&file.metadata()?)), beside(LOG_SUFFIX)?, beside(LOG_INDEX_SUFFIX)?];
        let log = File::open(paths::with_suffix(&resolved, LOG_SUFFIX))?;
        Ok(Self { file, log, names, stamp, is_checkpointed: false, last_frame: None })
    }

    /// Whether a restart would find what is written now.
    pub fn check(&mut self) -> Result<(), Outage> {
        // The log is read first, because another program may empty it once a checkpoint has filled the file.
        let log_is_whole = self.log_is_whole()?;
        let file = SchemaPages::read(&self.file)?;
        if self.stamp.is_in(&file) {
            self.is_checkpointed = true;
        } else if self.is_checkpointed || !log_is_whole || !self.stamp.belongs_with(&file) {
            return Err(Outage::FileOverwritten);
        }
        let is_in_place = |(name, at_start): &(PathBuf, FileIdentity)| {
            name.metadata().is_ok_and(|now| identity(&now) == *at_start)
        };
        if self.names.iter().all(is_in_place) { Ok(()) } else { Err(Outage::FileRemoved) }
    }

    /// The stamp that the next write must replace, if any, as of the last check.
    pub fn stamp_to_replace(&self) -> Option<Stamp> {
        self.is_checkpointed.then_some(self.stamp)
    }

    pub fn note_new_stamp(&mut self, stamp: Stamp) {
        self.stamp = stamp;
        self.is_checkpointed = false;
        self.last_frame = None;
    }

    /// Takes the log's length after a commit. That commit cannot make up for an earlier one that the log has lost.
    pub fn note_commit(&mut self, frames: u64) -> io::Result<()> {
        if frames > 0 && self.log_is_whole()? {
            self.last_frame = Some(LogFrame::read(&self.file, &self.log, frames)?);
        }
        Ok(())
    }

    fn log_is_whole(&self) -> io::Result<bool> {
        self.last_frame.as_ref().map_or(Ok(true), |frame| frame.is_still_in(&self.log))
    }
}

/// A file's device and inode.
type FileIdentity = Option<(u64, u64)>;

#[cfg(unix)]
fn identity(metadata: &Metadata) -> FileIdentity {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.dev(), metadata.ino()))
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> FileIdentity {
    None
}
