//! Classic Nim, as clients write it and read about it.

use super::counts::Heaps;
use crate::games::nim::Game;
use crate::games::nim::classic::{Classic, HeapXor};
use crate::games::nim::heaps::HeapMove;
use crate::wire::input::InputError;

use super::contest::{Contest, Layout};
use super::explain;
use super::game::{FIRST_OR_SECOND, Info, WireGame};
use crate::games::nim::values::Resources;

impl WireGame for Classic {
    type Body = Heaps;

    const INFO: Info = Info {
        name: "classic",
        title: "Classic Nim",
        rules: "Take any number of stones from one heap. Whoever takes the last stone wins.",
        example: r#"{"heaps":[3,4,5]}"#,
        words: FIRST_OR_SECOND,
        contest: Some(Contest::new::<HeapXor>("CSES 1730", Layout::List, "2\n3\n3 4 5\n2\n7 7\n")),
    };

    fn read(body: Heaps, _: &Resources) -> Result<Self, InputError> {
        Ok(Self::new(body.heaps))
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn explain(&self, winning: Option<&HeapMove>) -> String {
        let outcome = match winning {
            Some(&chosen) => explain::won(
                explain::taking(chosen),
                "in the heap",
                self.heaps[chosen.heap as usize],
                self.nim_sum,
            ),
            None if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        [explain::xor_of(self.heaps.iter().copied(), "heaps"), outcome].join(" ")
    }

    fn numbers_in(_: &HeapMove) -> usize {
        2
    }
}
