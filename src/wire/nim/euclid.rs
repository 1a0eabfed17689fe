//! Euclid's game, as clients write it and read about it.

use super::counts::TwoHeaps;
use super::explain;
use super::game::{FIRST_OR_SECOND, Info, WireGame};
use crate::games::nim::euclid::Euclid;
use crate::games::nim::heaps::HeapMove;
use crate::games::nim::values::Resources;
use crate::wire::input::InputError;

impl WireGame for Euclid {
    type Body = TwoHeaps;

    const INFO: Info = Info {
        name: "euclid",
        title: "Euclid's game",
        rules: "Take a multiple of the smaller heap from the larger one. Whoever empties a heap wins.",
        example: r#"{"heaps":[34,12]}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };

    fn read(body: TwoHeaps, _: &Resources) -> Result<Self, InputError> {
        body.pair(Self::INFO.title).map(Self)
    }

    fn explain(&self, winning: Option<&HeapMove>) -> String {
        const RULE: &str = "With heaps a > b, the player to move loses exactly when a × a < b × (a + b), which is when a is \
                            less than the golden ratio times b.";
        let test = |game: &Self| {
            let ((small, large), (square, product)) = (game.sorted(), game.golden_test());
            format!("{large} × {large} = {square} and {small} × {} = {product}", small + large)
        };
        let (small, large) = self.sorted();
        match winning {
            None if small == 0 => "A heap is empty, so the player to move has lost.".to_owned(),
            None => format!(
                "{RULE} Here {}, so the player to move loses. The only move leaves {} and {small}, which are further apart than that.",
                test(self),
                large - small
            ),
            Some(&chosen) if chosen.take == large => {
                format!(
                    "{large} is a multiple of {small}, so the player to move wins at once: {}.",
                    explain::taking(chosen)
                )
            }
            Some(&chosen) => format!(
                "{RULE} Here {}, so the player to move wins: {}. That leaves {} and {small}, where {}.",
                test(self),
                explain::taking(chosen),
                large - chosen.take,
                test(&Self([small, large - chosen.take]))
            ),
        }
    }

    fn numbers_in(_: &HeapMove) -> usize {
        2
    }
}
