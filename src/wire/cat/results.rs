//! How a session's game can end, and the rematch after it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::games::cat::{Side, Status};
use crate::wire::names::named_enum;

named_enum! {
    /// `escaped` and `out_of_walls` are wins for the cat, and `trapped` and `enclosed` are wins for the catcher. After
    /// `resigned` and `timed_out`, either side may be the `winner`.
    pub enum SessionStatus as "Status" {
        Playing = "playing",
        Escaped = "escaped",
        Trapped = "trapped",
        Enclosed = "enclosed",
        OutOfWalls = "out_of_walls",
        Resigned = "resigned",
        TimedOut = "timed_out",
    }
}

impl From<Status> for SessionStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Playing => Self::Playing,
            Status::Escaped => Self::Escaped,
            Status::Trapped => Self::Trapped,
            Status::Enclosed => Self::Enclosed,
            Status::OutOfWalls => Self::OutOfWalls,
        }
    }
}

named_enum! {
    /// The ways to lose a game that the board has not decided.
    pub enum EndingStatus {
        Resigned = "resigned",
        TimedOut = "timed_out",
    }
}

impl From<EndingStatus> for SessionStatus {
    fn from(status: EndingStatus) -> Self {
        match status {
            EndingStatus::Resigned => Self::Resigned,
            EndingStatus::TimedOut => Self::TimedOut,
        }
    }
}

/// The end of a game by resignation or on time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub status: EndingStatus,
    pub winner: Side,
}

/// Who resigns.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resignation {
    /// The default is the side of the key, or else the client's side. It must be given if it could be either.
    pub side: Option<Side>,
}

/// The rematch of a finished game of two people. Both fields are `null` until a side offers one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub(crate) struct Rematch {
    /// The side that offered first. It stays once the other side has accepted.
    #[schema(required)]
    pub offered_by: Option<Side>,
    /// The new session, once both sides have agreed. In it, each key plays the other side.
    #[schema(required, value_type = Option<String>, format = "uuid")]
    pub id: Option<Uuid>,
}
