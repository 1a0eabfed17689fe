//! Letting root restore the store of a server that runs as another user.

use std::fs::Metadata;
use std::path::Path;

use super::paths::{self, LOCK_SUFFIX};

pub struct FileOwner(Option<Metadata>);

impl FileOwner {
    /// The owner of the store's file, or else of its lock, or else of its folder. `store` is absolute.
    pub fn of(store: &Path) -> Self {
        let candidates = [store, &paths::with_suffix(store, LOCK_SUFFIX), store.parent().unwrap_or(store)];
        Self(candidates.iter().find_map(|path| path.metadata().ok()))
    }

    /// Only root may give a file away, so for anybody else this does nothing.
    #[cfg(unix)]
    pub fn give(&self, path: &Path) {
        use std::os::unix::fs::{MetadataExt, lchown};
        if let Some(owner) = &self.0 {
            let _ = lchown(path, Some(owner.uid()), Some(owner.gid()));
        }
    }

    #[cfg(not(unix))]
    pub fn give(&self, _: &Path) {}
}
