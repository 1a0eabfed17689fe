//! The life of a session, and the one path that every change takes.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use uuid::Uuid;

use super::queue::Queues;
use super::{
    Change, Changed, Commit, Expected, Options, Question, Replier, ReplyError, Session, SessionError, Store,
    StoreError, Terms, Watch,
};
use crate::games::cat::{Game, Status};

/// How often a change starts again after losing a race. Only another process on the same store can cause one.
const ATTEMPTS: usize = 8;

pub struct Sessions {
    store: Arc<dyn Store>,
    replier: Arc<dyn Replier>,
    queues: Queues,
    ttl: Duration,
}

impl Sessions {
    /// A session expires `ttl` after its last change.
    pub fn new(store: Arc<dyn Store>, replier: Arc<dyn Replier>, ttl: Duration) -> Self {
        Self { store, replier, queues: Queues::default(), ttl }
    }

    /// Stores a new session, after the server's move if it is the server's turn. `time` is as in [`Terms`].
    pub async fn create(
        &self,
        mut game: Game,
        options: Options,
        time: Duration,
    ) -> Result<(Uuid, Session), SessionError> {
        self.reply(&mut game, options, time).await?;
        let (id, session) = (Uuid::new_v4(), Session::new(game, options, SystemTime::now() + self.ttl));
        self.store.insert(id, &session, self.ttl).await?;
        Ok((id, session))
    }

    /// The last committed state. It does not wait for a change in flight.
    pub async fn get(&self, id: Uuid) -> Result<Session, SessionError> {
        self.store.load(id).await?.ok_or(SessionError::NotFound)
    }

    pub async fn count(&self) -> Result<usize, StoreError> {
        self.store.count().await
    }

    pub fn store_is_up(&self) -> bool {
        self.store.is_up()
    }

    pub async fn watch(&self, id: Uuid) -> Result<Watch, SessionError> {
        Watch::open(id, Arc::clone(&self.store)).await?.ok_or(SessionError::NotFound)
    }

    pub async fn delete(&self, id: Uuid, expected: &Expected) -> Result<(), SessionError> {
        let _turn = self.queues.turn(id).await;
        for _ in 0..ATTEMPTS {
            let session = self.get(id).await?;
            expected.check(&session)?;
            if done(self.store.delete(id, session.revision).await?)? {
                return Ok(());
            }
        }
        Err(SessionError::Contended)
    }

    /// Makes a change and the server's reply to it, both or neither. Nothing is stored before the last step,
    /// so a failure, a panic or a dropped future before it leaves the session as it was.
    pub async fn change(&self, id: Uuid, change: Change, terms: &Terms) -> Result<Changed, SessionError> {
        let _turn = self.queues.turn(id).await;
        for _ in 0..ATTEMPTS {
            let mut session = self.get(id).await?;
            if let Some(earlier) = terms.key.as_ref().map_or(Ok(None), |key| session.recall(key, change))? {
                return Ok(earlier);
            }
            terms.expected.check(&session)?;
            let moves_before = session.game.moves().len();
            change.apply(&mut session)?;
            self.reply(&mut session.game, session.options, terms.time).await?;

            let (now, changed) = (SystemTime::now(), session.game.moves().len() != moves_before);
            if changed {
                (session.version, session.expires_at) = (session.version + 1, now + self.ttl);
            }
            match &terms.key {
                // Even a restart that changed nothing is remembered: a late repeat of it must not wipe out later moves.
                Some(key) => session.remember(key, change, moves_before),
                None if changed => {}
                None => return Ok(Changed { session, moves_before }),
            }
            let ttl = session.expires_at.duration_since(now).unwrap_or_default();
            session.revision += 1;
            if done(self.store.commit(id, session.revision - 1, &session, ttl).await?)? {
                return Ok(Changed { session, moves_before });
            }
        }
        Err(SessionError::Contended)
    }

    /// Plays the server's move, if one is due.
    async fn reply(&self, game: &mut Game, options: Options, time: Duration) -> Result<(), ReplyError> {
        let position = game.position();
        let side = position.to_move();
        let due =
            options.play_as.server_side() == Some(side) && position.status(game.rule()) == Status::Playing;
        let Some(strategy) = options.opponent.filter(|_| due) else { return Ok(()) };
        let time = (!position.size().is_small()).then_some(time);
        let cell =
            self.replier.reply(Question { strategy, position, heading: game.heading(), time }).await?.cell;
        game.play_next(cell)
            .map_err(|illegal| ReplyError::Failed(format!("{strategy} chose an illegal move: {illegal}")))?;
        Ok(())
    }
}

/// Whether a write went through. If not, it lost a race and may be tried again.
fn done(commit: Commit) -> Result<bool, SessionError> {
    match commit {
        Commit::Done => Ok(true),
        Commit::Conflict => Ok(false),
        Commit::Gone => Err(SessionError::NotFound),
    }
}
