//! Fibonacci Nim. Write the heap as a sum of Fibonacci numbers, no two of them neighbours, which can be done in one
//! way only (Zeckendorf). The player to move wins exactly when the smallest of them may be taken.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::{Count, MAX_COUNT};
use super::{Game, Means, explain};
use crate::wire::input::{InputError, Whole};

pub struct Fibonacci {
    heap: u64,
    max_take: u64,
    /// The heap's Fibonacci numbers, smallest first.
    terms: Vec<u64>,
}

/// The heap of Fibonacci Nim.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FibonacciHeap {
    pub heap: Count,
    /// The most stones that this move may take: twice the last take. The default is `heap` − 1, as on the first move.
    pub max_take: Option<Count>,
}

/// Take stones from the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct FibonacciMove {
    #[schema(value_type = Count)]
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

impl Game for Fibonacci {
    type Position = FibonacciHeap;
    type Move = FibonacciMove;

    const NAME: &str = "fibonacci";
    const TITLE: &str = "Fibonacci Nim";
    const RULES: &str = "Take stones from one heap, up to twice as many as were just taken. The first move may take \
                         any number but all. Whoever cannot move loses.";
    const EXAMPLE: &str = r#"{"heap":10,"max_take":9}"#;

    fn study(
        FibonacciHeap { heap: Whole(heap), max_take }: FibonacciHeap,
        _: &Means,
    ) -> Result<Self, InputError> {
        let max_take = max_take.map_or(heap.saturating_sub(1), |most| most.0);
        Ok(Self { heap, max_take, terms: zeckendorf(heap) })
    }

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

    fn explain(&self, winning: Option<&FibonacciMove>) -> String {
        let Self { heap, max_take, terms } = self;
        let outcome = match (winning, &terms[..]) {
            _ if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            (Some(FibonacciMove { take }), [_, next, ..]) => format!(
                "within the limit of {max_take}, so the player to move wins: take {take}. The other player may then \
                 take {} at most, which is short of the next term, {next}.",
                2 * take
            ),
            (Some(_), _) => {
                format!("within the limit of {max_take}, so the player to move wins: take all {heap}.")
            }
            (None, _) => format!(
                "past the limit of {max_take}, so the player to move loses: any smaller take leaves a smallest term \
                 that the other player may take."
            ),
        };
        let sum = match terms.len() {
            1 => format!("{heap} is itself a Fibonacci number. It"),
            _ => format!(
                "As a sum of Fibonacci numbers that are not neighbours, {heap} = {}. The smallest term",
                explain::joined(terms.iter().rev(), " + ")
            ),
        };
        format!("{sum} is {outcome}")
    }

    fn numbers_in(_: &FibonacciMove) -> usize {
        1
    }

    fn play(self, &FibonacciMove { take }: &FibonacciMove) -> FibonacciHeap {
        // No heap is larger than the cap, so it changes nothing, and the position can be posted back.
        FibonacciHeap { heap: Whole(self.heap - take), max_take: Some(Whole((2 * take).min(MAX_COUNT))) }
    }
}
