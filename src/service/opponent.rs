//! Where the server's moves come from.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use crate::games::cat::solver::{Budget, Solver};
use crate::games::cat::strategy::{Choice, Strategy};
use crate::games::cat::{Direction, Position};
use crate::limits::Caller;
use crate::service::scheduler::{Cost, Scheduler, SchedulerError};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpponentError {
    #[error(transparent)]
    Scheduler(#[from] SchedulerError),
    #[error("the opponent failed: {0}")]
    Failed(String),
}

/// A request for the move of `strategy`, which plays the side to move in a position that is not over.
#[derive(Clone, Copy, Debug)]
pub struct MoveQuery {
    pub strategy: Strategy,
    pub position: Position,
    /// The direction of the cat's last step.
    pub heading: Option<Direction>,
    /// How long `perfect` may search. `None` lets it finish.
    pub time: Option<Duration>,
    /// In a live game, the time since its last change.
    pub rested: Option<Duration>,
}

impl MoveQuery {
    pub fn answer(&self, solver: &mut Solver) -> Option<Choice> {
        self.strategy.choose(solver, &self.position, self.heading)
    }
}

/// Chooses moves, which may take a while and may fail.
#[async_trait]
pub trait Opponent: Send + Sync {
    async fn choose(&self, caller: &Caller, query: MoveQuery) -> Result<Choice, OpponentError>;
}

/// The real strategies.
pub struct Strategies(pub Arc<Scheduler>);

#[async_trait]
impl Opponent for Strategies {
    async fn choose(&self, caller: &Caller, query: MoveQuery) -> Result<Choice, OpponentError> {
        let without_search = move || query.answer(&mut Solver::new(Budget::unlimited()));
        let answer = move |solver: &mut Solver| query.answer(solver);
        let chosen = match (query.strategy, query.rested) {
            // These take microseconds.
            (Strategy::WallFollower | Strategy::ShortestPath, _) => without_search(),
            (_, Some(rested)) if query.position.size().is_small() => {
                self.0.play(caller, rested, answer).await?
            }
            (Strategy::TwoDistance | Strategy::Greedy, _) => {
                let cost = Cost { time: Duration::from_millis(1), memory: 0 };
                self.0.run(caller, cost, without_search).await?
            }
            (Strategy::Perfect, _) => self.0.solve(caller, query.time, answer).await?,
        };
        chosen.ok_or_else(|| OpponentError::Failed(format!("{:?} found no move", query.strategy)))
    }
}
