//! Rare and common values.
//!
//! Pick some bits, and call a value common if an odd number of them is set. The xor of two common values is then
//! never common, so a split has a common value only if one of its parts is rare. In many games the bits can be
//! picked so that just a few heaps are rare, and a look at those few finds every common value that a move can leave.
//!
//! The choice changes only the speed, never a value.

use itertools::Itertools;

use super::table_rule::TableRule;

/// With more than one heap in this many rare, looking at them costs more than it saves.
const WORTHWHILE: usize = 12;

#[derive(Default)]
pub struct Rarity {
    /// The chosen bits of [`Rarity::key`]. With none, no value is common and no heap is listed.
    mask: usize,
    /// The parity of the stones that a split takes.
    offset: usize,
    /// The rare heaps in order, with their values.
    heaps: Vec<(u32, u16)>,
}

impl Rarity {
    /// The best choice for the values so far, which are all below `bound`, a power of two.
    pub fn choose(code: &TableRule, values: &[u16], bound: usize) -> Self {
        let parity = code
            .removals
            .iter()
            .filter(|step| step.splits())
            .map(|step| step.min_stones % 2)
            .all_equal_value();
        let mut rarity = Self { offset: parity.clone().unwrap_or_default() as usize, ..Self::default() };
        let mut balance = vec![0_i32; 2 * bound];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            balance[rarity.key(heap, value.into())] += 1;
        }
        walsh_hadamard(&mut balance);
        // Each entry is now the rare heaps less the common ones, for the mask that is its index.
        let masks = (0..balance.len()).step_by(if parity.is_ok() { 1 } else { 2 });
        let best = masks.min_by_key(|&mask| balance[mask]).unwrap_or_default();
        if ((balance[0] + balance[best]) / 2) as usize * WORTHWHILE <= values.len() {
            rarity.mask = best;
            values.iter().enumerate().skip(1).for_each(|(heap, &value)| rarity.note(heap, value));
        }
        rarity
    }

    /// Whether `heap` would be common if it had this value.
    pub fn is_common(&self, heap: usize, value: usize) -> bool {
        (self.key(heap, value) & self.mask).count_ones() % 2 == 1
    }

    /// The rare heaps that are smaller than `limit`, with their values.
    pub fn below(&self, limit: u64) -> &[(u32, u16)] {
        &self.heaps[..self.heaps.partition_point(|&(heap, _)| u64::from(heap) < limit)]
    }

    pub fn note(&mut self, heap: usize, value: u16) {
        if self.mask != 0 && !self.is_common(heap, value.into()) {
            self.heaps.push((heap as u32, value));
        }
    }

    /// If all splits take an odd number of stones, or all an even one, a heap's parity follows from those of its
    /// parts as its value does. It can then serve as one more bit.
    fn key(&self, heap: usize, value: usize) -> usize {
        value << 1 | (heap + self.offset) & 1
    }
}

fn walsh_hadamard(numbers: &mut [i32]) {
    for width in (0..numbers.len().ilog2()).map(|bit| 1 << bit) {
        for pair in numbers.chunks_mut(2 * width) {
            let (low, high) = pair.split_at_mut(width);
            low.iter_mut().zip(high).for_each(|(low, high)| (*low, *high) = (*low + *high, *low - *high));
        }
    }
}
