//! The random choices behind test cases. They use only ChaCha8's raw output and whole numbers, so that a seed gives the
//! same cases on every machine.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..size_of::<u64>()].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from `range`, which must not be empty. All are about equally likely.
    pub(super) fn within(&mut self, range: &RangeInclusive<u64>) -> u64 {
        let choice_count = u128::from(range.end() - range.start()) + 1;
        let offset = (u128::from(self.0.next_u64()) * choice_count) >> u64::BITS;
        range.start() + offset as u64
    }

    /// A number from `range`, where a short distance from its start is as likely as a long one.
    pub(super) fn of_any_length(&mut self, range: &RangeInclusive<u64>) -> u64 {
        let width = range.end() - range.start();
        let dropped_bits = self.within(&(0..=u64::from(width.max(1).ilog2())));
        range.start() + self.within(&(0..=width >> dropped_bits))
    }

    /// An index into a list of `length` items, which must not be 0.
    pub(super) fn index(&mut self, length: usize) -> usize {
        self.within(&(0..=length as u64 - 1)) as usize
    }

    /// Every index into a list of `length` items, in a circle from a random one on.
    pub(super) fn rotation(&mut self, length: usize) -> impl Iterator<Item = usize> + use<> {
        let start = self.index(length.max(1));
        (start..length).chain(0..start)
    }
}
