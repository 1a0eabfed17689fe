//! What decides a sum.

use std::cell::RefCell;

use super::kayles::KaylesCounts;
use super::position::{Heap, SumError, values_of};
use super::search::{MisereSearch, SearchPosition};
use crate::games::nim::misere::MisereTally;
use crate::games::nim::tally::Tally;
use crate::games::nim::values::{MisereClass, Resources, Rule, Values};

pub enum Theory {
    /// Normal play: the xor of the values.
    Normal,
    /// Misère play of tame rules, which is misère Nim on the values. `large` of those are above 1.
    Tame { large: usize },
    /// Misère Kayles.
    Kayles(KaylesCounts),
    /// Any other misère sum.
    Searched(SearchPosition),
}

/// Judges sums under the same rules.
pub struct Referee {
    pub rules: Vec<Rule>,
    /// For each rule.
    pub values: Vec<Values>,
    /// `None` under normal play.
    pub search: Option<RefCell<MisereSearch>>,
}

impl Referee {
    /// For sums whose heaps are no larger than these.
    pub fn new(
        rules: Vec<Rule>,
        misere: bool,
        heaps: impl Iterator<Item = Heap>,
        resources: &Resources,
    ) -> Result<Self, SumError> {
        let values = values_of(&rules, heaps, resources)?;
        let table_bytes = values.iter().map(Values::bytes).sum();
        let search =
            misere.then(|| MisereSearch::new(rules.len(), resources.budget.clone(), table_bytes).into());
        Ok(Self { values, rules, search })
    }

    pub fn value(&self, heap: Heap) -> u64 {
        self.values[heap.rule].at(heap.size)
    }

    pub fn smallest_move(&self, heap: Heap) -> Option<Vec<u64>> {
        self.rules[heap.rule].moves(heap.size).next()
    }

    /// The theory of these heaps, and whether the player to move wins, given the xor of their values.
    pub fn decide(
        &self,
        heaps: impl Iterator<Item = Heap> + Clone,
        nim_sum: u64,
    ) -> Result<(Theory, bool), SumError> {
        let Some(search) = &self.search else { return Ok((Theory::Normal, nim_sum != 0)) };
        let mut in_play = vec![false; self.rules.len()];
        for heap in heaps.clone() {
            in_play[heap.rule] = in_play[heap.rule] || self.smallest_move(heap).is_some();
        }
        let mut rules =
            self.rules.iter().zip(&in_play).filter(|(_, in_play)| **in_play).map(|(rule, _)| rule);
        let heaps = heaps.filter(|heap| in_play[heap.rule]);
        if rules.clone().all(|rule| rule.misere_class() == MisereClass::Tame) {
            let large = heaps.filter(|&heap| self.value(heap) > 1).count();
            return Ok((Theory::Tame { large }, MisereTally { nim_sum, large: large as u64 }.first_wins()));
        }
        if rules.all(|rule| rule.misere_class() == MisereClass::Kayles) {
            let census = heaps.fold(KaylesCounts::default(), |census, heap| census.with(heap.size));
            return Ok((Theory::Kayles(census), (nim_sum != 0) != census.is_exception()));
        }
        let mut search = search.borrow_mut();
        let mut shapes = search.read(&self.rules, heaps)?;
        let first_wins = search.first_wins(&mut shapes)?;
        Ok((Theory::Searched(shapes), first_wins))
    }
}
