//! Telling the time for a store whose clock may be wrong for a while.
//!
//! This module keeps a second time, the *steady time*. The steady time equals the clock while the clock runs smoothly.
//! After the clock jumps, the steady time goes on at its own pace for a *grace period*, and only then follows.
//!
//! - A session is hidden as soon as the clock says that it has expired.
//! - It is deleted only once it has been expired for a grace period, by both the clock and the steady time.
//! - A write's time to live counts from the later of the two times.
//!
//! So no session is lost if the clock is put right within the grace period. The clock may also be behind from the
//! start, so the steady time starts no earlier than the store's latest write.

use std::time::Duration;

use tokio::time::Instant;

use super::time::{millis, written_at};

/// The longest grace period.
const MAX_GRACE: Duration = Duration::from_hours(1);
/// A clock that moves further than this from the steady time has jumped.
const MAX_DRIFT: Duration = Duration::from_secs(2);
/// A smaller jump is not worth a warning.
const MIN_LOGGED_JUMP: Duration = Duration::from_mins(1);
/// A longer pause between two readings, as when the server was suspended, counts as only this much. The rest of the
/// pause is treated as a jump of the clock.
const MAX_PAUSE: Duration = Duration::from_secs(2);

/// The times that a store goes by, in milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExpiryTimes {
    /// A session that expires by this time is hidden.
    pub now: i64,
    /// A write's time to live counts from this time.
    pub renew_from: i64,
    /// A session that expires by this time may be deleted, even if the store does not need the room.
    pub delete_until: i64,
}

pub struct ExpiryClock {
    /// How long a jump is ignored, and how long an expired session is kept.
    grace: Duration,
    last_reading: Instant,
    uptime: Duration,
    /// The steady time since 1970, or `None` before the first reading.
    steady: Option<Duration>,
    /// The time since 1970 of the store's latest write before the first reading.
    latest_write: Duration,
    /// How far the clock was ahead of the steady time at the last reading.
    offset_ms: i64,
    /// How long the clock has run smoothly.
    since_jump: Duration,
}

impl ExpiryClock {
    /// The grace period is at most `session_ttl`, since after that long a session has expired by any clock.
    pub fn new(session_ttl: Duration) -> Self {
        Self {
            grace: session_ttl.min(MAX_GRACE),
            last_reading: Instant::now(),
            uptime: Duration::ZERO,
            steady: None,
            latest_write: Duration::ZERO,
            offset_ms: 0,
            since_jump: Duration::ZERO,
        }
    }

    /// Records when the store was last written, given the revision of that write. This has an effect only before the
    /// first reading.
    pub(crate) fn note_latest_write(&mut self, revision: u64) {
        self.latest_write = written_at(revision);
    }

    /// Advances the steady time, and gives the times that the store should use now. `clock` is the clock's time since
    /// 1970. This must be called at least once a second.
    pub fn read(&mut self, clock: Duration) -> ExpiryTimes {
        let instant = Instant::now();
        let elapsed = (instant - self.last_reading).min(MAX_PAUSE);
        self.last_reading = instant;
        self.uptime += elapsed;

        let steady = self.advance_steady_time(clock, elapsed);
        // The clock may have been wrong from the start, so nothing is deleted during the first grace period.
        let delete_until = if self.uptime < self.grace {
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

    /// Moves the steady time on by `elapsed`, or sets it to the clock if the clock can be trusted. Gives the new time.
    fn advance_steady_time(&mut self, clock: Duration, elapsed: Duration) -> Duration {
        let mut steady = match self.steady {
            Some(previous) => previous + elapsed,
            None => clock.max(self.latest_write),
        };
        let offset_ms = millis(clock) - millis(steady);
        self.note_jump(offset_ms - self.offset_ms, elapsed);
        self.offset_ms = offset_ms;

        let trusts_clock = offset_ms.abs() <= millis(MAX_DRIFT) || self.since_jump >= self.grace;
        if trusts_clock {
            steady = clock;
            self.offset_ms = 0;
        }
        self.steady = Some(steady);
        steady
    }

    /// Updates `since_jump`, and warns of a large jump. `jump_ms` is how much further than `elapsed` the clock has
    /// moved since the last reading.
    fn note_jump(&mut self, jump_ms: i64, elapsed: Duration) {
        if jump_ms.abs() > millis(MAX_DRIFT) {
            self.since_jump = Duration::ZERO;
        } else {
            self.since_jump += elapsed;
        }

        if jump_ms.abs() > millis(MIN_LOGGED_JUMP) {
            tracing::warn!(
                "the store's clock has moved by {:+} s since it was last read. If it is wrong, set it within {}, and \
                 the games that it hides will be back",
                jump_ms / 1000,
                humantime::format_duration(self.grace)
            );
        }
    }
}
