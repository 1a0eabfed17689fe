//! Misère Nim, as clients write it and read about it.

use super::counts::Heaps;
use crate::games::nim::heaps::HeapMove;
use crate::games::nim::misere::{Misere, MisereTally};
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

use super::contest::{Contest, Layout};
use super::explain;
use super::game::{Info, WireGame};
use crate::games::nim::values::Resources;

impl WireGame for Misere {
    type Body = Heaps;

    const INFO: Info = Info {
        name: "misere",
        title: "Misère Nim",
        rules: "Take any number of stones from one heap. Whoever takes the last stone loses.",
        example: r#"{"heaps":[1,1,0]}"#,
        words: ["Alice", "Bob"],
        contest: Some(
            Contest::new::<MisereTally>("LightOJ 1253", Layout::List, "2\n3\n1 1 0\n2\n6 6\n").numbered(),
        ),
    };

    fn read(body: Heaps, _: &Resources) -> Result<Self, InputError> {
        Ok(Self::new(body.heaps))
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.tally.nim_sum)
    }

    fn explain(&self, winning: Option<&HeapMove>) -> String {
        let heaps = self.heaps.iter().copied();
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
        match (self.tally.large, winning) {
            (0, None) if singles == 0 => {
                "No stone is left: the other player took the last one, so the player to move has won."
                    .to_owned()
            }
            (0, None) => only_singles("an odd number, the player to move takes the last and loses"),
            (0, Some(chosen)) => only_singles(&format!(
                "an even number, the other player takes the last and loses: {}",
                explain::taking(*chosen)
            )),
            (1, Some(chosen)) => format!(
                "Only heap {} holds more than one stone, so the player to move wins: {}. That leaves {}, \
                 an odd number, and the other player must take the last.",
                chosen.heap,
                explain::taking(*chosen),
                counted(singles | 1, "single stone"),
            ),
            (_, Some(chosen)) => as_classic(&explain::won(
                explain::taking(*chosen),
                "in the heap",
                self.heaps[chosen.heap as usize],
                self.tally.nim_sum,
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
}
