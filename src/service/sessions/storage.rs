//! Loading and writing sessions, with their revisions and time-outs. The operations on sessions and their watchers both
//! reach the store through here.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use uuid::Uuid;

use super::gate::{GatePermit, StoreGate};
use super::time::next_revision;
use super::{Session, SessionError, Store, StoreError, Timestamp, WriteOutcome};
use crate::limits::{Client, Requester};

/// How many times a write is tried while it conflicts with other writes. Only another process or a time-out can cause a
/// conflict.
pub(super) const MAX_ATTEMPTS: usize = 8;

pub(super) struct Storage {
    /// Only the calls that give the store no work, such as `is_up`, may be made on it directly.
    pub store: Arc<dyn Store>,
    gate: StoreGate,
    /// A session expires this long after its last change.
    pub ttl: Duration,
}

impl Storage {
    pub(super) fn new(store: Arc<dyn Store>, ttl: Duration) -> Self {
        Self { gate: StoreGate::new(&*store), store, ttl }
    }

    pub(super) fn now(&self) -> Timestamp {
        self.store.now()
    }

    /// Waits for the permit that a request needs for its first command to the store. See `gate.rs`.
    pub(super) async fn enter(&self, requester: Requester) -> Result<GatePermit<'_>, SessionError> {
        self.gate.enter(requester).await
    }

    /// Loads a session, and first ends its game if a side has run out of time.
    ///
    /// Nobody is shown a time-out until it is stored. So if a move races it, the store takes one of the two writes, and
    /// every replica reports that one.
    pub(super) async fn load(&self, id: Uuid) -> Result<Option<Session>, SessionError> {
        for _ in 0..MAX_ATTEMPTS {
            let Some(mut session) = self.store.load(id).await? else { return Ok(None) };
            if session.time_out_due().is_none_or(|due| due > self.now()) {
                return Ok(Some(session));
            }

            session.time_out();
            match self.commit(id, &mut session, self.now()).await {
                Ok(WriteOutcome::Done) => return Ok(Some(session)),
                Ok(WriteOutcome::Conflict | WriteOutcome::Gone) => continue,
                Err(error) => return Err(SessionError::TimeOutNotStored(error)),
            }
        }
        Err(SessionError::Contended)
    }

    /// Gives a new session its first revision, and stores it.
    pub(super) async fn insert(
        &self,
        id: Uuid,
        session: &mut Session,
        creator: Client,
    ) -> Result<(), StoreError> {
        session.revision = next_revision(session.revision, SystemTime::now());
        self.store.insert(id, session, self.ttl, creator).await
    }

    /// Gives the session its next revision and stores it, unless it has been written since it was loaded.
    pub(super) async fn commit(
        &self,
        id: Uuid,
        session: &mut Session,
        now: Timestamp,
    ) -> Result<WriteOutcome, StoreError> {
        // The session was live when it was loaded, so an expiry in the past means that a clock is wrong. The session
        // then gets a full time to live.
        let ttl = if session.expires_at() > now { session.expires_at().since(now) } else { self.ttl };
        let loaded_revision = session.revision;
        session.revision = next_revision(loaded_revision, SystemTime::now());
        self.store.commit(id, loaded_revision, session, ttl).await
    }

    /// Removes the session, unless it has been written since it was loaded.
    pub(super) async fn delete(&self, id: Uuid, session: &Session) -> Result<WriteOutcome, StoreError> {
        self.store.delete(id, session.revision).await
    }
}
