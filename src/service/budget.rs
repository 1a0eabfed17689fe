//! The time that a search gets.

use std::time::{Duration, Instant};

use crate::games::budget::Budget;

/// How long a search may run if its client does not say.
pub(crate) const DEFAULT_BUDGET: Duration = Duration::from_millis(DEFAULT_BUDGET_MS);
pub(crate) const DEFAULT_BUDGET_MS: u64 = 2000;

/// Returns a budget that runs out after `time`, counted from now. It is for work that runs without the scheduler.
pub(crate) fn budget_lasting(time: Duration) -> Budget {
    let started = Instant::now();
    Budget::unlimited().with_deadline(move || started.elapsed() >= time)
}
