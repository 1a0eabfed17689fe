//! Fibonacci Nim. Write the heap as a sum of Fibonacci numbers, no two of them neighbours, which can be done in one
//! way only (Zeckendorf). The player to move wins exactly when the smallest of them may be taken.

use super::Game;

pub struct Fibonacci {
    pub heap: u64,
    pub max_take: u64,
    /// The heap's Fibonacci numbers, smallest first.
    pub terms: Vec<u64>,
}

/// Take stones from the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FibonacciMove {
    pub take: u64,
}

fn zeckendorf(mut rest: u64) -> Vec<u64> {
    let (mut term, mut next, mut terms) = (1, 2, Vec::new());
    while next <= rest {
        (term, next) = (next, term + next);
    }
    while rest > 0 {
        if term <= rest {
            terms.push(term);
            rest -= term;
        }
        (term, next) = (next - term, term);
    }
    terms.reverse();
    terms
}

impl Fibonacci {
    pub fn new(heap: u64, max_take: u64) -> Self {
        Self { heap, max_take, terms: zeckendorf(heap) }
    }
}

impl Game for Fibonacci {
    type Position = Self;
    type Move = FibonacciMove;

    fn first_wins(&self) -> bool {
        self.terms.first().is_some_and(|&smallest| smallest <= self.max_take)
    }

    /// A take wins if what it leaves has no term within twice its reach. It is then the sum of the smallest terms.
    fn winning_moves(&self) -> impl Iterator<Item = FibonacciMove> {
        (1..=self.terms.len()).filter_map(|count| {
            let take: u64 = self.terms[..count].iter().sum();
            let safe = self.terms.get(count).is_none_or(|&next| next > 2 * take);
            (safe && take <= self.max_take).then_some(FibonacciMove { take })
        })
    }

    fn smallest_move(&self) -> Option<FibonacciMove> {
        (self.heap > 0 && self.max_take > 0).then_some(FibonacciMove { take: 1 })
    }

    fn play(self, &FibonacciMove { take }: &FibonacciMove) -> Self {
        Self::new(self.heap - take, 2 * take)
    }
}
