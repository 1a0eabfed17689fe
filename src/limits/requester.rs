//! Whose turn it is, wherever requests have to wait.

use super::Client;

/// One client's requests of one kind. Requesters take turns, so a flood delays only more of the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Requester {
    pub client: Client,
    pub kind: RequestKind,
}

/// Kinds are kept apart so that a move passes a flood even where all clients share one address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RequestKind {
    /// A change to a live game.
    Move,
    /// A monitor's request.
    Probe,
    /// The rest of a batch or a file whose start was accepted.
    Continuation,
    #[default]
    Other,
}
