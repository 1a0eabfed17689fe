//! The one path that every change by a player takes, from the session's lock to the store.

use std::time::Duration;

use uuid::Uuid;

use super::idempotency::IdempotencyHash;
use super::storage::MAX_ATTEMPTS;
use super::{
    Change, ChangeEffect, ChangeOutcome, ExpectedState, KeyHash, Session, SessionError, Sessions, StoreError,
    Timestamp,
};
use crate::limits::Caller;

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

impl Sessions {
    /// Makes a change and the server's reply to it, both or neither. Neither is stored before the last step, so a
    /// failure or a panic leaves the session as it was.
    ///
    /// Dropping the future calls off the change, unless the server searches for its replies in a game with a clock. A
    /// player whose connection broke would otherwise have to send the move again, and so pay for the search.
    pub async fn change(
        &self,
        caller: &Caller,
        id: Uuid,
        change: Change,
        options: &ChangeOptions,
    ) -> Result<ChangeOutcome, SessionError> {
        let (lock, session) = self.lock_and_load(caller, id, options.key).await?;
        if session.deadline().is_some() && session.has_searching_opponent() {
            session.seat(options.key)?;
            drop(lock);
            return self.change_in_own_task(caller, id, change, options).await;
        }
        self.change_locked(caller, id, session, change, options).await
    }

    /// Makes the change in a task that goes on if this future is dropped.
    async fn change_in_own_task(
        &self,
        caller: &Caller,
        id: Uuid,
        change: Change,
        options: &ChangeOptions,
    ) -> Result<ChangeOutcome, SessionError> {
        let sessions = self.clone();
        let caller = caller.clone();
        let options = options.clone();
        let task = tokio::spawn(async move {
            let (_lock, session) = sessions.lock_and_load(&caller, id, options.key).await?;
            sessions.change_locked(&caller, id, session, change, &options).await
        });
        task.await.expect("the task neither panics nor is aborted")
    }

    /// The caller holds the session's lock, and has loaded `session` since it took the lock.
    async fn change_locked(
        &self,
        caller: &Caller,
        id: Uuid,
        mut session: Session,
        change: Change,
        options: &ChangeOptions,
    ) -> Result<ChangeOutcome, SessionError> {
        for _ in 0..MAX_ATTEMPTS {
            if let Some(outcome) = self.try_change(caller, id, session, change, options).await? {
                return Ok(outcome);
            }
            session = self.load(caller, id).await?;
        }
        Err(SessionError::Contended)
    }

    /// Changes a copy of the session, and stores it. Gives `None` if the copy is out of date, because the
    /// session has been written meanwhile or its deadline has passed.
    async fn try_change(
        &self,
        caller: &Caller,
        id: Uuid,
        mut session: Session,
        change: Change,
        options: &ChangeOptions,
    ) -> Result<Option<ChangeOutcome>, SessionError> {
        let seat = session.seat(options.key)?;
        seat.check_may_ask(change)?;
        let idempotency_key = options.idempotency_key.as_deref().map(IdempotencyHash::of);
        if let Some(key) = idempotency_key
            && let Some(earlier) = session.recall(key, seat, change)?
        {
            return Ok(Some(earlier));
        }
        session.check_rewind(seat, change)?;
        session.check_expected(&options.expected)?;

        let mut now = self.now();
        let deadline = session.deadline();
        if deadline.is_some_and(|deadline| deadline <= now) {
            if session.time_out_due().is_some_and(|due| due > now) {
                return Err(SessionError::ReplyUnderWay);
            }
            // Loading the session again stores the time-out.
            return Ok(None);
        }

        let stored_with_clock = deadline.map(|_| session.clone());
        let moves_before = session.game.moves().len();
        let rematch_before = session.rematch_id();
        let idle_time = session.idle_time(now, self.storage.ttl);
        let effect = session.apply(seat, change, now)?;
        if effect == ChangeEffect::Changed {
            let reply = self.reply_if_due(caller, &mut session, options.search_time, Some(idle_time));
            match stored_with_clock {
                None => reply.await?,
                Some(stored) => {
                    let Some(revision) = self.storage.postpone_time_out_during(id, stored, reply).await?
                    else {
                        return Ok(None);
                    };
                    session.revision = revision;
                }
            }
            // The server's move may have taken a while.
            now = self.now();
            session.finish_change(now, self.storage.ttl);
        }

        if let Some(key) = idempotency_key {
            // Even a restart that changed nothing is remembered, so that a late repeat does not wipe out later moves.
            session.remember(key, seat, change, moves_before);
        } else if effect == ChangeEffect::Unchanged {
            return Ok(Some(ChangeOutcome { session, moves_before }));
        }

        let is_stored = match session.rematch_id() {
            Some(new_id) if rematch_before.is_none() => {
                self.commit_with_rematch(caller, id, &mut session, new_id, now).await?
            }
            _ => self.commit(caller, id, &mut session, now).await?,
        };
        Ok(is_stored.then_some(ChangeOutcome { session, moves_before }))
    }

    /// Stores the rematch that has just been agreed as `new_id`, and then the `session` that names it.
    ///
    /// In this order, a session never names a game that was not made. A crash between the two writes leaves the offer
    /// standing, so it can be accepted again. It also leaves a game whose id nobody knows, until that game expires.
    async fn commit_with_rematch(
        &self,
        caller: &Caller,
        id: Uuid,
        session: &mut Session,
        new_id: Uuid,
        now: Timestamp,
    ) -> Result<bool, SessionError> {
        let mut rematch = session.rematch_session(now);
        rematch.renew(now, self.storage.ttl);
        self.storage.insert(new_id, &mut rematch, caller.requester.client).await?;

        let committed = self.commit(caller, id, session, now).await;
        let may_be_named =
            matches!(committed, Ok(true) | Err(SessionError::Store(StoreError::Unavailable(_))));
        if !may_be_named {
            // If this fails too, the game is left to expire.
            let _ = self.storage.delete(new_id, &rematch).await;
        }
        committed
    }
}
