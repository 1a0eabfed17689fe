//! Bitboards: sets of cells with one bit for each cell. A [`BitLayout`](super::layout::BitLayout) says which cell each
//! bit stands for.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

const WORD_BITS: usize = u64::BITS as usize;

/// A set of bit indices, in `W` words. Index 0 is the lowest bit of the first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub(crate) const NONE: Self = Self([0; W]);
    pub(crate) const ALL: Self = Self([!0; W]);
    /// Every index is less than this.
    pub(crate) const CAPACITY: usize = W * WORD_BITS;

    /// The set that holds only `index`.
    #[inline(always)]
    pub(crate) fn of(index: usize) -> Self {
        // The comparison gives 1 in the word that holds `index` and 0 in the others, with no branch.
        Self(from_fn(|word| u64::from(word == index / WORD_BITS) << (index % WORD_BITS)))
    }

    #[inline(always)]
    pub(crate) fn has(&self, index: usize) -> bool {
        // The `% W` changes no valid index, and lets the compiler drop the bounds check.
        let word = self.0[index / WORD_BITS % W];
        (word >> (index % WORD_BITS)) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        // Merging the words before the test avoids a branch for each word.
        self.0.iter().fold(0, |merged, word| merged | word) == 0
    }

    /// Whether the two sets have an index in common.
    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_subset_of(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest index in the set.
    #[inline(always)]
    pub(crate) fn first(self) -> Option<usize> {
        let word = (0..W).find(|&word| self.0[word] != 0)?;
        Some(word * WORD_BITS + self.0[word].trailing_zeros() as usize)
    }

    /// The highest index in the set.
    pub(crate) fn last(self) -> Option<usize> {
        let word = (0..W).rfind(|&word| self.0[word] != 0)?;
        Some(word * WORD_BITS + self.0[word].ilog2() as usize)
    }

    /// The indices in the set, lowest first.
    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        let mut remaining = self.0[0];
        std::iter::from_fn(move || {
            while remaining == 0 {
                word += 1;
                remaining = *self.0.get(word)?;
            }
            let bit = remaining.trailing_zeros() as usize;
            remaining = without_lowest_bit(remaining);
            Some(word * WORD_BITS + bit)
        })
    }

    /// The set with every index raised by `by`, which is 1 to 63.
    #[inline(always)]
    pub(crate) fn up(self, by: usize) -> Self {
        Self(from_fn(|word| {
            let carried = if word > 0 { self.0[word - 1] >> (WORD_BITS - by) } else { 0 };
            (self.0[word] << by) | carried
        }))
    }

    /// The set with every index lowered by `by`, which is 1 to 63.
    #[inline(always)]
    pub(crate) fn down(self, by: usize) -> Self {
        Self(from_fn(|word| {
            let carried = if word + 1 < W { self.0[word + 1] << (WORD_BITS - by) } else { 0 };
            (self.0[word] >> by) | carried
        }))
    }

    /// The 32 bits from index `start` on. They may span two words, and any beyond the last word read as 0.
    pub(crate) fn read_u32(&self, start: usize) -> u32 {
        let word_or_zero = |word: usize| u128::from(self.0.get(word).copied().unwrap_or(0));
        let low = word_or_zero(start / WORD_BITS);
        let high = word_or_zero(start / WORD_BITS + 1);
        let both = low | (high << WORD_BITS);
        (both >> (start % WORD_BITS)) as u32
    }

    /// Adds the bits of `value` to the set, with its lowest bit at index `start`.
    pub(crate) fn insert_u32(&mut self, start: usize, value: u32) {
        let shifted = u128::from(value) << (start % WORD_BITS);
        if let Some(low) = self.0.get_mut(start / WORD_BITS) {
            *low |= shifted as u64;
        }
        if let Some(high) = self.0.get_mut(start / WORD_BITS + 1) {
            *high |= (shifted >> WORD_BITS) as u64;
        }
    }
}

/// `word` with its lowest set bit cleared, or 0 if it has none.
#[inline(always)]
pub(crate) fn without_lowest_bit(word: u64) -> u64 {
    word & word.wrapping_sub(1)
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// The difference of two sets.
impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl<const W: usize> BitAndAssign for Bits<W> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
