//! Which store to use.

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
        match text.split_once(':') {
            None if text.eq_ignore_ascii_case("memory") => Ok(Self::Memory),
            // Elsewhere the slashes of `sqlite:///games.db` mean the root to some programs, and nothing to others.
            Some((scheme, path)) if scheme.eq_ignore_ascii_case("sqlite") => match path {
                "" | ":memory:" => Err("give a file after `sqlite:`, such as sqlite:games.db"),
                _ if path.starts_with("//") => Err(
                    "put no `//` after `sqlite:`. Give sqlite:games.db, or sqlite:/data/games.db from the root",
                ),
                _ if path.contains('?') => Err("`sqlite:` takes no options. Remove the `?` and all after it"),
                _ => Ok(Self::Sqlite(path.into())),
            },
            _ if text.contains("://") => Ok(Self::Redis(Box::new(text.parse()?))),
            _ => Err("give `memory`, sqlite:PATH, or a redis:// or rediss:// address"),
        }
    }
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
    /// A Redis store connects in the background, so for it this must be called in a runtime.
    pub fn open(&self, limits: StoreLimits) -> Result<Arc<dyn Store>, OpenError> {
        Ok(match self {
            Self::Memory => Arc::new(MemoryStore::new(limits.capacity)),
            Self::Sqlite(path) => Arc::new(
                SqliteStore::open(path, limits).map_err(|cause| OpenError { path: path.clone(), cause })?,
            ),
            Self::Redis(address) => Arc::new(RedisStore::new(RedisAddress::clone(address), limits)),
        })
    }
}
