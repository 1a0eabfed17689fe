//! The part of a session that changes over time, apart from its moves.

use std::time::SystemTime;

/// A session has one of these, and each of its idempotency receipts has a copy from the time of its request. So a field
/// that is added here is also right in the reply to a repeated request.
///
/// The moves are kept elsewhere, because the receipts share most of them and store only their differences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SessionState {
    /// It is 0 at first, and rises by one with each change.
    pub version: u64,
    pub expires_at: SystemTime,
}
