//! Fibonacci Nim for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/fibonacci.rs`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::contest::{CaseShape, Contest, CountsField};
use super::counts::Count;
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::fibonacci::{Fibonacci, FibonacciMove, OpeningHeap};
use crate::games::nim::test_cases::PlainGame;
use crate::games::nim::values::Resources;
use crate::games::nim::{ImpartialGame, MAX_COUNT};
use crate::wire::input::{InputError, Whole};
use crate::wire::json_form::json_form;

/// The heap of Fibonacci Nim.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FibonacciHeap {
    pub(crate) heap: Count,
    /// The most stones that the next move may take, which is twice what the last move took. The default is `heap` − 1,
    /// as on the first move of a game.
    pub(crate) max_take: Option<Count>,
}

impl From<Fibonacci> for FibonacciHeap {
    fn from(Fibonacci { heap, max_take, .. }: Fibonacci) -> Self {
        // A request may not hold a number above `MAX_COUNT`, so `max_take` is capped to let a client post this position
        // back. No heap is larger than the cap, so the same moves stay legal.
        let max_take = max_take.min(MAX_COUNT);
        Self { heap: Whole(heap), max_take: Some(Whole(max_take)) }
    }
}

json_form! {
    /// Take stones from the heap.
    struct FibonacciMove {
        #[schema(value_type = Count)]
        take: u64,
    }
}

impl WireGame for Fibonacci {
    type Body = FibonacciHeap;

    const INFO: GameInfo = GameInfo {
        name: "fibonacci",
        title: "Fibonacci Nim",
        rules: "Take stones from one heap, up to twice as many as were just taken. The first move may take \
                any number but all. Whoever cannot move loses.",
        example: r#"{"heap":10,"max_take":9}"#,
        words: FIRST_OR_SECOND,
        contest: Some(
            Contest::new::<OpeningHeap>(
                PlainGame::Fibonacci,
                "Fibonacci Nim",
                CaseShape::Fixed(1),
                "2\n20\n13\n",
            )
            .with_field(CountsField::Heap),
        ),
    };

    fn read(body: FibonacciHeap, _: &Resources) -> Result<Self, InputError> {
        let Whole(heap) = body.heap;
        Ok(match body.max_take {
            Some(Whole(max_take)) => Self::new(heap, max_take),
            None => Self::opening(heap),
        })
    }

    fn explain(&self, winning: Option<&FibonacciMove>) -> String {
        if self.smallest_move().is_none() {
            return explain::NO_MOVE.to_owned();
        }
        let Self { heap, max_take, terms } = self;

        // `opening` stops in mid-sentence, after words that mean the smallest term. Each arm of the `match` below
        // finishes that sentence.
        let opening = if terms.len() == 1 {
            format!("{heap} is itself a Fibonacci number. It")
        } else {
            let sum = explain::joined(terms.iter().rev(), " + ");
            format!(
                "As a sum of Fibonacci numbers that are not neighbours, {heap} = {sum}. The smallest term"
            )
        };

        match (winning, terms.get(1)) {
            (Some(FibonacciMove { take }), Some(next_term)) => format!(
                "{opening} is within the limit of {max_take}, so the player to move wins: take {take}. The other \
                 player may then take {} at most, which is short of the next term, {next_term}.",
                2 * take
            ),
            (Some(_), None) => {
                format!(
                    "{opening} is within the limit of {max_take}, so the player to move wins: take all {heap}."
                )
            }
            (None, _) => format!(
                "{opening} is past the limit of {max_take}, so the player to move loses: any smaller take leaves a \
                 smallest term that the other player may take."
            ),
        }
    }

    fn numbers_in(_: &FibonacciMove) -> usize {
        1
    }
}
