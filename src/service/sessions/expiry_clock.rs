//! Telling the time for a store, by a clock that may be wrong for a while.
//!
//! Beside the clock runs a *steady time*, which follows the clock while that moves smoothly, and ignores a jump until
//! it has lasted. A session is hidden by the clock alone. But it is deleted by the earlier of the two, and renewed by
//! the later, so it is whole when the clock comes right again. The clock may also be behind from the start, so the steady
//! time starts no earlier than the store's latest write.

use std::time::Duration;

use tokio::time::Instant;

use super::time::{millis, written_at};

/// How long a wrong clock may last and cost no session.
const MAX_GRACE: Duration = Duration::from_hours(1);
/// A clock that is further than this from the steady time has jumped.
const MAX_DRIFT: Duration = Duration::from_secs(2);
/// A smaller jump is not worth a warning.
const MIN_LOGGED_JUMP: Duration = Duration::from_mins(1);
/// A longer pause between two readings counts as this much, since the server did not run in it.
const MAX_PAUSE: Duration = Duration::from_secs(2);

/// The times that a store goes by, in milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExpiryTimes {
    /// A session that expires by then is hidden.
    pub now: i64,
    /// A write's time to live counts from here.
    pub renew_from: i64,
    /// A session that expires by then may be deleted, even if its room is not needed.
    pub delete_until: i64,
}

pub struct ExpiryClock {
    /// How long a jump is doubted, and an expired session kept.
    grace: Duration,
    last_reading: Instant,
    has_run_for: Duration,
    /// The time since 1970, or `None` before the first reading.
    steady: Option<Duration>,
    latest_write: Duration,
    /// How many milliseconds the clock was ahead of the steady time, at the last reading.
    offset: i64,
    /// How long the clock has run smoothly.
    since_jump: Duration,
}

impl ExpiryClock {
    /// No session needs more grace than `session_ttl`, since by then it would have expired on any clock.
    pub fn new(session_ttl: Duration) -> Self {
        Self {
            grace: session_ttl.min(MAX_GRACE),
            last_reading: Instant::now(),
            has_run_for: Duration::ZERO,
            steady: None,
            latest_write: Duration::ZERO,
            offset: 0,
            since_jump: Duration::ZERO,
        }
    }

    /// Takes the revision of the store's latest write. It counts only before the first reading.
    pub fn note_latest_write(&mut self, revision: u64) {
        self.latest_write = written_at(revision);
    }

    /// Takes the clock's time since 1970. It must be given one at least every second.
    pub fn read(&mut self, clock: Duration) -> ExpiryTimes {
        let instant = Instant::now();
        let passed = (instant - self.last_reading).min(MAX_PAUSE);
        self.last_reading = instant;
        self.has_run_for += passed;

        let steady = self.follow(clock, passed);
        self.steady = Some(steady);
        // The clock may have been wrong from the start.
        let delete_until = if self.has_run_for < self.grace {
            Duration::ZERO
        } else {
            clock.min(steady).saturating_sub(self.grace)
        };
        ExpiryTimes {
            now: millis(clock),
            renew_from: millis(clock.max(steady)),
            delete_until: millis(delete_until),
        }
    }

    /// The steady time, once `passed` has gone by.
    fn follow(&mut self, clock: Duration, passed: Duration) -> Duration {
        let steady = self.steady.map_or(clock.max(self.latest_write), |steady| steady + passed);
        let offset = millis(clock) - millis(steady);
        let jump = offset - self.offset;
        self.since_jump =
            if jump.abs() > millis(MAX_DRIFT) { Duration::ZERO } else { self.since_jump + passed };
        if jump.abs() > millis(MIN_LOGGED_JUMP) {
            tracing::warn!(
                "the store's clock has moved by {:+} s since it was last read. If it is wrong, set it within {}, and \
                 the games that it hides will be back",
                jump / 1000,
                humantime::format_duration(self.grace)
            );
        }
        let is_trusted = offset.abs() <= millis(MAX_DRIFT) || self.since_jump >= self.grace;
        self.offset = if is_trusted { 0 } else { offset };
        if is_trusted { clock } else { steady }
    }
}
