//! What a session holds, and how a change acts on it.

use std::sync::Arc;
use std::time::SystemTime;

use super::idempotency::{Receipt, Receipts};
use super::keys::Access;
use super::{Change, ExpectedState, KeyHash, Seat, SessionError, StateTag};
use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Game, Status};
use crate::wire::cat::PlayAs;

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
    /// It rises with each write to the store, even one that only adds an idempotency record. It is the time of that write
    /// in microseconds since 1970, unless the clock has gone back. Earlier releases counted from 0.
    pub revision: u64,
    pub(super) receipts: Receipts,
    /// `None` if the session has no keys.
    pub(super) access: Option<Arc<Access>>,
}

#[derive(Debug)]
pub struct ChangeOutcome {
    pub session: Session,
    /// The game's moves from this index on were played by the change.
    pub moves_before: usize,
}

impl Session {
    pub fn new(game: Game, options: Options, expires_at: SystemTime) -> Self {
        Self {
            game,
            options,
            version: 0,
            expires_at,
            revision: 0,
            receipts: Receipts::default(),
            access: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn tag(&self) -> StateTag {
        StateTag::of(self.version, &self.game)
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

    pub(super) fn check(&self, expected: &ExpectedState) -> Result<(), SessionError> {
        if expected.includes(self.tag()) { Ok(()) } else { Err(SessionError::VersionMismatch(self.version)) }
    }

    /// Makes the client's part of a change.
    pub(super) fn apply(&mut self, change: Change) -> Result<(), SessionError> {
        let keep = match change {
            Change::Play { side, row, col } => return Ok(self.game.play(side, row, col).map(drop)?),
            Change::Undo => self.client_moves().next_back().ok_or(SessionError::NothingToUndo)?,
            Change::Restart => self.client_moves().next().unwrap_or(usize::MAX),
        };
        let before = self.game.cells();
        self.receipts.rebase(before, &before[..keep.min(before.len())]);
        self.game.truncate(keep);
        Ok(())
    }

    /// The outcome of the earlier request with this idempotency key, if there was one. A side sees only its own.
    pub(super) fn recall(
        &self,
        key: &str,
        seat: Seat,
        change: Change,
    ) -> Result<Option<ChangeOutcome>, SessionError> {
        let receipts = self.receipts.with_moves(self.game.cells()).into_iter();
        let visible = receipts.filter(|(receipt, _)| seat.is_owner() || receipt.seat == seat);
        let same_key = visible.filter(|(receipt, _)| *receipt.key == *key);
        let Some((receipt, moves)) = same_key.min_by_key(|(receipt, _)| receipt.change != change) else {
            return Ok(None);
        };
        if receipt.change != change {
            return Err(SessionError::IdempotencyKeyReused);
        }
        let game = Game::new(*self.game.start(), self.game.rule()).continued(moves)?;
        let session = Self {
            version: receipt.version,
            access: self.access.clone(),
            ..Self::new(game, self.options, receipt.expires_at)
        };
        Ok(Some(ChangeOutcome { session, moves_before: receipt.moves_before.into() }))
    }

    /// Notes the present state as the outcome of a request with an idempotency key.
    pub(super) fn remember(&mut self, key: &str, seat: Seat, change: Change, moves_before: usize) {
        let receipt = Receipt {
            key: key.into(),
            seat,
            change,
            version: self.version,
            expires_at: self.expires_at,
            moves_before: u16::try_from(moves_before).expect("a game has at most two moves for each cell"),
        };
        self.receipts.push(receipt, self.game.cells());
    }

    /// All that a watcher needs of it.
    pub(super) fn without_receipts(&self) -> Self {
        Self { game: self.game.clone(), receipts: Receipts::default(), access: self.access.clone(), ..*self }
    }

    /// The memory that a clone of it takes.
    pub fn bytes(&self) -> usize {
        /// The allocator rounds a size up to 16 bytes, after adding 8 of its own.
        fn allocated(size: usize) -> usize {
            if size == 0 { 0 } else { (size + 8).next_multiple_of(16).max(32) }
        }
        let access = self.access.iter().flat_map(|access| access.allocations());
        let allocations = self.receipts.allocations().chain(access).chain([size_of_val(self.game.cells())]);
        size_of::<Self>() + allocations.map(allocated).sum::<usize>()
    }
}
