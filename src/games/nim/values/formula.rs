//! Rules whose values have a formula, and so go to any size.

use std::iter::successors;

use itertools::Itertools;

use super::period::Period;
use super::table_rule::single;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Nim,
    /// Take from `least` to `most` stones.
    Range {
        least: u64,
        most: u64,
    },
    /// Take from one stone to half of the heap.
    Half,
    /// Take any number, or split the heap in two.
    Lasker,
}

impl Formula {
    pub fn at(self, heap: u64) -> u64 {
        match self {
            Self::Nim => heap,
            Self::Range { least, most } => heap % (least + most) / least,
            // An even heap is worth its half, and an odd one as much as its half rounded down.
            Self::Half => heap >> heap.trailing_ones() >> 1,
            Self::Lasker => match heap % 4 {
                3 => heap + 1,
                0 => heap.saturating_sub(1),
                _ => heap,
            },
        }
    }

    pub fn period(self) -> Option<Period> {
        let Self::Range { least, most } = self else { return None };
        Some(Period { start: 0, length: least + most })
    }

    /// The least and the most that taking stones can leave of `heap`, if any can be taken.
    fn left(self, heap: u64) -> Option<(u64, u64)> {
        match self {
            Self::Nim | Self::Lasker => Some((0, heap.checked_sub(1)?)),
            Self::Range { least, most } => Some((heap.saturating_sub(most), heap.checked_sub(least)?)),
            Self::Half => (heap > 1).then(|| (heap.div_ceil(2), heap - 1)),
        }
    }

    /// What each move leaves: by the stones taken, and then by the smaller part.
    pub fn moves(self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        let splits =
            (1..=if self == Self::Lasker { heap / 2 } else { 0 }).map(move |part| vec![part, heap - part]);
        splits.chain(self.left(heap).into_iter().flat_map(|(low, high)| (low..=high).rev().map(single)))
    }

    /// Those of [`moves`](Self::moves) that leave the value `wanted`.
    pub fn moves_to(self, heap: u64, wanted: u64) -> impl Iterator<Item = Vec<u64>> {
        let splits = (self == Self::Lasker).then(|| lasker_parts(heap, wanted)).into_iter().flatten();
        let taken = self.left(heap).into_iter().flat_map(move |(low, high)| {
            let runs = self.runs(wanted, high).into_iter();
            runs.flat_map(move |(first, last)| (first.max(low)..=last.min(high)).rev().map(single))
        });
        splits.map(move |part| vec![part, heap - part]).chain(taken)
    }

    /// The first and last heap of runs that have this value, the largest first. They include all up to `high` that
    /// one move can reach.
    fn runs(self, value: u64, high: u64) -> Vec<(u64, u64)> {
        match self {
            // Each of the two is its own inverse.
            Self::Nim | Self::Lasker => vec![(self.at(value), self.at(value))],
            Self::Range { least, most } => {
                let (length, first) = (least + most, value.saturating_mul(least));
                let round = high - high % length;
                let rounds =
                    [Some(round), round.checked_sub(length)].into_iter().flatten().filter(|_| first < length);
                rounds.map(|round| (round + first, round + (first + least).min(length) - 1)).collect()
            }
            Self::Half => {
                let heaps =
                    successors(Some(2 * value), |heap| Some(2 * heap + 1).filter(|&next| next <= high));
                heaps.last().map(|heap| (heap, heap)).into_iter().collect()
            }
        }
    }
}

/// The smaller part of each split of `heap` whose values have the xor `wanted`, ascending.
///
/// A value is its heap, give or take one by the remainder mod 4. So each remainder fixes the sum of the two values.
/// Their sum and xor then fix the bits that both have, and each bit of the xor may go to either.
fn lasker_parts(heap: u64, wanted: u64) -> impl Iterator<Item = u64> {
    let value = |heap: u64| Formula::Lasker.at(heap);
    let with_remainder = move |part: u64| {
        let other = 4 + (heap % 4 + 8 - part) % 4;
        let sum = (heap + value(part) + value(other)).checked_sub(part + other)?;
        let shared = sum.checked_sub(wanted).filter(|twice| twice % 2 == 0)? / 2;
        let (low, free) = (value(part) % 4, wanted & !3);
        (shared & wanted == 0 && (low ^ shared) & !wanted & 3 == 0).then(|| {
            let choices = successors(Some(0), move |&bits: &u64| {
                Some(bits.wrapping_sub(free) & free).filter(|&next| next != 0)
            });
            choices.map(move |bits| value(shared | bits | low)).filter(|&part| part > 0)
        })
    };
    (4..8).filter_map(with_remainder).kmerge().take_while(move |&part| part <= heap / 2)
}
