//! Which changes a session allows, and what each of them does to it.

use super::move_times::MoveTimes;
use super::{Change, ChangeEffect, Seat, Session, SessionError, Timestamp};
use crate::games::cat::{Illegal, Side, Status};

impl Session {
    /// Refuses to take back any move of a ranked game, or a move that is not `seat`'s own.
    pub(super) fn check_rewind(&self, seat: Seat, change: Change) -> Result<(), SessionError> {
        match change {
            Change::Undo | Change::Restart if self.is_ranked() => Err(SessionError::RankedRewind),
            Change::Undo => match self.client_moves().next_back() {
                Some((_, side)) if !seat.plays(side) => Err(SessionError::NotYourSeat),
                _ => Ok(()),
            },
            Change::Play { .. } | Change::Restart => Ok(()),
        }
    }

    /// Makes the client's part of a change. If that changes the session, the caller goes on to
    /// [`play_reply`](Self::play_reply) where one is due, and then to [`finish_change`](Self::finish_change).
    pub fn apply(&mut self, change: Change, now: Timestamp) -> Result<ChangeEffect, SessionError> {
        match change {
            Change::Play { side, row, col } => {
                let status = self.status();
                if status != Status::Playing {
                    return Err(Illegal::GameOver(status).into());
                }
                self.game.play(side, row, col)?;
                self.move_times.push(now);
            }
            Change::Undo => {
                let (last, _) = self.client_moves().next_back().ok_or(SessionError::NothingToUndo)?;
                self.take_back_from(last);
            }
            Change::Restart => {
                let Some((first, _)) = self.client_moves().next() else { return Ok(ChangeEffect::Unchanged) };
                self.take_back_from(first);
            }
        }
        Ok(ChangeEffect::Changed)
    }

    /// The index and the side of each move that a client made. An undo or a restart goes back to just before one of
    /// them.
    fn client_moves(&self) -> impl DoubleEndedIterator<Item = (usize, Side)> {
        let server_side = self.options.play_as.server_side();
        let sides = self.game.moves().map(|played| played.side);
        sides.enumerate().filter(move |&(_, side)| Some(side) != server_side)
    }

    /// Takes back the move with this index, and all later ones.
    fn take_back_from(&mut self, index: usize) {
        let moves = self.timed_moves();
        let kept = &moves[..index];
        self.receipts.rebase(&moves, kept);
        self.move_times = MoveTimes::of(kept);
        self.game.truncate(index);
    }
}
