//! Sums of heap games. By the Sprague–Grundy theorem each heap plays like a Nim heap of its value, so the player to
//! move wins exactly when the values' xor is not 0.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::{Count, xor};
use super::values::{Rule, Values};
use super::{Game, Means, explain};
use crate::games::budget::Budget;
use crate::wire::input::{InputError, List, Whole, strict_object};

pub struct Sum {
    heaps: Vec<RuledHeap>,
    /// For each heap, the values of its rule.
    rules: Vec<Values>,
    values: Vec<u64>,
    nim_sum: u64,
    budget: Budget,
    /// The budget ran out while winning moves were being listed.
    cut_short: Cell<bool>,
}

/// Heaps that each have a rule of their own.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuledHeaps {
    /// Up to 1,000 heaps. In `after`, the heap that was moved in is replaced by those that the move leaves.
    #[schema(value_type = Vec<RuledHeap>)]
    pub heaps: List<RuledHeap, 1000>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct RuledHeap {
    pub rule: Rule,
    pub size: Count,
}
strict_object!(RuledHeap);

impl Serialize for RuledHeap {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// Replace one heap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct SumMove {
    pub heap: u32,
    /// The heaps that take its place, ascending and without empty ones.
    #[schema(value_type = Vec<Count>, max_items = 2)]
    pub leave: Vec<u64>,
}

impl Game for Sum {
    type Position = RuledHeaps;
    type Move = SumMove;

    const NAME: &str = "sum";
    const TITLE: &str = "Sum of heap games";
    const RULES: &str = "Move in one heap, by that heap's rule: nim, bash:3 (take 1 to 3), subtraction:1,3,4, an \
                         octal code such as 0.137, kayles, dawson or grundy. Whoever cannot move loses.";
    const EXAMPLE: &str = r#"{"heaps":[{"rule":"kayles","size":10},{"rule":"bash:3","size":7}]}"#;
    const TABULATES: bool = true;

    fn study(RuledHeaps { heaps: List(heaps) }: RuledHeaps, means: &Means) -> Result<Self, InputError> {
        let (mut known, mut bytes) = (HashMap::new(), 0);
        for (index, heap) in heaps.iter().enumerate().sorted_by_key(|(_, heap)| Reverse(heap.size.0)) {
            if known.contains_key(&heap.rule) {
                continue;
            }
            let values = Values::up_to(&heap.rule, heap.size.0, means);
            let values = values.map_err(|error| error.at(format!("/heaps/{index}/size")))?;
            bytes += values.bytes();
            if bytes > means.budget.memory {
                let detail = "The tables of these rules do not fit in memory together. Use fewer rules with large \
                              heaps, or get each value from `/nim/values`.";
                return Err(InputError::too_big(detail).at("/heaps"));
            }
            known.insert(&heap.rule, values);
        }
        let rules: Vec<Values> = heaps.iter().map(|heap| known[&heap.rule].clone()).collect();
        let values: Vec<u64> = heaps.iter().zip(&rules).map(|(heap, rule)| rule.at(heap.size.0)).collect();
        let nim_sum = xor(values.iter().copied());
        Ok(Self { heaps, rules, values, nim_sum, budget: means.budget.clone(), cut_short: Cell::new(false) })
    }

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn values(&self) -> Option<Vec<u64>> {
        Some(self.values.clone())
    }

    /// A move that raises a value can win too, but may not exist. Once the budget is spent, only one more heap is
    /// looked at: one whose value must fall, which always has a move to do it.
    fn winning_moves(&self) -> impl Iterator<Item = SumMove> {
        let wanted = |heap: usize| self.values[heap] ^ self.nim_sum;
        let mut has_move = false;
        let heaps = (0..self.heaps.len()).filter(|_| self.first_wins()).filter(move |&heap| {
            let falls = wanted(heap) < self.values[heap];
            let look = (falls && !has_move) || self.budget.check().is_ok();
            has_move |= falls;
            self.cut_short.set(self.cut_short.get() || !look);
            look
        });
        heaps.flat_map(move |heap| {
            let leaves = self.rules[heap].moves_to(self.heaps[heap].size.0, wanted(heap));
            leaves.map(move |leave| SumMove { heap: heap as u32, leave })
        })
    }

    fn listed_all(&self) -> bool {
        !self.cut_short.get()
    }

    fn smallest_move(&self) -> Option<SumMove> {
        let movable = self.heaps.iter().zip(0..).filter_map(|(heap, index)| {
            Some((heap.size.0, SumMove { heap: index, leave: heap.rule.smallest_move(heap.size.0)? }))
        });
        movable.min_by_key(|&(size, _)| Reverse(size)).map(|(_, smallest)| smallest)
    }

    fn explain(&self, winning: Option<&SumMove>) -> String {
        let outcome = match winning {
            Some(SumMove { heap, leave }) => {
                let (rule, value) = (&self.rules[*heap as usize], self.values[*heap as usize]);
                let action = match leave[..] {
                    [] => format!("take all of heap {heap}"),
                    [left] => format!("leave {left} in heap {heap}"),
                    [one, other, ..] => format!(
                        "leave {one} and {other}, of values {} and {}, in place of heap {heap}",
                        rule.at(one),
                        rule.at(other)
                    ),
                };
                explain::won(&action, "as the value there", value, self.nim_sum)
            }
            None if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        format!(
            "Each heap plays like a Nim heap of its value, which is the least value that no move from it leaves. {} \
             {outcome}",
            explain::xor_of(self.values.iter().copied(), "values")
        )
    }

    fn numbers_in(chosen: &SumMove) -> usize {
        1 + chosen.leave.len()
    }

    fn play(mut self, chosen: &SumMove) -> RuledHeaps {
        let heap = chosen.heap as usize;
        let rule = self.heaps[heap].rule.clone();
        let left = chosen.leave.iter().map(|&size| RuledHeap { rule: rule.clone(), size: Whole(size) });
        self.heaps.splice(heap..=heap, left);
        RuledHeaps { heaps: List(self.heaps) }
    }
}
