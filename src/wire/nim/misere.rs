//! Misère Nim for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/misere.rs`.

use super::contest::{CaseShape, Contest};
use super::counts::Heaps;
use super::explain;
use super::game::{GameInfo, WireGame};
use crate::games::nim::heaps::HeapMove;
use crate::games::nim::misere::{Misere, MisereTally};
use crate::games::nim::test_cases::PlainGame;
use crate::games::nim::values::Resources;
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

impl WireGame for Misere {
    type Body = Heaps;

    const INFO: GameInfo = GameInfo {
        name: "misere",
        title: "Misère Nim",
        rules: "Take any number of stones from one heap. Whoever takes the last stone loses.",
        example: r#"{"heaps":[1,1,0]}"#,
        words: ["Alice", "Bob"],
        contest: Some(
            Contest::new::<MisereTally>(
                PlainGame::Misere,
                "LightOJ 1253",
                CaseShape::List,
                "2\n3\n1 1 0\n2\n6 6\n",
            )
            .numbered(),
        ),
    };

    fn read(body: Heaps, _: &Resources) -> Result<Self, InputError> {
        Ok(Self::new(body.heaps))
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.tally.nim_sum)
    }

    fn explain(&self, winning: Option<&HeapMove>) -> String {
        // A heap is large if it holds more than one stone. With exactly one large heap, the player to move always has a
        // winning move.
        match (self.tally.large, winning) {
            (0, _) => explain_single_stones(self, winning),
            (1, Some(&chosen)) => explain_one_large_heap(self, chosen),
            _ => explain_several_large_heaps(self, winning),
        }
    }

    fn numbers_in(_: &HeapMove) -> usize {
        2
    }
}

/// The number of heaps that hold exactly one stone.
fn single_stone_count(game: &Misere) -> u64 {
    game.heaps.iter().filter(|&&size| size == 1).count() as u64
}

/// Explains a position in which no heap holds more than one stone.
fn explain_single_stones(game: &Misere, winning: Option<&HeapMove>) -> String {
    let count = single_stone_count(game);
    if count == 0 {
        return "No stone is left: the other player took the last one, so the player to move has won."
            .to_owned();
    }
    let outcome = match winning {
        Some(&chosen) => {
            format!("an even number, the other player takes the last and loses: {}", explain::taking(chosen))
        }
        None => "an odd number, the player to move takes the last and loses".to_owned(),
    };
    let stones = counted(count, "single stone");
    format!("No heap holds more than one stone, so each turn takes one. With {stones}, {outcome}.")
}

/// Explains a position in which exactly one heap holds more than one stone.
fn explain_one_large_heap(game: &Misere, winning: HeapMove) -> String {
    let left_in_heap = game.heaps[winning.heap as usize] - winning.take;
    let stones_left = counted(single_stone_count(game) + left_in_heap, "single stone");
    format!(
        "Only heap {} holds more than one stone, so the player to move wins: {}. That leaves {stones_left}, an odd \
         number, and the other player must take the last.",
        winning.heap,
        explain::taking(winning),
    )
}

/// Explains a position in which two heaps or more hold more than one stone.
fn explain_several_large_heaps(game: &Misere, winning: Option<&HeapMove>) -> String {
    const LOST: &str = "It is 0, so the player to move loses: the other player brings it back to 0 after every move \
                        until only one heap holds several stones, and then leaves an odd number of single stones.";
    let outcome = match winning {
        Some(&chosen) => {
            let size = game.heaps[chosen.heap as usize];
            explain::won(explain::taking(chosen), "in the heap", size, game.tally.nim_sum)
        }
        None => LOST.to_owned(),
    };
    let sum = explain::xor_of(game.heaps.iter().copied(), "heaps");
    format!("Two heaps or more hold several stones, so the xor decides, as in classic Nim. {sum} {outcome}")
}
