//! Where the server's moves come from.

use async_trait::async_trait;

use crate::cat::strategy::Strategy;
use crate::cat::{Cell, Direction, Position};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplyError {
    #[error("the opponent failed: {0}")]
    Failed(String),
}

/// Chooses moves, which may take a while and may fail.
#[async_trait]
pub trait Replier: Send + Sync {
    /// The move of `strategy`, which plays the side to move in a position that is not over.
    /// `heading` is the direction of the cat's last step.
    async fn reply(
        &self,
        strategy: Strategy,
        position: Position,
        heading: Option<Direction>,
    ) -> Result<Cell, ReplyError>;
}

/// The real strategies.
pub struct Strategies;

#[async_trait]
impl Replier for Strategies {
    async fn reply(
        &self,
        strategy: Strategy,
        position: Position,
        heading: Option<Direction>,
    ) -> Result<Cell, ReplyError> {
        let choose = move || strategy.choose(&position, heading);
        let chosen = match strategy {
            // These take microseconds, less than a hop to another thread.
            Strategy::WallFollower | Strategy::ShortestPath => choose(),
            Strategy::TwoDistance | Strategy::Greedy => tokio::task::spawn_blocking(choose)
                .await
                .map_err(|error| ReplyError::Failed(error.to_string()))?,
        };
        chosen.ok_or_else(|| ReplyError::Failed(format!("{strategy} found no move")))
    }
}
