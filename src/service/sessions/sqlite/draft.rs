//! A file that gets its final name only when it is whole and on the disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use super::paths::private_file;

/// Each draft has a folder of its own, which also takes the files that SQLite puts beside it.
const FOLDER_PREFIX: &str = ".nimcat-draft-";
const DRAFT: &str = "draft";
const LOCK: &str = "lock";

/// It is deleted when dropped.
pub struct Draft {
    /// It tells other processes that the folder is in use.
    _lock: File,
    folder: TempDir,
}

impl Draft {
    /// An empty draft on the same disk as `path`. Those that killed processes have left there are deleted.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let parent = parent_of(path)?;
        // A folder that cannot be listed may still be written to.
        let _ = delete_abandoned(&parent);
        let folder = tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir_in(parent)?;
        let lock = private_file().create_new(true).open(folder.path().join(LOCK))?;
        lock.lock()?;
        private_file().create_new(true).open(folder.path().join(DRAFT))?;
        Ok(Self { _lock: lock, folder })
    }

    /// It is absolute.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join(DRAFT)
    }

    pub fn copy_from(&self, reader: &mut (impl Read + ?Sized)) -> io::Result<()> {
        io::copy(reader, &mut private_file().open(self.path())?).map(drop)
    }

    /// It is an error if `path` exists.
    pub fn save_as_new(self, path: &Path) -> io::Result<()> {
        self.synced()?.persist_noclobber(path)?;
        sync_name(path)
    }

    pub fn save_over(self, path: &Path) -> io::Result<()> {
        self.synced()?.persist(path)?;
        sync_name(path)
    }

    fn synced(&self) -> io::Result<TempPath> {
        private_file().open(self.path())?.sync_all()?;
        TempPath::try_from_path(self.path())
    }
}

fn parent_of(path: &Path) -> io::Result<PathBuf> {
    let mut parent = std::path::absolute(path)?;
    parent.pop();
    Ok(parent)
}

/// A new name survives a power cut only once its folder is on the disk.
fn sync_name(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(parent_of(path)?)?.sync_all() } else { Ok(()) }
}

fn delete_abandoned(parent: &Path) -> io::Result<()> {
    for entry in parent.read_dir()?.flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX);
        if is_draft && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            std::fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}
