//! Questions about a game, whether a session holds it or a body describes it.

use std::time::{Duration, Instant};

use super::setup;
use crate::games::cat::coach::enclosure::enclose;
use crate::games::cat::coach::{self, Ring};
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::perfect;
use crate::games::cat::{Game, Move, Status};
use crate::limits::Caller;
use crate::service::{ServiceError, Services};
use crate::wire::cat::answers::{Analysis, Enclosure, Hint, Review, ReviewedMove, SearchStats, Verdict};
use crate::wire::cat::picture::{self, Marks, Overlay};
use crate::wire::cat::{DescribesGame, EnclosureRequest};

/// Puts one of this file's questions to the solver, which may search for `time`.
pub async fn ask<A: Send + 'static>(
    services: &Services,
    caller: &Caller,
    game: Game,
    time: Duration,
    question: impl Fn(&mut Solver, &Game) -> A + Send + Sync + 'static,
) -> Result<A, ServiceError> {
    Ok(services.scheduler.solve(caller, Some(time), move |solver| question(solver, &game)).await?)
}

pub fn verdict(solver: &mut Solver, game: &Game) -> Verdict {
    let (winner, search) = measure(solver, |solver| solver.winner(&game.position()).ok());
    Verdict { winner: winner.into(), proved: winner.is_some(), search }
}

pub fn hint(solver: &mut Solver, game: &Game) -> Hint {
    let position = game.position();
    let winner = solver.winner(&position).ok();
    let choice = (game.status() == Status::Playing).then(|| perfect::choose(solver, &position)).flatten();
    let proved = winner.is_some() && choice.is_none_or(|choice| choice.proved);
    Hint { r#move: choice.map(|choice| choice.cell), winner: winner.into(), proved }
}

pub fn analysis(solver: &mut Solver, game: &Game) -> Analysis {
    let (found, search) = measure(solver, |solver| coach::analyse(solver, &game.position(), game.rule()));
    Analysis {
        winner: found.winner.into(),
        proved: found.proved,
        search,
        best_move: found.best_move,
        winning_moves: found.moves.winning.iter().collect(),
        unknown_moves: found.moves.unknown.iter().collect(),
        escape_in: found.escape_in,
        trap_in: found.trap_in,
        tolerance: found.tolerance,
        line: found.line,
    }
}

pub fn review(solver: &mut Solver, game: &Game) -> Review {
    let found = coach::review(solver, game);
    let show = |reviewed: coach::ReviewedMove| {
        let coach::ReviewedMove { played, winner_after, mistake, better, escape_in, trap_in } = reviewed;
        let Move { side, row, col } = played;
        ReviewedMove {
            side,
            row,
            col,
            winner_after: winner_after.into(),
            mistake,
            better,
            escape_in,
            trap_in,
        }
    };
    let moves = found.moves.into_iter().map(show).collect();
    Review { winner_at_start: found.winner_at_start.into(), moves, proved: found.proved }
}

/// Draws a ring afresh.
pub fn enclosure(solver: &mut Solver, game: &Game) -> Enclosure {
    enclosure_keeping(solver, game, None)
}

/// Keeps the ring of `request` if it still holds, and otherwise draws one.
pub async fn continue_enclosure(
    services: &Services,
    caller: &Caller,
    request: EnclosureRequest,
    time: Duration,
) -> Result<Enclosure, ServiceError> {
    let game = setup::game(&request.game_body())?;
    let last = request.ring.filter(|ring| !ring.is_empty());
    let last = last.map(|ring| setup::ring(&ring, game.start().size())).transpose()?;
    ask(services, caller, game, time, move |solver, game| enclosure_keeping(solver, game, last.clone())).await
}

fn enclosure_keeping(solver: &mut Solver, game: &Game, last: Option<Ring>) -> Enclosure {
    let position = game.position();
    let found = enclose(solver, &position, game.rule(), last);
    let ring = found.ring.map_or_else(Vec::new, |ring| ring.cells().to_vec());
    let gaps = ring.iter().copied().filter(|&cell| position.is_open(cell)).collect();
    let coach::enclosure::Enclosure { holds, ring_only, best_move, proved, .. } = found;
    Enclosure { ring, gaps, holds, ring_only, best_move, proved }
}

/// The board as SVG.
pub async fn picture(
    services: &Services,
    caller: &Caller,
    game: Game,
    overlay: Option<Overlay>,
    time: Duration,
) -> Result<String, ServiceError> {
    let position = game.position();
    let marks = match overlay {
        Some(overlay) => {
            ask(services, caller, game, time, move |solver, game| marks(solver, game, overlay)).await?
        }
        None => Marks::default(),
    };
    Ok(picture::draw(&position, &marks))
}

fn marks(solver: &mut Solver, game: &Game, overlay: Overlay) -> Marks {
    match overlay {
        Overlay::Analysis => {
            let (best, moves) = coach::analyse_moves(solver, &game.position(), game.rule());
            Marks { winning: moves.winning, unknown: moves.unknown, best, ..Marks::default() }
        }
        Overlay::Enclosure => {
            let Enclosure { ring, holds, best_move, .. } = enclosure(solver, game);
            Marks { ring, ring_holds: holds == Some(true), best: best_move, ..Marks::default() }
        }
    }
}

fn measure<T>(solver: &mut Solver, work: impl FnOnce(&mut Solver) -> T) -> (T, SearchStats) {
    let started = Instant::now();
    let result = work(solver);
    (result, SearchStats { nodes: solver.nodes(), micros: started.elapsed().as_micros() as u64 })
}
