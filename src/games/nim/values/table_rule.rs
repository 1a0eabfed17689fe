//! The rules whose values need a table: subtraction sets, octal games and Grundy's game.
//!
//! All are take-and-break games, in which a move takes some stones and may split the rest in two. Each constructor of
//! [`TableRule`] describes its games completely: other files read the fields, and never ask which game a rule belongs
//! to.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::endless::EndlessSet;
use super::limits::{MAX_ENDLESS_SET_HEAP, MAX_LARGE_TABLE_HEAP, MAX_SMALL_TABLE_HEAP};
use super::misere_class::MisereClass;
use super::moves::{Splits, leave_one_heap};
use super::period::PeriodTheorem;

// The bits of a digit in an octal code, which say what a move may leave of the heap.
const LEAVES_NOTHING: u8 = 1;
const LEAVES_ONE_HEAP: u8 = 2;
const LEAVES_TWO_HEAPS: u8 = 4;
/// The digit of a move that only takes stones, as every move of a subtraction set does.
const SUBTRACTS: u8 = LEAVES_NOTHING | LEAVES_ONE_HEAP;

/// The octal code of Kayles, 0.77.
const KAYLES_DIGITS: [u8; 3] = [0, 7, 7];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableRule {
    /// The ways to take stones, ordered by how many they take. Those of `endless_sets` are not among them.
    pub(crate) removals: Vec<Removal>,
    /// Further numbers of stones that a move of a subtraction set may take, in ascending order of the sets.
    endless_sets: Vec<EndlessSet>,
    /// Whether the two parts of a split must differ in size.
    pub(crate) needs_unequal_parts: bool,
    pub(crate) method: ValueMethod,
    /// The theorem that can prove a period of the values. Without one, no period is looked for or reported.
    pub(crate) period_theorem: Option<PeriodTheorem>,
    /// The largest heap that the table may hold. Only a period gives the values of larger heaps.
    pub(crate) max_heap: u64,
    pub(crate) misere_class: MisereClass,
}

/// The algorithm that computes a rule's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ValueMethod {
    /// `single_takes.rs`, for a subtraction set that has no range.
    SingleTakes,
    /// `windows.rs`, for a subtraction set that has a range.
    SlidingWindows,
    /// `bit_sets.rs`, for a subtraction set that has the primes, which are too many for the other methods.
    BitSets,
    /// `sieve.rs`, for rules whose every removal takes one fixed number of stones.
    Sieve,
}

/// One way to take stones from a heap: a digit of an octal code, or an entry of a subtraction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Removal {
    pub min_stones: u64,
    /// This is above `min_stones` only in a range of a subtraction set.
    pub max_stones: u64,
    /// What the move may leave, as a sum of the `LEAVES_` bits.
    digit: u8,
}

impl TableRule {
    /// The game in which a move takes a number of stones from one of `ranges`, which must ascend and not overlap.
    pub(crate) fn subtraction(ranges: impl IntoIterator<Item = RangeInclusive<u64>>) -> Self {
        let removals: Vec<Removal> = ranges.into_iter().map(Removal::subtracting).collect();
        Self {
            endless_sets: Vec::new(),
            needs_unequal_parts: false,
            method: method_for_subtracting(&removals),
            period_theorem: Some(PeriodTheorem::NoSplits { max_take: max_take(&removals) }),
            // A subtraction set's values may need a third byte, so its table must be shorter to fit the same memory.
            max_heap: MAX_LARGE_TABLE_HEAP / 3,
            misere_class: MisereClass::Tame,
            removals,
        }
    }

    /// As [`subtraction`](Self::subtraction), where a move may also take a member of one of `endless_sets`. Those must
    /// ascend, and there must be at least one.
    pub(crate) fn endless_subtraction(
        ranges: impl IntoIterator<Item = RangeInclusive<u64>>,
        endless_sets: Vec<EndlessSet>,
    ) -> Self {
        let removals: Vec<Removal> = ranges.into_iter().map(Removal::subtracting).collect();
        let has_primes = endless_sets.contains(&EndlessSet::Primes);
        // The proof of a period needs a largest take. But the powers of K have the same values as the set of 1 and K,
        // as `docs/background/nim-theory.md` shows.
        let period_theorem = match endless_sets[..] {
            [EndlessSet::PowersOf(base)] if removals.is_empty() => {
                Some(PeriodTheorem::NoSplits { max_take: base })
            }
            _ => None,
        };
        Self {
            endless_sets,
            needs_unequal_parts: false,
            method: if has_primes { ValueMethod::BitSets } else { method_for_subtracting(&removals) },
            period_theorem,
            max_heap: MAX_ENDLESS_SET_HEAP,
            misere_class: MisereClass::Tame,
            removals,
        }
    }

    /// The octal game in which `digits[k]` says what a move that takes `k` stones may leave.
    pub fn octal(digits: &[u8]) -> Self {
        let mut removals = Vec::new();
        for (stones, &digit) in digits.iter().enumerate() {
            if digit != 0 {
                removals.push(Removal::exactly(stones as u64, digit));
            }
        }

        // A code such as 0.303 is a subtraction set in another spelling.
        if removals.iter().all(|removal| removal.digit == SUBTRACTS) {
            return Self::subtraction(removals.iter().map(|removal| removal.min_stones..=removal.max_stones));
        }

        let max_take = max_take(&removals);
        let period_theorem = if removals.iter().any(|removal| removal.may_split()) {
            PeriodTheorem::GuySmith { max_take }
        } else {
            PeriodTheorem::NoSplits { max_take }
        };
        // Zeros at the end of a code allow no move, so 0.770 is Kayles too.
        let is_kayles = digits.starts_with(&KAYLES_DIGITS) && max_take == 2;
        Self {
            removals,
            endless_sets: Vec::new(),
            needs_unequal_parts: false,
            method: ValueMethod::Sieve,
            period_theorem: Some(period_theorem),
            max_heap: MAX_LARGE_TABLE_HEAP,
            misere_class: if is_kayles { MisereClass::Kayles } else { MisereClass::NeedsSearch },
        }
    }

    /// Kayles: take one or two stones, and perhaps split the rest.
    pub(crate) fn kayles() -> Self {
        Self::octal(&KAYLES_DIGITS)
    }

    /// Dawson's chess, the octal game 0.137.
    pub(crate) fn dawson() -> Self {
        Self::octal(&[0, 1, 3, 7])
    }

    /// Grundy's game: split a heap into two of different sizes.
    pub(crate) fn grundy() -> Self {
        Self {
            removals: vec![Removal::exactly(0, LEAVES_TWO_HEAPS)],
            endless_sets: Vec::new(),
            needs_unequal_parts: true,
            method: ValueMethod::Sieve,
            // The proof of Guy and Smith shortens one part of a split by a period, which could make the parts equal.
            period_theorem: None,
            // A large table is worth its memory only where it may prove a period.
            max_heap: MAX_SMALL_TABLE_HEAP,
            misere_class: MisereClass::NeedsSearch,
        }
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        size_of_val(self.removals.as_slice()) + size_of_val(self.endless_sets.as_slice())
    }

    /// The ways to take stones from a heap of up to `heap`, ordered by how many they take. No two take the same number.
    pub(crate) fn removals_up_to(&self, heap: u64) -> impl Iterator<Item = Removal> {
        let endless_takes = self.endless_sets.iter().map(|set| set.members()).kmerge();
        let endless_removals = endless_takes.map(|take| Removal::exactly(take, SUBTRACTS));
        // On a tie the listed removal comes first, so a range is kept and the members that it covers are dropped.
        let listed = self.removals.iter().copied();
        let ascending = listed.merge_by(endless_removals, |one, other| one.min_stones <= other.min_stones);
        let possible = ascending.take_while(move |removal| removal.min_stones <= heap);
        possible.dedup_by(|kept, next| next.min_stones <= kept.max_stones)
    }

    /// Whether `heap` has any move. This is asked of every heap of a sum, so it does not merge the endless sets.
    pub(crate) fn has_move(&self, heap: u64) -> bool {
        // The primes sort first, and all other sets have the same least member, so two sets are enough to look at.
        let has_endless_move = self.endless_sets.iter().take(2).any(|set| set.least_member() <= heap);
        let mut possible = self.removals.iter().take_while(|removal| removal.min_stones <= heap);
        has_endless_move || possible.any(|&removal| self.moves_by(removal, heap).next().is_some())
    }

    /// The ways in which `removal` can split `heap`, if there are any.
    pub(crate) fn splits(&self, removal: Removal, heap: u64) -> Option<Splits> {
        if !removal.may_split() {
            return None;
        }
        let total = heap.checked_sub(removal.min_stones)?;
        let min_difference = u64::from(self.needs_unequal_parts);
        let max_smaller_part = total.saturating_sub(min_difference) / 2;
        (max_smaller_part > 0).then_some(Splits { total, max_smaller_part })
    }

    /// Every move from `heap`, in the order of [`Rule::moves`](super::Rule::moves).
    pub(crate) fn moves(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        self.removals_up_to(heap).flat_map(move |removal| self.moves_by(removal, heap))
    }

    fn moves_by(&self, removal: Removal, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        let unsplit = removal.sizes_left(heap).map(leave_one_heap);
        let split = self.splits(removal, heap).into_iter().flat_map(Splits::moves);
        unsplit.chain(split)
    }
}

fn method_for_subtracting(removals: &[Removal]) -> ValueMethod {
    let has_range = removals.iter().any(|removal| removal.take_count() > 1);
    if has_range { ValueMethod::SlidingWindows } else { ValueMethod::SingleTakes }
}

fn max_take(removals: &[Removal]) -> u64 {
    removals.last().map_or(0, |removal| removal.max_stones)
}

impl Removal {
    fn exactly(stones: u64, digit: u8) -> Self {
        Self { min_stones: stones, max_stones: stones, digit }
    }

    fn subtracting(stones: RangeInclusive<u64>) -> Self {
        Self { min_stones: *stones.start(), max_stones: *stones.end(), digit: SUBTRACTS }
    }

    /// How many different numbers of stones this removal can take.
    pub(crate) fn take_count(self) -> u64 {
        self.max_stones - self.min_stones + 1
    }

    pub(crate) fn may_split(self) -> bool {
        self.digit & LEAVES_TWO_HEAPS != 0
    }

    /// What is left of `heap` after taking `min_stones` without a split, or `None` if that move is not allowed.
    pub(crate) fn max_size_left(self, heap: u64) -> Option<u64> {
        let left = heap.checked_sub(self.min_stones)?;
        let needed_bit = if left == 0 { LEAVES_NOTHING } else { LEAVES_ONE_HEAP };
        (self.digit & needed_bit != 0).then_some(left)
    }

    /// Every size that this removal can leave of `heap` without a split, the largest first.
    pub(crate) fn sizes_left(self, heap: u64) -> impl Iterator<Item = u64> {
        let sizes = match self.max_size_left(heap) {
            Some(max_size) => heap.saturating_sub(self.max_stones)..max_size + 1,
            None => 0..0,
        };
        sizes.rev()
    }
}
