//! A point in a session's life.

use std::num::NonZeroU64;
use std::ops::Add;
use std::time::{Duration, SystemTime};

use super::time::since_1970;

/// The last millisecond of the year 9999, which is the last that RFC 3339 can write.
const MAX_MILLIS: u64 = 253_402_300_799_999;

/// Whole milliseconds since 1970. Clients see times to the millisecond, so the times that they see add up exactly.
///
/// The count is never zero, which lets an `Option<Timestamp>` take no more memory than a `Timestamp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(NonZeroU64);

impl Timestamp {
    /// A count that is out of range gives the nearest time that is in range.
    pub fn from_millis(millis: u64) -> Self {
        Self(NonZeroU64::new(millis.min(MAX_MILLIS)).unwrap_or(NonZeroU64::MIN))
    }

    /// The time by this machine's clock. Sessions go by their store's clock instead.
    pub fn now() -> Self {
        SystemTime::now().into()
    }

    pub fn millis(self) -> u64 {
        self.0.get()
    }

    /// The time that has passed since `earlier`, or zero if that is later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.millis().saturating_sub(earlier.millis()))
    }

    /// As in `2030-01-01T00:00:00.000Z`.
    pub(super) fn to_rfc3339_millis(self) -> String {
        humantime::format_rfc3339_millis(self.into()).to_string()
    }

    /// As in `2030-01-01T00:00:00Z`.
    pub(super) fn to_rfc3339_seconds(self) -> String {
        humantime::format_rfc3339_seconds(self.into()).to_string()
    }
}

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self::from_millis(self.millis().saturating_add(duration.as_millis() as u64))
    }
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        Self::from_millis(since_1970(time).as_millis() as u64)
    }
}

impl From<Timestamp> for SystemTime {
    fn from(time: Timestamp) -> Self {
        Self::UNIX_EPOCH + Duration::from_millis(time.millis())
    }
}
