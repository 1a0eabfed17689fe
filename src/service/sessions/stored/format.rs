//! The JSON of a stored session, in the newest format.
//!
//! Only storage uses these types, so a rename elsewhere cannot change what is stored. The names of their fields and the
//! strings of their variants are the format itself: to change one is to make a new format.
//!
//! A time is a count of milliseconds since 1970. The fields that most sessions do not need are left out when they are
//! empty.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Side, WinRule};
use crate::wire::cat::{EndingStatus, PlayAs};

/// A row and a column.
pub(crate) type StoredCell = (u8, u8);

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSession {
    pub format: u32,
    /// The count of rows, and of columns.
    pub size: (u8, u8),
    /// `cat`, `walls` and `to_move` describe the start of the game.
    pub cat: StoredCell,
    pub walls: Vec<StoredCell>,
    pub to_move: StoredSide,
    pub win_rule: StoredWinRule,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_walls: Option<u8>,
    pub moves: Vec<StoredCell>,
    /// The times of the last of `moves`. The first is a time, and each later one is the gap since the one before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub move_times: Vec<u64>,
    pub created_at: Option<u64>,
    pub play_as: StoredPlayAs,
    pub opponent: Option<StoredStrategy>,
    pub seed: Option<u64>,
    pub deal: Option<StoredDeal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<StoredClock>,
    pub state: StoredState,
    /// No time-out is declared before this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub postponed_until: Option<u64>,
    pub revision: u64,
    /// The oldest comes first.
    pub receipts: Vec<StoredReceipt>,
    /// `null` for a session without keys. The attribute makes the field required, so that a session without the field
    /// counts as damaged and does not become open to everyone.
    #[serde(deserialize_with = "Option::deserialize")]
    pub access: Option<StoredAccess>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredClock {
    pub initial_ms: u32,
    pub increment_ms: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredState {
    pub version: u64,
    pub expires_at: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<StoredEnding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch_offered_by: Option<StoredSide>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch_id: Option<Uuid>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredEnding {
    pub status: StoredEndingStatus,
    pub winner: StoredSide,
    pub at: Option<u64>,
}

/// What a session remembers of one request with an idempotency key.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredReceipt {
    /// The first 16 bytes of the SHA-256 of the idempotency key, written as hexadecimal digits.
    #[serde(with = "hex")]
    pub key_hash: [u8; 16],
    /// A receipt without a seat is the owner's.
    #[serde(default = "owner", skip_serializing_if = "is_owner")]
    pub seat: StoredSeat,
    pub change: StoredChange,
    /// After the request, the game had the first `shared` of the session's moves, followed by `undone`.
    pub shared: usize,
    pub undone: Vec<StoredCell>,
    /// The times of the last of `undone`, in the same form as the session's `move_times`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone_times: Vec<u64>,
    pub state: StoredState,
    pub moves_before: u16,
}

fn owner() -> StoredSeat {
    StoredSeat::Owner
}

fn is_owner(seat: &StoredSeat) -> bool {
    matches!(seat, StoredSeat::Owner)
}

#[derive(Serialize, Deserialize)]
pub(crate) enum StoredChange {
    #[serde(rename = "play")]
    Play { side: StoredSide, row: i64, col: i64 },
    #[serde(rename = "undo")]
    Undo,
    #[serde(rename = "restart")]
    Restart,
    #[serde(rename = "resign")]
    Resign { side: Option<StoredSide> },
    #[serde(rename = "offer_rematch")]
    OfferRematch,
    #[serde(rename = "withdraw_rematch")]
    WithdrawRematch,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum StoredSeat {
    #[serde(rename = "owner")]
    Owner,
    #[serde(rename = "catcher")]
    Catcher,
    #[serde(rename = "cat")]
    Cat,
    #[serde(rename = "invited")]
    Invited(StoredSide),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredAccess {
    pub ranked: bool,
    pub key_hashes: Vec<(StoredSeat, StoredKeyHash)>,
}

/// The SHA-256 of a key, written as hexadecimal digits.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredKeyHash(#[serde(with = "hex")] pub [u8; 32]);

/// Declares the stored copy of an enum, with the string that stands for each variant, and the conversions between the
/// two. A variant that is added to the live enum does not compile until it has a string here.
macro_rules! stored_enum {
    ($stored:ident for $live:ident { $($variant:ident = $name:literal,)+ }) => {
        #[derive(Clone, Copy, Serialize, Deserialize)]
        pub(crate) enum $stored {
            $(#[serde(rename = $name)] $variant,)+
        }

        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                match live {
                    $($live::$variant => Self::$variant,)+
                }
            }
        }

        impl From<$stored> for $live {
            fn from(stored: $stored) -> Self {
                match stored {
                    $($stored::$variant => Self::$variant,)+
                }
            }
        }
    };
}

stored_enum! {
    StoredSide for Side {
        Catcher = "catcher",
        Cat = "cat",
    }
}

stored_enum! {
    StoredWinRule for WinRule {
        Trapped = "trapped",
        Enclosed = "enclosed",
    }
}

stored_enum! {
    StoredPlayAs for PlayAs {
        Catcher = "catcher",
        Cat = "cat",
        Both = "both",
    }
}

stored_enum! {
    StoredStrategy for Strategy {
        WallFollower = "wall_follower",
        ShortestPath = "shortest_path",
        TwoDistance = "two_distance",
        Greedy = "greedy",
        Perfect = "perfect",
        Random = "random",
    }
}

stored_enum! {
    StoredDeal for Deal {
        Random = "random",
        Winnable = "winnable",
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
        OnlyMove = "only_move",
        Trap = "trap",
    }
}

stored_enum! {
    StoredEndingStatus for EndingStatus {
        Resigned = "resigned",
        TimedOut = "timed_out",
    }
}
