//! Bitboards of `W` words. An [`Arena`](super::arena::Arena) says which cell each bit stands for.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Self([0; W]);
    pub const ALL: Self = Self([!0; W]);

    #[inline(always)]
    pub fn of(index: usize) -> Self {
        Self(from_fn(|word| u64::from(word == index / 64) << (index % 64)))
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64 % W] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        (0..W).find(|&word| self.0[word] != 0).map(|word| word * 64 + self.0[word].trailing_zeros() as usize)
    }

    pub fn last(self) -> Option<usize> {
        (0..W).rfind(|&word| self.0[word] != 0).map(|word| word * 64 + self.0[word].ilog2() as usize)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                word += 1;
                rest = *self.0.get(word)?;
            }
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(word * 64 + bit)
        })
    }

    /// Every index raised by `by`, which is 1 to 63.
    #[inline(always)]
    pub fn up(self, by: usize) -> Self {
        Self(from_fn(|word| self.0[word] << by | if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 }))
    }

    /// Every index lowered by `by`, which is 1 to 63.
    #[inline(always)]
    pub fn down(self, by: usize) -> Self {
        Self(from_fn(|word| {
            self.0[word] >> by | if word + 1 < W { self.0[word + 1] << (64 - by) } else { 0 }
        }))
    }

    /// The 32 bits from `start` on.
    pub fn field(&self, start: usize) -> u32 {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        ((word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64)) as u32
    }

    /// Sets the bits of `field`, counted from `start`.
    pub fn add_field(&mut self, start: usize, field: u32) {
        let shifted = u128::from(field) << (start % 64);
        for (word, part) in self.0.iter_mut().skip(start / 64).zip([shifted as u64, (shifted >> 64) as u64]) {
            *word |= part;
        }
    }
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
