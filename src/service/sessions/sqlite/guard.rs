//! Noticing that a store's files were deleted, replaced or overwritten while the server runs. SQLite itself would go on
//! writing, and the writes would be lost.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::file_format::{LogFrame, SchemaPages};
use super::paths::{self, LOG_INDEX_SUFFIX, LOG_SUFFIX};
use super::stamp::Stamp;
use crate::service::sessions::Outage;

pub(crate) struct FileGuard {
    /// The same file that SQLite has open. Closing this handle before SQLite's would release SQLite's locks on the
    /// file.
    file: File,
    log: File,
    /// The paths of the file, its log and the log's index.
    paths: [GuardedPath; 3],
    /// The database's present stamp.
    stamp: Stamp,
    /// Whether `stamp` has been seen in the file itself, which means that a checkpoint has moved it there from the log.
    is_checkpointed: bool,
    /// The last frame of the latest commit. Until the checkpoint, the log must still have it.
    last_frame: Option<LogFrame>,
}

impl FileGuard {
    /// `file` is the open file at `path`, and `stamp` is the database's present stamp.
    pub(crate) fn new(path: &Path, file: File, stamp: Stamp) -> io::Result<Self> {
        let resolved = paths::resolved(path)?;
        let log_path = paths::with_suffix(&resolved, LOG_SUFFIX);
        let log_index_path = paths::with_suffix(&resolved, LOG_INDEX_SUFFIX);
        let paths = [
            GuardedPath::new(path, &file.metadata()?),
            GuardedPath::new(&log_path, &log_path.metadata()?),
            GuardedPath::new(&log_index_path, &log_index_path.metadata()?),
        ];
        let log = File::open(log_path)?;
        Ok(Self { file, log, paths, stamp, is_checkpointed: false, last_frame: None })
    }

    /// Fails unless a restarted server would find what is written now.
    pub(crate) fn check(&mut self) -> Result<(), Outage> {
        self.check_contents()?;
        if !self.paths.iter().all(GuardedPath::leads_to_same_file) {
            return Err(Outage::FileRemoved);
        }
        Ok(())
    }

    fn check_contents(&mut self) -> Result<(), Outage> {
        // The log is read before the file, because another program may empty the log once it has made a checkpoint.
        let log_is_whole = self.log_is_whole()?;
        let file = SchemaPages::read(&self.file)?;
        if self.stamp.is_in(&file) {
            self.is_checkpointed = true;
            return Ok(());
        }

        // The file lacks the stamp. That is right only before the checkpoint, while the stamp is in the file's own log.
        let awaits_checkpoint = !self.is_checkpointed && log_is_whole && self.stamp.belongs_with(&file);
        if awaits_checkpoint { Ok(()) } else { Err(Outage::FileOverwritten) }
    }

    /// The stamp that the next write must replace, if the last check found that there has been a checkpoint.
    pub(crate) fn stamp_to_replace(&self) -> Option<Stamp> {
        self.is_checkpointed.then_some(self.stamp)
    }

    pub(crate) fn note_new_stamp(&mut self, stamp: Stamp) {
        self.stamp = stamp;
        self.is_checkpointed = false;
        self.last_frame = None;
    }

    /// Remembers the last frame of a commit. `frames` is the count of frames in the log after that commit.
    pub(crate) fn note_commit(&mut self, frames: u64) -> io::Result<()> {
        // If the log has lost an earlier commit, the old frame is kept, so that the new commit does not hide the loss.
        if frames > 0 && self.log_is_whole()? {
            self.last_frame = Some(LogFrame::read(&self.file, &self.log, frames)?);
        }
        Ok(())
    }

    /// Whether the log still has the last commit that was noted, if there is one.
    fn log_is_whole(&self) -> io::Result<bool> {
        match &self.last_frame {
            Some(frame) => frame.is_still_in(&self.log),
            None => Ok(true),
        }
    }
}

/// A path, and the file that it led to when the store was opened.
struct GuardedPath {
    path: PathBuf,
    identity: FileIdentity,
}

impl GuardedPath {
    fn new(path: &Path, metadata: &Metadata) -> Self {
        Self { path: path.to_owned(), identity: identity(metadata) }
    }

    fn leads_to_same_file(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| identity(&metadata) == self.identity)
    }
}

/// A file's device and inode, on a system that has them.
type FileIdentity = Option<(u64, u64)>;

#[cfg(unix)]
fn identity(metadata: &Metadata) -> FileIdentity {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.dev(), metadata.ino()))
}

/// Windows needs no identity, because it lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> FileIdentity {
    None
}
