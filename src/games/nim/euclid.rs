//! Euclid's game. The player to move loses exactly when the larger heap is more than the smaller one, but less than
//! the golden ratio times it (Cole and Davie), or when a heap is empty.

use super::Game;
use super::heaps::HeapMove;

pub struct Euclid(pub [u64; 2]);

impl Euclid {
    /// The smaller heap and the larger.
    pub fn sorted(&self) -> (u64, u64) {
        let [one, other] = self.0;
        (one.min(other), one.max(other))
    }

    /// The two sides of the test against the golden ratio: the larger heap's square, and the smaller times the sum.
    pub fn golden_test(&self) -> (u128, u128) {
        let (small, large) = self.sorted();
        (u128::from(large).pow(2), u128::from(small) * u128::from(small + large))
    }
}

impl Game for Euclid {
    type Position = [u64; 2];
    type Move = HeapMove;

    fn first_wins(&self) -> bool {
        let ((small, large), (square, product)) = (self.sorted(), self.golden_test());
        small > 0 && (small == large || square > product)
    }

    /// To leave twice the smaller heap or more always loses, so only the two longest moves can win.
    fn winning_moves(&self) -> impl Iterator<Item = HeapMove> {
        let (small, large) = self.sorted();
        let lefts = large.checked_rem(small).into_iter().flat_map(move |rest| [rest + small, rest]);
        let wins = lefts.filter(move |&left| left < large && !Self([small, left]).first_wins());
        let heaps = (0..2).filter(move |&heap| self.0[heap as usize] == large);
        heaps.flat_map(move |heap| wins.clone().map(move |left| HeapMove { heap, take: large - left }))
    }

    fn smallest_move(&self) -> Option<HeapMove> {
        let (small, _) = self.sorted();
        (small > 0).then_some(HeapMove { heap: u32::from(self.0[1] > self.0[0]), take: small })
    }

    fn play(mut self, chosen: &HeapMove) -> [u64; 2] {
        self.0[chosen.heap as usize] -= chosen.take;
        self.0
    }
}
