//! The stable codes of problems, each with its HTTP status and its title.

use std::num::NonZeroU32;

use crate::wire::names::named_enum;

/// Declares [`ProblemCode`] from lines of the form `Variant = "name", status, "title";`.
macro_rules! codes {
    ($($variant:ident = $name:literal, $status:literal, $title:literal;)+) => {
        named_enum! {
            /// A stable name for what went wrong.
            pub(crate) enum ProblemCode as "ProblemCode" { $($variant = $name,)+ }
        }

        impl ProblemCode {
            pub(crate) fn status(self) -> u16 {
                match self { $(Self::$variant => $status,)+ }
            }

            pub(super) fn uri(self) -> &'static str {
                match self { $(Self::$variant => concat!("urn:nimcat:problem:", $name),)+ }
            }

            pub(crate) fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)+ }
            }
        }
    };
}

codes! {
    MalformedJson = "malformed_json", 400, "The body is not JSON";
    MalformedHeader = "malformed_header", 400, "A header cannot be read";
    KeyRequired = "key_required", 401, "The session needs a key";
    NotYourSeat = "not_your_seat", 403, "The key may not do this";
    NotFound = "not_found", 404, "No such route";
    SessionNotFound = "session_not_found", 404, "No such session";
    MethodNotAllowed = "method_not_allowed", 405, "Wrong method for this route";
    BodyTimeout = "body_timeout", 408, "The request came too slowly";
    CellOccupied = "cell_occupied", 409, "The cell is taken";
    NotAdjacent = "not_adjacent", 409, "The cell is not next to the cat";
    NotYourTurn = "not_your_turn", 409, "It is the other side's turn";
    GameOver = "game_over", 409, "The game is over";
    GameNotOver = "game_not_over", 409, "The game is not over";
    NothingToUndo = "nothing_to_undo", 409, "Nothing to undo";
    SeatOpen = "seat_open", 409, "The invited player has not joined";
    SeatTaken = "seat_taken", 409, "The game has no open seat";
    RankedGame = "ranked_game", 409, "A ranked game does not allow this";
    VersionMismatch = "version_mismatch", 412, "The session has changed";
    BodyTooLarge = "body_too_large", 413, "The body is too large";
    UnsupportedEncoding = "unsupported_encoding", 415, "The body is compressed";
    InvalidInput = "invalid_input", 422, "The input is not valid";
    OffBoard = "off_board", 422, "The cell is off the board";
    LimitExceeded = "limit_exceeded", 422, "The input is past a limit";
    NoSuchDeal = "no_such_deal", 422, "No board meets the conditions";
    IdempotencyKeyReused = "idempotency_key_reused", 422, "The key belongs to another request";
    RateLimited = "rate_limited", 429, "Too many requests";
    Internal = "internal", 500, "The server failed";
    Busy = "busy", 503, "The server is busy";
    TooManySessions = "too_many_sessions", 503, "No room for another session";
    StoreUnavailable = "store_unavailable", 503, "The session store is unavailable";
}

impl ProblemCode {
    /// How many seconds a client should wait before it tries again, unless a limit gives a better estimate. This is one
    /// second, or `None` if waiting does not help.
    pub(crate) fn retry_after(self) -> Option<NonZeroU32> {
        match self {
            Self::RateLimited | Self::Busy | Self::TooManySessions | Self::StoreUnavailable => {
                Some(NonZeroU32::MIN)
            }
            _ => None,
        }
    }
}
