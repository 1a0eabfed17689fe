//! Dividing heaps into rare and common ones, which lets the sieve skip most splits.
//!
//! Pick a mask of bits, and call a value *common* if an odd number of those bits is set in it, and otherwise *rare*. A
//! heap is rare if its value is rare. The xor of two common values is never common, so a split has a common value only
//! if one of its parts is rare. In many games there is a mask under which just a few heaps are rare. The splits with
//! one of those few as a part then give every common value that a move can leave.
//!
//! The choice of the mask changes only the speed, never a value.

use itertools::Itertools;

use super::table_rule::TableRule;

/// If more than one heap in this many is rare, going through the rare heaps costs more than it saves.
const MIN_HEAPS_PER_RARE_HEAP: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct RareHeap {
    pub size: u32,
    pub value: u16,
}

/// A mask, and the heaps that are rare under it. The default has no mask, so no value is common and no heap is listed.
#[derive(Default)]
pub(crate) struct Rarity {
    /// The chosen bits of a heap's [`key`](Self::key), or 0 if there is no mask.
    mask: usize,
    /// 1 if every split takes an odd number of stones, and otherwise 0.
    take_parity: usize,
    /// The rare heaps, ascending.
    rare_heaps: Vec<RareHeap>,
}

impl Rarity {
    /// Chooses the mask under which the fewest of `values` are rare, or no mask if even that leaves too many.
    /// `value_bound` is a power of two above every value.
    pub(crate) fn choose(rule: &TableRule, values: &[u16], value_bound: usize) -> Self {
        let splitting = rule.removals.iter().filter(|removal| removal.may_split());
        let shared_parity = splitting.map(|removal| removal.min_stones % 2).all_equal_value().ok();
        let mut rarity = Self { take_parity: shared_parity.unwrap_or(0) as usize, ..Self::default() };

        // At first, `rare_surplus` counts the heaps that have each key. After the transform it is indexed by mask, and
        // holds the number of rare heaps minus the number of common heaps under that mask.
        let mut rare_surplus = vec![0_i32; 2 * value_bound];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            rare_surplus[rarity.key(heap, value.into())] += 1;
        }
        walsh_hadamard_transform(&mut rare_surplus);

        // An odd mask includes the parity bit of the key, which is sound only if all splits share a parity.
        let mask_step = if shared_parity.is_some() { 1 } else { 2 };
        let masks = (0..rare_surplus.len()).step_by(mask_step);
        let best_mask = masks.min_by_key(|&mask| rare_surplus[mask]).unwrap_or(0);

        // Under the mask 0 every heap is rare, so that mask's surplus is rare + common. Adding the best mask's surplus,
        // rare − common, gives twice the number of rare heaps.
        let rare_count = (rare_surplus[0] + rare_surplus[best_mask]) / 2;
        if rare_count as usize * MIN_HEAPS_PER_RARE_HEAP <= values.len() {
            rarity.mask = best_mask;
            for (heap, &value) in values.iter().enumerate().skip(1) {
                rarity.record(heap, value);
            }
        }
        rarity
    }

    /// Whether `heap` would be common if it had this value.
    pub(crate) fn is_common(&self, heap: usize, value: usize) -> bool {
        (self.key(heap, value) & self.mask).count_ones() % 2 == 1
    }

    /// The rare heaps that have fewer than `size` stones.
    pub(crate) fn heaps_below(&self, size: u64) -> &[RareHeap] {
        let count = self.rare_heaps.partition_point(|heap| u64::from(heap.size) < size);
        &self.rare_heaps[..count]
    }

    /// Adds `heap` to the list of rare heaps if it is rare. Heaps must be recorded in ascending order.
    pub(crate) fn record(&mut self, heap: usize, value: u16) {
        if self.mask != 0 && !self.is_common(heap, value.into()) {
            self.rare_heaps.push(RareHeap { size: heap as u32, value });
        }
    }

    /// The bits that a mask can choose from: those of the value, followed by one bit for the parity of the heap.
    ///
    /// If all splits take an odd number of stones, or all an even number, then a heap's parity bit is the xor of its
    /// parts' parity bits. So it behaves like one more bit of the value.
    fn key(&self, heap: usize, value: usize) -> usize {
        let parity_bit = (heap + self.take_parity) & 1;
        (value << 1) | parity_bit
    }
}

/// Transforms `numbers` in place. Their count must be a power of two.
fn walsh_hadamard_transform(numbers: &mut [i32]) {
    for bit in 0..numbers.len().ilog2() {
        let width = 1 << bit;
        for block in numbers.chunks_mut(2 * width) {
            let (lower_half, upper_half) = block.split_at_mut(width);
            for (lower, upper) in lower_half.iter_mut().zip(upper_half) {
                let sum = *lower + *upper;
                let difference = *lower - *upper;
                *lower = sum;
                *upper = difference;
            }
        }
    }
}
