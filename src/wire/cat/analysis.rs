//! The reply to an analysis.

use serde::Serialize;
use utoipa::ToSchema;

use super::answers::{SearchStats, Winner};
use crate::games::cat::{Cell, Move};

#[derive(Serialize, ToSchema)]
pub struct Analysis {
    pub winner: Winner,
    /// Whether the search finished. If it did, no field is `null` or `unknown` for lack of time.
    pub proved: bool,
    pub(crate) search: SearchStats,
    /// The move that the strategy `perfect` plays. `null` if the game is over.
    #[schema(required)]
    pub best_move: Option<Cell>,
    /// Every move proved to win for the side to move, in row order.
    pub(crate) winning_moves: Vec<Cell>,
    /// The moves that were not settled in time.
    pub(crate) unknown_moves: Vec<Cell>,
    /// The fewest steps in which the cat can force its way out. `null` if it cannot.
    #[schema(required)]
    pub escape_in: Option<u16>,
    /// The fewest walls with which the catcher can leave the cat without a step, however the cat plays. This number is
    /// known when it is at most 8, or when the cat is shut into at most 16 cells. Otherwise, or if the cat wins, it is
    /// `null`.
    #[schema(required)]
    pub(crate) trap_in: Option<usize>,
    /// The most steps that the cat could take unanswered, with the catcher then moving and still winning.
    /// `null` if the cat wins or has no way out.
    #[schema(required)]
    pub tolerance: Option<u16>,
    /// The moves that follow if `perfect` plays both sides, until the cat has escaped or has no way out.
    #[schema(required)]
    pub line: Option<Vec<Move>>,
}
