//! Classic Nim. By Bouton's theorem, the player to move wins exactly when the heaps' xor is not 0.

use super::counts::xor;
use super::heaps::{HeapMove, Heaps};
use super::judge::{Contest, Layout, Place, Tally};
use super::{Game, Means, explain};
use crate::wire::input::InputError;

pub struct Classic {
    position: Heaps,
    nim_sum: u64,
}

impl Game for Classic {
    type Position = Heaps;
    type Move = HeapMove;

    const NAME: &str = "classic";
    const TITLE: &str = "Classic Nim";
    const RULES: &str = "Take any number of stones from one heap. Whoever takes the last stone wins.";
    const EXAMPLE: &str = r#"{"heaps":[3,4,5]}"#;
    const CONTEST: Option<Contest> = Some(Contest::new::<HeapXor>("CSES 1730", "2\n3\n3 4 5\n2\n7 7\n"));

    fn study(position: Heaps, _: &Means) -> Result<Self, InputError> {
        Ok(Self { nim_sum: xor(position.heaps.iter().copied()), position })
    }

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn winning_moves(&self) -> impl Iterator<Item = HeapMove> {
        self.position.cuts(|size| size ^ self.nim_sum)
    }

    fn smallest_move(&self) -> Option<HeapMove> {
        self.position.smallest_move()
    }

    fn explain(&self, winning: Option<&HeapMove>) -> String {
        let outcome = match winning {
            Some(chosen) => explain::won(chosen, "in the heap", self.position.size_at(chosen), self.nim_sum),
            None if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        [explain::xor_of(self.position.heaps.iter().copied(), "heaps"), outcome].join(" ")
    }

    fn numbers_in(_: &HeapMove) -> usize {
        2
    }

    fn play(self, chosen: &HeapMove) -> Heaps {
        self.position.play(chosen)
    }
}

#[derive(Default)]
struct HeapXor(u64);

impl Tally for HeapXor {
    const LAYOUT: Layout = Layout::List;
    const NUMBERED: bool = false;

    fn add(&mut self, _: Place, counts: &[u64]) {
        self.0 ^= xor(counts.iter().copied());
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
