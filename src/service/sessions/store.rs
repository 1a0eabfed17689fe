//! What `Sessions` needs from a place to keep sessions.

use std::time::Duration;

use async_trait::async_trait;
use uuid::Uuid;

use super::{Channels, Session, StoreError};
use crate::limits::Client;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteOutcome {
    Done,
    /// The stored session has another revision.
    Conflict,
    /// The session was deleted or has expired.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub struct StoreLimits {
    /// The most live sessions.
    pub capacity: usize,
    /// The server's time to live for a session, which bounds how long an expired one is kept.
    pub session_ttl: Duration,
}

/// Keeps each session until `ttl` after it was last written. It never drops one sooner.
#[async_trait]
pub trait Store: Send + Sync {
    /// Adds a session, if its `creator` then holds no more than its [fair share](crate::limits::fair_share) of the
    /// store. Otherwise the refusal says when the next session expires.
    async fn insert(
        &self,
        id: Uuid,
        session: &Session,
        ttl: Duration,
        creator: Client,
    ) -> Result<(), StoreError>;

    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError>;

    /// Replaces the session in one atomic step, provided that the stored one still has revision `expected`.
    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError>;

    /// Removes the session, on the same condition.
    async fn delete(&self, id: Uuid, expected: u64) -> Result<WriteOutcome, StoreError>;

    /// How many sessions were alive within the last second or so, or `None` if the store could not tell. It gives a
    /// store outside the process no work, so anybody may ask at any rate.
    async fn count(&self) -> Option<usize>;

    /// Whether the store would take a write when it was last asked.
    fn is_up(&self) -> bool;

    /// Where the store announces each commit and deletion, in order, whichever process made it.
    fn channels(&self) -> &Channels;

    /// Leaves things tidy before the process ends. Nothing is lost without it.
    async fn close(&self) {}
}
