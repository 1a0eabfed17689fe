//! Misère Nim. It plays like classic Nim while some heap holds two stones or more. After that the heaps are
//! single stones, and the player to move wins exactly when their number is even. Empty heaps play no part.

use super::heaps::{HeapMove, Heaps};
use super::judge::{Contest, Layout, Place, Tally};
use super::{Game, Means, explain};
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

pub struct Misere {
    position: Heaps,
    census: Census,
}

#[derive(Default)]
struct Census {
    nim_sum: u64,
    /// Heaps of two stones or more.
    large: u64,
}

impl Tally for Census {
    const LAYOUT: Layout = Layout::List;
    const NUMBERED: bool = true;

    fn add(&mut self, _: Place, counts: &[u64]) {
        for &size in counts {
            self.nim_sum ^= size;
            self.large += u64::from(size > 1);
        }
    }

    /// With single stones only, the xor is the parity of their number.
    fn first_wins(&self) -> bool {
        (self.nim_sum != 0) == (self.large > 0)
    }
}

impl Game for Misere {
    type Position = Heaps;
    type Move = HeapMove;

    const NAME: &str = "misere";
    const TITLE: &str = "Misère Nim";
    const RULES: &str = "Take any number of stones from one heap. Whoever takes the last stone loses.";
    const EXAMPLE: &str = r#"{"heaps":[1,1,0]}"#;
    const WORDS: [&str; 2] = ["Alice", "Bob"];
    const CONTEST: Option<Contest> = Some(Contest::new::<Census>("LightOJ 1253", "2\n3\n1 1 0\n2\n6 6\n"));

    fn study(position: Heaps, _: &Means) -> Result<Self, InputError> {
        let mut census = Census::default();
        census.add(Place::default(), &position.heaps);
        Ok(Self { position, census })
    }

    fn first_wins(&self) -> bool {
        self.census.first_wins()
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.census.nim_sum)
    }

    fn winning_moves(&self) -> impl Iterator<Item = HeapMove> {
        self.position.cuts(|size| {
            let others = size ^ self.census.nim_sum;
            let others_are_single = self.census.large == u64::from(size > 1);
            if others_are_single { others ^ 1 } else { others }
        })
    }

    fn smallest_move(&self) -> Option<HeapMove> {
        self.position.smallest_move()
    }

    fn explain(&self, winning: Option<&HeapMove>) -> String {
        let heaps = self.position.heaps.iter().copied();
        let singles = heaps.clone().filter(|&size| size == 1).count() as u64;
        let only_singles = |outcome: &str| {
            let singles = counted(singles, "single stone");
            format!("No heap holds more than one stone, so each turn takes one. With {singles}, {outcome}.")
        };
        let as_classic = |outcome: &str| {
            let sum = explain::xor_of(heaps.clone(), "heaps");
            format!(
                "Two heaps or more hold several stones, so the xor decides, as in classic Nim. {sum} {outcome}"
            )
        };
        match (self.census.large, winning) {
            (0, None) if singles == 0 => {
                "No stone is left: the other player took the last one, so the player to move has won."
                    .to_owned()
            }
            (0, None) => only_singles("an odd number, the player to move takes the last and loses"),
            (0, Some(chosen)) => {
                only_singles(&format!("an even number, the other player takes the last and loses: {chosen}"))
            }
            (1, Some(chosen)) => format!(
                "Only heap {} holds more than one stone, so the player to move wins: {chosen}. That leaves {}, \
                 an odd number, and the other player must take the last.",
                chosen.heap,
                counted(singles | 1, "single stone"),
            ),
            (_, Some(chosen)) => as_classic(&explain::won(
                &chosen.to_string(),
                "in the heap",
                self.position.size_at(chosen),
                self.census.nim_sum,
            )),
            (_, None) => as_classic(
                "It is 0, so the player to move loses: the other player brings it back to 0 after every move \
                 until only one heap holds several stones, and then leaves an odd number of single stones.",
            ),
        }
    }

    fn numbers_in(_: &HeapMove) -> usize {
        2
    }

    fn play(self, chosen: &HeapMove) -> Heaps {
        self.position.play(chosen)
    }
}
