//! The value of `--store`: reading it, describing it in the log, and opening the store that it names.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::sqlite::FileError;
use super::{MemoryStore, RedisAddress, RedisStore, SqliteStore, Store, StoreLimits};

#[derive(Clone, Debug, Default)]
pub enum StoreAddress {
    #[default]
    Memory,
    Sqlite(PathBuf),
    Redis(Box<RedisAddress>),
}

#[derive(Debug, thiserror::Error)]
#[error("cannot use the store {path}: {cause}.")]
pub struct OpenError {
    path: PathBuf,
    cause: FileError,
}

impl FromStr for StoreAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("memory") {
            return Ok(Self::Memory);
        }
        if let Some((scheme, path)) = text.split_once(':')
            && scheme.eq_ignore_ascii_case("sqlite")
        {
            return Ok(Self::Sqlite(sqlite_path(path)?));
        }
        if text.contains("://") {
            return Ok(Self::Redis(Box::new(text.parse()?)));
        }
        Err("give `memory`, sqlite:PATH, or a redis:// or rediss:// address")
    }
}

/// Checks what follows `sqlite:`.
fn sqlite_path(path: &str) -> Result<PathBuf, &'static str> {
    if path.is_empty() || path == ":memory:" {
        return Err("give a file after `sqlite:`, such as sqlite:games.db");
    }
    // Other programs disagree on whether `sqlite:///games.db` is in the root or in the working folder.
    if path.starts_with("//") {
        return Err(
            "put no `//` after `sqlite:`. Give sqlite:games.db, or sqlite:/data/games.db from the root",
        );
    }
    if path.contains('?') {
        return Err("`sqlite:` takes no options. Remove the `?` and all after it");
    }
    Ok(path.into())
}

impl fmt::Display for StoreAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => formatter.write_str("memory, until the server stops"),
            Self::Sqlite(path) => {
                let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
                write!(formatter, "the SQLite file {}", path.display())
            }
            Self::Redis(address) => write!(formatter, "Redis at {address}"),
        }
    }
}

impl StoreAddress {
    /// Opens the store. For Redis this must be called in a Tokio runtime, because that store connects in the
    /// background.
    pub(crate) fn open(&self, limits: StoreLimits) -> Result<Arc<dyn Store>, OpenError> {
        match self {
            Self::Memory => Ok(Arc::new(MemoryStore::new(limits.capacity))),
            Self::Sqlite(path) => match SqliteStore::open(path, limits) {
                Ok(store) => Ok(Arc::new(store)),
                Err(cause) => Err(OpenError { path: path.clone(), cause }),
            },
            Self::Redis(address) => Ok(Arc::new(RedisStore::new(RedisAddress::clone(address), limits))),
        }
    }
}
