//! The life of a session, and the one path that every change takes.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use uuid::Uuid;

use super::gate::StoreGate;
use super::keys::Access;
use super::time::next_revision;
use super::{
    Change, ChangeOutcome, ExpectedState, KeyHash, Options, Protection, Seat, Session, SessionError, Store,
    Watch, WriteOutcome, views,
};
use crate::games::cat::{Game, Status};
use crate::limits::{Caller, KeyedSemaphore, Limit, Permit};
use crate::service::opponent::{Effort, MoveQuery, Opponent, OpponentError};
use crate::wire::cat::Keys;

/// How often a change starts again after losing a race. Only another process on the same store can cause one.
const MAX_ATTEMPTS: usize = 8;

/// The search of a ranked opponent on a large board. It takes one to three seconds, by the machine.
pub const RANKED_NODES: u64 = 250_000;

/// What a request says about its change.
#[derive(Clone, Debug, Default)]
pub struct ChangeOptions {
    /// The key that it brought, which only a keyed session looks at.
    pub key: Option<KeyHash>,
    /// A repeat of a recent request with this gets that request's outcome, and changes nothing.
    pub idempotency_key: Option<String>,
    pub expected: ExpectedState,
    /// Bounds the reply's search on a board larger than 11×11.
    pub time: Duration,
}

/// A new session, and the only copy of its keys.
pub struct Created {
    pub id: Uuid,
    pub session: Session,
    pub keys: Option<Keys>,
}

pub struct Sessions {
    gate: Arc<StoreGate>,
    opponent: Arc<dyn Opponent>,
    /// One change to a session is made at a time.
    locks: KeyedSemaphore<Uuid>,
    /// One request of each seat waits for that lock at a time.
    seat_locks: KeyedSemaphore<(Uuid, Seat)>,
    ttl: Duration,
}

impl Sessions {
    /// A session expires `ttl` after its last change.
    pub fn new(store: Arc<dyn Store>, opponent: Arc<dyn Opponent>, ttl: Duration) -> Self {
        let gate = Arc::new(StoreGate::new(store));
        Self { gate, opponent, locks: KeyedSemaphore::new(1), seat_locks: KeyedSemaphore::new(1), ttl }
    }

    /// Stores a new session, after the server's move if it is the server's turn. `time` is as in [`ChangeOptions`].
    pub async fn create(
        &self,
        caller: &Caller,
        mut game: Game,
        options: Options,
        protection: Protection,
        time: Duration,
    ) -> Result<Created, SessionError> {
        let effort = effort(&game, protection == Protection::Ranked, time);
        self.reply(caller, &mut game, options, effort, None).await?;
        let (access, keys) = (protection != Protection::None)
            .then(|| Access::issue(options.play_as, protection == Protection::Ranked))
            .unzip();
        let (id, now) = (Uuid::new_v4(), SystemTime::now());
        let session = Session {
            access: access.map(Arc::new),
            revision: next_revision(0, now),
            ..Session::new(game, options, now + self.ttl)
        };
        hold_with_view(caller, &session)?;
        let _permit = self.gate.enter(caller.requester).await?;
        self.gate.store.insert(id, &session, self.ttl, caller.requester.client).await?;
        Ok(Created { id, session, keys })
    }

    /// The last committed state. It does not wait for a change in flight.
    pub async fn get(&self, caller: &Caller, id: Uuid) -> Result<Session, SessionError> {
        let _permit = self.gate.enter(caller.requester).await?;
        let session = self.gate.store.load(id).await?.ok_or(SessionError::NotFound)?;
        hold_with_view(caller, &session)?;
        Ok(session)
    }

    /// As [`get`](Self::get), for asking the solver about the game.
    pub async fn get_for_help(&self, caller: &Caller, id: Uuid) -> Result<Session, SessionError> {
        Some(self.get(caller, id).await?).filter(Session::allows_help).ok_or(SessionError::RankedHelp)
    }

    pub async fn count(&self) -> Option<usize> {
        self.gate.store.count().await
    }

    pub fn store_is_up(&self) -> bool {
        self.gate.store.is_up()
    }

    pub async fn close_store(&self) {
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
        let _guard = self.lock(caller, id, key).await?;
        for _ in 0..MAX_ATTEMPTS {
            let session = self.get(caller, id).await?;
            if !session.seat(key)?.is_owner() {
                return Err(SessionError::NotYourSeat);
            }
            session.check(expected)?;
            let _permit = self.gate.enter(caller.requester).await?;
            if done(self.gate.store.delete(id, session.revision).await?)? {
                return Ok(());
            }
        }
        Err(SessionError::Contended)
    }

    /// Makes a change and the server's reply to it, both or neither. Nothing is stored before the last step,
    /// so a failure, a panic or a dropped future before it leaves the session as it was.
    pub async fn change(
        &self,
        caller: &Caller,
        id: Uuid,
        change: Change,
        options: &ChangeOptions,
    ) -> Result<ChangeOutcome, SessionError> {
        let _guard = self.lock(caller, id, options.key).await?;
        for _ in 0..MAX_ATTEMPTS {
            let mut session = self.get(caller, id).await?;
            let seat = session.seat(options.key)?;
            if !seat.may_ask(change) {
                return Err(SessionError::NotYourSeat);
            }
            if let Some(key) = &options.idempotency_key
                && let Some(earlier) = session.recall(key, seat, change)?
            {
                return Ok(earlier);
            }
            session.check_rewind(seat, change)?;
            session.check(&options.expected)?;
            let moves_before = session.game.moves().len();
            session.apply(change)?;
            let effort = effort(&session.game, session.is_ranked(), options.time);
            let rested = self.time_at_rest(&session);
            self.reply(caller, &mut session.game, session.options, effort, Some(rested)).await?;

            let (now, changed) = (SystemTime::now(), session.game.moves().len() != moves_before);
            if changed {
                (session.version, session.expires_at) = (session.version + 1, now + self.ttl);
            }
            match &options.idempotency_key {
                // Even a restart that changed nothing is remembered: a late repeat of it must not wipe out later moves.
                Some(key) => session.remember(key, seat, change, moves_before),
                None if changed => {}
                None => return Ok(ChangeOutcome { session, moves_before }),
            }
            // The store has just given the session as live, so a time in the past comes from a wrong clock.
            let ttl = session.expires_at.duration_since(now).unwrap_or(self.ttl);
            let loaded_revision = session.revision;
            session.revision = next_revision(loaded_revision, now);
            hold_with_view(caller, &session)?;
            let _permit = self.gate.enter(caller.requester).await?;
            if done(self.gate.store.commit(id, loaded_revision, &session, ttl).await?)? {
                return Ok(ChangeOutcome { session, moves_before });
            }
        }
        Err(SessionError::Contended)
    }

    /// Waits until the earlier changes to a session are done. Where there are any, the key is checked first, and the
    /// seats take turns. So neither a watcher nor the other player can keep a move waiting with a flood of requests.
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
        let _first_of_seat = self.seat_locks.acquire((id, seat)).await;
        Ok(self.locks.acquire(id).await)
    }

    /// The time since the last change, which tells a person's moves from those of a flood. A flood also pauses between
    /// creating its sessions and playing in them, so a new session's first second does not count.
    fn time_at_rest(&self, session: &Session) -> Duration {
        let since_change =
            (SystemTime::now() + self.ttl).duration_since(session.expires_at).unwrap_or_default();
        if session.version == 0 { since_change.saturating_sub(Duration::from_secs(1)) } else { since_change }
    }

    /// Plays the server's move, if one is due. `rested` is as in [`MoveQuery`].
    async fn reply(
        &self,
        caller: &Caller,
        game: &mut Game,
        options: Options,
        effort: Effort,
        rested: Option<Duration>,
    ) -> Result<(), OpponentError> {
        let position = game.position();
        let side = position.to_move();
        let due =
            options.play_as.server_side() == Some(side) && position.status(game.rule()) == Status::Playing;
        let Some(strategy) = options.opponent.filter(|_| due) else { return Ok(()) };
        let query = MoveQuery { strategy, position, heading: game.heading(), effort, rested };
        let cell = self.opponent.choose(caller, query).await?.cell;
        game.play_next(cell).map_err(|illegal| {
            OpponentError::Failed(format!("{strategy:?} chose an illegal move: {illegal}"))
        })?;
        Ok(())
    }
}

/// Counts a copy of `session`, and a reply that shows it, in the request's memory. Once a change has been stored, it
/// is too late to refuse its reply.
fn hold_with_view(caller: &Caller, session: &Session) -> Result<(), SessionError> {
    let game = &session.game;
    let view_bytes = views::max_bytes(game.start().size(), game.start().walls().len(), game.moves().len());
    Ok(caller.memory.hold_at_least(session.bytes() + view_bytes)?)
}

/// How far the opponent searches, if the client allows `time`. A ranked player must not be able to weaken it, by giving
/// it no time or by keeping the server busy.
fn effort(game: &Game, is_ranked: bool, time: Duration) -> Effort {
    if game.start().size().is_small() {
        Effort::ToTheEnd
    } else if is_ranked {
        Effort::Nodes(RANKED_NODES)
    } else {
        Effort::Time(time)
    }
}

/// Whether a write went through. If not, it lost a race and may be tried again.
fn done(commit: WriteOutcome) -> Result<bool, SessionError> {
    match commit {
        WriteOutcome::Done => Ok(true),
        WriteOutcome::Conflict => Ok(false),
        WriteOutcome::Gone => Err(SessionError::NotFound),
    }
}
