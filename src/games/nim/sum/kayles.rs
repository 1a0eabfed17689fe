//! Misère Kayles. It has the same winner as normal Kayles, except in nine families of positions (Sibert and Conway).

/// The sizes of heap that occur in the exceptional families, ascending.
const EXCEPTION_SIZES: [u64; 8] = [1, 4, 5, 9, 12, 17, 20, 25];

/// The largest heap from which a move can lead into an exceptional family. The move takes two stones, and leaves two
/// heaps of the largest of [`EXCEPTION_SIZES`].
pub(crate) const MAX_HEAP_NEAR_EXCEPTION: u64 = 2 + 25 + 25;

/// How many heaps a group of a [`KaylesFamily`] must have.
#[derive(Clone, Copy)]
pub(crate) enum HeapCount {
    Even,
    Odd,
    One,
}

/// A family of positions, as groups of heaps. A group such as `(Even, &[4, 1])` asks for an even number of heaps whose
/// size is 4 or 1. A position of the family has no heap outside the groups.
pub(crate) type KaylesFamily = &'static [(HeapCount, &'static [u64])];

const EXCEPTIONAL_FAMILIES: [KaylesFamily; 9] = {
    use HeapCount::{Even, Odd, One};
    [
        // These are lost under normal play, and won under misère play.
        &[(Even, &[5]), (Even, &[4, 1])],
        &[(Even, &[17, 12, 9]), (Even, &[20, 4, 1])],
        &[(One, &[25]), (Even, &[17, 12, 9]), (Odd, &[20, 4, 1])],
        // These are won under normal play, and lost under misère play.
        &[(Odd, &[5]), (Odd, &[4, 1])],
        &[(Even, &[5]), (Odd, &[4, 1])],
        &[(Odd, &[9]), (Even, &[4, 1])],
        &[(One, &[12]), (Even, &[4, 1])],
        &[(Even, &[17, 12, 9]), (Odd, &[20, 4, 1])],
        &[(One, &[25]), (Odd, &[9]), (Odd, &[4, 1])],
    ]
};

/// How many heaps of each size a position has, in just enough detail to tell whether it is in an exceptional family.
#[derive(Clone, Copy, Default)]
pub(crate) struct KaylesCounts {
    /// The number of heaps of each of [`EXCEPTION_SIZES`].
    by_size: [u32; EXCEPTION_SIZES.len()],
    /// The number of heaps of any size but 0.
    total: u32,
}

impl KaylesCounts {
    pub(crate) fn of(sizes: impl Iterator<Item = u64>) -> Self {
        let mut counts = Self::default();
        for size in sizes {
            counts.change(size, 1);
        }
        counts
    }

    /// The counts once a heap of `size` stones has been replaced by those in `leave`.
    pub(crate) fn after_move(mut self, size: u64, leave: &[u64]) -> Self {
        self.change(size, -1);
        for &part in leave {
            self.change(part, 1);
        }
        self
    }

    /// Adds `difference` to the number of heaps that have `size` stones.
    fn change(&mut self, size: u64, difference: i32) {
        if size > 0 {
            self.total = self.total.strict_add_signed(difference);
        }
        if let Ok(index) = EXCEPTION_SIZES.binary_search(&size) {
            self.by_size[index] = self.by_size[index].strict_add_signed(difference);
        }
    }

    /// Whether the player to move wins under misère play, given the xor of the heaps' values.
    pub(crate) fn first_wins(&self, nim_sum: u64) -> bool {
        let wins_normal_play = nim_sum != 0;
        if self.exceptional_family().is_some() { !wins_normal_play } else { wins_normal_play }
    }

    /// The exceptional family that the position is in, if any.
    pub(crate) fn exceptional_family(&self) -> Option<KaylesFamily> {
        EXCEPTIONAL_FAMILIES.into_iter().find(|family| self.is_in(family))
    }

    fn is_in(&self, family: KaylesFamily) -> bool {
        let mut heaps_in_groups = 0;
        for &(amount, sizes) in family {
            let count = self.count_with_sizes(sizes);
            let has_amount = match amount {
                HeapCount::Even => count.is_multiple_of(2),
                HeapCount::Odd => !count.is_multiple_of(2),
                HeapCount::One => count == 1,
            };
            if !has_amount {
                return false;
            }
            heaps_in_groups += count;
        }
        heaps_in_groups == self.total
    }

    fn count_with_sizes(&self, sizes: &[u64]) -> u32 {
        let mut total = 0;
        for (size, count) in EXCEPTION_SIZES.iter().zip(self.by_size) {
            if sizes.contains(size) {
                total += count;
            }
        }
        total
    }
}
