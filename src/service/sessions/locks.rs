//! The locks that let this process make only one change to a session at a time.

use uuid::Uuid;

use super::{Seat, SessionError};
use crate::limits::{KeyedSemaphore, Limit, Permit};

pub(super) struct SessionLocks {
    sessions: KeyedSemaphore<Uuid>,
    /// A lock for each seat of a session, so that only one request of that seat waits for the session's lock.
    seats: KeyedSemaphore<(Uuid, Seat)>,
}

impl SessionLocks {
    pub(super) fn new() -> Self {
        Self { sessions: KeyedSemaphore::new(1), seats: KeyedSemaphore::new(1) }
    }

    /// Takes the session's lock, if no change to the session is under way.
    pub(super) fn try_lock(&self, id: Uuid) -> Option<Permit<'_, Uuid>> {
        self.sessions.try_acquire(id)
    }

    /// Waits until `seat` may queue for the session's lock. So the seats take turns, and one player cannot hold up the
    /// other's move with a flood of requests.
    pub(super) async fn lock_seat(
        &self,
        id: Uuid,
        seat: Seat,
    ) -> Result<Permit<'_, (Uuid, Seat)>, SessionError> {
        if self.seats.is_overloaded((id, seat)) {
            return Err(Limit::SessionRequests.refuse_briefly().into());
        }
        Ok(self.seats.acquire((id, seat)).await)
    }

    /// Waits for the session's lock. The caller must hold the lock of its seat meanwhile.
    pub(super) async fn lock(&self, id: Uuid) -> Permit<'_, Uuid> {
        self.sessions.acquire(id).await
    }
}
