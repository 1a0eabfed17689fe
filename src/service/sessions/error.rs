//! How a request about a session can fail.

use crate::games::cat::Illegal;
use crate::limits::Refusal;
use crate::service::opponent::OpponentError;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SessionError {
    #[error("there is no such session")]
    NotFound,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("the session is at version {0}")]
    VersionMismatch(u64),
    #[error("the idempotency key belongs to another request")]
    IdempotencyKeyReused,
    #[error("the session needs one of its keys")]
    KeyRequired,
    #[error("the key may not do this")]
    NotYourSeat,
    #[error("a ranked game takes no move back")]
    RankedRewind,
    #[error("a ranked game gets no help until it is over")]
    RankedHelp,
    #[error("the session keeps being changed elsewhere")]
    Contended,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error(transparent)]
    Opponent(#[from] OpponentError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Full(Refusal),
    /// A write that ends this way may or may not have been made.
    #[error("the store is unavailable: {0}")]
    Unavailable(Outage),
    #[error("a stored session is damaged: {0}")]
    Damaged(String),
}

/// Why a store cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Outage {
    /// The text is for the log, as are the others.
    #[error("{0}")]
    Unreachable(String),
    #[error("it is out of memory")]
    OutOfMemory,
    #[error("its disk is full")]
    DiskFull,
    #[error("one of its files was deleted, moved or replaced")]
    FileRemoved,
    #[error("its file was overwritten")]
    FileOverwritten,
    #[error("it is a read-only replica")]
    ReadOnly,
    #[error("it is a node of a Redis Cluster, which is not supported")]
    Cluster,
    /// It answers, but with some other error.
    #[error("{0}")]
    Refused(String),
    /// During an upgrade, a replica of the next release can serve the session.
    #[error("a session has format {0}, of a later release")]
    LaterFormat(u32),
}
