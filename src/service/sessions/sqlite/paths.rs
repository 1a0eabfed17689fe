//! The names of the files that stand beside a store's own file, and how new files are created.

use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// SQLite's log, which holds the latest changes until a checkpoint moves them into the file.
pub(crate) const LOG_SUFFIX: &str = "-wal";
/// SQLite's index of that log.
pub(crate) const LOG_INDEX_SUFFIX: &str = "-shm";
/// The file that a server locks while it uses the store.
pub(crate) const LOCK_SUFFIX: &str = "-lock";

/// The absolute path with all symbolic links followed, which is where SQLite puts the log. The file need not exist.
pub(crate) fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A new name beside `path`, such as `games.db-replaced-20261229T080000.000Z` for the purpose `replaced`.
pub(crate) fn dated(path: &Path, purpose: &str) -> PathBuf {
    let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
    let compact_time = time.replace(['-', ':'], "");
    with_suffix(path, &format!("-{purpose}-{compact_time}"))
}

/// The latest of the files beside `path` that were named by [`dated`] for this purpose.
pub(crate) fn latest_dated(path: &Path, purpose: &str) -> Option<PathBuf> {
    let prefix = with_suffix(path, &format!("-{purpose}-"));
    let prefix = prefix.to_string_lossy();

    let entries = path.parent()?.read_dir().ok()?;
    let neighbours = entries.flatten().map(|entry| entry.path());
    neighbours.filter(|name| name.to_string_lossy().starts_with(prefix.as_ref())).max()
}

/// Options for reading and writing a file that, if it is new, only its owner can open. Sessions' ids are secrets.
pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
