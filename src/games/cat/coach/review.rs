//! Where a game was won and lost.

use crate::games::budget::Stopped;
use crate::games::cat::solver::{Solver, Steps};
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Game, Move, Position, Side, Size, pen};

/// What the budget did not reach is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub winner_at_start: Option<Side>,
    pub moves: Vec<ReviewedMove>,
    /// The budget reached every field.
    pub proved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    pub played: Move,
    pub winner_after: Option<Side>,
    /// The move gave away a forced win.
    pub mistake: Option<bool>,
    /// After a mistake, a move that would have kept the win.
    pub better: Option<Cell>,
    /// How soon the game can be ended after the move.
    pub escape_in: Option<Steps>,
    pub trap_in: Option<usize>,
}

/// A question about the position with this index.
#[derive(Clone, Copy)]
enum ReviewQuestion {
    Winner(usize),
    /// What to play there, if the move that was played is a mistake.
    Better(usize),
}

/// Settles the cheap positions first, in case the budget runs out.
pub fn review(solver: &mut Solver, game: &Game) -> Review {
    let mut positions: Vec<Position> = vec![*game.start()];
    for played in game.moves() {
        positions.push(positions[positions.len() - 1].after(played.cell()));
    }
    let (count, sides) = (positions.len(), game.moves().map(|played| played.side).collect());
    let (mut winners, mut better) = (KnownWinners { sides, known: vec![None; count] }, vec![None; count]);
    // From the end backward: late positions are the quickest, and their reasons help with the earlier ones.
    let questions =
        (0..count).rev().map(ReviewQuestion::Winner).chain((0..count - 1).map(ReviewQuestion::Better));
    let outcome = solver.cheapest_first(game.start().size(), questions, |solver, &question| {
        match question {
            ReviewQuestion::Winner(index) if winners.known[index].is_some() => {}
            ReviewQuestion::Winner(index) => winners.set(index, solver.winner(&positions[index])?),
            ReviewQuestion::Better(index) if !winners.mistake(index).ok_or(Stopped)? => {}
            ReviewQuestion::Better(index) => {
                better[index] = Some(Strategy::Perfect.exact_move(solver, &positions[index], None)?);
            }
        }
        Ok(())
    });
    let reviewed = |(index, played): (usize, Move)| ReviewedMove {
        played,
        winner_after: winners.known[index + 1],
        mistake: winners.mistake(index),
        better: better[index],
        escape_in: None,
        trap_in: None,
    };
    let mut moves: Vec<ReviewedMove> = game.moves().enumerate().map(reviewed).collect();
    let lengths = add_lengths(solver, game.start().size(), &positions[1..], &mut moves);
    Review { winner_at_start: winners.known[0], moves, proved: outcome.is_ok() && lengths.is_ok() }
}

/// Fills in how soon the winner can end the game, from the position `after` each move.
fn add_lengths(
    solver: &mut Solver,
    size: Size,
    after: &[Position],
    moves: &mut [ReviewedMove],
) -> Result<(), Stopped> {
    solver.cheapest_first(size, (0..moves.len()).rev(), |solver, &index| {
        solver.claim(0)?;
        match moves[index].winner_after {
            Some(Side::Cat) => moves[index].escape_in = solver.escape_time(&after[index])?,
            Some(Side::Catcher) => moves[index].trap_in = pen::trap_in(&after[index]),
            None => {}
        }
        Ok(())
    })
}

/// Who wins each position of a game, as far as that is known.
struct KnownWinners {
    /// Who made the move from each position but the last.
    sides: Vec<Side>,
    known: Vec<Option<Side>>,
}

impl KnownWinners {
    /// Also settles the position before, if the winner moved from it, and the one after, if the loser moved to it.
    fn set(&mut self, index: usize, winner: Side) {
        self.known[index] = Some(winner);
        if index > 0 && self.sides[index - 1] == winner {
            self.known[index - 1] = Some(winner);
        }
        if self.sides.get(index) == Some(&winner.other()) {
            self.known[index + 1] = Some(winner);
        }
    }

    /// Whether the move from this position gave away a forced win.
    fn mistake(&self, index: usize) -> Option<bool> {
        match (self.known[index], self.known[index + 1]) {
            (Some(before), _) if before != self.sides[index] => Some(false),
            (_, Some(after)) if after == self.sides[index] => Some(false),
            (Some(_), Some(_)) => Some(true),
            _ => None,
        }
    }
}
