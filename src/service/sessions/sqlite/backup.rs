//! Copying a store.

use std::path::Path;

use super::error::FileError;
use super::file::connect;
use super::paths::private;
use super::schema;

/// Copies the store at `path` as it is at one moment, even while a server uses it. `copy` must not exist.
pub fn back_up(path: &Path, copy: &Path) -> Result<(), String> {
    let source = connect(path).and_then(|database| match schema::version(&database)? {
        0 => Err(FileError::NotOurs),
        _ => Ok(database),
    });
    let source = source.map_err(|error| format!("cannot read the store {}: {error}.", path.display()))?;
    let cannot_write = |error: FileError| format!("cannot write {}: {error}.", copy.display());
    private().create_new(true).open(copy).map_err(|error| cannot_write(error.into()))?;
    // An absolute path cannot be taken for a URI.
    let target = std::path::absolute(copy).map_err(|error| cannot_write(error.into()))?;
    source.execute("VACUUM INTO ?", [target.to_string_lossy()]).map(drop).map_err(|error| {
        let _ = std::fs::remove_file(copy);
        cannot_write(error.into())
    })
}
