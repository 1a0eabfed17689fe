//! Misère Nim. It plays like classic Nim while some heap holds two stones or more. After that the heaps are
//! single stones, and the player to move wins exactly when their number is even. Empty heaps play no part.

use super::Game;
use super::heaps::HeapMove;
use super::tally::{Cursor, Tally};

pub struct Misere {
    pub heaps: Vec<u64>,
    pub tally: MisereTally,
}

#[derive(Default)]
pub struct MisereTally {
    pub nim_sum: u64,
    /// Heaps of two stones or more.
    pub large: u64,
}

impl Tally for MisereTally {
    fn add(&mut self, _: Cursor, counts: &[u64]) {
        for &size in counts {
            self.nim_sum ^= size;
            self.large += u64::from(size > 1);
        }
    }

    /// With single stones only, the xor is the parity of their number.
    fn first_wins(&self) -> bool {
        (self.nim_sum != 0) == (self.large > 0)
    }
}

impl Misere {
    pub fn new(heaps: Vec<u64>) -> Self {
        let mut tally = MisereTally::default();
        tally.add(Cursor::default(), &heaps);
        Self { heaps, tally }
    }
}

impl Game for Misere {
    type Position = Vec<u64>;
    type Move = HeapMove;

    fn first_wins(&self) -> bool {
        self.tally.first_wins()
    }

    fn winning_moves(&self) -> impl Iterator<Item = HeapMove> {
        HeapMove::cuts(&self.heaps, |size| {
            let others = size ^ self.tally.nim_sum;
            let others_are_single = self.tally.large == u64::from(size > 1);
            if others_are_single { others ^ 1 } else { others }
        })
    }

    fn smallest_move(&self) -> Option<HeapMove> {
        HeapMove::smallest(&self.heaps)
    }

    fn play(self, chosen: &HeapMove) -> Vec<u64> {
        chosen.play(self.heaps)
    }
}
