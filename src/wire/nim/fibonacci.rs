//! Fibonacci Nim, as clients write it and read about it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::Count;
use crate::games::nim::fibonacci::{Fibonacci, FibonacciMove};
use crate::games::nim::{Game, MAX_COUNT};
use crate::wire::input::{InputError, Whole};
use crate::wire::json_form::json_form;

use super::explain;
use super::game::{FIRST_OR_SECOND, Info, WireGame};
use crate::games::nim::values::Resources;

/// The heap of Fibonacci Nim.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FibonacciHeap {
    pub heap: Count,
    /// The most stones that this move may take: twice the last take. The default is `heap` − 1, as on the first move.
    pub max_take: Option<Count>,
}

impl From<Fibonacci> for FibonacciHeap {
    /// No heap is larger than the cap on `max_take`, so it changes nothing, and the position can be posted back.
    fn from(Fibonacci { heap, max_take, .. }: Fibonacci) -> Self {
        Self { heap: Whole(heap), max_take: Some(Whole(max_take.min(MAX_COUNT))) }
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

    const INFO: Info = Info {
        name: "fibonacci",
        title: "Fibonacci Nim",
        rules: "Take stones from one heap, up to twice as many as were just taken. The first move may take \
                any number but all. Whoever cannot move loses.",
        example: r#"{"heap":10,"max_take":9}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };

    fn read(
        FibonacciHeap { heap: Whole(heap), max_take }: FibonacciHeap,
        _: &Resources,
    ) -> Result<Self, InputError> {
        Ok(Self::new(heap, max_take.map_or(heap.saturating_sub(1), |most| most.0)))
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
}
