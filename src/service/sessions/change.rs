//! The changes that a client can ask for in a session.

use crate::games::cat::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The coordinates are as the client sent them, and may be off the board.
    Play { side: Side, row: i64, col: i64 },
    /// Takes back the client's last move, and the server's reply to it.
    Undo,
    /// Takes back all of the client's moves, and the server's replies to them.
    Restart,
    /// `side` is as the client named it. It need not be named if only one side is possible.
    Resign { side: Option<Side> },
    /// Offers a rematch, or accepts the other side's offer.
    OfferRematch,
    /// Withdraws an offer of a rematch, or declines the other side's.
    WithdrawRematch,
}

/// Whether applying a change altered the session.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeEffect {
    /// The session gets a new version, is stored, and is announced to its watchers.
    Changed,
    /// The change was allowed but had nothing to do, as with a restart before the first move.
    Unchanged,
}
