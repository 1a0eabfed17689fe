//! Proving that a table of values repeats for ever.
//!
//! Write g(n) for the value of heap n, and let a move take at most t stones. Suppose that g(n + p) = g(n) for every n
//! from some s ≥ 1 up to, but not including, a bound. Each [`PeriodTheorem`] gives a bound that proves the same for all
//! larger n.

use super::limits::MAX_PERIOD_LENGTH;
use super::sequence::ValueSequence;

/// From heap `start` on, the values repeat every `length` heaps. Both numbers are the smallest for which that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub start: u64,
    pub length: u64,
}

/// A theorem that proves a period, for a rule whose moves take at most `max_take` stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PeriodTheorem {
    /// If no move splits a heap, a value depends only on the t values before it, so the bound is s + t.
    NoSplits { max_take: u64 },
    /// In an octal game the bound is 2s + p + t (Guy and Smith). Past it, the larger part of any split of n + p has at
    /// least s + p stones, and so has the same value as a part with p fewer. Then n + p and n have moves to the same
    /// values.
    GuySmith { max_take: u64 },
}

impl PeriodTheorem {
    /// The period that `values` prove, if any.
    ///
    /// Lengths are tried from the shortest up. Every period is a multiple of the shortest one and has the same start,
    /// so the first period that is proved is the shortest.
    pub(crate) fn prove(self, values: &ValueSequence) -> Option<Period> {
        let mut matcher = ShiftMatcher::new(values);
        for length in 1..values.len().min(MAX_PERIOD_LENGTH + 1) {
            let start = values.len() - length - matcher.match_next_shift();
            // Each heap below the bound is compared with the heap `length` later, which must be in the table too.
            if self.bound(start.max(1), length) + length <= values.len() {
                return Some(Period { start: start as u64, length: length as u64 });
            }
        }
        None
    }

    fn bound(self, start: usize, length: usize) -> usize {
        match self {
            Self::NoSplits { max_take } => start + max_take as usize,
            Self::GuySmith { max_take } => 2 * start + length + max_take as usize,
        }
    }
}

/// A comparison of the values with themselves, shifted by 1, then by 2, and so on. This is the Z algorithm, run from
/// the last value backward, and all shifts together take linear time.
struct ShiftMatcher<'a> {
    values: &'a ValueSequence,
    /// The result of `match_next_shift` for each shift so far. The entry for shift 0 is not used.
    match_lengths: Vec<u32>,
    /// The shift whose match ends furthest from the last value.
    furthest_shift: usize,
    /// How far from the last value that match ends.
    furthest_end: usize,
}

impl<'a> ShiftMatcher<'a> {
    fn new(values: &'a ValueSequence) -> Self {
        let mut match_lengths = Vec::with_capacity(values.len().min(MAX_PERIOD_LENGTH + 1));
        match_lengths.push(0);
        Self { values, match_lengths, furthest_shift: 0, furthest_end: 0 }
    }

    /// Goes on to the next shift, and gives the length of its *match*: the run at the end of the values in which each
    /// value equals the one that is `shift` places earlier.
    #[inline]
    fn match_next_shift(&mut self) -> usize {
        let shift = self.match_lengths.len();
        let count = self.values.len();
        let from_end = |distance: usize| self.values.at(count - 1 - distance);

        // Within the furthest match, the values repeat those that a smaller shift has compared already.
        let mut matched = 0;
        if shift < self.furthest_end {
            let known_match = self.match_lengths[shift - self.furthest_shift] as usize;
            matched = known_match.min(self.furthest_end - shift);
        }
        while shift + matched < count && from_end(matched) == from_end(shift + matched) {
            matched += 1;
        }

        if shift + matched > self.furthest_end {
            self.furthest_shift = shift;
            self.furthest_end = shift + matched;
        }
        self.match_lengths.push(matched as u32);
        matched
    }
}
