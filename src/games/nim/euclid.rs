//! Euclid's game. There are two heaps. A move takes a multiple of the smaller heap from the larger heap, and whoever
//! empties a heap wins.
//!
//! With heaps a > b > 0, the player to move loses exactly when a is less than the golden ratio times b (Cole and
//! Davie). In whole numbers, that is when a² < b(a + b). Equal heaps are won, since either can be emptied at once.

use super::ImpartialGame;
use super::heaps::HeapMove;

/// The stones in the two heaps.
pub struct Euclid(pub [u64; 2]);

impl Euclid {
    pub(crate) fn smaller(&self) -> u64 {
        self.0[0].min(self.0[1])
    }

    pub(crate) fn larger(&self) -> u64 {
        self.0[0].max(self.0[1])
    }

    /// a², where a is the larger heap.
    pub(crate) fn larger_squared(&self) -> u128 {
        u128::from(self.larger()).pow(2)
    }

    /// b(a + b), where a is the larger heap and b the smaller.
    pub(crate) fn smaller_times_sum(&self) -> u128 {
        let sum = self.smaller() + self.larger();
        u128::from(self.smaller()) * u128::from(sum)
    }

    /// How many stones to take from the larger heap to win, or `None` if the position is lost.
    fn winning_take(&self) -> Option<u64> {
        if !self.first_wins() {
            return None;
        }
        // Let b be the smaller heap, and r the remainder of the larger heap divided by b. Leaving 2b stones or more
        // gives the other player a won position, so the larger heap must come down to r or to r + b. If r > 0, the only
        // move from (b, r + b) leads to (b, r), so exactly one of these two positions is lost.
        let remainder = self.larger() % self.smaller();
        let remainder_is_lost = !Self([self.smaller(), remainder]).first_wins();
        let stones_left = if remainder_is_lost { remainder } else { remainder + self.smaller() };
        Some(self.larger() - stones_left)
    }
}

impl ImpartialGame for Euclid {
    type Position = [u64; 2];
    type Move = HeapMove;

    fn first_wins(&self) -> bool {
        if self.smaller() == 0 {
            // The other player has emptied a heap.
            return false;
        }
        self.smaller() == self.larger() || self.larger_squared() > self.smaller_times_sum()
    }

    fn winning_moves(&self) -> impl Iterator<Item = HeapMove> {
        let take = self.winning_take();
        // If the heaps are equal, the move can be made in either.
        let larger_heaps = (0..2).filter(|&heap| self.0[heap as usize] == self.larger());
        larger_heaps.filter_map(move |heap| Some(HeapMove { heap, take: take? }))
    }

    fn smallest_move(&self) -> Option<HeapMove> {
        if self.smaller() == 0 {
            return None;
        }
        let larger_heap = if self.0[0] >= self.0[1] { 0 } else { 1 };
        Some(HeapMove { heap: larger_heap, take: self.smaller() })
    }

    fn play(mut self, chosen: &HeapMove) -> [u64; 2] {
        self.0[chosen.heap as usize] -= chosen.take;
        self.0
    }
}

impl From<[u64; 2]> for Euclid {
    fn from(heaps: [u64; 2]) -> Self {
        Self(heaps)
    }
}
