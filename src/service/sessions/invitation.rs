//! The rules of a game with an invitation: who takes its open seat, and who may delete it, since it has no owner.

use std::sync::Arc;

use super::{KeyHash, Seat, Session, SessionError};
use crate::games::cat::Side;

impl Session {
    /// The side that waits for the invited player.
    pub fn open_seat(&self) -> Option<Side> {
        self.access.as_ref()?.open_seat()
    }

    pub(super) fn check_no_open_seat(&self) -> Result<(), SessionError> {
        if self.open_seat().is_some() { Err(SessionError::SeatOpen) } else { Ok(()) }
    }

    /// The side that a join with this `invitation` asks for.
    pub(super) fn side_to_join(&self, invitation: Option<KeyHash>) -> Result<Side, SessionError> {
        match self.seat(invitation)? {
            Seat::Invited(side) => Ok(side),
            _ if self.open_seat().is_some() => Err(SessionError::InvitationRequired),
            _ => Err(SessionError::SeatTaken),
        }
    }

    /// Whether `key` has already taken the seat of `side`, so that a join with it is a repeat.
    pub(super) fn has_joined(&self, side: Side, key: KeyHash) -> bool {
        self.seat(Some(key)) == Ok(Seat::of(side))
    }

    /// Makes `key` the key to the open seat.
    pub(crate) fn join(&mut self, key: KeyHash) -> Result<(), SessionError> {
        let access = self.access.as_mut().ok_or(SessionError::SeatTaken)?;
        if access.seat(key).is_some() {
            return Err(SessionError::KeyInUse);
        }
        let side = access.open_seat().ok_or(SessionError::SeatTaken)?;

        let key_hashes = &mut Arc::make_mut(access).key_hashes;
        key_hashes.reserve_exact(1);
        key_hashes.push((Seat::of(side), key));
        Ok(())
    }

    /// Refuses a deletion by anyone but the owner. A game without an owner may be deleted by either side, but only
    /// until it has begun, so that a loser cannot erase the result.
    pub(super) fn check_may_delete(&self, seat: Seat) -> Result<(), SessionError> {
        let has_owner = self.access.as_ref().is_none_or(|access| access.has_key_for(Seat::Owner));
        match seat {
            Seat::Owner => Ok(()),
            Seat::Invited(_) => Err(SessionError::InvitationOnlyJoins),
            Seat::Catcher | Seat::Cat if has_owner => Err(SessionError::NotYourSeat),
            Seat::Catcher | Seat::Cat if self.has_begun() => Err(SessionError::DeletionTooLate),
            Seat::Catcher | Seat::Cat => Ok(()),
        }
    }

    /// Whether the session has had any change other than a join. Taking the first move back does not alter that.
    fn has_begun(&self) -> bool {
        let was_invited = self.access.as_ref().is_some_and(|access| access.invited_side().is_some());
        let version_at_start = if was_invited { 1 } else { 0 };
        self.state.version > version_at_start
    }
}
