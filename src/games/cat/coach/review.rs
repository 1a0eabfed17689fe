//! Where a game was won and lost.

use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::perfect;
use crate::games::cat::{Cell, Game, Move, Position, Side};

/// What the budget did not reach is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub winner_at_start: Option<Side>,
    pub moves: Vec<ReviewedMove>,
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
}

pub fn review(solver: &mut Solver, game: &Game) -> Review {
    let mut positions: Vec<Position> = vec![*game.start()];
    for played in game.moves() {
        positions.push(positions[positions.len() - 1].after(played.cell()));
    }
    // From the end backward: late positions are the quickest, and their reasons help with the earlier ones.
    let mut winners: Vec<Option<Side>> =
        positions.iter().rev().map(|position| solver.winner(position).ok()).collect();
    winners.reverse();

    let judge = |(index, played): (usize, Move)| {
        let mistake = match (winners[index], winners[index + 1]) {
            (Some(before), _) if before != played.side => Some(false),
            (_, Some(after)) if after == played.side => Some(false),
            (Some(_), Some(_)) => Some(true),
            _ => None,
        };
        let better = (mistake == Some(true)).then(|| perfect::choose(solver, &positions[index])).flatten();
        let better = better.filter(|choice| choice.proved).map(|choice| choice.cell);
        ReviewedMove { played, winner_after: winners[index + 1], mistake, better }
    };
    let moves: Vec<ReviewedMove> = game.moves().enumerate().map(judge).collect();
    let mended = moves.iter().all(|reviewed| reviewed.mistake != Some(true) || reviewed.better.is_some());
    Review { winner_at_start: winners[0], proved: mended && winners.iter().all(Option::is_some), moves }
}
