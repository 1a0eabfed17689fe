//! Classic Nim. A move takes any number of stones from one heap, and whoever takes the last stone wins.
//!
//! By Bouton's theorem, the player to move wins exactly when the nim-sum, the xor of the heaps, is not 0. The winning
//! moves are those that make it 0.

use super::ImpartialGame;
use super::counts::xor;
use super::heaps::HeapMove;
use super::tally::{CountPlace, Tally};

pub struct Classic {
    pub(crate) heaps: Vec<u64>,
    pub(crate) nim_sum: u64,
}

impl Classic {
    pub(crate) fn new(heaps: Vec<u64>) -> Self {
        let nim_sum = xor(heaps.iter().copied());
        Self { heaps, nim_sum }
    }
}

impl ImpartialGame for Classic {
    type Position = Vec<u64>;
    type Move = HeapMove;

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = HeapMove> {
        // The nim-sum becomes 0 when one heap is reduced to the xor of all the others.
        HeapMove::reductions(&self.heaps, |size| size ^ self.nim_sum)
    }

    fn smallest_move(&self) -> Option<HeapMove> {
        HeapMove::smallest(&self.heaps)
    }

    fn play(self, chosen: &HeapMove) -> Vec<u64> {
        chosen.play(self.heaps)
    }
}

/// The xor of the heaps that have been read so far.
#[derive(Default)]
pub(crate) struct HeapXor(u64);

impl Tally for HeapXor {
    fn add(&mut self, _: CountPlace, counts: &[u64]) {
        self.0 ^= xor(counts.iter().copied());
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
