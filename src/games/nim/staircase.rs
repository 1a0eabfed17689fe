//! Staircase Nim. Stones on even steps do not matter, for whoever pushes them sees them pushed on to the next
//! even step. The odd steps are Nim heaps.

use super::Game;
use super::counts::{largest, xor};
use super::tally::{Cursor, Tally};

pub struct Staircase {
    pub steps: Vec<u64>,
    pub nim_sum: u64,
}

/// Push stones one step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StaircaseMove {
    pub from: u32,
    pub to: u32,
    pub count: u64,
}

/// How many stones to push from `source` onto `target` to make the xor 0, if that can be done. Exactly one
/// of the two counts toward the xor, so a push wins by lowering a counted source or by raising a counted target.
pub(super) fn winning_push(source: u64, target: u64, source_counts: bool, nim_sum: u64) -> Option<u64> {
    let count = if source_counts {
        source.checked_sub(source ^ nim_sum)
    } else {
        (target ^ nim_sum).checked_sub(target)
    };
    count.filter(|count| (1..=source).contains(count))
}

fn push(from: usize, count: u64) -> StaircaseMove {
    StaircaseMove { from: from as u32, to: from as u32 - 1, count }
}

impl Staircase {
    pub fn new(steps: Vec<u64>) -> Self {
        let game = Self { steps, nim_sum: 0 };
        Self { nim_sum: xor(game.odd_steps()), ..game }
    }

    pub fn odd_steps(&self) -> impl Iterator<Item = u64> + Clone {
        self.steps.iter().copied().skip(1).step_by(2)
    }
}

impl Game for Staircase {
    type Position = Vec<u64>;
    type Move = StaircaseMove;

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = StaircaseMove> {
        (1..self.steps.len()).filter_map(|from| {
            let count = winning_push(self.steps[from], self.steps[from - 1], from % 2 == 1, self.nim_sum)?;
            Some(push(from, count))
        })
    }

    fn smallest_move(&self) -> Option<StaircaseMove> {
        largest(self.steps.get(1..)?).map(|above_floor| push(above_floor + 1, 1))
    }

    fn play(mut self, chosen: &StaircaseMove) -> Vec<u64> {
        self.steps[chosen.from as usize] -= chosen.count;
        self.steps[chosen.to as usize] += chosen.count;
        self.steps
    }
}

#[derive(Default)]
pub struct OddStepXor(u64);

impl Tally for OddStepXor {
    fn add(&mut self, cursor: Cursor, counts: &[u64]) {
        self.0 ^= xor(counts.iter().copied().skip(usize::from(cursor.col.is_multiple_of(2))).step_by(2));
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
