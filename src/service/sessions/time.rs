//! Times as the stores keep them. A session's revision is also such a time.

use std::time::{Duration, SystemTime};

pub(crate) fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

pub(crate) fn millis(time: Duration) -> i64 {
    time.as_millis() as i64
}

/// The revision for a write at `now`: the microseconds since 1970, but always more than the previous `revision`.
///
/// A plain count would give out a revision twice after a store has lost a write. A change to the lost state that was
/// still under way could then overwrite the move that took its place.
pub(crate) fn next_revision(revision: u64, now: SystemTime) -> u64 {
    let micros = since_1970(now).as_micros() as u64;
    micros.max(revision + 1)
}

/// When a revision was written, as a time since 1970. For one session this never goes back, even if the clock does.
pub(crate) fn written_at(revision: u64) -> Duration {
    Duration::from_micros(revision)
}
