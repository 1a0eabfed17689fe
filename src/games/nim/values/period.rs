//! Proving that a table repeats for ever.
//!
//! Let a move take at most t stones, and let g(n + p) = g(n) for all n from some s ≥ 1 up to a bound.
//!
//! - If no move splits a heap, a value depends only on the t before it, so the bound s + t is enough.
//! - Otherwise the bound is 2s + p + t (Guy and Smith). Past it, the larger part of any split of n + p is at least
//!   s + p, and so has the value of a part p smaller. Then n + p and n have moves to the same values.
//!
//! Neither holds for Grundy's game, where making a part p smaller can make the two parts equal.

use super::sequence::ValueSequence;
use super::table_rule::{Removal, TableRule};

/// No longer period is looked for. The search takes four bytes for each length.
pub const MAX_PERIOD_LENGTH: usize = 2_000_000;

/// From heap `start` on, the values repeat every `length` heaps. Both are the least that do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub start: u64,
    pub length: u64,
}

/// The period that `values` prove, if any. Every period is a multiple of the least one and has the same start, so if
/// any is proved the least is too, and it is tried first.
pub fn prove(code: &TableRule, values: &ValueSequence) -> Option<Period> {
    if code.unequal {
        return None;
    }
    let (known, taken) = (values.len(), code.most_taken() as usize);
    let splits = code.removals.iter().copied().any(Removal::splits);
    repeats(values).find_map(|(length, matched)| {
        let start = known - length - matched;
        let from = start.max(1);
        let bound = if splits { 2 * from + length + taken } else { from + taken };
        (bound + length <= known).then_some(Period { start: start as u64, length: length as u64 })
    })
}

/// For each shift from 1 up, how many of the last values equal those that far before them. This is the Z algorithm,
/// run from the end, and it takes linear time in all.
fn repeats(values: &ValueSequence) -> impl Iterator<Item = (usize, usize)> {
    let back = |index: usize| values.at(values.len() - 1 - index);
    let shifts = values.len().min(MAX_PERIOD_LENGTH + 1);
    let mut matches: Vec<u32> = Vec::with_capacity(shifts);
    matches.push(0);
    // The shift whose match reaches furthest, and how far.
    let (mut best, mut reach) = (0, 0);
    (1..shifts).map(move |shift| {
        let mut matched = if shift < reach { (matches[shift - best] as usize).min(reach - shift) } else { 0 };
        while shift + matched < values.len() && back(matched) == back(shift + matched) {
            matched += 1;
        }
        if shift + matched > reach {
            (best, reach) = (shift, shift + matched);
        }
        matches.push(matched as u32);
        (shift, matched)
    })
}
