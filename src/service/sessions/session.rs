//! What a session holds. Nothing here reads a clock or a store: callers pass the time in.

use std::sync::Arc;
use std::time::Duration;

use super::access::{Access, Protection, Secrets};
use super::idempotency::{IdempotencyHash, Receipt, Receipts};
use super::move_times::{MoveTimes, TimedMove};
use super::state::SessionState;
use super::{Change, KeyHash, Seat, SessionError, Timestamp};
use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Game};
use crate::wire::cat::PlayAs;

/// This much of a new session's life does not count as idle time. The scheduler takes idle time as a sign of a human
/// player, but even a flood of requests pauses for a moment between creating its sessions and playing in them.
const UNCOUNTED_FIRST_PAUSE: Duration = Duration::from_secs(1);

/// The memory that a move takes with its time, if it comes within three days of the move before it.
pub(super) const MAX_MOVE_BYTES: usize = size_of::<Cell>() + 4;

/// The choices that were made when a session was created.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SessionOptions {
    pub play_as: PlayAs,
    /// `None` exactly when the client plays both sides.
    pub opponent: Option<Strategy>,
    pub seed: Option<u64>,
    /// `None` if the client gave the walls.
    pub deal: Option<Deal>,
    /// A game with a clock must be ranked, so that every move is timed and none is taken back.
    pub clock: Option<TimeControl>,
}

/// The time that a side has at the start, and the time that it gains with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub initial_ms: u32,
    pub increment_ms: u32,
}

/// A game that the server keeps between requests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub(super) game: Game,
    pub(super) move_times: MoveTimes,
    /// `None` if an earlier release stored the session.
    pub(super) created_at: Option<Timestamp>,
    pub(super) state: SessionState,
    pub options: SessionOptions,
    /// The number that a store compares in order to detect a concurrent write. Unlike the version, it also rises with a
    /// write that only adds an idempotency receipt. It is the time of the last write in microseconds since 1970, unless
    /// the clock has gone back. In a session that an earlier release stored, it is a count from 0.
    pub revision: u64,
    pub(super) receipts: Receipts,
    /// `None` if the session has no keys.
    pub(super) access: Option<Arc<Access>>,
    /// No time-out is declared before this, because the server is working on its reply to a move that came in time.
    /// Clients do not see it.
    pub(super) postponed_until: Option<Timestamp>,
}

/// A session as a request left it.
#[derive(Debug)]
pub struct ChangeOutcome {
    pub session: Session,
    /// How many moves the game had before the request. Any later moves were played by the request.
    pub moves_before: usize,
}

impl Session {
    /// A session at version 0, without keys. It has no time to live until it is [renewed](Self::renew). The moves that
    /// `game` already has are not timed.
    pub fn new(game: Game, options: SessionOptions, now: Timestamp) -> Self {
        Self {
            game,
            move_times: MoveTimes::default(),
            created_at: Some(now),
            state: SessionState::new(now),
            options,
            revision: 0,
            receipts: Receipts::default(),
            access: None,
            postponed_until: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn timed_moves(&self) -> Vec<TimedMove> {
        self.move_times.paired_with(self.game.cells())
    }

    pub fn version(&self) -> u64 {
        self.state.version
    }

    pub fn expires_at(&self) -> Timestamp {
        self.state.expires_at
    }

    /// Gives a new session its keys.
    pub(crate) fn protect(&mut self, protection: Protection) -> Secrets {
        let Some((access, secrets)) = Access::issue(protection, self.options.play_as) else {
            return Secrets::default();
        };
        self.access = Some(Arc::new(access));
        secrets
    }

    pub fn is_keyed(&self) -> bool {
        self.access.is_some()
    }

    pub fn is_ranked(&self) -> bool {
        self.access.as_ref().is_some_and(|access| access.ranked)
    }

    /// Whether the solver may be asked about this game.
    pub(super) fn allows_help(&self) -> bool {
        !self.is_ranked() || self.is_over()
    }

    /// How long ago the session last changed. Without a running clock, that follows from its expiry and from `ttl`, the
    /// time to live that each change gives it.
    pub(super) fn idle_time(&self, now: Timestamp, ttl: Duration) -> Duration {
        if self.deadline().is_some()
            && let Some(last_move) = self.move_times.last()
        {
            return now.since(last_move);
        }
        let expiry_if_changed_now = now + ttl;
        let idle_time = expiry_if_changed_now.since(self.state.expires_at);
        if self.state.version == 0 { idle_time.saturating_sub(UNCOUNTED_FIRST_PAUSE) } else { idle_time }
    }

    /// The seat of a request that brought `key`.
    pub(super) fn seat(&self, key: Option<KeyHash>) -> Result<Seat, SessionError> {
        let Some(access) = &self.access else { return Ok(Seat::Owner) };
        let key = key.ok_or(SessionError::KeyRequired)?;
        access.seat(key).ok_or(SessionError::KeyRequired)
    }

    /// Ends a change: the session gets its next version, and a new time to live.
    pub(crate) fn finish_change(&mut self, now: Timestamp, ttl: Duration) {
        self.state.version += 1;
        self.postponed_until = None;
        self.renew(now, ttl);
    }

    /// Lets the session live for `ttl` from now, or from its deadline if that is still to come.
    pub(crate) fn renew(&mut self, now: Timestamp, ttl: Duration) {
        let start = self.deadline().map_or(now, |deadline| deadline.max(now));
        self.state.expires_at = start + ttl;
    }

    /// Adds a receipt that records the present state as the outcome of the request with this idempotency key.
    pub(super) fn remember(&mut self, key: IdempotencyHash, seat: Seat, change: Change, moves_before: usize) {
        let moves_before = u16::try_from(moves_before).expect("a game has at most two moves for each cell");
        let receipt = Receipt { key, seat, change, state: self.state, moves_before };
        self.receipts.push(receipt, self.game.cells().len());
    }

    /// The outcome of the earlier request with this idempotency key, if the session remembers one.
    pub(super) fn recall(
        &self,
        key: IdempotencyHash,
        seat: Seat,
        change: Change,
    ) -> Result<Option<ChangeOutcome>, SessionError> {
        let Some((receipt, moves)) = self.receipts.find(key, seat, change, &self.timed_moves())? else {
            return Ok(None);
        };
        let cells = moves.iter().map(|timed| timed.cell);
        let game = Game::new(*self.game.start(), self.game.rule()).continued(cells)?;
        let session = self.copy_at(game, MoveTimes::of(&moves), receipt.state);
        Ok(Some(ChangeOutcome { session, moves_before: receipt.moves_before.into() }))
    }

    /// A copy for watchers, which have no use for the receipts.
    pub(super) fn without_receipts(&self) -> Self {
        self.copy_at(self.game.clone(), self.move_times.clone(), self.state)
    }

    /// A copy with these moves and this state, and without receipts.
    fn copy_at(&self, game: Game, move_times: MoveTimes, state: SessionState) -> Self {
        Self {
            game,
            move_times,
            created_at: self.created_at,
            state,
            options: self.options,
            revision: self.revision,
            receipts: Receipts::default(),
            access: self.access.clone(),
            postponed_until: self.postponed_until,
        }
    }

    /// The memory that a clone of this session takes.
    pub(crate) fn bytes(&self) -> usize {
        let mut bytes = size_of::<Self>() + allocated_bytes(size_of_val(self.game.cells()));
        bytes += allocated_bytes(self.move_times.allocation_size());
        bytes += self.receipts.allocation_sizes().map(allocated_bytes).sum::<usize>();
        if let Some(access) = &self.access {
            bytes += access.allocation_sizes().into_iter().map(allocated_bytes).sum::<usize>();
        }
        bytes
    }
}

/// The memory that the allocator uses for a request of `size` bytes.
fn allocated_bytes(size: usize) -> usize {
    const HEADER_BYTES: usize = 8;
    const ALIGNMENT_BYTES: usize = 16;
    const MIN_BLOCK_BYTES: usize = 32;

    if size == 0 {
        return 0;
    }
    (size + HEADER_BYTES).next_multiple_of(ALIGNMENT_BYTES).max(MIN_BLOCK_BYTES)
}
