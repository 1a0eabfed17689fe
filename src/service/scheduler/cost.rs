//! An estimate of the time and memory that a job needs, made before it starts.

use std::ops::Add;
use std::time::Duration;

/// A larger [`Cost::memory`] is counted as this many bytes. A request's body and a search's tables are counted
/// elsewhere.
pub const MAX_WORK_BYTES: usize = 96 << 20;

const NANOS_PER_JSON_BYTE: u64 = 25;

/// JSON grows a lot when it is parsed, because two bytes, such as `1,`, can stand for a whole heap.
const MEMORY_PER_JSON_BYTE: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// A rough estimate of the processor time.
    pub time: Duration,
    /// An upper bound on the bytes that the work holds while it runs, including its reply.
    pub memory: usize,
}

impl Cost {
    /// Returns the cost of `count` items that each take `nanos` nanoseconds and `bytes` of memory.
    pub(crate) fn per_item(count: usize, nanos: u64, bytes: usize) -> Self {
        Self { time: Duration::from_nanos(count as u64 * nanos), memory: count * bytes }
    }

    /// Returns the cost of parsing `length` bytes of JSON, and of working through what they hold.
    pub(crate) fn of_json(length: usize) -> Self {
        Self::per_item(length, NANOS_PER_JSON_BYTE, MEMORY_PER_JSON_BYTE)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { time: self.time + other.time, memory: self.memory + other.memory }
    }
}
