//! The groups of requests that take turns wherever requests have to wait.

use super::Client;

/// One client's requests of one kind. Requesters take turns, so a flood of requests delays only requests of the same
/// kind from the same client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Requester {
    pub client: Client,
    pub kind: RequestKind,
}

/// Each kind of request has its own turns. So a move overtakes a flood of other requests even if all clients share one
/// address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RequestKind {
    /// A change to a live game.
    Move,
    /// A health check, or a request for the metrics.
    Probe,
    /// A later piece of a batch or a contest file that is already under way.
    Continuation,
    #[default]
    Other,
}
