//! Misère Nim. A move takes any number of stones from one heap, and whoever takes the last stone loses.
//!
//! Call a heap *large* if it holds two stones or more. While a large heap exists, the player to move wins exactly when
//! the xor of the heaps is not 0, as in classic Nim. Without a large heap, every move takes a single stone, so the
//! player to move wins exactly when the number of stones is even (Bouton).

use super::ImpartialGame;
use super::heaps::HeapMove;
use super::tally::{CountPlace, Tally};

pub struct Misere {
    pub(crate) heaps: Vec<u64>,
    pub(crate) tally: MisereTally,
}

impl Misere {
    pub(crate) fn new(heaps: Vec<u64>) -> Self {
        let mut tally = MisereTally::default();
        tally.add(CountPlace::default(), &heaps);
        Self { heaps, tally }
    }

    /// The size that a heap of `size` stones would need for the position to be lost.
    fn losing_size(&self, size: u64) -> u64 {
        let xor_of_others = self.tally.nim_sum ^ size;
        let other_large_heaps = self.tally.large - u64::from(size > 1);
        if other_large_heaps > 0 {
            // Make the nim-sum 0.
            xor_of_others
        } else {
            // Leave one stone or none, whichever makes the number of stones odd. No other heap has more than one stone,
            // so their xor is 1 if their total is odd already, and 0 if not.
            xor_of_others ^ 1
        }
    }
}

impl ImpartialGame for Misere {
    type Position = Vec<u64>;
    type Move = HeapMove;

    fn first_wins(&self) -> bool {
        self.tally.first_wins()
    }

    fn winning_moves(&self) -> impl Iterator<Item = HeapMove> {
        HeapMove::reductions(&self.heaps, |size| self.losing_size(size))
    }

    fn smallest_move(&self) -> Option<HeapMove> {
        HeapMove::smallest(&self.heaps)
    }

    fn play(self, chosen: &HeapMove) -> Vec<u64> {
        chosen.play(self.heaps)
    }
}

/// The two facts about the heaps that decide who wins.
#[derive(Default)]
pub(crate) struct MisereTally {
    pub nim_sum: u64,
    /// The number of heaps that hold two stones or more.
    pub large: u64,
}

impl Tally for MisereTally {
    fn add(&mut self, _: CountPlace, counts: &[u64]) {
        for &size in counts {
            self.nim_sum ^= size;
            self.large += u64::from(size > 1);
        }
    }

    fn first_wins(&self) -> bool {
        if self.large > 0 {
            self.nim_sum != 0
        } else {
            // The xor of single stones is 0 when their number is even.
            self.nim_sum == 0
        }
    }
}
