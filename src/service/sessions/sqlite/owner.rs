//! Who owns a store's files, so that root can restore the store of a server that runs as another user.

use std::fs::Metadata;
use std::path::Path;

use super::paths::{self, LOCK_SUFFIX};

/// The user and the group that should own a store's files, taken from an existing file's metadata. It holds `None` if
/// no such file was found.
pub(crate) struct FileOwner(Option<Metadata>);

impl FileOwner {
    /// The owner of the store's file, or else of its lock, or else of its folder. `store` is an absolute path.
    pub(crate) fn of(store: &Path) -> Self {
        let lock = paths::with_suffix(store, LOCK_SUFFIX);
        let folder = store.parent().unwrap_or(store);
        Self([store, &lock, folder].iter().find_map(|path| path.metadata().ok()))
    }

    /// Gives the file at `path` to this owner. Only root may give a file away, so for any other user this does nothing.
    #[cfg(unix)]
    pub(crate) fn apply_to(&self, path: &Path) {
        use std::os::unix::fs::{MetadataExt, lchown};
        if let Some(owner) = &self.0 {
            let _ = lchown(path, Some(owner.uid()), Some(owner.gid()));
        }
    }

    #[cfg(not(unix))]
    pub(crate) fn apply_to(&self, _: &Path) {}
}
