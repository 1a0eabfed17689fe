//! The limit on the time that a client may ask for. It is defined here because error messages quote it.

/// The largest `?budget_ms=` that is accepted.
pub(crate) const MAX_BUDGET_MS: u64 = 30_000;
