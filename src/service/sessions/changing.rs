//! The one path that every change by a player takes, from the session's lock to the store.

use std::time::Duration;

use uuid::Uuid;

use super::idempotency::IdempotencyHash;
use super::lifecycle::MAX_ATTEMPTS;
use super::{Change, ChangeEffect, ChangeOutcome, ExpectedState, KeyHash, SessionError, Sessions};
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
        seat.check_may_ask(change)?;
        let idempotency_key = options.idempotency_key.as_deref().map(IdempotencyHash::of);
        if let Some(key) = idempotency_key
            && let Some(earlier) = session.recall(key, seat, change)?
        {
            return Ok(Some(earlier));
        }
        session.check_rewind(seat, change)?;
        session.check_expected(&options.expected)?;

        let moves_before = session.game.moves().len();
        let mut now = self.now();
        let effect = session.apply(seat, change, now)?;
        if effect == ChangeEffect::Changed {
            let idle_time = session.idle_time(now, self.storage.ttl);
            self.reply_if_due(caller, &mut session, options.search_time, Some(idle_time)).await?;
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

        let is_stored = self.commit(caller, id, &mut session, now).await?;
        Ok(is_stored.then_some(ChangeOutcome { session, moves_before }))
    }
}
