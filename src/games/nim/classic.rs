//! Classic Nim. By Bouton's theorem, the player to move wins exactly when the heaps' xor is not 0.

use super::Game;
use super::counts::xor;
use super::heaps::HeapMove;
use super::tally::{Cursor, Tally};

pub struct Classic {
    pub heaps: Vec<u64>,
    pub nim_sum: u64,
}

impl Classic {
    pub fn new(heaps: Vec<u64>) -> Self {
        Self { nim_sum: xor(heaps.iter().copied()), heaps }
    }
}

impl Game for Classic {
    type Position = Vec<u64>;
    type Move = HeapMove;

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = HeapMove> {
        HeapMove::cuts(&self.heaps, |size| size ^ self.nim_sum)
    }

    fn smallest_move(&self) -> Option<HeapMove> {
        HeapMove::smallest(&self.heaps)
    }

    fn play(self, chosen: &HeapMove) -> Vec<u64> {
        chosen.play(self.heaps)
    }
}

#[derive(Default)]
pub struct HeapXor(u64);

impl Tally for HeapXor {
    fn add(&mut self, _: Cursor, counts: &[u64]) {
        self.0 ^= xor(counts.iter().copied());
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
