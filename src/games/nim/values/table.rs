//! The values of one code, as far as they are computed, or for ever once its period is proved.

use super::code::{Code, Splits, single};
use super::period::{self, Period};
use super::sieve::Sieve;
use crate::games::budget::Budget;

/// The largest heap that is computed. The table and the search for its period then take 12 MB.
pub const LAST_HEAP: u64 = 2_000_000;

/// The effort up to which a period is looked for unasked. It is ample for 0.16 and 0.56, the latest of the known
/// periods that fit a table.
const A_LOOK: u64 = 250_000_000;
/// The effort between two looks at the clock.
const BETWEEN_CHECKS: u64 = 1 << 18;

/// Why a heap was not reached.
#[derive(Clone, Copy, Debug)]
pub enum Shortfall {
    NoPeriod,
    Overflow,
    Time,
}

#[derive(Clone)]
pub struct Table {
    pub(super) code: Code,
    /// With a period, these end with its first round.
    values: Vec<u16>,
    period: Option<Period>,
    effort: u64,
    /// How many values there were when a period was last looked for.
    examined: usize,
}

impl Table {
    pub fn new(code: Code) -> Self {
        Self { code, values: vec![0], period: None, effort: 0, examined: 0 }
    }

    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The largest heap whose value is known.
    pub fn last(&self) -> u64 {
        if self.period.is_some() { u64::MAX } else { self.values.len() as u64 - 1 }
    }

    pub fn covers(&self, heap: u64) -> bool {
        heap <= self.last()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.values[..]) + size_of_val(&self.code.steps[..])
    }

    pub fn at(&self, heap: u64) -> u64 {
        let heap = match self.period {
            Some(Period { start, length }) if heap >= start + length => start + (heap - start) % length,
            _ => heap,
        };
        self.values[heap as usize].into()
    }

    /// Computes until `heap` is covered. What was computed is kept, whatever the outcome.
    pub fn reach(&mut self, heap: u64, budget: &Budget) -> Result<(), Shortfall> {
        if heap > LAST_HEAP && self.code.unequal {
            return Err(Shortfall::NoPeriod);
        }
        self.extend(heap.min(LAST_HEAP), u64::MAX, budget)?;
        if self.covers(heap) { Ok(()) } else { Err(Shortfall::NoPeriod) }
    }

    pub fn is_worth_a_look(&self) -> bool {
        !self.code.unequal && !self.covers(LAST_HEAP) && self.effort < A_LOOK
    }

    /// Computes on in the hope of a period, which nothing depends on.
    pub fn look_further(&mut self, budget: &Budget) {
        let _ = self.extend(LAST_HEAP, A_LOOK, budget);
    }

    /// Works in rounds that each add a quarter, and then look for a period.
    fn extend(&mut self, last: u64, most_effort: u64, budget: &Budget) -> Result<(), Shortfall> {
        let mut outcome = Ok(());
        while outcome.is_ok() && !self.covers(last) && self.effort < most_effort {
            let round_end = (self.examined + (self.examined / 4).max(256)).min(LAST_HEAP as usize + 1);
            outcome = self.compute(round_end.min(last as usize + 1), most_effort, budget);
            if self.values.len() == round_end {
                (self.period, self.examined) = (period::prove(&self.code, &self.values), round_end);
            }
        }
        if let Some(Period { start, length }) = self.period {
            self.values.truncate((start + length) as usize);
        }
        self.values.shrink_to_fit();
        outcome
    }

    fn compute(&mut self, count: usize, most_effort: u64, budget: &Budget) -> Result<(), Shortfall> {
        let mut sieve = Sieve::new(&self.code, &self.values);
        self.values.reserve_exact(count - self.values.len());
        while self.values.len() < count && self.effort < most_effort {
            budget.check().map_err(|_| Shortfall::Time)?;
            while self.values.len() < count && sieve.effort < BETWEEN_CHECKS {
                self.values.push(sieve.next(&self.values).ok_or(Shortfall::Overflow)?);
            }
            self.effort += std::mem::take(&mut sieve.effort);
        }
        Ok(())
    }

    /// As [`Values::moves_to`](super::Values::moves_to).
    pub fn moves_to(&self, heap: u64, wanted: u64) -> impl Iterator<Item = Vec<u64>> {
        self.code.steps.iter().flat_map(move |&step| {
            let unbroken = step.unbroken(heap).filter(|&left| self.at(left) == wanted).map(single);
            let splits = self.code.splits(step, heap).into_iter().flat_map(move |splits| {
                self.smaller_parts(splits, wanted).map(move |part| vec![part, splits.total - part])
            });
            unbroken.into_iter().chain(splits)
        })
    }

    /// The smaller part of each split that has the value `wanted`. Once that part is within the period both are, so
    /// the splits of one round of it repeat in all later ones.
    fn smaller_parts(&self, Splits { total, most }: Splits, wanted: u64) -> impl Iterator<Item = u64> {
        let (start, length) =
            self.period.map_or((most + 1, 0), |period| (period.start.max(1), period.length));
        let has_value = move |&part: &u64| self.at(part) ^ self.at(total - part) == wanted;
        let scan = move |from: u64, end: u64| (from..end.min(most + 1)).filter(has_value);
        let later_rounds = std::iter::once_with(move || {
            let round: Vec<u64> =
                if start + length <= most { scan(start, start + length).collect() } else { Vec::new() };
            let count = round.len() as u64;
            (count..).map_while(move |index| {
                Some(round[index.checked_rem(count)? as usize] + index / count * length)
            })
        });
        scan(1, start + length).chain(later_rounds.flatten().take_while(move |&part| part <= most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are made up: the next heap splits into every value below `count`.
    fn table_whose_next_value_is(count: usize) -> Table {
        let mut values = vec![0];
        values.extend((0..=u16::MAX).take(count));
        values.resize(2 * count + 1, 0);
        Table { examined: values.len(), values, ..Table::new(Code::octal(&[4])) }
    }

    #[test]
    fn the_largest_value_is_kept() {
        let mut table = table_whose_next_value_is(65_535);
        let next = table.last() + 1;
        table.reach(next, &Budget::unlimited()).unwrap();
        assert_eq!(table.at(next), 65_535);
    }

    #[test]
    fn a_value_too_large_ends_the_table() {
        let mut table = table_whose_next_value_is(65_536);
        let last = table.last();
        assert!(matches!(table.reach(last + 1, &Budget::unlimited()), Err(Shortfall::Overflow)));
        assert_eq!(table.last(), last);
    }
}
