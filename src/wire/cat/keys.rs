//! Keys and seats, as clients get and send them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::cat::Side;

/// The keys to a session. Send a key as `Authorization: Bearer KEY` or `Session-Key: KEY`. A side's key may move,
/// undo, resign and agree on a rematch for that side. It is `null` if the server plays that side.
#[derive(Serialize, ToSchema)]
pub struct Keys {
    /// The owner's key may do everything but agree on a rematch.
    pub owner: String,
    #[schema(required)]
    pub catcher: Option<String>,
    #[schema(required)]
    pub(crate) cat: Option<String>,
}

/// A player's side in a game with an invitation, and the key to that side.
#[derive(Serialize, ToSchema)]
#[schema(as = Seat)]
pub struct SeatView {
    pub side: Side,
    /// Send it as `Authorization: Bearer KEY` or `Session-Key: KEY`.
    pub key: String,
}

/// How to take the open seat.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct JoinRequest {
    /// The key that the seat is to have, as 32 random hexadecimal digits. With it, a join whose reply was lost can be
    /// repeated. By default the server makes the key.
    #[schema(pattern = "^[0-9a-fA-F]{32}$")]
    pub key: Option<String>,
}
