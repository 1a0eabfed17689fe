//! A game's clock, as a client asks for it and as the server shows it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::wire::input::Integer;

/// The time that each client's side has for the game.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClockInput {
    /// The time at the start, from 1,000 (a second) to 86,400,000 (a day).
    pub initial_ms: Integer,
    /// The time that a side gains after each of its moves, up to 3,600,000 (an hour). The default is 0.
    pub increment_ms: Option<Integer>,
}

/// A game's clock. To show the time left to the side to move, count down from `deadline` minus `now`.
#[derive(Serialize, ToSchema)]
#[schema(as = Clock)]
pub(crate) struct ClockView {
    pub initial_ms: u32,
    pub increment_ms: u32,
    /// The time that the catcher had left at the last change, or `null` if the server plays the catcher.
    #[schema(required)]
    pub catcher_ms: Option<u64>,
    /// The time that the cat had left at the last change, or `null` if the server plays the cat.
    #[schema(required)]
    pub cat_ms: Option<u64>,
    /// When the side to move loses. It is `null` until a client has moved, and once the game is over.
    #[schema(required, format = DateTime)]
    pub deadline: Option<String>,
    /// The server's time when it wrote this reply or event.
    #[schema(format = DateTime)]
    pub now: String,
}
