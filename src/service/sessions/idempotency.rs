//! What a session remembers of its last requests with an idempotency key, so that a repeated one gets the same reply.

use std::time::SystemTime;

use super::{Change, Seat};
use crate::games::cat::Game;

/// A request that succeeded, and the state that it left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdempotencyRecord {
    pub key: String,
    /// Who asked.
    pub seat: Seat,
    pub change: Change,
    pub game: Game,
    pub version: u64,
    pub expires_at: SystemTime,
    pub moves_before: usize,
}
