//! What a client can ask of a session, and what can come of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{ReplyError, Session, StoreError};
use crate::games::cat::{Illegal, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Play { side: Side, row: i64, col: i64 },
    Undo,
    Restart,
}

/// The conditions on a change.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// A repeat of a recent request with this key gets that request's outcome, and changes nothing.
    pub key: Option<String>,
    pub expected: Expected,
    /// Bounds the reply's search on a board larger than 11×11.
    pub time: Duration,
}

/// The versions that a client is willing to change.
#[derive(Clone, Debug, Default)]
pub enum Expected {
    #[default]
    Any,
    OneOf(Vec<u64>),
}

#[derive(Debug)]
pub struct Changed {
    pub session: Session,
    /// The game's moves from this index on were played by the change.
    pub moves_before: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SessionError {
    #[error("there is no such session")]
    NotFound,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("the session is at version {0}")]
    VersionMismatch(u64),
    #[error("the key belongs to another request")]
    KeyReused,
    #[error("the session keeps being changed elsewhere")]
    Contended,
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error(transparent)]
    Reply(#[from] ReplyError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Change {
    /// Makes the client's part of the change.
    pub(super) fn apply(self, session: &mut Session) -> Result<(), SessionError> {
        let keep = match self {
            Self::Play { side, row, col } => return Ok(session.game.play(side, row, col).map(drop)?),
            Self::Undo => session.client_moves().next_back().ok_or(SessionError::NothingToUndo)?,
            Self::Restart => session.client_moves().next().unwrap_or(usize::MAX),
        };
        session.game.truncate(keep);
        Ok(())
    }
}

impl Expected {
    pub(super) fn check(&self, session: &Session) -> Result<(), SessionError> {
        match self {
            Self::OneOf(versions) if !versions.contains(&session.version) => {
                Err(SessionError::VersionMismatch(session.version))
            }
            _ => Ok(()),
        }
    }
}
