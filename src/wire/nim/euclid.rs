//! Euclid's game for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/euclid.rs`.

use super::contest::{CaseShape, Contest};
use super::counts::TwoHeaps;
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::euclid::Euclid;
use crate::games::nim::heaps::HeapMove;
use crate::games::nim::tally::TwoHeapsTally;
use crate::games::nim::test_cases::PlainGame;
use crate::games::nim::values::Resources;
use crate::wire::input::InputError;

impl WireGame for Euclid {
    type Body = TwoHeaps;

    const INFO: GameInfo = GameInfo {
        name: "euclid",
        title: "Euclid's game",
        rules: "Take a multiple of the smaller heap from the larger one. Whoever empties a heap wins.",
        example: r#"{"heaps":[34,12]}"#,
        words: FIRST_OR_SECOND,
        contest: Some(Contest::new::<TwoHeapsTally<Self>>(
            PlainGame::Euclid,
            "Euclid's game",
            CaseShape::Fixed(2),
            "2\n34 12\n15 24\n",
        )),
    };

    fn read(body: TwoHeaps, _: &Resources) -> Result<Self, InputError> {
        let heaps = body.into_pair(Self::INFO.title)?;
        Ok(Self(heaps))
    }

    fn explain(&self, winning: Option<&HeapMove>) -> String {
        const THEOREM: &str = "With heaps a > b, the player to move loses exactly when a × a < b × (a + b), which is \
                               when a is less than the golden ratio times b.";
        let smaller = self.smaller();
        let larger = self.larger();
        if smaller == 0 {
            return "A heap is empty, so the player to move has lost.".to_owned();
        }

        let Some(&chosen) = winning else {
            let test = show_test(self);
            let left = larger - smaller;
            return format!(
                "{THEOREM} Here {test}, so the player to move loses. The only move leaves {left} and {smaller}, which \
                 are further apart than that."
            );
        };

        let action = explain::taking(chosen);
        let left = larger - chosen.take;
        if left == 0 {
            return format!(
                "{larger} is a multiple of {smaller}, so the player to move wins at once: {action}."
            );
        }
        let test_before = show_test(self);
        let test_after = show_test(&Self([smaller, left]));
        format!(
            "{THEOREM} Here {test_before}, so the player to move wins: {action}. That leaves {left} and {smaller}, \
             where {test_after}."
        )
    }

    fn numbers_in(_: &HeapMove) -> usize {
        2
    }
}

/// Works out both sides of the test a × a < b × (a + b), as in "34 × 34 = 1156 and 12 × 46 = 552".
fn show_test(game: &Euclid) -> String {
    let smaller = game.smaller();
    let larger = game.larger();
    let sum = smaller + larger;
    format!(
        "{larger} × {larger} = {} and {smaller} × {sum} = {}",
        game.larger_squared(),
        game.smaller_times_sum()
    )
}
