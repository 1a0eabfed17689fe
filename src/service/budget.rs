//! The time that a search gets.

use std::time::Duration;

/// How long a search may run if its client does not say.
pub const DEFAULT_BUDGET: Duration = Duration::from_secs(2);
