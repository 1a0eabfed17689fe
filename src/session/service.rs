//! The life of a session, and the one path that every change takes.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use uuid::Uuid;

use super::queue::Queues;
use super::{Commit, Options, Question, Replier, ReplyError, Session, Store, StoreError};
use crate::cat::{Game, Illegal, Side, Status};

/// How often a change starts again after losing a race. Only another process on the same store can cause one.
const ATTEMPTS: usize = 8;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SessionError {
    #[error("there is no such session")]
    NotFound,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("the session keeps being changed elsewhere")]
    Contended,
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error(transparent)]
    Reply(#[from] ReplyError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Play { side: Side, row: i64, col: i64 },
    Undo,
    Restart,
}

#[derive(Debug)]
pub struct Changed {
    pub before: Session,
    pub after: Session,
}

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

    /// Stores a new session, after the server's move if it is the server's turn. `time` is as for
    /// [`change`](Self::change).
    pub async fn create(
        &self,
        game: Game,
        options: Options,
        time: Duration,
    ) -> Result<(Uuid, Session), SessionError> {
        let mut session = Session { game, options, version: 0, expires_at: SystemTime::UNIX_EPOCH };
        self.reply(&mut session, time).await?;
        session.expires_at = SystemTime::now() + self.ttl;
        let id = Uuid::new_v4();
        self.store.insert(id, &session, self.ttl).await?;
        Ok((id, session))
    }

    /// The last committed state. It does not wait for a change in flight.
    pub async fn get(&self, id: Uuid) -> Result<Session, SessionError> {
        self.store.load(id).await?.ok_or(SessionError::NotFound)
    }

    pub async fn delete(&self, id: Uuid) -> Result<(), SessionError> {
        let _turn = self.queues.turn(id).await;
        if self.store.delete(id).await? { Ok(()) } else { Err(SessionError::NotFound) }
    }

    /// Makes a change and the server's reply to it, both or neither. Nothing is stored before the last step,
    /// so a failure or a dropped future leaves the session as it was. `time` bounds the reply's search on a
    /// board larger than 11×11.
    pub async fn change(&self, id: Uuid, change: Change, time: Duration) -> Result<Changed, SessionError> {
        let _turn = self.queues.turn(id).await;
        for _ in 0..ATTEMPTS {
            let before = self.get(id).await?;
            let mut after = before.clone();
            apply(&mut after, change)?;
            self.reply(&mut after, time).await?;
            if after == before {
                return Ok(Changed { before, after });
            }
            after.version += 1;
            after.expires_at = SystemTime::now() + self.ttl;
            match self.store.commit(id, before.version, &after, self.ttl).await? {
                Commit::Done => return Ok(Changed { before, after }),
                Commit::Gone => return Err(SessionError::NotFound),
                Commit::Conflict => {}
            }
        }
        Err(SessionError::Contended)
    }

    /// Plays the server's move, if one is due.
    async fn reply(
        &self,
        Session { game, options, .. }: &mut Session,
        time: Duration,
    ) -> Result<(), ReplyError> {
        let position = game.position();
        let side = position.to_move();
        let due =
            options.play_as.server_side() == Some(side) && position.status(game.rule()) == Status::Playing;
        let Some(strategy) = options.opponent.filter(|_| due) else { return Ok(()) };
        let time = (!position.size().is_small()).then_some(time);
        let cell =
            self.replier.reply(Question { strategy, position, heading: game.heading(), time }).await?.cell;
        game.play(side, cell.row.into(), cell.col.into())
            .map_err(|illegal| ReplyError::Failed(format!("{strategy} chose an illegal move: {illegal}")))?;
        Ok(())
    }
}

fn apply(session: &mut Session, change: Change) -> Result<(), SessionError> {
    let keep = match change {
        Change::Play { side, row, col } => return Ok(session.game.play(side, row, col).map(drop)?),
        Change::Undo => session.client_moves().next_back().ok_or(SessionError::NothingToUndo)?,
        Change::Restart => session.client_moves().next().unwrap_or(usize::MAX),
    };
    session.game.truncate(keep);
    Ok(())
}
