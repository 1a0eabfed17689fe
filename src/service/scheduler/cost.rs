//! What work is known to need before it starts.

use std::ops::Add;
use std::time::Duration;

/// The most memory that any one job is taken to need, beside its request's body and a search's tables.
pub const MAX_WORK_BYTES: usize = 96 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// Roughly the processor time.
    pub time: Duration,
    /// At least the bytes that the work holds while it runs, its reply included.
    pub memory: usize,
}

impl Cost {
    /// `count` items, each of which takes `nanos` and `bytes`.
    pub fn per_item(count: usize, nanos: u64, bytes: usize) -> Self {
        Self { time: Duration::from_nanos(count as u64 * nanos), memory: count * bytes }
    }

    /// Reading JSON of this length, and working through what it holds. Two bytes, such as `1,`, can stand for a heap.
    pub fn of_json(length: usize) -> Self {
        Self::per_item(length, 25, 32)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { time: self.time + other.time, memory: self.memory + other.memory }
    }
}
