//! What a session remembers of its last requests with an idempotency key, so that a repeated one gets the same reply.

use std::time::SystemTime;

use super::{Change, Seat};
use crate::games::cat::Cell;

/// How many idempotency keys a session remembers.
const MAX_RECEIPTS: usize = 8;

/// A request that succeeded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub key: Box<str>,
    /// Who asked.
    pub seat: Seat,
    pub change: Change,
    pub version: u64,
    pub expires_at: SystemTime,
    pub moves_before: u16,
}

/// A session's receipts, oldest first, each with the moves of the game as its request left it.
///
/// Those games have most moves in common, so each is kept as its difference from the next, and the newest as its
/// difference from the session's own game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Receipts(Vec<(Receipt, MoveDiff)>);

/// One list of moves in terms of another: its first `shared` moves, and then `undone`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveDiff {
    pub shared: usize,
    pub undone: Box<[Cell]>,
}

impl MoveDiff {
    pub fn of(moves: &[Cell], base: &[Cell]) -> Self {
        let shared = moves.iter().zip(base).take_while(|(one, other)| one == other).count();
        Self { shared, undone: moves[shared..].into() }
    }

    pub fn applied_to(&self, base: &[Cell]) -> Vec<Cell> {
        base.iter().take(self.shared).chain(&self.undone).copied().collect()
    }
}

impl Receipts {
    /// From each receipt and its moves, oldest first. `now` is the moves of the session's game, here and below.
    pub fn new(receipts: Vec<(Receipt, Vec<Cell>)>, now: &[Cell]) -> Self {
        let mut kept = Vec::with_capacity(receipts.len());
        let mut next = now.to_vec();
        for (receipt, moves) in receipts.into_iter().rev() {
            kept.push((receipt, MoveDiff::of(&moves, &next)));
            next = moves;
        }
        kept.reverse();
        Self(kept)
    }

    /// Each receipt and its moves, oldest first.
    pub fn with_moves(&self, now: &[Cell]) -> Vec<(&Receipt, Vec<Cell>)> {
        let mut found: Vec<(&Receipt, Vec<Cell>)> = Vec::with_capacity(self.0.len());
        for (receipt, difference) in self.0.iter().rev() {
            let next = found.last().map_or(now, |(_, moves)| moves);
            found.push((receipt, difference.applied_to(next)));
        }
        found.reverse();
        found
    }

    /// Adds the receipt of a request that left the game as it is now.
    pub fn push(&mut self, receipt: Receipt, now: &[Cell]) {
        if self.0.len() == MAX_RECEIPTS {
            self.0.remove(0);
        }
        self.0.push((receipt, MoveDiff::of(now, now)));
    }

    /// Must be called whenever moves are taken back, so that the game goes from `before` to `after`.
    pub fn rebase(&mut self, before: &[Cell], after: &[Cell]) {
        if let Some((_, newest)) = self.0.last_mut() {
            *newest = MoveDiff::of(&newest.applied_to(before), after);
        }
    }

    /// The size of each of its allocations.
    pub fn allocations(&self) -> impl Iterator<Item = usize> {
        let parts = self
            .0
            .iter()
            .flat_map(|(receipt, difference)| [receipt.key.len(), size_of_val(&*difference.undone)]);
        parts.chain([size_of_val(&self.0[..])])
    }
}
