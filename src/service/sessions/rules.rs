//! Which changes a session allows, and what each of them does to it.

use super::move_times::MoveTimes;
use super::{Change, ChangeEffect, Seat, Session, SessionError, Timestamp};
use crate::games::cat::Side;

impl Session {
    /// Refuses an undo or a restart that would take back too much: a move of a ranked game, a final result, or a move
    /// that is not `seat`'s own.
    pub(super) fn check_rewind(&self, seat: Seat, change: Change) -> Result<(), SessionError> {
        if !matches!(change, Change::Undo | Change::Restart) {
            return Ok(());
        }
        if self.is_ranked() {
            return Err(SessionError::RankedRewind);
        }
        self.check_no_ending()?;
        self.check_no_rematch_agreed()?;
        match self.client_moves().next_back() {
            Some((_, side)) if !seat.plays(side) => Err(SessionError::NotYourSeat),
            _ => Ok(()),
        }
    }

    /// Makes the client's part of a change. If that changes the session, the caller goes on to
    /// [`play_reply`](Self::play_reply) where one is due, and then to [`finish_change`](Self::finish_change).
    pub fn apply(
        &mut self,
        seat: Seat,
        change: Change,
        now: Timestamp,
    ) -> Result<ChangeEffect, SessionError> {
        let is_about_rematch = matches!(change, Change::OfferRematch | Change::WithdrawRematch);
        if !is_about_rematch {
            self.check_no_open_seat()?;
        }
        match change {
            Change::Play { side, row, col } => {
                self.check_no_ending()?;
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
            Change::Resign { side } => self.resign(seat, side, now)?,
            Change::OfferRematch => return self.offer_rematch(seat),
            Change::WithdrawRematch => return self.withdraw_rematch(seat),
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

    /// Takes back the move with this index, and all later ones. The game is then in play, so an offer of a rematch
    /// lapses.
    fn take_back_from(&mut self, index: usize) {
        let moves = self.timed_moves();
        let kept = &moves[..index];
        self.receipts.rebase(&moves, kept);
        self.move_times = MoveTimes::of(kept);
        self.game.truncate(index);
        self.state.rematch.offered_by = None;
    }
}
