//! The server's limits, and the error for a request that one of them refuses.

use std::time::Duration;

/// A resource of which the server has a limited amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    /// The open connections.
    Connections,
    /// The open event streams.
    Streams,
    /// The requests that one client may make in a second or a minute.
    Rate,
    /// The count of sessions in the store.
    Sessions,
    /// The memory of the sessions that live in this process.
    SessionMemory,
    /// The memory that an external store, such as Redis, has left for new sessions.
    StoreMemory,
    /// The memory of the requests in flight.
    RequestMemory,
    /// The long searches that wait for a thread.
    LongSearches,
    /// The short work that waits for a thread.
    ShortWork,
    /// The requests that wait for the store, or for one session.
    SessionRequests,
}

/// A request was refused because a limit is reached. It may succeed later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the limit {limit:?} is reached")]
pub struct Refusal {
    pub limit: Limit,
    /// How long it will take until there is room, as far as the server can tell.
    pub retry_after: Duration,
}

impl Limit {
    /// Refuses a request, and tells its client when to try again.
    pub(crate) fn refuse_with_retry_after(self, retry_after: Duration) -> Refusal {
        Refusal { limit: self, retry_after }
    }

    /// Refuses a request, and tells its client to try again in a second. This suits a resource that is held briefly.
    pub fn refuse_briefly(self) -> Refusal {
        self.refuse_with_retry_after(Duration::from_secs(1))
    }
}
