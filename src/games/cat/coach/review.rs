//! The review of a game, which shows where it was won and lost.

use crate::games::budget::Stopped;
use crate::games::cat::solver::{Solver, StepCount};
use crate::games::cat::strategy::Player;
use crate::games::cat::{Cell, Game, Move, Position, Side, Size};

/// A judgement of each move of a game. A field is `None` if the budget ran out before it was settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub winner_at_start: Option<Side>,
    pub moves: Vec<ReviewedMove>,
    /// Whether the budget was enough for every field.
    pub proved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    pub played: Move,
    /// The winner with best play after the move.
    pub winner_after: Option<Side>,
    /// Whether the move gave away a forced win.
    pub mistake: Option<bool>,
    /// If the move was a mistake, a move that would have kept the win.
    pub better: Option<Cell>,
    /// If the cat wins after the move, the fewest steps in which it gets out.
    pub escape_in: Option<StepCount>,
    /// If the catcher wins after the move, the fewest walls that trap the cat, as [`Solver::trap_in`] finds them.
    pub(crate) trap_in: Option<usize>,
}

/// A question about the position of the game with this index. Move `i` was played from position `i`.
#[derive(Clone, Copy)]
enum ReviewQuestion {
    Winner(usize),
    /// What should have been played there, if the move that was played is a mistake.
    BetterMove(usize),
}

/// Reviews a game. The cheap positions are settled first, in case the budget runs out.
pub fn review(solver: &mut Solver, game: &Game) -> Review {
    let mut review = find_mistakes(solver, game);
    let positions_after = &game.positions()[1..];
    let measuring = add_win_lengths(solver, game.start().size(), positions_after, &mut review.moves);
    review.proved &= measuring.is_ok();
    review
}

/// The part of a review that says who wins and what was better. It leaves out `escape_in` and `trap_in`.
pub(crate) fn find_mistakes(solver: &mut Solver, game: &Game) -> Review {
    let size = game.start().size();
    let positions = game.positions();
    let move_count = game.moves().len();
    let mut winners = KnownWinners::new(game);
    let mut better_moves = vec![None; move_count];

    // The winners are asked for from the end backward. Late positions are the quickest to solve, and what the solver
    // learns from them helps with the earlier ones.
    let winner_questions = (0..positions.len()).rev().map(ReviewQuestion::Winner);
    let move_questions = (0..move_count).map(ReviewQuestion::BetterMove);
    let judging = solver.cheapest_first(size, winner_questions.chain(move_questions), |solver, &question| {
        match question {
            ReviewQuestion::Winner(index) => {
                if winners.by_position[index].is_none() {
                    let winner = solver.winner(&positions[index])?;
                    winners.record(index, winner);
                }
            }
            ReviewQuestion::BetterMove(index) => {
                // While the winners are not known, the question fails, so that a later round asks it again.
                let is_mistake = winners.is_mistake(index).ok_or(Stopped)?;
                if is_mistake {
                    better_moves[index] =
                        Some(Player::PERFECT.exact_move(solver, &positions[index], None)?);
                }
            }
        }
        Ok(())
    });

    let mut moves = Vec::with_capacity(move_count);
    for (index, played) in game.moves().enumerate() {
        moves.push(ReviewedMove {
            played,
            winner_after: winners.by_position[index + 1],
            mistake: winners.is_mistake(index),
            better: better_moves[index],
            escape_in: None,
            trap_in: None,
        });
    }
    Review { winner_at_start: winners.by_position[0], moves, proved: judging.is_ok() }
}

/// Fills in `escape_in` or `trap_in` for each move whose winner is known.
fn add_win_lengths(
    solver: &mut Solver,
    size: Size,
    positions_after: &[Position],
    moves: &mut [ReviewedMove],
) -> Result<(), Stopped> {
    solver.cheapest_first(size, (0..moves.len()).rev(), |solver, &index| {
        let position = &positions_after[index];
        let reviewed = &mut moves[index];
        match reviewed.winner_after {
            Some(Side::Cat) => reviewed.escape_in = solver.escape_time(position)?,
            Some(Side::Catcher) => reviewed.trap_in = solver.trap_in(position)?,
            None => {}
        }
        Ok(())
    })
}

/// Who wins each position of a game with best play, as far as that is known.
struct KnownWinners {
    by_position: Vec<Option<Side>>,
    /// The side that moved from each position but the last.
    movers: Vec<Side>,
}

impl KnownWinners {
    fn new(game: &Game) -> Self {
        let movers: Vec<Side> = game.moves().map(|played| played.side).collect();
        Self { by_position: vec![None; movers.len() + 1], movers }
    }

    /// Records the winner of one position, and of the positions just before and after it if their winners follow.
    fn record(&mut self, index: usize, winner: Side) {
        self.by_position[index] = Some(winner);

        // If the winner moved into this position, he had a winning move, and so wins the position before too.
        if index > 0 && self.movers[index - 1] == winner {
            self.by_position[index - 1] = Some(winner);
        }
        // If the loser moved out of this position, no move could have saved him, so he loses the next position too.
        if self.movers.get(index) == Some(&winner.other()) {
            self.by_position[index + 1] = Some(winner);
        }
    }

    /// Whether the move from this position gave away a forced win, if enough winners are known to tell.
    fn is_mistake(&self, index: usize) -> Option<bool> {
        let mover = self.movers[index];
        let before = self.by_position[index];
        let after = self.by_position[index + 1];

        if before == Some(mover.other()) || after == Some(mover) {
            Some(false)
        } else if before.is_some() && after.is_some() {
            Some(true)
        } else {
            None
        }
    }
}
