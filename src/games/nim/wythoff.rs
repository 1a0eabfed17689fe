//! Wythoff's game. The lost positions are the pairs ⌊nφ⌋ and ⌊nφ⌋ + n, where φ is the golden ratio. Every count is
//! in exactly one pair, and every difference n too.

use super::Game;

pub struct Wythoff(pub [u64; 2]);

/// Take stones from one heap, or equally from both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WythoffMove {
    /// One entry a heap.
    pub take: [u64; 2],
}

/// ⌊nφ⌋, exactly: nφ is (n + √(5n²)) / 2, and 5n² fits 128 bits.
pub fn golden(n: u64) -> u64 {
    let n = u128::from(n);
    ((n + (5 * n * n).isqrt()) / 2) as u64
}

/// The other count in the lost pair that holds `count`.
fn partner(count: u64) -> u64 {
    // This many pairs, (0, 0) aside, have a smaller count of at most `count`. It is ⌊(count + 1) / φ⌋.
    let pairs = golden(count + 1) - (count + 1);
    if golden(pairs) == count { count + pairs } else { pairs }
}

impl Game for Wythoff {
    type Position = [u64; 2];
    type Move = WythoffMove;

    fn first_wins(&self) -> bool {
        partner(self.0[0]) != self.0[1]
    }

    fn winning_moves(&self) -> impl Iterator<Item = WythoffMove> {
        let [first, second] = self.0;
        let both = first.min(second).saturating_sub(golden(first.abs_diff(second)));
        let takes = [
            [first.saturating_sub(partner(second)), 0],
            [0, second.saturating_sub(partner(first))],
            [both; 2],
        ];
        takes.into_iter().filter(|&take| take != [0, 0]).map(|take| WythoffMove { take })
    }

    fn smallest_move(&self) -> Option<WythoffMove> {
        let [first, second] = self.0;
        (self.0 != [0, 0]).then_some(WythoffMove { take: if first >= second { [1, 0] } else { [0, 1] } })
    }

    fn play(self, chosen: &WythoffMove) -> [u64; 2] {
        [self.0[0] - chosen.take[0], self.0[1] - chosen.take[1]]
    }
}
