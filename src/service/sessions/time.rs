//! Times as the stores keep them, counted from 1970. A session's revision is such a time too: that of its last write.

use std::time::{Duration, SystemTime};

pub(crate) fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

pub(crate) fn millis(time: Duration) -> i64 {
    time.as_millis() as i64
}

/// The revision for a write at `now`: the microseconds since 1970, but always more than the previous `revision`.
///
/// With a plain counter, the write after a lost write would get the same revision. A request that had loaded the lost
/// state would then pass the revision check, and overwrite the newer move.
pub(crate) fn next_revision(revision: u64, now: SystemTime) -> u64 {
    let micros = since_1970(now).as_micros() as u64;
    micros.max(revision + 1)
}

/// When a revision was written, as a time since 1970. For one session this never goes back, even if the clock does.
pub(crate) fn written_at(revision: u64) -> Duration {
    Duration::from_micros(revision)
}
