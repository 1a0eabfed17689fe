//! Creating, reading, changing and deleting sessions. Every change takes the one path through [`Sessions::change`].

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use uuid::Uuid;

use super::gate::StoreGate;
use super::keys::Access;
use super::time::next_revision;
use super::{
    Change, ChangeEffect, ChangeOutcome, ExpectedState, KeyHash, Protection, Seat, Session, SessionError,
    SessionOptions, Store, Watch, WriteOutcome, views,
};
use crate::games::cat::Game;
use crate::limits::{Caller, KeyedSemaphore, Limit, Permit};
use crate::service::opponent::{Effort, MoveQuery, Opponent, OpponentError};
use crate::wire::cat::Keys;

/// How many times a write is tried while it conflicts with other writes. Only another process can cause a conflict.
const MAX_ATTEMPTS: usize = 8;

/// How many nodes a ranked opponent searches on a large board. That takes one to three seconds, depending on the
/// machine.
pub const RANKED_NODES: u64 = 250_000;

/// What a request brings along with its change.
#[derive(Clone, Debug, Default)]
pub struct ChangeOptions {
    /// The key to the session. A session without keys ignores it.
    pub key: Option<KeyHash>,
    /// A request that repeats a recent idempotency key gets the earlier request's outcome, and changes nothing.
    pub idempotency_key: Option<String>,
    pub expected: ExpectedState,
    /// How long the server may search for its reply on a board larger than 11×11.
    pub search_time: Duration,
}

/// A new session, and the only copy of its keys.
pub struct Created {
    pub id: Uuid,
    pub session: Session,
    pub keys: Option<Keys>,
}

/// The operations on sessions, which work the same on any store.
pub struct Sessions {
    gate: Arc<StoreGate>,
    opponent: Arc<dyn Opponent>,
    /// A lock for each session, so that this process makes one change to it at a time.
    locks: KeyedSemaphore<Uuid>,
    /// A lock for each seat of a session, so that only one request of that seat waits for the session's lock.
    seat_locks: KeyedSemaphore<(Uuid, Seat)>,
    /// A session expires this long after its last change.
    ttl: Duration,
}

impl Sessions {
    /// A session expires `ttl` after its last change.
    pub fn new(store: Arc<dyn Store>, opponent: Arc<dyn Opponent>, ttl: Duration) -> Self {
        Self {
            gate: Arc::new(StoreGate::new(store)),
            opponent,
            locks: KeyedSemaphore::new(1),
            seat_locks: KeyedSemaphore::new(1),
            ttl,
        }
    }

    /// Stores a new session. If the server moves first, its move is played before the session is stored. `search_time`
    /// is as in [`ChangeOptions`].
    pub async fn create(
        &self,
        caller: &Caller,
        game: Game,
        options: SessionOptions,
        protection: Protection,
        search_time: Duration,
    ) -> Result<Created, SessionError> {
        let mut session = Session::new(game, options, SystemTime::now() + self.ttl);
        let mut keys = None;
        if protection != Protection::None {
            let (access, issued) = Access::issue(options.play_as, protection == Protection::Ranked);
            session.access = Some(Arc::new(access));
            keys = Some(issued);
        }
        self.reply_if_due(caller, &mut session, search_time, None).await?;

        // The server's move may have taken a while, so the session's life is counted from now.
        let now = SystemTime::now();
        session.state.expires_at = now + self.ttl;
        session.revision = next_revision(session.revision, now);

        reserve_memory(caller, &session)?;
        let id = Uuid::new_v4();
        let _permit = self.gate.enter(caller.requester).await?;
        self.gate.store.insert(id, &session, self.ttl, caller.requester.client).await?;
        Ok(Created { id, session, keys })
    }

    /// The session as it was last stored. This does not wait for a change that is under way.
    pub async fn get(&self, caller: &Caller, id: Uuid) -> Result<Session, SessionError> {
        let _permit = self.gate.enter(caller.requester).await?;
        let session = self.gate.store.load(id).await?.ok_or(SessionError::NotFound)?;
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

    pub async fn count(&self) -> Option<usize> {
        self.gate.store.count().await
    }

    pub(crate) fn store_is_up(&self) -> bool {
        self.gate.store.is_up()
    }

    pub(crate) async fn close_store(&self) {
        self.gate.store.close().await;
    }

    pub async fn watch(&self, caller: &Caller, id: Uuid) -> Result<Watch, SessionError> {
        Watch::open(caller, id, Arc::clone(&self.gate)).await
    }

    pub async fn delete(
        &self,
        caller: &Caller,
        id: Uuid,
        key: Option<KeyHash>,
        expected: &ExpectedState,
    ) -> Result<(), SessionError> {
        let _lock = self.lock(caller, id, key).await?;
        for _ in 0..MAX_ATTEMPTS {
            let session = self.get(caller, id).await?;
            if !session.seat(key)?.is_owner() {
                return Err(SessionError::NotYourSeat);
            }
            session.check_expected(expected)?;

            let _permit = self.gate.enter(caller.requester).await?;
            match self.gate.store.delete(id, session.revision).await? {
                WriteOutcome::Done => return Ok(()),
                WriteOutcome::Gone => return Err(SessionError::NotFound),
                WriteOutcome::Conflict => continue,
            }
        }
        Err(SessionError::Contended)
    }

    /// Makes a change and the server's reply to it, both or neither. Nothing is stored before the last step, so a
    /// failure, a panic or a dropped future leaves the session as it was.
    pub async fn change(
        &self,
        caller: &Caller,
        id: Uuid,
        change: Change,
        options: &ChangeOptions,
    ) -> Result<ChangeOutcome, SessionError> {
        let _lock = self.lock(caller, id, options.key).await?;
        for _ in 0..MAX_ATTEMPTS {
            if let Some(outcome) = self.try_change(caller, id, change, options).await? {
                return Ok(outcome);
            }
        }
        Err(SessionError::Contended)
    }

    /// Loads the session, changes that copy, and stores it. Gives `None` if another process wrote the session
    /// meanwhile.
    async fn try_change(
        &self,
        caller: &Caller,
        id: Uuid,
        change: Change,
        options: &ChangeOptions,
    ) -> Result<Option<ChangeOutcome>, SessionError> {
        let mut session = self.get(caller, id).await?;
        let seat = session.seat(options.key)?;
        if !seat.may_ask(change) {
            return Err(SessionError::NotYourSeat);
        }
        if let Some(key) = &options.idempotency_key
            && let Some(earlier) = session.recall(key, seat, change)?
        {
            return Ok(Some(earlier));
        }
        session.check_rewind(seat, change)?;
        session.check_expected(&options.expected)?;

        let moves_before = session.game.moves().len();
        let effect = session.apply(change)?;
        let mut now = SystemTime::now();
        if effect == ChangeEffect::Changed {
            let idle_time = session.idle_time(now, self.ttl);
            self.reply_if_due(caller, &mut session, options.search_time, Some(idle_time)).await?;
            // The server's move may have taken a while.
            now = SystemTime::now();
            session.finish_change(now + self.ttl);
        }

        if let Some(key) = &options.idempotency_key {
            // Even a restart that changed nothing is remembered, so that a late repeat does not wipe out later moves.
            session.remember(key, seat, change, moves_before);
        } else if effect == ChangeEffect::Unchanged {
            return Ok(Some(ChangeOutcome { session, moves_before }));
        }

        match self.commit(caller, id, &mut session, now).await? {
            WriteOutcome::Done => Ok(Some(ChangeOutcome { session, moves_before })),
            WriteOutcome::Gone => Err(SessionError::NotFound),
            WriteOutcome::Conflict => Ok(None),
        }
    }

    /// Gives the session its next revision and stores it, unless it has been written since it was loaded.
    async fn commit(
        &self,
        caller: &Caller,
        id: Uuid,
        session: &mut Session,
        now: SystemTime,
    ) -> Result<WriteOutcome, SessionError> {
        // The session was live when it was loaded, so an expiry in the past means that a clock is wrong. The session
        // then gets a full time to live.
        let ttl = session.expires_at().duration_since(now).unwrap_or(self.ttl);
        let loaded_revision = session.revision;
        session.revision = next_revision(loaded_revision, now);

        reserve_memory(caller, session)?;
        let _permit = self.gate.enter(caller.requester).await?;
        Ok(self.gate.store.commit(id, loaded_revision, session, ttl).await?)
    }

    /// Takes the session's lock, once the earlier changes to the session are done.
    ///
    /// A request that has to wait must first show its key, and then the seats take turns. So neither somebody without a
    /// key nor the other player can hold up a move with a flood of requests.
    async fn lock(
        &self,
        caller: &Caller,
        id: Uuid,
        key: Option<KeyHash>,
    ) -> Result<Permit<'_, Uuid>, SessionError> {
        if let Some(lock) = self.locks.try_acquire(id) {
            return Ok(lock);
        }

        let seat = self.get(caller, id).await?.seat(key)?;
        if self.seat_locks.is_overloaded((id, seat)) {
            return Err(Limit::SessionRequests.refuse_briefly().into());
        }
        let _seat_lock = self.seat_locks.acquire((id, seat)).await;
        Ok(self.locks.acquire(id).await)
    }

    /// Plays the server's move, if it is the server's turn. `idle_time` is the time since the session last changed, or
    /// `None` for a new session. The scheduler uses that time to tell a person's moves from those of a flood.
    async fn reply_if_due(
        &self,
        caller: &Caller,
        session: &mut Session,
        search_time: Duration,
        idle_time: Option<Duration>,
    ) -> Result<(), OpponentError> {
        let Some((strategy, position)) = session.reply_due() else { return Ok(()) };
        let query = MoveQuery {
            strategy,
            position,
            heading: session.game.heading(),
            effort: opponent_effort(session, search_time),
            idle_time,
        };
        let choice = self.opponent.choose(caller, query).await?;
        session.play_reply(position.to_move(), choice.cell).map_err(|illegal| {
            OpponentError::Failed(format!("{strategy:?} chose an illegal move: {illegal}"))
        })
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

/// How far the opponent searches. A ranked opponent gets a count of nodes in place of `search_time`, so that the player
/// cannot weaken it by giving it no time, or by keeping the server busy.
fn opponent_effort(session: &Session, search_time: Duration) -> Effort {
    if session.game.start().size().is_small() {
        Effort::ToTheEnd
    } else if session.is_ranked() {
        Effort::Nodes(RANKED_NODES)
    } else {
        Effort::Time(search_time)
    }
}
