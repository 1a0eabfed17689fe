//! The files that stand beside a store's own.

use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// SQLite's log, which holds the latest changes until a checkpoint moves them into the file.
pub const LOG_SUFFIX: &str = "-wal";
/// SQLite's index of that log.
pub const LOG_INDEX_SUFFIX: &str = "-shm";
pub const LOCK_SUFFIX: &str = "-lock";

/// The absolute path of the file itself, if `path` is a link to it. The others stand beside that.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A new name beside `path`, such as `games.db-replaced-20261229T080000.000Z`.
pub fn dated(path: &Path, purpose: &str) -> PathBuf {
    let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace(['-', ':'], "");
    with_suffix(path, &format!("-{purpose}-{time}"))
}

/// The latest of the files beside `path` that were named by [`dated`].
pub fn latest_dated(path: &Path, purpose: &str) -> Option<PathBuf> {
    let prefix = with_suffix(path, &format!("-{purpose}-"));
    let neighbours = path.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    neighbours.filter(|name| name.to_string_lossy().starts_with(&*prefix.to_string_lossy())).max()
}

/// Ids are secrets, so a new file is for its owner alone.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
