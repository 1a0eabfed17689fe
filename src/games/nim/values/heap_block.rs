//! Sets of heaps as bits, and the moves of a subtraction set as operations on those bits.

use std::array;

use super::table_rule::TableRule;

const WORD_BITS: usize = u64::BITS as usize;
const BYTE_BITS: usize = u8::BITS as usize;
/// A block fills half of the vector registers of AVX2.
const BLOCK_WORDS: usize = 32;
pub(super) const BLOCK_HEAPS: usize = BLOCK_WORDS * WORD_BITS;

/// A set of heaps from a *block* of consecutive sizes. A heap is known by its *offset* from the block's first size.
#[derive(Clone, Copy)]
pub(super) struct HeapBlock([u64; BLOCK_WORDS]);

impl HeapBlock {
    /// The set of the block's first `count` heaps.
    pub(super) fn first_heaps(count: usize) -> Self {
        Self(array::from_fn(|index| {
            let count_in_word = count.saturating_sub(index * WORD_BITS) as u32;
            !u64::MAX.unbounded_shl(count_in_word)
        }))
    }

    /// The offset of the smallest heap in the set.
    pub(super) fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(index * WORD_BITS + self.0[index].trailing_zeros() as usize)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    pub(super) fn remove(&mut self, offset: usize) {
        self.0[offset / WORD_BITS] &= !(1 << (offset % WORD_BITS));
    }

    /// Removes every heap that has a move to the size `target`. The block starts at the size `first_heap`, and `target`
    /// must not be past its end.
    #[inline(always)]
    pub(super) fn remove_heaps_with_move_to(&mut self, target: usize, first_heap: usize, takes: &TakeBits) {
        let is_take = takes.block_from(BLOCK_HEAPS + first_heap - target);
        for (word, &bytes) in self.0.iter_mut().zip(is_take) {
            *word &= !u64::from_le_bytes(bytes);
        }
    }
}

/// The takes of a subtraction set. Bit `BLOCK_HEAPS + t` is set if a move may take t stones, so the bits before those
/// stand for negative takes.
pub(super) struct TakeBits {
    /// Copy s leaves out the first s bits. So every bit starts a byte in some copy, and no read needs a shift.
    copies: [Vec<u8>; BYTE_BITS],
}

impl TakeBits {
    /// The takes of `rule`, for heaps of up to `max_heap` stones. The result takes a byte for each heap.
    pub(super) fn new(rule: &TableRule, max_heap: usize) -> Self {
        let byte_count = (max_heap + 2 * BLOCK_HEAPS) / BYTE_BITS + 1;
        let mut copies = array::from_fn(|_| vec![0; byte_count]);
        for removal in rule.removals_up_to(max_heap as u64) {
            for take in removal.min_stones as usize..=max_heap.min(removal.max_stones as usize) {
                for (skipped_bits, copy) in copies.iter_mut().enumerate() {
                    let bit = BLOCK_HEAPS + take - skipped_bits;
                    copy[bit / BYTE_BITS] |= 1 << (bit % BYTE_BITS);
                }
            }
        }
        Self { copies }
    }

    /// A block's worth of bits from `first_bit` on, as the bytes of each word.
    #[inline(always)]
    fn block_from(&self, first_bit: usize) -> &[[u8; size_of::<u64>()]] {
        let copy = &self.copies[first_bit % BYTE_BITS];
        let bytes = &copy[first_bit / BYTE_BITS..][..BLOCK_HEAPS / BYTE_BITS];
        bytes.as_chunks().0
    }
}
