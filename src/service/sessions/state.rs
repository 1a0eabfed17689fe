//! The part of a session that changes over time, apart from its moves.

use super::Timestamp;
use crate::wire::cat::{Ending, Rematch};

/// Each of the session's idempotency receipts keeps a copy of this, as the receipt's request left it. So the reply to a
/// repeated request shows the original value of every field here, including any added later.
///
/// The moves are not part of this state, because a receipt stores only how its moves differ from later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SessionState {
    /// It is 0 at first, and rises by one with each change.
    pub version: u64,
    pub expires_at: Timestamp,
    /// The resignation or the time-out that ended the game. It is final.
    pub ending: Option<Ending>,
    /// The time of `ending`, unless that came from a record.
    pub ending_at: Option<Timestamp>,
    pub rematch: Rematch,
}

impl SessionState {
    /// The state of a new session.
    pub(crate) fn new(expires_at: Timestamp) -> Self {
        Self { version: 0, expires_at, ending: None, ending_at: None, rematch: Rematch::default() }
    }
}
