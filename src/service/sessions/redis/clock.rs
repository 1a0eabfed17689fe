//! The time by Redis's clock. Every replica goes by it, so a replica whose own clock is wrong can neither give a player
//! more time nor end a game early.

use std::time::Instant;

use parking_lot::Mutex;

use crate::service::sessions::Timestamp;

/// The time in Redis's latest answer, and when that answer arrived. An answer takes a moment to arrive, so this clock
/// is that moment behind Redis's, and never ahead.
#[derive(Default)]
pub(crate) struct RedisClock(Mutex<Option<(Timestamp, Instant)>>);

impl RedisClock {
    /// Records the time that Redis has just answered with, in milliseconds since 1970.
    pub(crate) fn set(&self, millis: u64) {
        *self.0.lock() = Some((Timestamp::from_millis(millis), Instant::now()));
    }

    /// Until Redis has first answered, this is the time by the machine's own clock.
    pub(crate) fn now(&self) -> Timestamp {
        match *self.0.lock() {
            Some((time, arrived)) => time + arrived.elapsed(),
            None => Timestamp::now(),
        }
    }
}
