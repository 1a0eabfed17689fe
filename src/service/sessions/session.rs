//! What a session holds, and how a change acts on it.

use std::sync::Arc;
use std::time::SystemTime;

use super::idempotency::IdempotencyRecord;
use super::keys::Access;
use super::{Change, ExpectedVersion, KeyHash, Seat, SessionError};
use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Game, Status};
use crate::wire::cat::PlayAs;

/// How many idempotency keys a session remembers.
const REMEMBERED_KEYS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub play_as: PlayAs,
    /// `None` exactly when the client plays both sides.
    pub opponent: Option<Strategy>,
    pub seed: Option<u64>,
    /// `None` if the client gave the walls.
    pub deal: Option<Deal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub game: Game,
    pub options: Options,
    /// 0 at first, and one more with each change.
    pub version: u64,
    pub expires_at: SystemTime,
    /// One more with each write to the store. It runs ahead of `version` when a write only adds an idempotency record.
    pub revision: u64,
    pub(super) receipts: Vec<IdempotencyRecord>,
    /// `None` if the session has no keys.
    pub(super) access: Option<Arc<Access>>,
}

#[derive(Debug)]
pub struct Changed {
    pub session: Session,
    /// The game's moves from this index on were played by the change.
    pub moves_before: usize,
}

impl Session {
    pub fn new(game: Game, options: Options, expires_at: SystemTime) -> Self {
        Self { game, options, version: 0, expires_at, revision: 0, receipts: Vec::new(), access: None }
    }

    pub fn is_keyed(&self) -> bool {
        self.access.is_some()
    }

    pub fn is_ranked(&self) -> bool {
        self.access.as_ref().is_some_and(|access| access.ranked)
    }

    /// Whether the solver may be asked about it.
    pub(super) fn allows_help(&self) -> bool {
        !self.is_ranked() || self.game.status() != Status::Playing
    }

    /// Who a request with this key is.
    pub(super) fn seat(&self, key: Option<KeyHash>) -> Result<Seat, SessionError> {
        let Some(access) = &self.access else { return Ok(Seat::Owner) };
        key.and_then(|key| access.seat(key)).ok_or(SessionError::KeyRequired)
    }

    /// Refuses to take moves back in a ranked game, or a move that is not `seat`'s own.
    pub(super) fn check_rewind(&self, seat: Seat, change: Change) -> Result<(), SessionError> {
        let taken_back = || self.game.moves().nth(self.client_moves().next_back()?);
        match change {
            Change::Undo | Change::Restart if self.is_ranked() => Err(SessionError::RankedRewind),
            Change::Undo if taken_back().is_some_and(|played| !seat.plays(played.side)) => {
                Err(SessionError::NotYourSeat)
            }
            _ => Ok(()),
        }
    }

    /// The indices of the client's moves, which are the points that undo goes back to.
    fn client_moves(&self) -> impl DoubleEndedIterator<Item = usize> {
        let server = self.options.play_as.server_side();
        self.game
            .moves()
            .enumerate()
            .filter(move |(_, played)| Some(played.side) != server)
            .map(|(index, _)| index)
    }

    pub(super) fn check(&self, expected: &ExpectedVersion) -> Result<(), SessionError> {
        if expected.includes(self.version) {
            Ok(())
        } else {
            Err(SessionError::VersionMismatch(self.version))
        }
    }

    /// Makes the client's part of a change.
    pub(super) fn apply(&mut self, change: Change) -> Result<(), SessionError> {
        let keep = match change {
            Change::Play { side, row, col } => return Ok(self.game.play(side, row, col).map(drop)?),
            Change::Undo => self.client_moves().next_back().ok_or(SessionError::NothingToUndo)?,
            Change::Restart => self.client_moves().next().unwrap_or(usize::MAX),
        };
        self.game.truncate(keep);
        Ok(())
    }

    /// The outcome of the earlier request with this idempotency key, if there was one. A side sees only its own.
    pub(super) fn recall(
        &self,
        key: &str,
        seat: Seat,
        change: Change,
    ) -> Result<Option<Changed>, SessionError> {
        let visible = self.receipts.iter().filter(|receipt| seat.is_owner() || receipt.seat == seat);
        let same_key = visible.filter(|receipt| receipt.key == key);
        let Some(receipt) = same_key.min_by_key(|receipt| receipt.change != change) else { return Ok(None) };
        if receipt.change != change {
            return Err(SessionError::IdempotencyKeyReused);
        }
        let &IdempotencyRecord { version, expires_at, moves_before, .. } = receipt;
        let session = Self {
            version,
            access: self.access.clone(),
            ..Self::new(receipt.game.clone(), self.options, expires_at)
        };
        Ok(Some(Changed { session, moves_before }))
    }

    /// Notes the present state as the outcome of a request with an idempotency key.
    pub(super) fn remember(&mut self, key: &str, seat: Seat, change: Change, moves_before: usize) {
        if self.receipts.len() == REMEMBERED_KEYS {
            self.receipts.remove(0);
        }
        let (game, version, expires_at) = (self.game.clone(), self.version, self.expires_at);
        self.receipts.push(IdempotencyRecord {
            key: key.to_owned(),
            seat,
            change,
            game,
            version,
            expires_at,
            moves_before,
        });
    }
}
