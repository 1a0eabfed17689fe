//! The review of a game, as clients see it.

use serde::Serialize;
use utoipa::ToSchema;

use super::question::Answer;
use super::search::Winner;
use crate::games::cat::coach::{self, review};
use crate::games::cat::solver::Solver;
use crate::games::cat::{Cell, Game, Move, Side};

#[derive(Serialize, ToSchema)]
pub struct Review {
    winner_at_start: Winner,
    moves: Vec<ReviewedMove>,
    /// The search finished, so no field is `null` or `unknown` for lack of time.
    proved: bool,
}

#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    side: Side,
    row: u8,
    col: u8,
    winner_after: Winner,
    /// The move gave away a forced win. `null` if that was not settled in time.
    #[schema(required)]
    mistake: Option<bool>,
    /// After a mistake, a move that would have kept the win.
    #[schema(required)]
    better: Option<Cell>,
}

impl Answer for Review {
    const NAME: &str = "review";
    const SUMMARY: &str = "Review the game";
    const DESCRIPTION: &str = "Who was winning after each move of a finished or running game, which moves gave a win away, and what was better.";

    fn work_out(solver: &mut Solver, game: &Game) -> Self {
        let found = review(solver, game);
        let show =
            |coach::ReviewedMove { played: Move { side, row, col }, winner_after, mistake, better }| {
                ReviewedMove { side, row, col, winner_after: winner_after.into(), mistake, better }
            };
        let moves = found.moves.into_iter().map(show).collect();
        Self { winner_at_start: found.winner_at_start.into(), moves, proved: found.proved }
    }
}
