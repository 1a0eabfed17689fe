//! The opponent in a session: it chooses the server's moves, and has the scheduler do the work.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use crate::games::budget::{Budget, Stopped};
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::{Choice, MoveCost, Player};
use crate::games::cat::{Direction, Position};
use crate::limits::{Caller, Limit};
use crate::service::scheduler::{Cost, Scheduler, SchedulerError};

/// The estimate that the scheduler gets for a move of [`MoveCost::Small`].
pub(crate) const SMALL_MOVE_COST: Cost = Cost { time: Duration::from_millis(1), memory: 0 };

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpponentError {
    #[error(transparent)]
    Scheduler(#[from] SchedulerError),
    #[error("the service is stopping, and cut the search short")]
    Stopping,
    #[error("the opponent failed: {0}")]
    Failed(String),
}

/// How far the strategy `perfect` may search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Until the search is finished.
    ToTheEnd,
    /// For this long. A busy server gets less far in the same time.
    Time(Duration),
    /// For this many nodes, so that the move is the same under any load.
    Nodes(u64),
}

/// A request for the move of `player`. The game must not be over, and its strategy must play the side to move.
#[derive(Clone, Copy, Debug)]
pub struct MoveQuery {
    pub(crate) player: Player,
    pub(crate) position: Position,
    /// The direction of the cat's last step.
    pub(crate) heading: Option<Direction>,
    pub effort: Effort,
    /// The time since the session last changed, which the scheduler uses to tell people from floods. `None` for the
    /// first move of a new session.
    pub(crate) idle_time: Option<Duration>,
}

impl MoveQuery {
    pub fn answer(&self, solver: &mut Solver) -> Option<Choice> {
        self.player.choose(solver, &self.position, self.heading)
    }
}

/// Chooses moves, which may take a while and may fail.
#[async_trait]
pub trait Opponent: Send + Sync {
    async fn choose(&self, caller: &Caller, query: MoveQuery) -> Result<Choice, OpponentError>;
}

/// The opponent that plays the real strategies. Tests put others in its place.
pub struct Strategies(pub Arc<Scheduler>);

impl Strategies {
    /// Searches up to `nodes` nodes. Fails if the timeout or a shutdown stops the search earlier, because the move
    /// could then depend on the load.
    async fn answer_within_nodes(
        &self,
        caller: &Caller,
        query: MoveQuery,
        nodes: u64,
    ) -> Result<Option<Choice>, OpponentError> {
        /// Only a server that is starved of processor time takes this long.
        const TIMEOUT: Duration = Duration::from_secs(60);

        let work = move |solver: &mut Solver| {
            let choice = solver.within_nodes(nodes, |solver| Ok(query.answer(solver)))?;
            // Claiming no bytes only checks the budget. If the time has run out, the search may have stopped short of
            // `nodes`, so its move is discarded.
            solver.claim(0)?;
            Ok(choice.flatten())
        };
        match self.0.solve(caller, Some(TIMEOUT), work).await? {
            Ok(choice) => Ok(choice),
            Err(Stopped) if self.0.is_closed() => Err(OpponentError::Stopping),
            Err(Stopped) => {
                Err(SchedulerError::Busy(Limit::LongSearches.refuse_with_retry_after(TIMEOUT)).into())
            }
        }
    }
}

#[async_trait]
impl Opponent for Strategies {
    async fn choose(&self, caller: &Caller, query: MoveQuery) -> Result<Choice, OpponentError> {
        let without_search = move || query.answer(&mut Solver::new(Budget::unlimited()));
        let answer = move |solver: &mut Solver| query.answer(solver);
        let chosen = match (query.player.strategy.move_cost(), query.idle_time) {
            (MoveCost::Negligible, _) => without_search(),
            // Every search on a small board is quick, so `effort` does not apply.
            (_, Some(idle_time)) if query.position.size().is_small() => {
                self.0.play(caller, idle_time, answer).await?
            }
            (MoveCost::Small, _) => self.0.run(caller, SMALL_MOVE_COST, without_search).await?,
            (MoveCost::Search, _) => match query.effort {
                Effort::ToTheEnd => self.0.solve(caller, None, answer).await?,
                Effort::Time(time) => self.0.solve(caller, Some(time), answer).await?,
                Effort::Nodes(nodes) => self.answer_within_nodes(caller, query, nodes).await?,
            },
        };
        chosen.ok_or_else(|| OpponentError::Failed(format!("{:?} found no move", query.player.strategy)))
    }
}
