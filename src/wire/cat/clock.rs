//! A game's clock, as a client asks for it and as the server shows it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::wire::input::{Integer, Whole};

pub(crate) const MIN_INITIAL_MS: u64 = 1000;
pub(crate) const MAX_INITIAL_MS: u64 = 24 * 60 * 60 * 1000;
const MAX_INCREMENT_MS: u64 = 60 * 60 * 1000;

/// The time that each client's side has for the game.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClockInput {
    /// The time at the start, from 1,000 (a second) to 86,400,000 (a day).
    #[schema(value_type = Integer)]
    pub initial_ms: Whole<MAX_INITIAL_MS>,
    /// The time that a side gains after each of its moves, up to 3,600,000 (an hour). The default is 0.
    #[schema(value_type = Option<Integer>)]
    pub increment_ms: Option<Whole<MAX_INCREMENT_MS>>,
}

/// A game's clock. To draw the side to move, count down from `deadline` minus `now`.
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
