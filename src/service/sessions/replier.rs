//! Where the server's moves come from.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::Semaphore;

use crate::games::cat::solver::{Budget, Solver};
use crate::games::cat::strategy::{Choice, Strategy};
use crate::games::cat::{Direction, Position};
use crate::service::pool::{Pool, PoolError, cores};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplyError {
    #[error(transparent)]
    Pool(#[from] PoolError),
    #[error("the opponent failed: {0}")]
    Failed(String),
}

/// A request for the move of `strategy`, which plays the side to move in a position that is not over.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub strategy: Strategy,
    pub position: Position,
    /// The direction of the cat's last step.
    pub heading: Option<Direction>,
    /// How long `perfect` may search. `None` lets it finish.
    pub time: Option<Duration>,
}

impl Question {
    pub fn answer(&self, solver: &mut Solver) -> Option<Choice> {
        self.strategy.choose(solver, &self.position, self.heading)
    }
}

/// Chooses moves, which may take a while and may fail.
#[async_trait]
pub trait Replier: Send + Sync {
    async fn reply(&self, question: Question) -> Result<Choice, ReplyError>;
}

/// The real strategies. Only `perfect` waits for the pool, so the others play on when it is full.
pub struct Strategies {
    pool: Arc<Pool>,
    /// One permit for each core, so that a crowd of games does not become a crowd of threads.
    cores: Semaphore,
}

impl Strategies {
    pub fn new(pool: Arc<Pool>) -> Self {
        Self { pool, cores: Semaphore::new(cores()) }
    }
}

#[async_trait]
impl Replier for Strategies {
    async fn reply(&self, question: Question) -> Result<Choice, ReplyError> {
        let without_search = move || question.answer(&mut Solver::new(Budget::unlimited()));
        let chosen = match question.strategy {
            // These take microseconds, less than a hop to another thread.
            Strategy::WallFollower | Strategy::ShortestPath => without_search(),
            Strategy::TwoDistance | Strategy::Greedy => {
                let _core = self.cores.acquire().await;
                let chosen = tokio::task::spawn_blocking(without_search).await;
                chosen.map_err(|error| ReplyError::Failed(error.to_string()))?
            }
            Strategy::Perfect => {
                self.pool.solve(question.time, move |solver| question.answer(solver)).await?
            }
        };
        chosen.ok_or_else(|| ReplyError::Failed(format!("{} found no move", question.strategy)))
    }
}
