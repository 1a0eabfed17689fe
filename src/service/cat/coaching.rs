//! The answers that need only a game: its verdict, a hint and a review.

use std::time::Instant;

use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::perfect;
use crate::games::cat::{Game, Status, coach};
use crate::service::ServiceError;
use crate::wire::cat::answers::{Hint, Review, ReviewedMove, SearchStats, Verdict};

pub(crate) fn verdict(game: &Game, budget: Budget) -> Result<Verdict, ServiceError> {
    let (winner, search) = measure(budget, |solver| solver.winner(&game.position()).ok());
    Ok(Verdict { winner: winner.into(), proved: winner.is_some(), search })
}

pub(crate) fn hint(game: &Game, budget: Budget) -> Result<Hint, ServiceError> {
    let mut solver = Solver::new(budget);
    let position = game.position();
    let winner = solver.winner(&position).ok();
    let choice =
        if game.status() == Status::Playing { perfect::choose(&mut solver, &position) } else { None };
    let proved = winner.is_some() && choice.is_none_or(|choice| choice.proved);
    Ok(Hint { r#move: choice.map(|choice| choice.cell), winner: winner.into(), proved })
}

pub(crate) fn review(game: &Game, budget: Budget) -> Result<Review, ServiceError> {
    let found = coach::review(&mut Solver::new(budget), game);
    Ok(Review {
        winner_at_start: found.winner_at_start.into(),
        moves: found.moves.into_iter().map(show_move).collect(),
        proved: found.proved,
    })
}

fn show_move(reviewed: coach::ReviewedMove) -> ReviewedMove {
    ReviewedMove {
        side: reviewed.played.side,
        row: reviewed.played.row,
        col: reviewed.played.col,
        winner_after: reviewed.winner_after.into(),
        mistake: reviewed.mistake,
        better: reviewed.better,
        escape_in: reviewed.escape_in,
        trap_in: reviewed.trap_in,
    }
}

/// Runs `search` with a new solver, and also gives the nodes and the time that it took.
pub(super) fn measure<T>(budget: Budget, search: impl FnOnce(&mut Solver) -> T) -> (T, SearchStats) {
    let mut solver = Solver::new(budget);
    let started = Instant::now();
    let result = search(&mut solver);
    let stats = SearchStats { nodes: solver.nodes(), micros: started.elapsed().as_micros() as u64 };
    (result, stats)
}
