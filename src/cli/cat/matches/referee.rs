//! Plays one game between two players, and judges its moves.

use std::time::Duration;

use super::boards::Board;
use super::contestant::Contestant;
use super::moves::Failure;
use crate::games::cat::coach::{Review, find_mistakes};
use crate::games::cat::solver::Solver;
use crate::games::cat::{Game, Side};
use crate::service::budget_lasting;
use crate::wire::cat::matches::BySide;

pub(super) struct PlayedGame {
    pub game: Game,
    pub seed: Option<u64>,
    pub winner: Side,
    pub forfeit: Option<Forfeit>,
    /// How long each side took for those of its moves that were timed.
    pub move_times: BySide<Vec<Duration>>,
    pub review: Review,
}

pub(super) struct Forfeit {
    pub side: Side,
    pub reason: String,
}

pub(super) struct Referee {
    players: BySide<Contestant>,
    /// How long judging one game may take.
    time_to_judge: Duration,
}

impl Referee {
    pub(super) fn new(players: BySide<Contestant>, time_to_judge: Duration) -> Self {
        Self { players, time_to_judge }
    }

    /// Fails only if a player's program cannot be started at all.
    pub(super) async fn play(&mut self, board: Board) -> Result<PlayedGame, String> {
        let Board { mut game, seed } = board;
        let mut move_times = BySide::<Vec<Duration>>::default();
        let (winner, forfeit) = loop {
            if let Some(winner) = game.status().winner() {
                break (winner, None);
            }
            let side = game.position().to_move();
            match self.players[side].choose(&game, seed).await {
                Ok(chosen) => {
                    game.play_next(chosen.cell).expect("a player's move has been checked");
                    move_times[side].extend(chosen.time);
                }
                Err(Failure::Forfeit(reason)) => break (side.other(), Some(Forfeit { side, reason })),
                Err(Failure::CannotStart(error)) => return Err(error),
            }
        };

        let review = find_mistakes(&mut Solver::new(budget_lasting(self.time_to_judge)), &game);
        Ok(PlayedGame { game, seed, winner, forfeit, move_times, review })
    }

    pub(super) async fn dismiss_players(self) {
        tokio::join!(self.players.cat.dismiss(), self.players.catcher.dismiss());
    }
}
