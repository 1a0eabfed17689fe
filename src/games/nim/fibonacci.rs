//! Fibonacci Nim. There is one heap. A move takes at least one stone, and at most twice as many as the move before it.
//! Whoever cannot move loses.
//!
//! Every number is, in exactly one way, a sum of Fibonacci numbers of which no two are consecutive (Zeckendorf's
//! theorem). For example, 20 = 13 + 5 + 2. The player to move wins exactly when the rules allow taking the smallest
//! term of the sum that makes up the heap (Whinihan's theorem).

use super::ImpartialGame;
use super::tally::{CountPlace, Tally};

/// The Fibonacci numbers 1, 2, 3, 5 and so on, as far as they fit in a `u64`.
pub(super) static FIBONACCI_NUMBERS: [u64; 92] = {
    let mut numbers = [1; 92];
    numbers[1] = 2;
    let mut index = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

/// The Fibonacci numbers from 1 to `max`.
pub(super) fn fibonacci_numbers_up_to(max: u64) -> &'static [u64] {
    let count = FIBONACCI_NUMBERS.partition_point(|&number| number <= max);
    &FIBONACCI_NUMBERS[..count]
}

pub struct Fibonacci {
    pub(crate) heap: u64,
    /// The most stones that the next move may take.
    pub(crate) max_take: u64,
    /// The terms of the heap's Zeckendorf sum, smallest first.
    pub(crate) terms: Vec<u64>,
}

/// A move, which takes stones from the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FibonacciMove {
    pub(crate) take: u64,
}

/// The terms of the Zeckendorf sum of `number`, smallest first. Always taking the largest term that fits finds them.
fn zeckendorf_terms(number: u64) -> Vec<u64> {
    let mut terms = Vec::new();
    let mut remaining = number;
    for &term in FIBONACCI_NUMBERS.iter().rev() {
        if term <= remaining {
            terms.push(term);
            remaining -= term;
        }
    }
    terms.reverse();
    terms
}

impl Fibonacci {
    pub(crate) fn new(heap: u64, max_take: u64) -> Self {
        Self { heap, max_take, terms: zeckendorf_terms(heap) }
    }

    /// The start of a game, where any number of stones may be taken but all.
    pub(crate) fn opening(heap: u64) -> Self {
        Self::new(heap, heap.saturating_sub(1))
    }
}

impl ImpartialGame for Fibonacci {
    type Position = Self;
    type Move = FibonacciMove;

    fn first_wins(&self) -> bool {
        self.terms.first().is_some_and(|&smallest| smallest <= self.max_take)
    }

    /// A winning move always takes the sum of the few smallest terms. Such a move wins if no term is left, or if the
    /// smallest term left is more than the other player may take.
    fn winning_moves(&self) -> impl Iterator<Item = FibonacciMove> {
        (1..=self.terms.len()).filter_map(|term_count| {
            let (taken_terms, terms_left) = self.terms.split_at(term_count);
            let take: u64 = taken_terms.iter().sum();
            let is_legal = take <= self.max_take;
            let leaves_a_loss = terms_left.first().is_none_or(|&smallest| smallest > 2 * take);
            (is_legal && leaves_a_loss).then_some(FibonacciMove { take })
        })
    }

    fn smallest_move(&self) -> Option<FibonacciMove> {
        let can_move = self.heap > 0 && self.max_take > 0;
        can_move.then_some(FibonacciMove { take: 1 })
    }

    fn play(self, chosen: &FibonacciMove) -> Self {
        Self::new(self.heap - chosen.take, 2 * chosen.take)
    }
}

/// The heap with which a game starts.
#[derive(Default)]
pub(crate) struct OpeningHeap(u64);

impl Tally for OpeningHeap {
    fn add(&mut self, _: CountPlace, counts: &[u64]) {
        self.0 = counts[0];
    }

    fn first_wins(&self) -> bool {
        Fibonacci::opening(self.0).first_wins()
    }
}
