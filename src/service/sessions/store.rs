//! What `Sessions` needs from a place that keeps sessions.

use std::time::Duration;

use async_trait::async_trait;
use uuid::Uuid;

use super::{Channels, Session, StoreError, Timestamp};
use crate::limits::Client;

/// What became of a write that expected the stored session to have a certain revision.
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
    /// How many live sessions the store may hold.
    pub capacity: usize,
    /// The server's time to live for a session. It also limits how long a store keeps a session that has expired.
    pub session_ttl: Duration,
}

/// A place that keeps sessions. Each session lives until `ttl` after its last write, and is never dropped sooner.
#[async_trait]
pub trait Store: Send + Sync {
    /// Adds a session, unless its `creator` would then hold more than a [fair share](crate::limits::fair_share) of the
    /// store. A refusal says when the next session expires.
    async fn insert(
        &self,
        id: Uuid,
        session: &Session,
        ttl: Duration,
        creator: Client,
    ) -> Result<(), StoreError>;

    /// Gives `None` for a session that does not exist or has expired.
    async fn load(&self, id: Uuid) -> Result<Option<Session>, StoreError>;

    /// Replaces the session in one atomic step, provided that the stored session still has the revision `expected`.
    async fn commit(
        &self,
        id: Uuid,
        expected: u64,
        session: &Session,
        ttl: Duration,
    ) -> Result<WriteOutcome, StoreError>;

    /// Removes the session, provided that it still has the revision `expected`.
    async fn delete(&self, id: Uuid, expected: u64) -> Result<WriteOutcome, StoreError>;

    /// The count of live sessions, or `None` if the store could not tell. The count may be about a second old. This
    /// sends nothing to a store outside the process, so calls need no rate limit.
    async fn count(&self) -> Option<usize>;

    /// The time that sessions go by. Every process that shares the store gets the same, whatever its own clock says.
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    /// Whether a command can have to wait for earlier ones. If so, each client may have only a few under way.
    fn queues_commands(&self) -> bool {
        true
    }

    /// Whether the store accepted writes at the last check.
    fn is_up(&self) -> bool;

    /// The channels on which the store announces each commit and deletion, in order, whichever process made it.
    fn channels(&self) -> &Channels;

    /// Tidies up before the process ends. No data is lost if this is never called.
    async fn close(&self) {}
}
