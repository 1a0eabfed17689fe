//! The fewest walls that beat the cat of a game.

use std::time::Duration;

use super::questions::ask;
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Game, Side, par};
use crate::limits::Caller;
use crate::service::sessions::Options;
use crate::service::{ServiceError, Services};
use crate::wire::cat::answers::Par;

/// Par against the opponent in `options`, or against `shortest_path` if that is no cat.
pub async fn find_par(
    services: &Services,
    caller: &Caller,
    game: Game,
    options: Options,
    time: Duration,
) -> Result<Par, ServiceError> {
    let plays_cat = options.play_as.server_side() == Some(Side::Cat);
    let cat = options.opponent.filter(|_| plays_cat).unwrap_or(Strategy::ShortestPath);
    ask(services, caller, game, time, move |solver, game| par_against(solver, game, cat)).await
}

pub fn par_against(solver: &mut Solver, game: &Game, cat: Strategy) -> Par {
    let found = par::par(solver, game, cat);
    Par {
        at_least: found.at_least,
        at_most: found.walls.as_ref().map(Vec::len),
        proved: found.is_proved(),
        walls: found.walls.unwrap_or_default(),
    }
}
