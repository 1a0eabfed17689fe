//! Wythoff's game. There are two heaps. A move takes any number of stones from one heap, or the same number from both,
//! and whoever takes the last stone wins.
//!
//! By Wythoff's theorem, the lost positions are the pairs ⌊nφ⌋ and ⌊nφ⌋ + n for n = 0, 1, 2 and so on, where φ is the
//! golden ratio. They begin (0, 0), (1, 2), (3, 5), (4, 7). Every count occurs in exactly one of these pairs, and every
//! number n is the difference of exactly one.

use super::ImpartialGame;

/// The stones in the two heaps.
pub struct Wythoff(pub [u64; 2]);

/// A move, which takes stones from one heap, or equally from both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WythoffMove {
    /// The stones taken from each heap.
    pub(crate) take: [u64; 2],
}

/// ⌊nφ⌋, which is the smaller heap of the lost pair whose heaps differ by `n`.
///
/// Floating point is not exact enough for large heaps, so this uses nφ = (n + √(5n²)) / 2. 5n² fits in 128 bits.
pub(crate) fn times_golden_ratio(n: u64) -> u64 {
    let n = u128::from(n);
    let root = (5 * n * n).isqrt();
    ((n + root) / 2) as u64
}

/// The other count in the lost pair that holds `count`.
fn partner(count: u64) -> u64 {
    // Find the last pair whose smaller heap is at most `count`. Its n is ⌊(count + 1) / φ⌋, and 1 / φ = φ − 1.
    let n = times_golden_ratio(count + 1) - (count + 1);
    let is_smaller_heap = times_golden_ratio(n) == count;
    if is_smaller_heap {
        count + n
    } else {
        // Of the numbers from 1 to `count`, n are smaller heaps and the rest are larger heaps. So `count` is the larger
        // heap of the pair whose difference is `count` − n, and the smaller heap of that pair is n.
        n
    }
}

impl ImpartialGame for Wythoff {
    type Position = [u64; 2];
    type Move = WythoffMove;

    fn first_wins(&self) -> bool {
        let [first, second] = self.0;
        partner(first) != second
    }

    /// Every move leaves one number unchanged: the second heap, the first heap or their difference. Each of these
    /// numbers determines one lost pair, so there are three candidate moves. If a pair cannot be reached, its candidate
    /// comes out as taking 0 stones, and is dropped.
    fn winning_moves(&self) -> impl Iterator<Item = WythoffMove> {
        let [first, second] = self.0;
        let from_first = first.saturating_sub(partner(second));
        let from_second = second.saturating_sub(partner(first));
        let smaller_target = times_golden_ratio(first.abs_diff(second));
        let from_both = first.min(second).saturating_sub(smaller_target);

        let candidates = [[from_first, 0], [0, from_second], [from_both, from_both]];
        candidates.into_iter().filter(|&take| take != [0, 0]).map(|take| WythoffMove { take })
    }

    fn smallest_move(&self) -> Option<WythoffMove> {
        match self.0 {
            [0, 0] => None,
            [first, second] if first >= second => Some(WythoffMove { take: [1, 0] }),
            _ => Some(WythoffMove { take: [0, 1] }),
        }
    }

    fn play(self, chosen: &WythoffMove) -> [u64; 2] {
        let [first, second] = self.0;
        [first - chosen.take[0], second - chosen.take[1]]
    }
}

impl From<[u64; 2]> for Wythoff {
    fn from(heaps: [u64; 2]) -> Self {
        Self(heaps)
    }
}
