//! Sessions as clients see them.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Direction, Move, Side, Status, WinRule};
use crate::wire::names::named_enum;

/// The version of the record format.
pub const RECORD_FORMAT: u8 = 1;

named_enum! {
    /// The side that the client plays. With `both`, two people share the session and the server plays nobody.
    pub enum PlayAs {
        Catcher = "catcher",
        Cat = "cat",
        Both = "both",
    }
}

impl PlayAs {
    pub fn server_side(self) -> Option<Side> {
        match self {
            Self::Catcher => Some(Side::Cat),
            Self::Cat => Some(Side::Catcher),
            Self::Both => None,
        }
    }
}

/// A game in progress or finished.
#[derive(Serialize, ToSchema)]
#[schema(as = Session)]
pub struct SessionView {
    /// Whoever has it can read the game, and also play it unless it is `keyed`.
    #[schema(value_type = String, format = "uuid")]
    pub id: Uuid,
    /// 0 on creation, and one more with each request that changes the session.
    pub version: u64,
    /// The `ETag` of this state without its quotes, for a client that got the session from an event.
    pub etag: String,
    pub status: Status,
    #[schema(required)]
    pub winner: Option<Side>,
    /// `null` once the game is over.
    #[schema(required)]
    pub to_move: Option<Side>,
    pub rows: u8,
    pub cols: u8,
    pub cat: Cell,
    /// Every wall, in row order.
    pub walls: Vec<Cell>,
    /// A diagram, one line a row.
    pub board: Vec<String>,
    pub moves: Vec<Move>,
    /// The cat's open neighbours, clockwise from the west.
    pub cat_steps: Vec<Cell>,
    #[schema(required)]
    pub seed: Option<u64>,
    /// `null` if the walls were given.
    #[schema(required)]
    pub deal: Option<Deal>,
    pub play_as: PlayAs,
    #[schema(required)]
    pub opponent: Option<Strategy>,
    pub win_rule: WinRule,
    /// Each change pushes this back.
    #[schema(format = DateTime)]
    pub expires_at: String,
    /// A change needs one of the session's keys.
    pub keyed: bool,
    /// Nothing can be taken back, and the server gives no help until the game is over.
    pub ranked: bool,
    /// The walls placed since the start.
    pub walls_used: usize,
    /// Only in the reply that creates a keyed session. They cannot be shown again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub keys: Option<Keys>,
}

/// Send one as `Authorization: Bearer KEY` or `Session-Key: KEY`. A side's key makes that side's moves and undoes
/// them, and is `null` if the server plays that side.
#[derive(Serialize, ToSchema)]
pub struct Keys {
    /// It may do everything.
    pub owner: String,
    #[schema(required)]
    pub catcher: Option<String>,
    #[schema(required)]
    pub cat: Option<String>,
}

/// The client's move, the server's reply, and the session after both.
#[derive(Serialize, ToSchema)]
#[schema(as = Turn)]
pub struct TurnView {
    /// `null` if no wall was placed.
    #[schema(required)]
    pub wall: Option<Cell>,
    /// `null` if the cat did not move.
    #[schema(required)]
    pub cat_move: Option<CatMove>,
    pub session: SessionView,
}

#[derive(Serialize, ToSchema)]
pub struct CatMove {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
}

/// A body for `POST /cat/sessions` that rebuilds a game. `cat`, `walls` and `to_move` describe its start.
#[derive(Serialize, ToSchema)]
#[schema(as = GameRecord)]
pub struct Record {
    pub format: u8,
    pub rows: u8,
    pub cols: u8,
    pub cat: Cell,
    pub walls: Vec<Cell>,
    pub to_move: Side,
    pub moves: Vec<Move>,
    #[schema(required)]
    pub seed: Option<u64>,
    pub play_as: PlayAs,
    #[schema(required)]
    pub opponent: Option<Strategy>,
    pub win_rule: WinRule,
}
