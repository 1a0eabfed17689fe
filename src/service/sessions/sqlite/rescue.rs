//! Saving what can be saved when a store's files are lost while the server runs, and telling the operator what to do.

use super::file::OpenFile;
use super::{backup, paths};

/// The word in the name of a file of rescued games, as in `games.db-rescued-TIME`.
const RESCUED: &str = "rescued";

/// Copies every game to a new file. That is possible because the server still has the deleted or moved files open.
pub(crate) fn after_removal(file: &OpenFile) {
    // The checkpoint makes a moved file complete without its log. It also empties the log. If the log kept its
    // contents, the server would refuse a new file in the same place.
    let _ = file.database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");

    let copy = paths::dated(&file.path, RESCUED);
    let store = file.path.display();
    let advice = match backup::save_copy(&file.database, &copy) {
        Ok(()) => format!(
            "Every game was saved in {0}. Stop the server, run `nimcat restore --store sqlite:{store} {0}`, and start \
             it again",
            copy.display()
        ),
        Err(error) => format!(
            "Its games could not be saved beside it: {error}. If it was moved, move it back. Otherwise stop the \
             server, and put a backup in its place with `nimcat restore`"
        ),
    };
    tracing::error!(
        "the store {store}, or its -wal or -shm file, was deleted, moved or replaced, so changes are refused. {advice}"
    );
}

/// Nothing can be saved from an overwritten file, so this only gives advice.
pub(crate) fn after_overwriting(file: &OpenFile) {
    tracing::error!(
        "the store {0}, or its -wal file, was overwritten, so no game can be read or changed. Stop the server, run \
         `nimcat restore --store sqlite:{0} BACKUP`, and start it again",
        file.path.display()
    );
}

/// Tells the operator about any games that were rescued earlier. A supervisor may have restarted the server before
/// anybody read the advice of [`after_removal`].
pub(crate) fn after_empty_start(file: &OpenFile) {
    if let Some(copy) = paths::latest_dated(&file.path, RESCUED) {
        tracing::warn!(
            "the store is empty, but {0} has games that were saved when its file went. To have them back, stop the \
             server, run `nimcat restore --store sqlite:{1} {0}`, and start it again",
            copy.display(),
            file.path.display()
        );
    }
}
