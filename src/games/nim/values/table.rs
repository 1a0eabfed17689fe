//! The table of one rule's values, which grows on demand until a period is proved.
//!
//! The work on a table is measured as *effort*, which is roughly the number of moves that were looked at. Unlike time,
//! it is the same on every machine.

use super::limits::{MAX_SMALL_TABLE_HEAP, table_bytes};
use super::method::ValueGenerator;
use super::period::Period;
use super::sequence::ValueSequence;
use super::shortfall::Shortfall;
use super::table_rule::{TableRule, ValueMethod};
use crate::games::budget::Budget;

/// The effort of a long search for a period. It is ample for the octal games 0.376 and 0.354.
const LONG_SEARCH_EFFORT: u64 = 48 * ValueTable::SHORT_SEARCH_EFFORT;
/// If a heap takes more effort than this on average, a long search would not get far enough to be of use.
const MAX_EFFORT_PER_HEAP_IN_LONG_SEARCH: u64 = 2000;
const EFFORT_BETWEEN_BUDGET_CHECKS: u64 = 1 << 18;
/// The fewest values that are added between two attempts to prove a period.
const MIN_VALUES_PER_ROUND: usize = 256;

#[derive(Clone)]
pub struct ValueTable {
    pub(super) rule: TableRule,
    /// Once a period is proved, only the values up to the end of its first occurrence are kept.
    values: ValueSequence,
    period: Option<Period>,
    /// The total effort that has been spent on this table.
    effort: u64,
    /// How many values there were at the last attempt to prove a period.
    count_at_last_attempt: usize,
}

impl ValueTable {
    /// The effort of a short search for a period. It is ample for the octal games 0.16 and 0.56.
    pub(super) const SHORT_SEARCH_EFFORT: u64 = 250_000_000;

    /// A table that holds only the empty heap, whose value is 0.
    pub(crate) fn new(rule: TableRule) -> Self {
        Self { rule, values: ValueSequence::new(vec![0]), period: None, effort: 0, count_at_last_attempt: 0 }
    }

    /// A table that starts with the given `values`. It looks for a period only after it has added more.
    pub fn with_values(rule: TableRule, values: Vec<u16>) -> Self {
        let count_at_last_attempt = values.len();
        Self { rule, values: ValueSequence::new(values), period: None, effort: 0, count_at_last_attempt }
    }

    pub(crate) fn period(&self) -> Option<Period> {
        self.period
    }

    /// The largest heap whose value is known. With a period, every value is known.
    pub fn last_heap(&self) -> u64 {
        if self.period.is_some() { u64::MAX } else { self.values.len() as u64 - 1 }
    }

    pub(crate) fn covers(&self, heap: u64) -> bool {
        heap <= self.last_heap()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.values.bytes() + self.rule.allocated_bytes()
    }

    /// The value of a heap that the table covers.
    pub fn at(&self, heap: u64) -> u64 {
        let stored_heap = match self.period {
            Some(Period { start, length }) if heap >= start + length => start + (heap - start) % length,
            _ => heap,
        };
        self.values.at(stored_heap as usize) as u64
    }

    /// The effort to spend on finding a period when the client allows a long search. Only a table on which the sieve
    /// has been fast so far gets more than a short search.
    pub(super) fn long_search_effort(&self) -> u64 {
        let effort_per_heap = self.effort / self.values.len() as u64;
        let is_sieved = self.rule.method == ValueMethod::Sieve;
        let is_worthwhile = is_sieved && effort_per_heap <= MAX_EFFORT_PER_HEAP_IN_LONG_SEARCH;
        if is_worthwhile { LONG_SEARCH_EFFORT } else { Self::SHORT_SEARCH_EFFORT }
    }

    /// Whether [`extend`](Self::extend) has anything to do.
    pub(crate) fn can_extend(&self, last_heap: u64, max_effort: u64) -> bool {
        !self.covers(last_heap) && self.effort < max_effort
    }

    /// Computes values until `last_heap` is covered, or the table's total effort reaches `max_effort`. The values that
    /// were computed are kept even after an error.
    ///
    /// The work goes in rounds. Each round makes the table a quarter longer, and then tries to prove a period.
    pub fn extend(&mut self, last_heap: u64, max_effort: u64, budget: &Budget) -> Result<(), Shortfall> {
        let mut outcome = Ok(());
        while outcome.is_ok() && self.can_extend(last_heap, max_effort) {
            let count_after_round = self.count_after_round();
            let count = count_after_round.min(last_heap as usize + 1);
            outcome = self.compute(count, max_effort, budget);
            if self.values.len() == count_after_round {
                self.try_to_prove_period();
            }
        }
        self.values.shrink_to_fit();
        outcome
    }

    /// How many values the table will have at the end of the current round. A round also ends where a small table is
    /// full, so that there is an attempt to prove a period before the table needs more memory.
    fn count_after_round(&self) -> usize {
        let is_large = self.covers(MAX_SMALL_TABLE_HEAP);
        let max_heap = if is_large { self.rule.max_heap } else { MAX_SMALL_TABLE_HEAP };
        let growth = (self.count_at_last_attempt / 4).max(MIN_VALUES_PER_ROUND);
        (self.count_at_last_attempt + growth).min(max_heap as usize + 1)
    }

    fn try_to_prove_period(&mut self) {
        self.count_at_last_attempt = self.values.len();
        let Some(theorem) = self.rule.period_theorem else { return };
        self.period = theorem.prove(&self.values);
        if let Some(Period { start, length }) = self.period {
            self.values.truncate((start + length) as usize);
        }
    }

    /// Computes values until there are `count` of them, or the table's total effort reaches `max_effort`.
    fn compute(&mut self, count: usize, max_effort: u64, budget: &Budget) -> Result<(), Shortfall> {
        let needed_bytes = table_bytes(count) + ValueGenerator::bytes_for(&self.rule, count);
        budget.claim(needed_bytes).map_err(|_| Shortfall::Budget)?;
        self.values.reserve_total(count);

        let mut generator = ValueGenerator::new(&self.rule, &self.values, count);
        while self.values.len() < count && self.effort < max_effort {
            budget.check().map_err(|_| Shortfall::Budget)?;
            let effort_at_next_check = self.effort + EFFORT_BETWEEN_BUDGET_CHECKS;
            while self.values.len() < count && self.effort < effort_at_next_check {
                let next = generator.next_value(&self.values, budget)?;
                self.values.push(next.value);
                self.effort += next.effort;
            }
        }
        Ok(())
    }
}
