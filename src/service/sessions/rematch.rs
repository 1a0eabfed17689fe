//! Agreeing on a rematch, and the session in which it is played.

use std::sync::Arc;

use uuid::Uuid;

use super::{ChangeEffect, Seat, Session, SessionError, Timestamp};
use crate::games::cat::{Game, Side};
use crate::wire::cat::PlayAs;

impl Session {
    /// Makes an offer, or accepts the other side's. Accepting chooses the new session's id, and the caller must then
    /// store [`rematch_session`](Self::rematch_session) under it.
    pub(super) fn offer_rematch(&mut self, seat: Seat) -> Result<ChangeEffect, SessionError> {
        let side = self.side_in_rematch(seat)?;
        let rematch = &mut self.state.rematch;
        if rematch.id.is_some() || rematch.offered_by == Some(side) {
            return Ok(ChangeEffect::Unchanged);
        }

        if rematch.offered_by.is_none() {
            rematch.offered_by = Some(side);
        } else {
            rematch.id = Some(Uuid::new_v4());
        }
        Ok(ChangeEffect::Changed)
    }

    pub(super) fn withdraw_rematch(&mut self, seat: Seat) -> Result<ChangeEffect, SessionError> {
        self.side_in_rematch(seat)?;
        self.check_no_rematch_agreed()?;
        match self.state.rematch.offered_by.take() {
            Some(_) => Ok(ChangeEffect::Changed),
            None => Ok(ChangeEffect::Unchanged),
        }
    }

    /// The side for which `seat` may offer or withdraw a rematch now.
    fn side_in_rematch(&self, seat: Seat) -> Result<Side, SessionError> {
        if !self.is_keyed() || self.options.play_as != PlayAs::Both {
            return Err(SessionError::RematchImpossible);
        }
        let side = seat.side().ok_or(SessionError::RematchNeedsSide)?;
        if !self.is_over() {
            return Err(SessionError::GameNotOver);
        }
        self.check_no_open_seat()?;
        Ok(side)
    }

    pub(super) fn check_no_rematch_agreed(&self) -> Result<(), SessionError> {
        if self.rematch_id().is_some() { Err(SessionError::RematchAgreed) } else { Ok(()) }
    }

    /// The id of the new session, once both sides have agreed.
    pub fn rematch_id(&self) -> Option<Uuid> {
        self.state.rematch.id
    }

    /// A new session with the same start and options, in which each key plays the other side.
    pub(super) fn rematch_session(&self, now: Timestamp) -> Self {
        let game = Game::new(*self.game.start(), self.game.rule());
        let mut session = Self::new(game, self.options, now);
        session.access = self.access.as_ref().map(|access| Arc::new(access.with_sides_swapped()));
        session
    }
}
