//! Wythoff's game for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/wythoff.rs`.

use super::contest::{CaseShape, Contest};
use super::counts::{Count, TwoHeaps};
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::ImpartialGame;
use crate::games::nim::tally::TwoHeapsTally;
use crate::games::nim::test_cases::PlainGame;
use crate::games::nim::values::Resources;
use crate::games::nim::wythoff::{Wythoff, WythoffMove, times_golden_ratio};
use crate::wire::input::InputError;
use crate::wire::json_form::json_form;

json_form! {
    /// Take stones from one heap, or equally from both.
    struct WythoffMove {
        /// The stones taken from each of the two heaps.
        #[schema(value_type = Vec<Count>, min_items = 2, max_items = 2)]
        take: [u64; 2],
    }
}

impl WireGame for Wythoff {
    type Body = TwoHeaps;

    const INFO: GameInfo = GameInfo {
        name: "wythoff",
        title: "Wythoff's game",
        rules: "Take any number of stones from one of two heaps, or the same number from both. Whoever \
                takes the last stone wins.",
        example: r#"{"heaps":[5,7]}"#,
        words: FIRST_OR_SECOND,
        contest: Some(Contest::new::<TwoHeapsTally<Self>>(
            PlainGame::Wythoff,
            "Wythoff's game",
            CaseShape::Fixed(2),
            "2\n5 7\n3 5\n",
        )),
    };

    fn read(body: TwoHeaps, _: &Resources) -> Result<Self, InputError> {
        let heaps = body.into_pair(Self::INFO.title)?;
        Ok(Self(heaps))
    }

    fn explain(&self, winning: Option<&WythoffMove>) -> String {
        const LOST: &str = "That is the smaller heap, so the player to move loses: no move leads from one such pair to \
                            another.";
        let outcome = match winning {
            Some(chosen) => explain_win(self.0, chosen),
            None if self.0 == [0, 0] => return explain::NO_MOVE.to_owned(),
            None => LOST.to_owned(),
        };

        let [first, second] = self.0;
        let difference = first.abs_diff(second);
        let losing_size = times_golden_ratio(difference);
        format!(
            "A position is lost exactly when its smaller heap is the difference times the golden ratio, rounded \
             down. Here the difference is {difference}, which gives {losing_size}. {outcome}"
        )
    }

    fn numbers_in(_: &WythoffMove) -> usize {
        2
    }
}

/// The end of the explanation of a won position, which names the move and the lost pair that it leaves.
fn explain_win(heaps: [u64; 2], winning: &WythoffMove) -> String {
    let action = match winning.take {
        [take, 0] => format!("take {take} from heap 0"),
        [0, take] => format!("take {take} from heap 1"),
        [take, _] => format!("take {take} from both heaps"),
    };
    let smaller = heaps[0].min(heaps[1]);
    let [first_left, second_left] = Wythoff(heaps).play(winning);
    let difference_left = first_left.abs_diff(second_left);
    format!(
        "But the smaller heap is {smaller}, so the player to move wins: {action}. That leaves {first_left} and \
         {second_left}, the lost pair that differs by {difference_left}."
    )
}
