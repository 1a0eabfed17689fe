//! The server's move in a session: what the opponent is asked, and playing what it chooses.

use std::time::Duration;

use super::{Session, Timestamp};
use crate::games::cat::Cell;
use crate::games::cat::strategy::MoveCost;
use crate::service::opponent::{Effort, MoveQuery, OpponentError};

/// How many nodes a ranked opponent searches on a large board. That takes one to three seconds, depending on the
/// machine.
pub const RANKED_NODES: u64 = 250_000;

impl Session {
    /// The request for the server's move, if it is the server's turn.
    ///
    /// `search_time` is how long the server may search on a board larger than 11×11. `idle_time` is the time since the
    /// session last changed, or `None` for a new session.
    pub(crate) fn reply_due(&self, search_time: Duration, idle_time: Option<Duration>) -> Option<MoveQuery> {
        let player = self.options.opponent?.with_seed(self.options.seed);
        let position = self.game.position();
        let is_servers_turn = self.options.play_as.server_side() == Some(position.to_move());
        if !is_servers_turn || self.result_at(&position).is_some() {
            return None;
        }
        let effort = self.opponent_effort(search_time);
        Some(MoveQuery { player, position, heading: self.game.heading(), effort, idle_time })
    }

    /// Whether the server's replies can take a while.
    pub(super) fn has_searching_opponent(&self) -> bool {
        self.options.opponent.is_some_and(|strategy| strategy.move_cost() != MoveCost::Negligible)
    }

    /// Plays the move that the opponent chose for `query`.
    pub(crate) fn play_reply(
        &mut self,
        query: &MoveQuery,
        cell: Cell,
        now: Timestamp,
    ) -> Result<(), OpponentError> {
        let side = query.position.to_move();
        self.game.play(side, cell.row.into(), cell.col.into()).map_err(|illegal| {
            OpponentError::Failed(format!("{:?} chose an illegal move: {illegal}", query.player.strategy))
        })?;
        self.move_times.push(now);
        Ok(())
    }

    /// How far the opponent searches. A ranked opponent gets a count of nodes in place of `search_time`, so that the
    /// player cannot weaken it by giving it no time, or by keeping the server busy.
    fn opponent_effort(&self, search_time: Duration) -> Effort {
        if self.game.start().size().is_small() {
            Effort::ToTheEnd
        } else if self.is_ranked() {
            Effort::Nodes(RANKED_NODES)
        } else {
            Effort::Time(search_time)
        }
    }
}
