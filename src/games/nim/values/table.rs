//! The values of one code, as far as they are computed, or for ever once its period is proved.

use super::period::{self, Period};
use super::sequence::ValueSequence;
use super::sieve::Sieve;
use super::table_rule::{Splits, TableRule, single};
use super::windows::SlidingWindows;
use crate::games::budget::Budget;

/// The largest heap that any search has the memory for: with the search for a period, 12 MB.
pub const MAX_SMALL_TABLE_HEAP: u64 = 2_000_000;
/// The largest heap of a *deep* table, and its memory. That is enough to prove the period of 0.354.
const MAX_LARGE_TABLE_HEAP: u64 = 21_000_000;
pub const LARGE_TABLE_BYTES: usize = 2 * MAX_LARGE_TABLE_HEAP as usize + 4 * period::MAX_PERIOD_LENGTH;

/// The effort up to which a period is looked for unasked. A short look is ample for 0.16 and 0.56, and a long one for
/// 0.376 and 0.354.
const SHORT_LOOK: u64 = 250_000_000;
const LONG_LOOK: u64 = 48 * SHORT_LOOK;
/// A long look is of no use where a heap takes more effort than this.
const SPARSE_EFFORT: u64 = 2000;
/// The effort between two looks at the clock.
const BETWEEN_CHECKS: u64 = 1 << 18;

/// Why a heap was not reached.
#[derive(Clone, Copy, Debug)]
pub enum Shortfall {
    NoPeriod,
    Overflow,
    Time,
    /// The memory for a deep table is not to be had.
    Memory,
}

#[derive(Clone)]
pub struct ValueTable {
    pub(super) code: TableRule,
    /// With a period, these end with its first round.
    values: ValueSequence,
    period: Option<Period>,
    effort: u64,
    /// How many values there were when a period was last looked for.
    examined: usize,
}

impl ValueTable {
    pub fn new(code: TableRule) -> Self {
        Self { examined: 0, ..Self::continuing(code, vec![0]) }
    }

    /// A table whose first `values` are given, and are not searched for a period.
    pub fn continuing(code: TableRule, values: Vec<u16>) -> Self {
        Self { code, examined: values.len(), values: ValueSequence::new(values), period: None, effort: 0 }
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
        size_of::<Self>() + self.values.bytes() + size_of_val(&self.code.removals[..])
    }

    pub fn at(&self, heap: u64) -> u64 {
        let heap = match self.period {
            Some(Period { start, length }) if heap >= start + length => start + (heap - start) % length,
            _ => heap,
        };
        self.values.at(heap as usize) as u64
    }

    /// The largest heap that is ever computed. Grundy's game has no provable period to go deep for, and the values of
    /// a subtraction set may take more room.
    pub fn max_heap(&self) -> u64 {
        match &self.code {
            code if code.unequal => MAX_SMALL_TABLE_HEAP,
            code if code.only_subtracts() => MAX_LARGE_TABLE_HEAP / 3,
            _ => MAX_LARGE_TABLE_HEAP,
        }
    }

    /// The effort that a look for a period deserves, if the client allows for a long one or not.
    pub fn look(&self, may_be_long: bool) -> u64 {
        let is_sparse =
            !self.code.only_subtracts() && self.effort / self.values.len() as u64 <= SPARSE_EFFORT;
        let look = if may_be_long && is_sparse { LONG_LOOK } else { SHORT_LOOK };
        if self.code.unequal { 0 } else { look }
    }

    /// Whether [`extend`](Self::extend) has anything to do.
    pub fn can_extend(&self, last: u64, most_effort: u64) -> bool {
        !self.covers(last) && self.effort < most_effort
    }

    /// Computes until `last` is covered, or the table has had `most_effort` in all. It works in rounds that each add a
    /// quarter, and then look for a period. What was computed is kept, whatever the outcome.
    pub fn extend(&mut self, last: u64, most_effort: u64, budget: &Budget) -> Result<(), Shortfall> {
        let mut outcome = Ok(());
        while outcome.is_ok() && self.can_extend(last, most_effort) {
            let limit =
                if self.covers(MAX_SMALL_TABLE_HEAP) { self.max_heap() } else { MAX_SMALL_TABLE_HEAP };
            let round_end = (self.examined + (self.examined / 4).max(256)).min(limit as usize + 1);
            outcome = self.compute(round_end.min(last as usize + 1), most_effort, budget);
            if self.values.len() == round_end {
                (self.period, self.examined) = (period::prove(&self.code, &self.values), round_end);
            }
        }
        self.values.shrink(self.period.map_or(usize::MAX, |period| (period.start + period.length) as usize));
        outcome
    }

    fn compute(&mut self, count: usize, most_effort: u64, budget: &Budget) -> Result<(), Shortfall> {
        let windows = if self.code.only_subtracts() { 8 * self.code.most_taken() as usize } else { 0 };
        budget
            .claim(2 * count + 4 * count.min(period::MAX_PERIOD_LENGTH) + windows)
            .map_err(|_| Shortfall::Time)?;
        self.values.low.reserve_exact(count - self.values.len());
        let mut method = Method::new(&self.code, &self.values);
        while self.values.len() < count && self.effort < most_effort {
            budget.check().map_err(|_| Shortfall::Time)?;
            let pause = self.effort + BETWEEN_CHECKS;
            while self.values.len() < count && self.effort < pause {
                let (value, effort) = method.next(&self.values).ok_or(Shortfall::Overflow)?;
                self.values.push(value);
                self.effort += effort;
            }
        }
        Ok(())
    }

    /// As [`Values::moves_to`](super::Values::moves_to).
    pub fn moves_to(&self, heap: u64, wanted: u64) -> impl Iterator<Item = Vec<u64>> {
        self.code.removals.iter().flat_map(move |&step| {
            let unbroken = step.all_unbroken(heap).filter(move |&left| self.at(left) == wanted).map(single);
            let splits = self.code.splits(step, heap).into_iter().flat_map(move |splits| {
                self.smaller_parts(splits, wanted).map(move |part| vec![part, splits.total - part])
            });
            unbroken.chain(splits)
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

/// How one value follows from those before it.
enum Method<'a> {
    /// With the effort for each heap.
    Windows(SlidingWindows, u64),
    Sieve(Sieve<'a>),
}

impl<'a> Method<'a> {
    fn new(code: &'a TableRule, values: &ValueSequence) -> Self {
        if code.only_subtracts() {
            return Self::Windows(SlidingWindows::new(code, values), 16 + code.removals.len() as u64);
        }
        Self::Sieve(Sieve::new(code, &values.low))
    }

    /// The next value and the effort that it took, or `None` if it is too large to hold.
    fn next(&mut self, values: &ValueSequence) -> Option<(usize, u64)> {
        match self {
            Self::Windows(windows, effort) => Some((windows.next(values), *effort)),
            Self::Sieve(sieve) => Some((sieve.next(&values.low)?.into(), std::mem::take(&mut sieve.effort))),
        }
    }
}
