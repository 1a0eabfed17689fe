//! What a session remembers of its last requests with an idempotency key, so that a repeated request gets the same
//! reply.

use ring::digest::{SHA256, digest};

use super::move_times::TimedMove;
use super::state::SessionState;
use super::{Change, Seat, SessionError};

/// How many requests a session remembers.
pub const MAX_RECEIPTS: usize = 8;

/// The first half of the SHA-256 of an idempotency key. A session keeps this in place of the key, so that the size of a
/// session does not depend on the keys that its players choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IdempotencyHash(pub [u8; 16]);

impl IdempotencyHash {
    pub(crate) fn of(key: &str) -> Self {
        let digest = digest(&SHA256, key.as_bytes());
        Self(*digest.as_ref().first_chunk().expect("SHA-256 has 32 bytes"))
    }
}

/// The record of a successful request that had an idempotency key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Receipt {
    pub key: IdempotencyHash,
    /// Who made the request.
    pub seat: Seat,
    pub change: Change,
    /// The session's state as the request left it.
    pub state: SessionState,
    /// How many moves the game had before the request.
    pub moves_before: u16,
}

/// A session's receipts, oldest first, each with the moves of the game as its request left it.
///
/// Those games have most moves in common. So each receipt holds only the difference from the next receipt's moves, and
/// the newest holds the difference from the session's own moves. That is why most methods take `session_moves`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Receipts(Vec<(Receipt, MoveDiff)>);

/// A list of moves, given as its difference from a base list: the first `shared` moves of the base, and then `undone`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveDiff {
    pub shared: usize,
    /// The remaining moves. The base lacks them because they were taken back.
    pub undone: Box<[TimedMove]>,
}

impl MoveDiff {
    pub(crate) fn of(moves: &[TimedMove], base: &[TimedMove]) -> Self {
        let shared = moves.iter().zip(base).take_while(|(one, other)| one == other).count();
        Self { shared, undone: moves[shared..].into() }
    }

    fn applied_to(&self, base: &[TimedMove]) -> Vec<TimedMove> {
        base.iter().take(self.shared).chain(&self.undone).copied().collect()
    }
}

impl Receipts {
    /// Builds the list from `receipts`, which has each receipt with all of its moves, oldest first.
    pub(crate) fn new(receipts: Vec<(Receipt, Vec<TimedMove>)>, session_moves: &[TimedMove]) -> Self {
        let mut with_diffs = Vec::with_capacity(receipts.len());
        let mut newer_moves = session_moves.to_vec();
        for (receipt, moves) in receipts.into_iter().rev() {
            with_diffs.push((receipt, MoveDiff::of(&moves, &newer_moves)));
            newer_moves = moves;
        }
        with_diffs.reverse();
        Self(with_diffs)
    }

    /// Gives each receipt with all of its moves, oldest first.
    pub(crate) fn with_moves(&self, session_moves: &[TimedMove]) -> Vec<(&Receipt, Vec<TimedMove>)> {
        let mut receipts: Vec<(&Receipt, Vec<TimedMove>)> = Vec::with_capacity(self.0.len());
        for (receipt, diff) in self.0.iter().rev() {
            let newer_moves = match receipts.last() {
                Some((_, moves)) => moves,
                None => session_moves,
            };
            receipts.push((receipt, diff.applied_to(newer_moves)));
        }
        receipts.reverse();
        receipts
    }

    /// The receipt of the request that `seat` repeats, with all of its moves. It is an error if `key` was used only for
    /// other changes.
    ///
    /// A side sees only its own receipts, so two players may pick the same key. The owner sees them all.
    pub(crate) fn find(
        &self,
        key: IdempotencyHash,
        seat: Seat,
        change: Change,
        session_moves: &[TimedMove],
    ) -> Result<Option<(&Receipt, Vec<TimedMove>)>, SessionError> {
        let mut is_key_used = false;
        for (index, (receipt, _)) in self.0.iter().enumerate() {
            let is_visible = seat.is_owner() || receipt.seat == seat;
            if !is_visible || receipt.key != key {
                continue;
            }
            if receipt.change == change {
                return Ok(self.with_moves(session_moves).into_iter().nth(index));
            }
            is_key_used = true;
        }
        if is_key_used { Err(SessionError::IdempotencyKeyReused) } else { Ok(None) }
    }

    /// Adds the receipt of a request that left the game as it is now, with `move_count` moves. If there is no room, the
    /// oldest is forgotten.
    pub(crate) fn push(&mut self, receipt: Receipt, move_count: usize) {
        if self.0.len() == MAX_RECEIPTS {
            self.0.remove(0);
        }
        let same_moves = MoveDiff { shared: move_count, undone: Box::default() };
        self.0.push((receipt, same_moves));
    }

    /// Rewrites the newest receipt's difference, whose base is the session's moves. This must be called whenever moves
    /// are taken back, with the session's moves `before` and `after` the change.
    pub(crate) fn rebase(&mut self, before: &[TimedMove], after: &[TimedMove]) {
        if let Some((_, newest)) = self.0.last_mut() {
            *newest = MoveDiff::of(&newest.applied_to(before), after);
        }
    }

    /// The size in bytes of each heap allocation that a clone of the receipts owns.
    pub(crate) fn allocation_sizes(&self) -> impl Iterator<Item = usize> {
        let list = size_of_val(self.0.as_slice());
        let undone_moves = self.0.iter().map(|(_, diff)| size_of_val(&*diff.undone));
        undone_moves.chain([list])
    }
}
