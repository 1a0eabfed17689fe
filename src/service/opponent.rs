//! Where the server's moves come from.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use crate::games::cat::solver::{Budget, Solver};
use crate::games::cat::strategy::{Choice, Strategy};
use crate::games::cat::{Direction, Position};
use crate::service::scheduler::{Scheduler, SchedulerError};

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
}

impl MoveQuery {
    pub fn answer(&self, solver: &mut Solver) -> Option<Choice> {
        self.strategy.choose(solver, &self.position, self.heading)
    }
}

/// Chooses moves, which may take a while and may fail.
#[async_trait]
pub trait Opponent: Send + Sync {
    async fn choose(&self, query: MoveQuery) -> Result<Choice, OpponentError>;
}

/// The real strategies.
pub struct Strategies(pub Arc<Scheduler>);

#[async_trait]
impl Opponent for Strategies {
    async fn choose(&self, query: MoveQuery) -> Result<Choice, OpponentError> {
        let without_search = move || query.answer(&mut Solver::new(Budget::unlimited()));
        let chosen = match query.strategy {
            // These take microseconds.
            Strategy::WallFollower | Strategy::ShortestPath => without_search(),
            Strategy::TwoDistance | Strategy::Greedy => {
                self.0.run(Duration::from_millis(1), without_search).await?
            }
            Strategy::Perfect => self.0.solve(query.time, move |solver| query.answer(solver)).await?,
        };
        chosen.ok_or_else(|| OpponentError::Failed(format!("{:?} found no move", query.strategy)))
    }
}
