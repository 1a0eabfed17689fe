//! How a request about a session can fail.

use crate::games::cat::{Illegal, Side};
use crate::limits::Refusal;
use crate::service::opponent::OpponentError;
use crate::wire::cat::Ending;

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
    #[error("an invitation may only join")]
    InvitationOnlyJoins,
    #[error("a join needs the invitation")]
    InvitationRequired,
    #[error("the session already has this key for something else")]
    KeyInUse,
    #[error("the invited player has not joined")]
    SeatOpen,
    #[error("the session has no open seat")]
    SeatTaken,
    #[error("a game without an owner cannot be deleted once it has begun")]
    DeletionTooLate,
    #[error("a ranked game takes no move back")]
    RankedRewind,
    #[error("a ranked game gets no help until it is over")]
    RankedHelp,
    #[error("the game has ended by resignation or on time")]
    Ended(Ending),
    #[error("either side could resign")]
    SideRequired,
    #[error("the server plays the {0}")]
    ServersSide(Side),
    #[error("only a keyed game of two people has a rematch")]
    RematchImpossible,
    #[error("a rematch needs a side's key")]
    RematchNeedsSide,
    #[error("the game is not over")]
    GameNotOver,
    #[error("both sides have agreed on a rematch")]
    RematchAgreed,
    #[error("the deadline has passed while the server replies to a move")]
    ReplyUnderWay,
    #[error("a time-out could not be stored: {0}")]
    TimeOutNotStored(StoreError),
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
    /// The store has no room for the write.
    #[error(transparent)]
    Full(Refusal),
    /// A write that ends this way may or may not have been made.
    #[error("the store is unavailable: {0}")]
    Unavailable(Outage),
    #[error("a stored session is damaged: {0}")]
    Damaged(String),
}

/// Why a store cannot be used. The texts are for the log, and in each of them "it" is the store.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Outage {
    /// The store does not answer.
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
    /// The store answers, but with an error that has no variant here.
    #[error("{0}")]
    Refused(String),
    /// A later release wrote the session, in the format with this number. This counts as an outage, because an upgraded
    /// replica can serve the same request.
    #[error("a session has format {0}, of a later release")]
    LaterFormat(u32),
}
