//! A draft: a file that gets its final name only when it is complete and on the disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use super::paths::private_file;

/// Each draft has a folder of its own, which also holds any files that SQLite puts beside the draft.
const FOLDER_PREFIX: &str = ".nimcat-draft-";
/// The two files in that folder.
const DRAFT_NAME: &str = "draft";
const LOCK_NAME: &str = "lock";

/// A file that is still being written. A draft that is dropped without being saved is deleted.
pub(crate) struct Draft {
    /// The lock tells other processes that the folder is in use.
    _lock: File,
    folder: TempDir,
}

impl Draft {
    /// Makes an empty draft on the same disk as `path`. Any drafts that killed processes left there are deleted first.
    pub(crate) fn beside(path: &Path) -> io::Result<Self> {
        let parent = parent_of(path)?;
        // An error is ignored, because a folder that cannot be listed may still be written to.
        let _ = delete_abandoned_drafts(&parent);

        let folder = tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir_in(parent)?;
        let lock = private_file().create_new(true).open(folder.path().join(LOCK_NAME))?;
        lock.lock()?;
        private_file().create_new(true).open(folder.path().join(DRAFT_NAME))?;
        Ok(Self { _lock: lock, folder })
    }

    /// The draft's absolute path.
    pub(crate) fn path(&self) -> PathBuf {
        self.folder.path().join(DRAFT_NAME)
    }

    pub(crate) fn copy_from(&self, reader: &mut (impl Read + ?Sized)) -> io::Result<()> {
        let mut file = private_file().open(self.path())?;
        io::copy(reader, &mut file)?;
        Ok(())
    }

    /// Moves the draft to `path`. It is an error if `path` exists.
    pub(crate) fn save_as_new(self, path: &Path) -> io::Result<()> {
        self.sync()?;
        TempPath::try_from_path(self.path())?.persist_noclobber(path)?;
        sync_folder_of(path)
    }

    /// Moves the draft to `path`, in place of any file that is there.
    pub(crate) fn save_over(self, path: &Path) -> io::Result<()> {
        self.sync()?;
        TempPath::try_from_path(self.path())?.persist(path)?;
        sync_folder_of(path)
    }

    fn sync(&self) -> io::Result<()> {
        private_file().open(self.path())?.sync_all()
    }
}

fn parent_of(path: &Path) -> io::Result<PathBuf> {
    let mut parent = std::path::absolute(path)?;
    parent.pop();
    Ok(parent)
}

/// A file's new name survives a power cut only once its folder has been written to the disk.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(parent_of(path)?)?.sync_all()?;
    }
    Ok(())
}

fn delete_abandoned_drafts(parent: &Path) -> io::Result<()> {
    for entry in parent.read_dir()?.flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX);
        if is_draft && is_abandoned(&entry.path()) {
            std::fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

/// Whether a draft's folder has a lock file that no process holds.
fn is_abandoned(folder: &Path) -> bool {
    let Ok(lock) = File::open(folder.join(LOCK_NAME)) else { return false };
    lock.try_lock().is_ok()
}
