//! Whether a session's game is over, and how it ended. The board decides that, unless a side has resigned or run out of
//! time.

use super::{Seat, Session, SessionError, Timestamp};
use crate::games::cat::{Illegal, Position, Side, Status};
use crate::wire::cat::{Ending, EndingStatus, SessionStatus};

/// How a session's game ended.
#[derive(Clone, Copy)]
pub(super) struct GameResult {
    pub status: SessionStatus,
    pub winner: Side,
    /// `None` if the end was not timed.
    pub ended_at: Option<Timestamp>,
}

impl Session {
    /// The result, or `None` while the game is in play. Use this in place of `Position::status`, which knows only the
    /// board. `position` must be the game's present position.
    pub(super) fn result_at(&self, position: &Position) -> Option<GameResult> {
        if let Some(Ending { status, winner }) = self.state.ending {
            return Some(GameResult { status: status.into(), winner, ended_at: self.state.ending_at });
        }
        let status = position.status(self.game.rule());
        let winner = status.winner()?;
        Some(GameResult { status: status.into(), winner, ended_at: self.move_times.last() })
    }

    pub fn status(&self) -> SessionStatus {
        self.result_at(&self.game.position()).map_or(SessionStatus::Playing, |result| result.status)
    }

    pub(super) fn is_over(&self) -> bool {
        self.status() != SessionStatus::Playing
    }

    /// Refuses to go on after a resignation or a time-out.
    pub(super) fn check_no_ending(&self) -> Result<(), SessionError> {
        match self.state.ending {
            Some(ending) => Err(SessionError::Ended(ending)),
            None => Ok(()),
        }
    }

    /// `named` is the side that the request named, which `seat` must be allowed to play.
    pub(super) fn resign(
        &mut self,
        seat: Seat,
        named: Option<Side>,
        now: Timestamp,
    ) -> Result<(), SessionError> {
        let loser = self.resigning_side(seat, named)?;
        self.check_no_ending()?;
        let status = self.game.status();
        if status != Status::Playing {
            return Err(Illegal::GameOver(status).into());
        }
        self.end(EndingStatus::Resigned, loser, now);
        Ok(())
    }

    fn resigning_side(&self, seat: Seat, named: Option<Side>) -> Result<Side, SessionError> {
        let server_side = self.options.play_as.server_side();
        let client_side = server_side.map(Side::other);
        let side = seat.side().or(named).or(client_side).ok_or(SessionError::SideRequired)?;
        if Some(side) == server_side {
            return Err(SessionError::ServersSide(side));
        }
        Ok(side)
    }

    pub(super) fn end(&mut self, status: EndingStatus, loser: Side, at: Timestamp) {
        self.state.ending = Some(Ending { status, winner: loser.other() });
        self.state.ending_at = Some(at);
    }
}
