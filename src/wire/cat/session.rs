//! The replies that show a session, a turn in it, and its record.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::ClockView;
use super::keys::{Keys, SeatView};
use super::results::{Ending, Rematch, SessionStatus};
use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Direction, Move, Side, WinRule};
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
    /// The side that the server plays, if any.
    pub(crate) fn server_side(self) -> Option<Side> {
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
    /// Whoever has the id can read the game, and can also play it unless the session is `keyed`.
    #[schema(value_type = String, format = "uuid")]
    pub(crate) id: Uuid,
    /// Starts at 0, and rises by one with each request that changes the session, and with a time-out.
    pub(crate) version: u64,
    /// The `ETag` of this state without its quotes, for a client that got the session from an event.
    pub(crate) etag: String,
    pub(crate) status: SessionStatus,
    #[schema(required)]
    pub(crate) winner: Option<Side>,
    /// `null` once the game is over.
    #[schema(required)]
    pub(crate) to_move: Option<Side>,
    pub(crate) rows: u8,
    pub(crate) cols: u8,
    pub(crate) cat: Cell,
    /// Every wall, in row order.
    pub(crate) walls: Vec<Cell>,
    /// The board as a diagram, with one string for each row.
    pub(crate) board: Vec<String>,
    pub(crate) moves: Vec<Move>,
    /// For each of `moves`, the milliseconds from `created_at` until it was made. It is `null` for a move that was
    /// replayed from a record, and for every move if `created_at` is `null`.
    pub(crate) move_times_ms: Vec<Option<u64>>,
    /// The cat's open neighbours, clockwise from the west.
    pub(crate) cat_steps: Vec<Cell>,
    #[schema(required)]
    pub(crate) seed: Option<u64>,
    /// `null` if the walls were given.
    #[schema(required)]
    pub(crate) deal: Option<Deal>,
    pub(crate) play_as: PlayAs,
    #[schema(required)]
    pub(crate) opponent: Option<Strategy>,
    pub(crate) win_rule: WinRule,
    /// The most walls that the catcher may place, or `null` if there is no limit. `walls_used` counts toward it.
    #[schema(required)]
    pub(crate) max_walls: Option<u8>,
    /// `null` if the session was stored by a release that kept no times.
    #[schema(required, format = DateTime)]
    pub(crate) created_at: Option<String>,
    /// `null` while the game is in play, and if its end was not timed, as in a replayed record.
    #[schema(required, format = DateTime)]
    pub(crate) ended_at: Option<String>,
    /// When the session expires. Each change pushes this time back. While a clock runs, it counts from the
    /// `deadline`.
    #[schema(format = DateTime)]
    pub expires_at: String,
    /// `null` in a game without a clock.
    #[schema(required)]
    pub(crate) clock: Option<ClockView>,
    /// The side that waits for the invited player, or `null` if there is none.
    #[schema(required)]
    pub(crate) open_seat: Option<Side>,
    pub(crate) rematch: Rematch,
    /// Whether a change needs one of the session's keys.
    pub(crate) keyed: bool,
    /// Whether the game is ranked. If so, no move can be taken back, and the server gives no help until the game is
    /// over.
    pub(crate) ranked: bool,
    /// How many walls the catcher has placed since the start.
    pub(crate) walls_used: usize,
    /// Present only in the reply that creates a keyed session without `invite`. The server never shows the keys again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) keys: Option<Keys>,
    /// The creator's seat. Present only in the reply that creates a session with `invite`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) seat: Option<SeatView>,
    /// The secret that takes the open seat, for `POST /cat/sessions/{id}/join`. Present only in the reply that creates
    /// a session with `invite`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) invitation: Option<String>,
}

/// The seat that an invitation has taken, and the session after that.
#[derive(Serialize, ToSchema)]
#[schema(as = Joined)]
pub(crate) struct JoinedView {
    pub seat: SeatView,
    pub session: SessionView,
}

/// The client's move, the server's reply, and the session after both.
#[derive(Serialize, ToSchema)]
#[schema(as = Turn)]
pub struct TurnView {
    /// `null` if no wall was placed.
    #[schema(required)]
    pub(crate) wall: Option<Cell>,
    /// `null` if the cat did not move.
    #[schema(required)]
    pub(crate) cat_move: Option<CatMove>,
    pub(crate) session: SessionView,
}

impl AsRef<SessionView> for SessionView {
    fn as_ref(&self) -> &SessionView {
        self
    }
}

impl AsRef<SessionView> for JoinedView {
    fn as_ref(&self) -> &SessionView {
        &self.session
    }
}

impl AsRef<SessionView> for TurnView {
    fn as_ref(&self) -> &SessionView {
        &self.session
    }
}

/// One step of the cat.
#[derive(Serialize, ToSchema)]
pub(crate) struct CatMove {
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
    /// Present only if the catcher's walls are limited.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub max_walls: Option<u8>,
    /// Present only if the game ended by resignation or on time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub ending: Option<Ending>,
}
