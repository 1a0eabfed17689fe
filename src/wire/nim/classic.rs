//! Classic Nim for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/classic.rs`.

use super::contest::{CaseShape, Contest};
use super::counts::Heaps;
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::ImpartialGame;
use crate::games::nim::classic::{Classic, HeapXor};
use crate::games::nim::heaps::HeapMove;
use crate::games::nim::test_cases::PlainGame;
use crate::games::nim::values::Resources;
use crate::wire::input::InputError;

impl WireGame for Classic {
    type Body = Heaps;

    const INFO: GameInfo = GameInfo {
        name: "classic",
        title: "Classic Nim",
        rules: "Take any number of stones from one heap. Whoever takes the last stone wins.",
        example: r#"{"heaps":[3,4,5]}"#,
        words: FIRST_OR_SECOND,
        contest: Some(Contest::new::<HeapXor>(
            PlainGame::Classic,
            "CSES 1730",
            CaseShape::List,
            "2\n3\n3 4 5\n2\n7 7\n",
        )),
    };

    fn read(body: Heaps, _: &Resources) -> Result<Self, InputError> {
        Ok(Self::new(body.heaps))
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn explain(&self, winning: Option<&HeapMove>) -> String {
        let outcome = match winning {
            Some(&chosen) => {
                let size = self.heaps[chosen.heap as usize];
                explain::won(explain::taking(chosen), "in the heap", size, self.nim_sum)
            }
            None if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        let sum = explain::xor_of(self.heaps.iter().copied(), "heaps");
        [sum, outcome].join(" ")
    }

    fn numbers_in(_: &HeapMove) -> usize {
        2
    }
}
