//! Fits the limit on connections to the process's limit on open files, since each connection takes a file.

use crate::net::MAX_SURPLUS_CONNECTIONS;

/// The files that the server needs for everything but connections, such as the store and the standard streams.
const OTHER_FILES: usize = 64;

/// The files that the server needs in addition to one for each of its `--max-connections`.
const RESERVED_FILES: usize = MAX_SURPLUS_CONNECTIONS + OTHER_FILES;

/// Raises the limit on open files to fit `wanted` connections, and returns how many connections the server may take.
/// If the system does not allow enough files, this logs a warning and returns fewer than `wanted`.
pub(crate) fn make_room_for_connections(wanted: usize) -> usize {
    let wanted_files = (wanted + RESERVED_FILES) as u64;
    let Ok(max_files) = rlimit::increase_nofile_limit(wanted_files) else { return wanted };

    let max_files = usize::try_from(max_files).unwrap_or(usize::MAX);
    let fitting = max_files.saturating_sub(RESERVED_FILES).max(1);
    if fitting >= wanted {
        return wanted;
    }
    tracing::warn!(
        "the limit of {max_files} open files allows only {fitting} connections: raise it with ulimit -n"
    );
    fitting
}
