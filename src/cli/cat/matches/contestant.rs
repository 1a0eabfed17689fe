//! A player of a match: a strategy, or somebody's program.

use std::str::FromStr;
use std::time::{Duration, Instant};

use super::exec_bot::ExecBot;
use super::gameguild_bot::GameguildBot;
use super::moves::{Failure, TimeLimits, TimedMove};
use super::program::CommandLine;
use crate::cli::parse;
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Game, Side};
use crate::service::budget_lasting;
use crate::service::cat::setup::wrong_side;
use crate::wire::names::{Named, one_of};

/// The value of `--cat` or `--catcher`.
#[derive(Clone)]
pub(super) struct PlayerChoice {
    /// The value as it was typed.
    pub name: String,
    kind: PlayerKind,
}

#[derive(Clone)]
enum PlayerKind {
    Strategy(Strategy),
    Exec(CommandLine),
    Gameguild(CommandLine),
}

impl FromStr for PlayerChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let kind = match text.split_once(':') {
            Some(("exec", command)) => PlayerKind::Exec(command.parse()?),
            Some(("gameguild", command)) => PlayerKind::Gameguild(command.parse()?),
            _ => PlayerKind::Strategy(parse::as_in_request(text).map_err(|_| {
                let strategies = one_of(Strategy::VARIANTS.iter().copied());
                format!("give exec:COMMAND, gameguild:COMMAND, or one of the strategies {strategies}")
            })?),
        };
        Ok(Self { name: text.to_owned(), kind })
    }
}

impl PlayerChoice {
    pub(super) fn is_gameguild(&self) -> bool {
        matches!(self.kind, PlayerKind::Gameguild(_))
    }
}

pub(super) enum Contestant {
    Strategy { strategy: Strategy, time_for_move: Duration },
    Exec(Box<ExecBot>),
    Gameguild(GameguildBot),
}

impl Contestant {
    /// Fails if the player cannot play `side`, or cannot be started.
    pub(super) fn new(choice: &PlayerChoice, side: Side, limits: TimeLimits) -> Result<Self, String> {
        match &choice.kind {
            &PlayerKind::Strategy(strategy) if strategy.plays(side) => {
                Ok(Self::Strategy { strategy, time_for_move: limits.for_move })
            }
            &PlayerKind::Strategy(strategy) => {
                Err(wrong_side(strategy, side, "swap --cat and --catcher").detail)
            }
            PlayerKind::Exec(command) => Ok(Self::Exec(Box::new(ExecBot::start(command.clone(), limits)?))),
            PlayerKind::Gameguild(command) => {
                Ok(Self::Gameguild(GameguildBot::new(command.clone(), limits)?))
            }
        }
    }

    /// Gives a legal move in `game`, which is not over and has this `seed`.
    pub(super) async fn choose(&mut self, game: &Game, seed: Option<u64>) -> Result<TimedMove, Failure> {
        match self {
            Self::Strategy { strategy, time_for_move } => {
                let started = Instant::now();
                let mut solver = Solver::new(budget_lasting(*time_for_move));
                let choice = strategy.with_seed(seed).choose(&mut solver, &game.position(), game.heading());
                let cell = choice.expect("the strategy plays this side, and the game is not over").cell;
                Ok(TimedMove { cell, time: Some(started.elapsed()) })
            }
            Self::Exec(bot) => bot.choose(game).await,
            Self::Gameguild(bot) => bot.choose(game).await,
        }
    }

    /// Ends the player's program, if it has one running.
    pub(super) async fn dismiss(self) {
        if let Self::Exec(bot) = self {
            bot.dismiss().await;
        }
    }
}
