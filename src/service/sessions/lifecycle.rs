//! Creating, reading, joining and deleting sessions. `changing.rs` has the changes that their players make.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::access::Secrets;
use super::locks::SessionLocks;
use super::storage::{MAX_ATTEMPTS, Storage};
use super::{
    ExpectedState, Key, KeyHash, Protection, Session, SessionError, SessionOptions, Store, Timestamp, Watch,
    WriteOutcome, views,
};
use crate::games::cat::Game;
use crate::limits::{Caller, Permit};
use crate::service::opponent::{Opponent, OpponentError};
use crate::wire::cat::{Ending, SeatView};

/// What a new session is made from.
pub struct SessionSetup {
    pub game: Game,
    pub options: SessionOptions,
    pub protection: Protection,
    /// The resignation or the time-out with which a record ends.
    pub ending: Option<Ending>,
}

impl SessionSetup {
    /// The setup for a game that has not ended by resignation or on time.
    pub fn new(game: Game, options: SessionOptions, protection: Protection) -> Self {
        Self { game, options, protection, ending: None }
    }
}

/// A new session, and the only copy of its keys.
pub struct Created {
    pub id: Uuid,
    pub session: Session,
    pub secrets: Secrets,
}

/// The operations on sessions, which work the same on any store. Clones share everything.
#[derive(Clone)]
pub struct Sessions {
    pub(super) storage: Arc<Storage>,
    opponent: Arc<dyn Opponent>,
    locks: Arc<SessionLocks>,
}

impl Sessions {
    /// A session expires `ttl` after its last change.
    pub fn new(store: Arc<dyn Store>, opponent: Arc<dyn Opponent>, ttl: Duration) -> Self {
        Self { storage: Arc::new(Storage::new(store, ttl)), opponent, locks: Arc::new(SessionLocks::new()) }
    }

    /// Stores a new session. If the server moves first, its move is played before the session is stored. On a board
    /// larger than 11×11, it may search for `search_time`.
    pub async fn create(
        &self,
        caller: &Caller,
        setup: SessionSetup,
        search_time: Duration,
    ) -> Result<Created, SessionError> {
        let SessionSetup { game, options, protection, ending } = setup;
        let mut session = Session::new(game, options, self.now());
        session.state.ending = ending;
        let secrets = session.protect(protection);
        self.reply_if_due(caller, &mut session, search_time, None).await?;

        // The server's move may have taken a while, so the session's life is counted from now.
        session.renew(self.now(), self.storage.ttl);

        reserve_memory(caller, &session)?;
        let id = Uuid::new_v4();
        let _permit = self.storage.enter(caller.requester).await?;
        self.storage.insert(id, &mut session, caller.requester.client).await?;
        Ok(Created { id, session, secrets })
    }

    /// The session as the store has it, after any time-out. This does not wait for a change that is under way.
    pub async fn get(&self, caller: &Caller, id: Uuid) -> Result<Session, SessionError> {
        let _permit = self.storage.enter(caller.requester).await?;
        self.load(caller, id).await
    }

    /// As [`get`](Self::get), for a request that already has a permit for the store, or the session's lock.
    pub(super) async fn load(&self, caller: &Caller, id: Uuid) -> Result<Session, SessionError> {
        let session = self.storage.load(id).await?.ok_or(SessionError::NotFound)?;
        reserve_memory(caller, &session)?;
        Ok(session)
    }

    /// As [`get`](Self::get), for a request that will ask the solver about the game. A ranked game in play is refused.
    pub(crate) async fn get_for_help(&self, caller: &Caller, id: Uuid) -> Result<Session, SessionError> {
        let session = self.get(caller, id).await?;
        if !session.allows_help() {
            return Err(SessionError::RankedHelp);
        }
        Ok(session)
    }

    /// The time that sessions go by, which is the store's.
    pub fn now(&self) -> Timestamp {
        self.storage.now()
    }

    pub async fn count(&self) -> Option<usize> {
        self.storage.store.count().await
    }

    pub(crate) fn store_is_up(&self) -> bool {
        self.storage.store.is_up()
    }

    pub(crate) async fn close_store(&self) {
        self.storage.store.close().await;
    }

    pub async fn watch(&self, caller: &Caller, id: Uuid) -> Result<Watch, SessionError> {
        Watch::open(caller, id, Arc::clone(&self.storage)).await
    }

    pub async fn delete(
        &self,
        caller: &Caller,
        id: Uuid,
        key: Option<KeyHash>,
        expected: &ExpectedState,
    ) -> Result<(), SessionError> {
        let (_lock, mut session) = self.lock_and_load(caller, id, key).await?;
        for _ in 0..MAX_ATTEMPTS {
            session.check_may_delete(session.seat(key)?)?;
            session.check_expected(expected)?;

            match self.storage.delete(id, &session).await? {
                WriteOutcome::Done => return Ok(()),
                WriteOutcome::Gone => return Err(SessionError::NotFound),
                WriteOutcome::Conflict => session = self.load(caller, id).await?,
            }
        }
        Err(SessionError::Contended)
    }

    /// Takes the seat that `invitation` is for, and makes `key` the key to it. Repeating a join with the same key
    /// changes nothing. A join leaves no idempotency receipt, because its reply holds the key.
    pub async fn join(
        &self,
        caller: &Caller,
        id: Uuid,
        invitation: Option<KeyHash>,
        key: Key,
        expected: &ExpectedState,
    ) -> Result<(SeatView, Session), SessionError> {
        let (_lock, mut session) = self.lock_and_load(caller, id, invitation).await?;
        for _ in 0..MAX_ATTEMPTS {
            let side = session.side_to_join(invitation)?;
            if !session.has_joined(side, key.hash()) {
                session.check_expected(expected)?;
                session.join(key.hash())?;
                let now = self.now();
                session.finish_change(now, self.storage.ttl);
                if !self.commit(caller, id, &mut session, now).await? {
                    session = self.load(caller, id).await?;
                    continue;
                }
            }
            return Ok((SeatView { side, key: key.into_text() }, session));
        }
        Err(SessionError::Contended)
    }

    /// Stores a changed copy of the session. Gives `false` if the session has been written since the copy was loaded.
    pub(super) async fn commit(
        &self,
        caller: &Caller,
        id: Uuid,
        session: &mut Session,
        now: Timestamp,
    ) -> Result<bool, SessionError> {
        reserve_memory(caller, session)?;
        match self.storage.commit(id, session, now).await? {
            WriteOutcome::Done => Ok(true),
            WriteOutcome::Conflict => Ok(false),
            WriteOutcome::Gone => Err(SessionError::NotFound),
        }
    }

    /// Takes the session's lock, once the earlier changes to the session are done, and loads the session.
    ///
    /// Nobody may hold up a move with a flood of requests. So a request that has to wait for the lock must first show
    /// its key, and a request has its permit for the store before it takes the lock.
    pub(super) async fn lock_and_load(
        &self,
        caller: &Caller,
        id: Uuid,
        key: Option<KeyHash>,
    ) -> Result<(Permit<'_, Uuid>, Session), SessionError> {
        let permit = self.storage.enter(caller.requester).await?;
        if let Some(lock) = self.locks.try_lock(id) {
            return Ok((lock, self.load(caller, id).await?));
        }

        let seat = self.load(caller, id).await?.seat(key)?;
        drop(permit);
        let seat_lock = self.locks.lock_seat(id, seat).await?;
        let _permit = self.storage.enter(caller.requester).await?;
        let lock = self.locks.lock(id).await;
        drop(seat_lock);
        Ok((lock, self.load(caller, id).await?))
    }

    /// Plays the server's move, if it is the server's turn.
    pub(super) async fn reply_if_due(
        &self,
        caller: &Caller,
        session: &mut Session,
        search_time: Duration,
        idle_time: Option<Duration>,
    ) -> Result<(), OpponentError> {
        let Some(query) = session.reply_due(search_time, idle_time) else { return Ok(()) };
        let choice = self.opponent.choose(caller, query).await?;
        session.play_reply(&query, choice.cell, self.now())
    }
}

/// Charges a copy of `session`, and a reply that shows it, to the request's memory budget. A write does this first,
/// because it is too late to refuse a request once its change has been stored.
fn reserve_memory(caller: &Caller, session: &Session) -> Result<(), SessionError> {
    let start = session.game.start();
    let view_bytes = views::max_bytes(start.size(), start.walls().len(), session.game.moves().len());
    caller.memory.hold_at_least(session.bytes() + view_bytes)?;
    Ok(())
}
