//! Staircase Nim. A move pushes any number of stones from one step to the step below. Step 0 is the floor, and whoever
//! cannot move loses.
//!
//! Stones on even steps do not matter: if a player pushes some onto an odd step, the other player can push the same
//! stones on to the next even step. So the odd steps act as the heaps of classic Nim, and the player to move wins
//! exactly when their xor is not 0.

use super::ImpartialGame;
use super::counts::{index_of_largest, xor};
use super::tally::{CountPlace, Tally};

pub struct Staircase {
    /// The stones on each step, from the floor up.
    pub(crate) steps: Vec<u64>,
    /// The xor of the odd steps.
    pub(crate) nim_sum: u64,
}

/// A move, which pushes stones one step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StaircaseMove {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) count: u64,
}

impl StaircaseMove {
    fn new(from: usize, count: u64) -> Self {
        Self { from: from as u32, to: from as u32 - 1, count }
    }
}

/// How many stones to push from one pile onto another to make the nim-sum 0, or `None` if no such push exists.
///
/// `source` and `target` are the sizes of the piles. Exactly one of the two acts as a Nim heap. The push must change
/// that pile's size to `size ^ nim_sum`, which means lowering the source or raising the target.
pub(super) fn winning_push(source: u64, target: u64, source_is_heap: bool, nim_sum: u64) -> Option<u64> {
    let count = if source_is_heap {
        source.checked_sub(source ^ nim_sum)?
    } else {
        (target ^ nim_sum).checked_sub(target)?
    };
    let is_legal = (1..=source).contains(&count);
    is_legal.then_some(count)
}

impl Staircase {
    pub(crate) fn new(steps: Vec<u64>) -> Self {
        let mut game = Self { steps, nim_sum: 0 };
        game.nim_sum = xor(game.odd_steps());
        game
    }

    /// The stones on steps 1, 3, 5 and so on.
    pub(crate) fn odd_steps(&self) -> impl Iterator<Item = u64> + Clone {
        self.steps.iter().copied().skip(1).step_by(2)
    }
}

impl ImpartialGame for Staircase {
    type Position = Vec<u64>;
    type Move = StaircaseMove;

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = StaircaseMove> {
        (1..self.steps.len()).filter_map(|from| {
            let is_odd_step = from % 2 == 1;
            let count = winning_push(self.steps[from], self.steps[from - 1], is_odd_step, self.nim_sum)?;
            Some(StaircaseMove::new(from, count))
        })
    }

    fn smallest_move(&self) -> Option<StaircaseMove> {
        let (_floor, above_floor) = self.steps.split_first()?;
        let from = 1 + index_of_largest(above_floor)?;
        Some(StaircaseMove::new(from, 1))
    }

    fn play(mut self, chosen: &StaircaseMove) -> Vec<u64> {
        self.steps[chosen.from as usize] -= chosen.count;
        self.steps[chosen.to as usize] += chosen.count;
        self.steps
    }
}

/// The xor of the odd steps that have been read so far.
#[derive(Default)]
pub(crate) struct OddStepXor(u64);

impl Tally for OddStepXor {
    fn add(&mut self, place: CountPlace, counts: &[u64]) {
        let even_steps_to_skip = if place.col % 2 == 1 { 0 } else { 1 };
        let odd_steps = counts.iter().copied().skip(even_steps_to_skip).step_by(2);
        self.0 ^= xor(odd_steps);
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
