//! The clock that programs play against. It stands still while nimcat is suspended, as it is after Ctrl-Z.

use std::pin::pin;
use std::time::{Duration, Instant};

use tokio::time::timeout;

/// The clock is read at least this often.
const TICK: Duration = Duration::from_millis(100);
/// If more time than this passes between two readings, nimcat was not running for the rest of it.
const MAX_COUNTED_TICK: Duration = Duration::from_millis(120);

/// Runs `work` for up to `limit`. If it finishes, this returns its result and the time that it took.
pub(super) async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Option<(T, Duration)> {
    let mut work = pin!(work);
    let mut time = Duration::ZERO;
    while time < limit {
        let last_reading = Instant::now();
        let outcome = timeout(TICK.min(limit - time), &mut work).await;
        time += last_reading.elapsed().min(MAX_COUNTED_TICK);
        if let Ok(result) = outcome {
            return Some((result, time));
        }
    }
    None
}
