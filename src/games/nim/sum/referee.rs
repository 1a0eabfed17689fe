//! Deciding who wins a sum, by whichever theory covers it.

use std::cell::RefCell;

use itertools::Itertools;

use super::kayles::KaylesCounts;
use super::position::{Heap, SumError};
use super::search::MisereSearch;
use super::search_position::SearchPosition;
use crate::games::nim::counts::xor;
use crate::games::nim::misere::MisereTally;
use crate::games::nim::tally::Tally;
use crate::games::nim::values::{MisereClass, Resources, Rule, Values};

/// What decides a sum, with what that theory needs to know about the position.
pub(crate) enum Theory {
    /// Normal play, which the xor of the values decides.
    Normal,
    /// Misère play of [tame](MisereClass::Tame) rules, which is misère Nim on the values.
    Tame { values_above_one: usize },
    /// Misère Kayles.
    Kayles(KaylesCounts),
    /// Any other misère sum, which is searched.
    Searched(SearchPosition),
}

pub(crate) struct Decision {
    pub theory: Theory,
    pub first_wins: bool,
}

/// A judge for any number of sums that have the same rules.
pub(crate) struct Referee {
    pub rules: Vec<Rule>,
    /// The values of each of `rules`.
    pub values: Vec<Values>,
    /// The search for misère sums, which remembers positions from one sum to the next. It is `None` under normal play.
    pub search: Option<RefCell<MisereSearch>>,
}

impl Referee {
    /// Computes each rule's values as far as the largest of `heaps` under that rule. Sums with larger heaps cannot be
    /// judged.
    pub(crate) fn new(
        rules: Vec<Rule>,
        misere: bool,
        heaps: impl Iterator<Item = Heap>,
        resources: &Resources,
    ) -> Result<Self, SumError> {
        let largest_heaps = largest_heap_of_each_rule(rules.len(), heaps);
        let values = compute_values(&rules, &largest_heaps, resources)?;
        if !misere {
            return Ok(Self { rules, values, search: None });
        }

        let table_bytes = values.iter().map(Values::bytes).sum();
        let search = MisereSearch::new(rules.len(), resources.budget.clone(), table_bytes);
        Ok(Self { rules, values, search: Some(RefCell::new(search)) })
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.search.is_some()
    }

    /// The value of each of `heaps` under normal play.
    pub(crate) fn values_of(&self, heaps: impl Iterator<Item = Heap>) -> Result<Vec<u64>, SumError> {
        let value_of = |(index, heap): (usize, Heap)| {
            self.values[heap.rule].at(heap.size).map_err(|cause| SumError::HeapTooSlow { index, cause })
        };
        heaps.enumerate().map(value_of).collect()
    }

    /// Every move from `heap`, starting with the one that takes the fewest stones.
    pub(crate) fn moves(&self, heap: Heap) -> impl Iterator<Item = Vec<u64>> {
        self.rules[heap.rule].moves(heap.size)
    }

    /// Decides the sum of `heaps`, which have these `values`.
    pub(crate) fn decide(
        &self,
        heaps: impl Iterator<Item = Heap> + Clone,
        values: &[u64],
    ) -> Result<Decision, SumError> {
        let nim_sum = xor(values.iter().copied());
        let Some(search) = &self.search else {
            return Ok(Decision { theory: Theory::Normal, first_wins: nim_sum != 0 });
        };

        // If no heap under a rule has a move, that rule plays no part, and must not keep a theory from applying.
        let is_in_play = self.rules_in_play(heaps.clone());
        let heaps = heaps.filter(|heap| is_in_play[heap.rule]);

        match self.shared_misere_class(&is_in_play) {
            MisereClass::Tame => {
                let values_above_one = values.iter().filter(|&&value| value > 1).count();
                let first_wins = MisereTally { nim_sum, large: values_above_one as u64 }.first_wins();
                Ok(Decision { theory: Theory::Tame { values_above_one }, first_wins })
            }
            MisereClass::Kayles => {
                let counts = KaylesCounts::of(heaps.map(|heap| heap.size));
                Ok(Decision { theory: Theory::Kayles(counts), first_wins: counts.first_wins(nim_sum) })
            }
            MisereClass::NeedsSearch => {
                let mut search = search.borrow_mut();
                let mut position = search.position_of(&self.rules, heaps)?;
                let first_wins = search.first_wins(&mut position)?;
                Ok(Decision { theory: Theory::Searched(position), first_wins })
            }
        }
    }

    /// For each rule, whether one of `heaps` has a move under it.
    fn rules_in_play(&self, heaps: impl Iterator<Item = Heap>) -> Vec<bool> {
        let mut is_in_play = vec![false; self.rules.len()];
        for heap in heaps {
            if !is_in_play[heap.rule] {
                is_in_play[heap.rule] = self.rules[heap.rule].has_move(heap.size);
            }
        }
        is_in_play
    }

    /// The class of the sum as a whole.
    fn shared_misere_class(&self, is_in_play: &[bool]) -> MisereClass {
        let indices = (0..self.rules.len()).filter(|&index| is_in_play[index]);
        let mut classes = indices.map(|index| self.rules[index].misere_class()).dedup();

        // If no rule is in play, the sum is the same as misère Nim without heaps, which is tame.
        let first_class = classes.next().unwrap_or(MisereClass::Tame);
        let is_mixed = classes.next().is_some();
        if is_mixed { MisereClass::NeedsSearch } else { first_class }
    }
}

#[derive(Clone, Copy, Default)]
struct LargestHeap {
    /// The heap's index in the sum.
    index: usize,
    size: u64,
}

fn largest_heap_of_each_rule(rule_count: usize, heaps: impl Iterator<Item = Heap>) -> Vec<LargestHeap> {
    let mut largest = vec![LargestHeap::default(); rule_count];
    for (index, Heap { rule, size }) in heaps.enumerate() {
        if size > largest[rule].size {
            largest[rule] = LargestHeap { index, size };
        }
    }
    largest
}

/// The values of each of `rules`, as far as its largest heap.
fn compute_values(
    rules: &[Rule],
    largest_heaps: &[LargestHeap],
    resources: &Resources,
) -> Result<Vec<Values>, SumError> {
    let mut all_values = Vec::with_capacity(rules.len());
    let mut table_count = 0;
    let mut table_bytes = 0;
    for (rule, &LargestHeap { index, size }) in rules.iter().zip(largest_heaps) {
        let values = Values::up_to(rule, size, resources)
            .map_err(|cause| SumError::HeapOutOfReach { index, cause })?;
        if values.bytes() > 0 {
            table_count += 1;
            table_bytes += values.bytes();
        }

        // A single table is never too large: it has found room already, perhaps in memory borrowed from the cache.
        if table_count > 1 && table_bytes > resources.budget.usable_memory() {
            return Err(SumError::TablesTooLarge);
        }
        // If the budget refuses this claim, the refusal is ignored, so that a sum whose tables are all cached is still
        // judged. Any further work checks the budget again, and stops then.
        let _ = resources.budget.claim(table_bytes);
        all_values.push(values);
    }
    Ok(all_values)
}
