//! The files that stand beside a store's own.

use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};

pub const LOCK: &str = "-lock";

/// The absolute path of the file itself, if `path` is a link to it. The others stand beside that.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Ids are secrets, so a new file is for its owner alone.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
